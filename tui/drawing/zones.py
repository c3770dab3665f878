"""Zones as pictures: spreads, stacks, rows of piles, and what lies under a card."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.style import Style

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.presenter.changes import changed_by
from cardlang.presenter.targets import Mark, Target, card_at, card_of, pile_of, track_of
from cardlang.table.interface import Plain
from cardlang.tui.drawing import cards, palette
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.context import Marks
from cardlang.tui.drawing.picture import Picture, Run, above, beside, flow, line, text

CLUE_WIDTH = 9
MOST_EDGES = 12
MOST_SPREAD = 12  # a shared zone with more lies in a stack, which a click opens


class Holding(NamedTuple):
    """One holder's share of a zone: a single pile, or a row of them."""

    zone: Plain
    piles: list[Plain]


class Scene:
    """A view, sorted for drawing, with the marks of the move being built."""

    def __init__(
        self,
        view: Plain,
        marks: Mapping[Target, Mark],
        players_of: Mapping[Target, list[int | None]],
        news: Sequence[Plain] = (),
        cover: str = "",
        earlier: Scene | None = None,
    ) -> None:
        """`news` are the events that have just happened. `cover` is written on a curtain over the viewer's place.

        What is the same as in an `earlier` scene for this viewer is not drawn again.
        """
        self.cover = cover
        self.looks: dict[tuple[int, int], Any] = {}  # the one that the board has taken, by its size
        self.fresh = changed_by(view, news)
        self.view = view
        self.game: Plain = view["game"]
        self.seat: int | None = view["seat"]
        self.marks: Marks = earlier.marks if earlier else Marks()
        self.players_of = players_of
        self._piles: dict[tuple[str, object], list[Plain]] = {}
        for pile in view["zones"]:
            self._piles.setdefault((pile["name"], _holder(pile)), []).append(pile)
        self._tracks = {(track["name"], _holder(track)): track for track in view["tracks"]}
        self.marks.learn(self._facts())
        self.marks.change(marks)

    def _facts(self) -> dict[Hashable, object]:
        """All that drawings read of a view, by the name and holder of each zone and track."""
        facts: dict[Hashable, object] = {"to_move": self.view["to_move"], "cover": self.cover}
        for key, piles in self._piles.items():
            targets = list(map(pile_of, piles))
            fresh = {one for one in self.fresh if any(one.key == target.key for target in targets)}
            facts[key] = piles, fresh, [tuple(self.players_of.get(target, ())) for target in targets]
        return facts | {key: (track, track_of(track) in self.fresh) for key, track in self._tracks.items()}

    def is_to_move(self, seat: int) -> bool:
        self.marks.rely_on("to_move")
        return seat in self.view["to_move"]

    def holdings(self, per: str | None, holder: object = None) -> list[Holding]:
        zones = [zone for zone in self.game["zones"] if zone["per"] == per and not zone["name"].startswith("_")]
        for zone in zones:
            self.marks.rely_on((zone["name"], holder))
        return [Holding(zone, self._piles.get((zone["name"], holder), [])) for zone in zones]

    def of_seat(self, seat: int) -> list[Holding]:
        teams = self.game["teams"]
        return self.holdings("player", seat) + (self.holdings("team", teams[seat]) if teams else [])

    def tracks(self, per: str | None, holder: object = None) -> list[tuple[str, Plain]]:
        """Those with a description, which is their label."""
        declared = [track for track in self.game["tracks"] if track["per"] == per and track["label"]]
        for track in declared:
            self.marks.rely_on((track["name"], holder))
        return [(t["label"], self._tracks[t["name"], holder]) for t in declared if (t["name"], holder) in self._tracks]

    def tracks_of_seat(self, seat: int) -> list[tuple[str, Plain]]:
        teams = self.game["teams"]
        return self.tracks("player", seat) + (self.tracks("team", teams[seat]) if teams else [])

    def value_style(self, target: Target) -> Style:
        return palette.FRESH if target in self.fresh else palette.STRONG

    @cached_property
    def labels(self) -> dict[str, tuple[str, ...]]:
        types = dict.fromkeys(face["type"] for face in self.game["faces"])
        return {name: tuple(face["label"] for face in self.game["faces"] if face["type"] == name) for name in types}

    def inner(self, card_type: str | None, size: int) -> int:
        if size == CHIP:
            return 0
        widths = [cards.width_for(labels, size) for name, labels in self.labels.items() if card_type in (None, name)]
        return min(widths, default=3)


def _holder(entry: Plain) -> object:
    return card_of(entry["at"]) if entry.get("at") else entry["team"] if entry["owner"] is None else entry["owner"]


def track_runs(scene: Scene, label: str, track: Plain) -> list[Run]:
    if isinstance(track["value"], bool):
        return [Run(f"✓ {label}", palette.TEXT)] if track["value"] else []
    if track["value"] in ([], None):
        return []
    return [Run(f"{label} ", palette.QUIET), Run(track["text"], scene.value_style(track_of(track)))]


def block(scene: Scene, holding: Holding, size: int, width: int) -> Picture:
    """A zone under its label, or after it if its cards are chips."""
    label = Run(holding.zone["label"], palette.QUIET)
    if size == CHIP:
        after = beside([line(label), contents(scene, holding, size, max(width - cell_len(label.text) - 1, 12))])
        under = above([line(label), contents(scene, holding, size, width)])
        return after if after.height < under.height else under
    return above([line(label), contents(scene, holding, size, width)])


def contents(scene: Scene, holding: Holding, size: int, width: int, *, terse: bool = False) -> Picture:
    """`terse` is for a column whose heading names the figures: no labels on them, and one back for many."""
    fact = holding.zone["name"], _holder(holding.piles[0]) if holding.piles else "none"
    return scene.marks.drawn((fact, size, width, terse), lambda: _contents(scene, holding, size, width, terse, fact))


def _contents(scene: Scene, holding: Holding, size: int, width: int, terse: bool, fact: Hashable) -> Picture:
    scene.marks.rely_on(fact)
    zone, piles = holding
    if not piles:
        return cards.vacancy(size, scene.inner(zone["holds"], size))
    pictures = [_pile(scene, zone, pile, size, width, terse) for pile in piles]
    if _is_cascade(zone):
        return flow((picture.padded(max(one.width for one in pictures)) for picture in pictures), width)
    if (
        size == CHIP
        and zone["sight"] != "top visible"
        and any(len({face and face["label"] for face in pile["cards"]}) > 1 for pile in piles)
    ):
        pictures = [part for picture in pictures for part in (text("│", palette.FAINT), picture)][1:]
    return flow(pictures, width, 1 + (size != CHIP))


def face_down(scene: Scene, holding: Holding, width: int, terse: bool) -> Picture:
    """For a zone whose cards are drawn elsewhere."""
    backs = [_backs(scene, pile, not holding.zone["row"], terse) for pile in holding.piles]
    return flow(backs or [cards.vacancy(CHIP, 0)], width)


def figures(pile: Plain, terse: bool = False) -> list[Picture]:
    return [
        line(Run("→" if terse else f"{item['label']} ", palette.QUIET), Run(item["text"], palette.ACCENT))
        for item in pile["figures"]
    ]


def _pile(scene: Scene, zone: Plain, pile: Plain, size: int, width: int, terse: bool) -> Picture:
    target, faces = pile_of(pile), pile["cards"]
    mark = scene.marks.get(target)
    if _is_cascade(zone):
        return above([_cascade(scene, zone, pile, size), *figures(pile, terse)])
    if pile["count"] == 0:
        return cards.vacancy(size, scene.inner(zone["holds"], size), target, mark)
    if size == CHIP and not (any(faces) or pile["clues"] or mark or scene.marks.on_a_card_of(target)):
        picture = _backs(scene, pile, not zone["row"], terse)
    elif _is_stacked(scene, zone, pile):
        picture = _stack(scene, zone, pile, size, mark)
    else:
        # The few cards of a pile in a row take less room as a list than side by side.
        as_list = zone["row"] and size != CHIP and len(faces) <= size + 2
        spread = _spread(scene, zone, pile, CHIP if as_list else size, width)
        picture = above(spread) if as_list else flow(spread, width)
        if mark:
            picture = beside([cards.chip(str((pile["pile"] or 0) + 1), palette.BUTTON, target, mark), picture], 0)
    parts = [picture, *figures(pile, terse)]
    return flow(parts, width, 0 if terse else 1) if size == CHIP else above(parts)


def _is_cascade(zone: Plain) -> bool:
    return bool(zone["row"] and not zone["per"] and zone["ordered"] and zone["sight"] != "top visible")


def _cascade(scene: Scene, zone: Plain, pile: Plain, size: int) -> Picture:
    """A pile spread downwards, with a line for each card that shows, and one for each run of those that do not."""
    target = pile_of(pile)
    widest = max(
        cell_len(label) + label[-1:].isdigit()
        for name, labels in scene.labels.items()
        if zone["holds"] in (None, name)
        for label in labels
    )
    widest = max(widest, 2 * size - 3)
    lines = [cards.strip(f"#{pile['pile'] + 1}", palette.BUTTON, widest, target, scene.marks.get(target))]

    def is_plain_back(place: int) -> bool:
        return not (pile["cards"][place] or _clue(pile, place) or card_at(target, place) in scene.marks)

    for are_backs, run in groupby(range(len(pile["cards"])), is_plain_back):
        places = list(run)
        if are_backs:
            lines.append(cards.strip(f"░{len(places)}░", palette.BACK, widest, target, None))
        for at, face in [] if are_backs else [(card_at(target, place), pile["cards"][place]) for place in places]:
            mark = scene.marks.get(at)
            style = palette.card_styles(face["ink"], mark.state if mark else "")[1] if face else palette.BACK
            picture = cards.strip(face["label"] if face else "░░░", style, widest, at, mark)
            if size > 3 and at.position == len(pile["cards"]) - 1:
                picture = cards.card(face, size - 2, widest, at, mark)
            lines.append(cards.freshened(picture) if at in scene.fresh else picture)
    return above(lines)


def _clue(pile: Plain, position: int) -> Plain | None:
    return next((clue for clue in pile["clues"] if clue["position"] == position), None)


def _is_stacked(scene: Scene, zone: Plain, pile: Plain) -> bool:
    """Whether the top card says enough, and no other is needed now."""
    target, faces = pile_of(pile), pile["cards"]
    if zone["sight"] == "top visible":
        under = (card_at(target, position) for position in range(len(faces) - 1))
        if scene.marks.on_a_card_of(target) and any(card in scene.marks for card in under):
            return False
    elif faces and (scene.marks.on_a_card_of(target) or zone["sight"] == "hidden from owner"):
        return False
    if pile["clues"]:
        return False
    if any(face and _under(scene, card_at(target, position), face) for position, face in enumerate(faces)):
        return False
    if not any(faces) or zone["sight"] == "top visible":
        return True
    is_one_face = zone["row"] and all(face == faces[0] for face in faces)
    return bool(is_one_face or (not zone["per"] and len(faces) > MOST_SPREAD))


def _backs(scene: Scene, pile: Plain, numbered: bool, terse: bool) -> Picture:
    count, target = pile["count"], pile_of(pile)
    if count == 0:
        return text("–", palette.FAINT)
    backs = Run("▮" * min(count or 3, 1 if terse and numbered else 8), palette.BACK_ON_FELT, target)
    number = Run(str(count), palette.FRESH if target in scene.fresh else palette.TEXT, target)
    return line(backs, Run(" "), number) if count and (numbered or count > 8) else line(backs)


def _stack(scene: Scene, zone: Plain, pile: Plain, size: int, mark: Mark | None) -> Picture:
    target, faces, count = pile_of(pile), pile["cards"], pile["count"]
    top = faces[-1] if faces else None
    foot = (
        ""
        if count is None
        else f"×{count}"
        if zone["row"] and zone["per"]
        else f"({count})"
        if size == CHIP
        else str(count)
    )
    inner = max(scene.inner(top["type"], size) if top else 3 + 2 * (size > 2) + 2 * (size > 3), len(foot))
    at = card_at(target, len(faces) - 1)
    picture = cards.card(top, size, inner, *((at, on_top) if (on_top := scene.marks.get(at)) else (target, mark)), foot)
    picture = cards.freshened(picture) if target in scene.fresh else picture
    if size == CHIP:
        return picture
    edges = MOST_EDGES if zone["sight"] in ("private", "hidden from owner") else 2
    return cards.fanned(picture, (faces[:-1] if count else [None, None])[-edges:], target)


def _spread(scene: Scene, zone: Plain, pile: Plain, size: int, width: int) -> list[Picture]:
    target = pile_of(pile)
    players = scene.players_of.get(target, [])
    captioned = size != CHIP and zone["ordered"] and not zone["per"] and len(players) == len(pile["cards"])
    is_queue = zone["ordered"] and zone["sight"] == "private" and not zone["row"]
    pictures = [text(_("front") + " ▸", palette.ACCENT)] if is_queue and size == CHIP else []
    for position, face in enumerate(pile["cards"]):
        at = card_at(target, position)
        inner = scene.inner(face["type"] if face else zone["holds"], size)
        foot = _place_in_line(position, inner) if is_queue and size != CHIP else ""
        clue = _clue(pile, position)
        if zone["sight"] == "hidden from owner" and not face and size != CHIP:
            inner = max(inner, CLUE_WIDTH)
        if clue and not face:
            picture = cards.clued(clue, size, inner, at, scene.marks.get(at))
        else:
            # What its holder has been told, for those who see the card itself.
            foot = "/".join(clue["known"]) if clue and size != CHIP else "!" if clue and clue["known"] else foot
            picture = cards.card(face, size, inner, at, scene.marks.get(at), foot)
        picture = cards.freshened(picture) if at in scene.fresh else picture
        if captioned and (seat := players[position]) is not None:
            name = text(scene.view["names"][seat], palette.seat_style(seat)).cropped(picture.width)
            picture = above([picture, name.centred(picture.width)])
        if face and (under := _under(scene, at, face)):
            parts = [flow(group, width if size == CHIP else picture.width + 1, 0) for group in under]
            picture = flow([picture, *parts], width) if size == CHIP else above([picture, *parts])
        pictures.append(picture)
    return pictures


def _place_in_line(position: int, room: int) -> str:
    number = position + 1
    if number == 1 and room >= 5:
        return _("front")
    if messages.current() != messages.ENGLISH:
        return str(number)[:room]
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"[:room]


def _tucked(scene: Scene, card: Plain | None, shared: set[str], target: Target) -> Picture:
    """A card under another, without the words that the two have in common."""
    mark = scene.marks.get(target)
    if card is None or mark:
        return cards.card(card, CHIP, 0, target, mark)
    words = " ".join(word for word in card["label"].split() if word not in shared) or card["label"]
    style = palette.card_styles(card["ink"], "")[1]
    edge = Run(cards.NEW, palette.FRESH, target) if target in scene.fresh else Run("▏", style, target)
    return line(edge, Run(words, style, target))


def _under(scene: Scene, host: Target, face: Plain, nesting: int = 0) -> list[list[Picture]]:
    """The zones and tracks of a card, each as a group of small pictures."""
    groups: list[list[Picture]] = []
    shared = set(face["label"].split())
    for holding in scene.holdings("card", host):
        for pile in holding.piles:
            target = pile_of(pile)
            chips = [cards.vacancy(CHIP, 0, target, mark)] if (mark := scene.marks.get(target)) else []
            for position, card in enumerate(pile["cards"]):
                at = card_at(target, position)
                chips.append(_tucked(scene, card, shared, at))
                if card and nesting < 3:
                    chips += [picture for group in _under(scene, at, card, nesting + 1) for picture in group]
            groups += [chips, figures(pile)] if chips else []
    groups.append([line(*runs) for track in scene.tracks("card", host) if (runs := track_runs(scene, *track))])
    return list(filter(None, groups))
