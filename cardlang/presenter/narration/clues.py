"""Words a clue as what it lets the viewer know of each card."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _, _n
from cardlang.interpreter.views.schema import Clue, ClueEvent, FaceOutline, Part
from cardlang.presenter.naming import Namer
from cardlang.presenter.sentences import fill, joined, text_of


def clue_sentence(event: ClueEvent, namer: Namer) -> list[Part]:
    place = namer.zone(event["in"])
    positions: dict[str, list[int | None]] = {}
    for card in filter(None, event["cards"]):
        positions.setdefault(card["text"], []).append(card["position"])
    if not positions:
        return fill(_("A clue for {whom} about {place}"), whom=namer.whom_all(event["to"] or []), place=place)
    told = _("; ").join(_known(what, at) for what, at in positions.items())
    return fill(_("A clue about {place}: {told}"), place=place, told=told)


def _known(what: str, positions: list[int | None]) -> str:
    if what.isdigit() and len(positions) == 1:
        what = _("an {number}", number=what) if what in ("8", "11", "18") else _("a {number}", number=what)
    # The placeholder is kept for `fill`, which knows where Chinese needs a space.
    if None in positions:
        template = _n(len(positions), "one card is {what}", "{n} cards are {what}", what="{what}")
    else:
        at = text_of(joined([str(position + 1) for position in positions if position is not None], with_and=True))
        template = _n(
            len(positions), "card {numbers} is {what}", "cards {numbers} are {what}", numbers=at, what="{what}"
        )
    return text_of(fill(template, what=what))


def are_of_the_same_cards(first: ClueEvent, second: ClueEvent) -> bool:
    places = [[card and card["position"] for card in clue["cards"]] for clue in (first, second)]
    return (first["in"], first["to"], places[0]) == (second["in"], second["to"], places[1]) and None not in places[0]


def combined(first: Clue, second: Clue, faces: list[FaceOutline]) -> Clue:
    """What two clues about one card say together, such as "5" for "1–5" and "5–6"."""
    possible = [index for index in first["faces"] if index in second["faces"]]
    if same := [clue for clue in (first, second) if clue["faces"] == possible]:
        return same[0]
    own = [faces[index] for index in possible]
    same_type = [face for face in faces if face["type"] == own[0]["type"]]
    words = []
    for column in own[0]["values"]:
        left, every = ([*{str(face["columns"].get(column)): None for face in some}] for some in (own, same_type))
        if len(left) < len(every):
            is_range = len(left) > 1 and all(map(str.isdigit, left)) and "/".join(left) in "/".join(every)
            words.append(f"{left[0]}–{left[-1]}" if is_range else "/".join(left))
    return first | {"text": _(", ").join(words) or "?", "faces": possible}
