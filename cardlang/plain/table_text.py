"""A view in words: the table, its offers and its result."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from cardlang.dsl.i18n.messages import _, _n
from cardlang.plain.console import labelled
from cardlang.presenter.naming import Speaker, team_name
from cardlang.presenter.sentences import fill, joined, parts_of, score_heading, text_of, upper_first
from cardlang.table.interface import Plain


def title(view: Plain) -> list[str]:
    game, teams = view["game"], view["game"]["teams"]
    names = [_aside(name, team_name(teams[seat]) if teams else "") for seat, name in enumerate(view["names"])]
    return [_(", ").join([game["title"], *game["variants"]]), labelled(_("Players"), _(", ").join(names))]


def table(view: Plain, *, in_full: bool) -> list[str]:
    """In short, it is only what lies in the middle and what is the viewer's own."""
    speaker, teams, seat = Speaker(view), view["game"]["teams"], view["seat"]
    own_team = teams[seat] if teams and seat is not None else None

    def is_told(thing: Plain) -> bool:
        is_near = thing["owner"] in (None, seat) and thing["team"] in (None, own_team)
        return not thing["name"].startswith("_") and (in_full or is_near)

    piles = [
        labelled(upper_first(text_of(speaker.place(pile | {"zone": pile["name"]}))), contents(speaker, pile))
        for pile in sorted(filter(is_told, view["zones"]), key=lambda p: (p["owner"] is not None, p["owner"] or 0))
        if pile["count"] or pile["cards"] or pile["pile"] is not None or (in_full and not pile["card"])
    ]
    return [*_tracks(speaker, list(filter(is_told, view["tracks"]))), *piles]


def contents(speaker: Speaker, pile: Plain) -> str:
    zone, cards = speaker.zones[pile["name"]], pile["cards"]
    if not cards:
        held = _("empty") if pile["count"] == 0 else _("not counted")
    elif zone["sight"] == "top visible" and cards[-1] and not all(cards):
        amount = _n(len(cards), "a card", "{n} cards")
        held = _("{amount}, with {card} on top", amount=amount, card=cards[-1]["label"])
    elif not any(cards):
        held = text_of(speaker.cards(cards))
    else:
        # Run by run, since the order may matter and the log's way would only count a large hand.
        held = text_of(joined([speaker.cards(list(alike)) for _face, alike in groupby(cards)]))
    return _aside(held, _(", ").join(labelled(figure["label"], figure["text"]) for figure in pile["figures"]))


def item(speaker: Speaker, choice: Plain, one: Plain) -> str:
    """One thing to pick, with enough to tell it from the others."""
    value = one["value"]
    if choice["type"] not in ("card", "pile") or value is None:
        return str(one["label"])
    name = text_of(parts_of(speaker.choice(value, choice["type"])))
    if choice["type"] == "pile":
        piles = (pile for pile in speaker.view["zones"] if _place(pile | {"zone": pile["name"]}) == _place(value))
        return labelled(name, next((contents(speaker, pile) for pile in piles), ""))
    if not value["face"]:
        return name
    place = text_of(speaker.place(value))
    if speaker.zones[value["zone"]]["ordered"]:
        return _aside(name, _("card {number} of {place}", number=value["position"] + 1, place=place))
    is_mixed = any(_place(other["value"]) != _place(value) for other in choice["items"] if other["value"])
    return _aside(name, place if is_mixed else "")


def offers(view: Plain) -> list[str]:
    speaker = Speaker(view)
    return [
        labelled(
            _("Offer {number}", number=number),
            text_of(speaker.terms(one["from"], one["partner"], speaker.side(one["give"]), speaker.side(one["want"]))),
        )
        for number, one in enumerate(view["offers"], 1)
    ]


def result(view: Plain) -> Iterator[str]:
    outcome, names = view["result"], view["names"]
    yield outcome["why"].rstrip(".。") + _(".")
    if view["game"]["goal"]:
        rows = [(line["label"].rstrip(".。"), line["amounts"]) for line in outcome["breakdown"]]
        rows.append((score_heading(view["game"]), outcome["scores"]))
        if len(set(outcome["scores"])) < len(set(view["game"]["teams"] or names)):
            rows += [(_("Tie-break"), amounts) for amounts in zip(*outcome["tie_breaks"], strict=True)]
        for label, amounts in rows:
            yield labelled(label, _(", ").join(f"{name} {n}" for name, n in zip(names, amounts, strict=True)))
        if not outcome["winners"]:
            yield _("The scores as they stood do not count.")
    yield _verdict(Speaker(view), outcome["winners"]) + _(".")


def _verdict(speaker: Speaker, winners: list[int]) -> str:
    if not winners:
        return _("Everyone loses") if len(speaker.names) > 1 else _("The game is lost")
    if len(winners) == 1:
        return text_of(speaker.says(winners[0], _("{who} win")))
    return text_of(fill(_("{who} win"), who=joined([speaker.who(seat) for seat in winners], with_and=True)))


def _tracks(speaker: Speaker, tracks: list[Plain]) -> Iterator[str]:
    def holder(track: Plain) -> str:
        if track["owner"] is not None:
            return str(speaker.who(track["owner"])["text"])
        if track["team"] is not None:
            return team_name(track["team"])
        return track["card"]["label"] if track["card"] else ""

    for kind in speaker.view["game"]["tracks"]:
        values = [f"{holder(t)} {t['text']}".strip() for t in tracks if t["name"] == kind["name"] and t["text"]]
        if kind["label"] and values:
            yield labelled(kind["label"], _(", ").join(values))


def _place(at: Plain) -> list[object]:
    return [at.get(key) for key in ("zone", "owner", "team", "at", "pile")]


def _aside(what: str, which: str) -> str:
    return _("{what} ({which})", what=what, which=which) if which else what
