"""Zones as pictures: spreads, stacks, rows of piles, and what lies under a card."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from cardlang.table.protocol import Plain
from cardlang.tui.drawing import cards, palette
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.picture import Picture, Run, above, beside, flow, line, text
from cardlang.tui.targets import Mark, Target, card_at, card_of, pile_of

MOST_EDGES = 12


class Holding(NamedTuple):
    """One holder's share of a zone: a single pile, or a row of them."""

    zone: Plain
    piles: list[Plain]


class Scene:
    """A view, sorted for drawing, with the marks of the move being built."""

    def __init__(
        self, view: Plain, marks: Mapping[Target, Mark], players_of: Mapping[Target, list[int | None]]
    ) -> None:
        self.view = view
        self.game: Plain = view["game"]
        self.seat: int | None = view["seat"]
        self.marks = marks
        self.players_of = players_of
        self.marked_piles = {Target("pile", target.key) for target in marks if target.kind == "card"}
        self._piles: dict[tuple[str, object], list[Plain]] = {}
        for pile in view["zones"]:
            self._piles.setdefault((pile["name"], _holder(pile)), []).append(pile)
        self._tracks = {(track["name"], _holder(track)): track for track in view["tracks"]}

    def holdings(self, per: str | None, holder: object = None) -> list[Holding]:
        zones = (zone for zone in self.game["zones"] if zone["per"] == per and not zone["name"].startswith("_"))
        return [Holding(zone, self._piles.get((zone["name"], holder), [])) for zone in zones]

    def of_seat(self, seat: int) -> list[Holding]:
        teams = self.game["teams"]
        return self.holdings("player", seat) + (self.holdings("team", teams[seat]) if teams else [])

    def tracks(self, per: str | None, holder: object = None) -> list[tuple[str, Plain]]:
        """Those with a description, which is their label."""
        declared = (track for track in self.game["tracks"] if track["per"] == per and track["label"])
        return [(t["label"], self._tracks[t["name"], holder]) for t in declared if (t["name"], holder) in self._tracks]

    def tracks_of_seat(self, seat: int) -> list[tuple[str, Plain]]:
        teams = self.game["teams"]
        return self.tracks("player", seat) + (self.tracks("team", teams[seat]) if teams else [])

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


def track_runs(label: str, track: Plain) -> list[Run]:
    if isinstance(track["value"], bool):
        return [Run(f"✓ {label}", palette.TEXT)] if track["value"] else []
    return [Run(f"{label} ", palette.QUIET), Run(track["text"], palette.STRONG)]


def block(scene: Scene, holding: Holding, size: int, width: int) -> Picture:
    """A zone under its label, or after it if its cards are chips."""
    label = Run(holding.zone["label"], palette.QUIET)
    if size == CHIP:
        room = max(width - len(label.text) - 1, 12)
        return beside([line(label), contents(scene, holding, size, room)])
    return above([line(label), contents(scene, holding, size, width)])


def contents(scene: Scene, holding: Holding, size: int, width: int, *, closed: bool = False) -> Picture:
    """`closed` shows backs in place of faces, for a zone that is also drawn elsewhere."""
    zone, piles = holding
    if not piles:
        return cards.vacancy(size, scene.inner(zone["holds"], size))
    if closed:
        return flow((_backs(pile["count"], not zone["row"]) for pile in piles), width)
    return flow((_pile(scene, zone, pile, size, width) for pile in piles), width, 1 + (size != CHIP))


def _figures(pile: Plain) -> list[Picture]:
    return [
        line(Run(f"{item['label']} ", palette.QUIET), Run(item["text"], palette.ACCENT)) for item in pile["figures"]
    ]


def _pile(scene: Scene, zone: Plain, pile: Plain, size: int, width: int) -> Picture:
    target, faces = pile_of(pile), pile["cards"]
    mark, figures = scene.marks.get(target), _figures(pile)
    if pile["count"] == 0:
        return cards.vacancy(size, scene.inner(zone["holds"], size), target, mark)
    is_one_face = zone["row"] and all(face == faces[0] for face in faces)
    only_top_seen = not any(faces[:-1]) and (zone["sight"] == "top visible" or not any(faces))
    has_things_under = any(face and _under(scene, card_at(target, n), face) for n, face in enumerate(faces))
    if (is_one_face or only_top_seen) and not has_things_under and (target not in scene.marked_piles or not faces):
        picture = _stack(scene, zone, pile, size, mark)
    else:
        picture = _spread(
            scene, zone, pile, CHIP if zone["row"] and size < 5 and len(faces) <= size + 2 else size, width, size
        )
        if mark:
            picture = beside([cards.chip(str((pile["pile"] or 0) + 1), palette.BUTTON, target, mark), picture], 0)
    return flow([picture, *figures], width) if size == CHIP else above([picture, *figures])


def _backs(count: int | None, numbered: bool) -> Picture:
    if count == 0:
        return text("–", palette.FAINT)
    backs = Run("▮" * min(count or 3, 8), palette.BACK_ON_FELT)
    return line(backs, Run(f" {count}", palette.TEXT)) if count and (numbered or count > 8) else line(backs)


def _stack(scene: Scene, zone: Plain, pile: Plain, size: int, mark: Mark | None) -> Picture:
    target, faces, count = pile_of(pile), pile["cards"], pile["count"]
    top = faces[-1] if faces else None
    if size == CHIP and top is None and mark is None:
        return _backs(count, not zone["row"])
    foot = "" if count is None else f"×{count}" if zone["row"] else f"({count})" if size == CHIP else str(count)
    inner = max(scene.inner(top["type"], size) if top else 3 + 2 * (size > 2) + 2 * (size > 3), len(foot))
    picture = cards.card(top, size, inner, target, mark, foot)
    if size == CHIP:
        return picture
    edges = MOST_EDGES if zone["sight"] in ("private", "hidden from owner") else 2
    return cards.fanned(picture, (faces[:-1] if count else [None, None])[-edges:], target)


def _spread(scene: Scene, zone: Plain, pile: Plain, size: int, width: int, room: int) -> Picture:
    target = pile_of(pile)
    players = scene.players_of.get(target, [])
    captioned = size != CHIP and zone["ordered"] and not zone["per"] and len(players) == len(pile["cards"])
    pictures = []
    for position, face in enumerate(pile["cards"]):
        at = card_at(target, position)
        inner = scene.inner(face["type"] if face else zone["holds"], size)
        picture = cards.card(face, size, inner, at, scene.marks.get(at))
        if captioned and (seat := players[position]) is not None:
            name = text(scene.view["names"][seat], palette.seat_style(seat)).cropped(picture.width)
            picture = above([picture, name.centred(picture.width)])
        if face and (under := _under(scene, at, face)):
            parts = [flow(group, width if size == CHIP else picture.width + 1, 0) for group in under]
            picture = flow([picture, *parts], width) if size == CHIP else above([picture, *parts])
        pictures.append(picture)
    # The few cards of a pile in a row take less room as a list than side by side.
    return above(pictures) if size != room else flow(pictures, width)


def _tucked(card: Plain | None, shared: set[str], target: Target, mark: Mark | None) -> Picture:
    """A card under another, without the words that the two have in common."""
    if card is None or mark:
        return cards.card(card, CHIP, 0, target, mark)
    words = " ".join(word for word in card["label"].split() if word not in shared) or card["label"]
    return text(f"▏{words}", palette.card_styles(card["ink"], "")[1], target)


def _under(scene: Scene, host: Target, face: Plain, nesting: int = 0) -> list[list[Picture]]:
    """The zones and tracks of a card, each as a group of small pictures."""
    groups: list[list[Picture]] = []
    shared = set(face["label"].split())
    for _, piles in scene.holdings("card", host):
        for pile in piles:
            target = pile_of(pile)
            chips = [cards.vacancy(CHIP, 0, target, scene.marks[target])] if target in scene.marks else []
            for position, card in enumerate(pile["cards"]):
                at = card_at(target, position)
                chips.append(_tucked(card, shared, at, scene.marks.get(at)))
                if card and nesting < 3:
                    chips += [picture for group in _under(scene, at, card, nesting + 1) for picture in group]
            groups += [chips, _figures(pile)] if chips else []
    groups.append([line(*runs) for label, track in scene.tracks("card", host) if (runs := track_runs(label, track))])
    return list(filter(None, groups))
