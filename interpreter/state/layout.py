"""Numbers the piles, rows and track slots of a game, and says who can see into each pile."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir.components import Track, Zone, original_label
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.values import Face, Symbol

BOX = 0


@dataclass(slots=True)
class PileInfo:
    """The facts about a pile that never change in play."""

    zone: Zone | None  # None for the box
    holder: int | None  # a seat, a team or a card, as the zone says
    number: int | None  # its index in its row
    owner: int | None
    host: int | None
    sight: int
    top_visible: bool
    holds: frozenset[int] | None
    is_shown_sorted: bool


class Layout:
    """A game's piles and track slots. A set of viewers is a bit mask: a bit per seat, then spectators and referee."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.spectator = 1 << rules.players
        self.referee = self.spectator << 1
        self.everyone = (self.referee << 1) - 1
        # After the real cards comes one stand-in card for each face. An offer uses these to say what it wants.
        self.face_of = (*rules.cards, *range(len(rules.faces)))
        self.cards_with_face: list[list[int]] = [[] for _ in rules.faces]
        for card, face in enumerate(rules.cards):
            self.cards_with_face[face].append(card)
        card_types = list(dict.fromkeys(face.type for face in rules.faces))
        in_hand_order = sorted(
            range(len(rules.faces)), key=lambda face: _hand_order(rules.faces[face], card_types, rules)
        )
        self.face_rank = {face: rank for rank, face in enumerate(in_hand_order)}
        self.rank_of = [self.face_rank[face] for face in self.face_of]
        self._of_type: dict[str, frozenset[int]] = {}
        self._faces_of_type: dict[str, frozenset[int]] = {}
        holders: list[Zone | Track] = [*rules.zones, *rules.tracks]
        host_types = {holder.host_type for holder in holders}
        self.hosts = frozenset(card for card, face in enumerate(rules.cards) if rules.faces[face].type in host_types)
        # Seeing a card that lies under another costs more, since each card above it must be checked too.
        self.steps_to_see = 16 if any(zone.host_type for zone in rules.zones) else 1
        self.widths = _widths(rules, self.steps_to_see)
        self.steps_to_move = self.steps_to_see * 3 + self.widths["card"] // 16

        self.places = [PileInfo(None, None, None, None, None, self.referee, False, None, False)]
        self.rows: list[tuple[int, ...]] = []
        self.row_holders: list[tuple[Zone, int | None]] = []
        self.tracks: list[tuple[Track, int | None]] = []
        # This gives the number of the pile, row or track slot for each holder of each zone or track.
        self.slots: dict[Zone | Track, dict[int | None, int]] = {}
        for zone in rules.zones:
            self.slots[zone] = {holder: self._add_zone(zone, holder) for holder in self._holders(zone)}
        for track in rules.tracks:
            self.slots[track] = {holder: len(self.tracks) + n for n, holder in enumerate(self._holders(track))}
            self.tracks += [(track, holder) for holder in self.slots[track]]
            if len(self.tracks) > limits.TRACK_VALUES:
                message = f"Tracks may hold at most {limits.TRACK_VALUES:,} values, counting each player's or card's."
                raise fault(track.span, message, "Use fewer tracks per card.")
        # This gives the viewers who always see each slot of a secret track.
        self.secret_slots = {
            slot: self.referee | (self._owners(track, holder) if track.sight == "private" else 0)
            for slot, (track, holder) in enumerate(self.tracks)
            if track.is_secret
        }

    def as_known_to(self, viewer: int, audience: int) -> int:
        """The part of an audience that a viewer can be sure of: themselves, and the others if it was public."""
        return audience & viewer | (self.everyone & ~viewer if audience & self.spectator else 0)

    def of_type(self, card_type: str) -> frozenset[int]:
        if card_type not in self._of_type:
            faces = self.rules.faces
            self._of_type[card_type] = frozenset(c for c, f in enumerate(self.face_of) if faces[f].type == card_type)
        return self._of_type[card_type]

    def faces_of_type(self, card_type: str) -> frozenset[int]:
        if card_type not in self._faces_of_type:
            self._faces_of_type[card_type] = frozenset(self.face_of[card] for card in self.of_type(card_type))
        return self._faces_of_type[card_type]

    def stand_in(self, face: int) -> int:
        return len(self.rules.cards) + face

    def _owners(self, part: Zone | Track, holder: int | None) -> int:
        if part.per == "team":
            return sum(1 << seat for seat, team in enumerate(self.rules.teams or []) if team == holder)
        return 1 << holder if part.per == "player" and holder is not None else 0

    def place(self, zone: Zone, holder: int | None, number: int | None) -> PileInfo:
        return PileInfo(
            zone=zone,
            holder=holder,
            number=number,
            owner=holder if zone.per == "player" else None,
            host=holder if zone.per == "card" else None,
            sight=self.sight(zone, self._owners(zone, holder)),
            top_visible=zone.sight == "top visible",
            holds=self.of_type(zone.holds) if zone.holds else None,
            is_shown_sorted=not zone.shows_order,
        )

    def sight(self, zone: Zone, owners: int) -> int:
        match zone.sight:
            case "public":
                return self.everyone
            case "private":
                return owners | self.referee
            case "hidden from owner":
                return self.everyone & ~owners & ~self.spectator
        return self.referee

    def _holders(self, holder: Zone | Track) -> list[int | None]:
        match holder.per:
            case "player":
                return list(range(self.rules.players))
            case "team":
                return list(dict.fromkeys(self.rules.teams or []))
            case "card":
                return list(self.rules.cards_of(holder.host_type))
        return [None]

    def _add_zone(self, zone: Zone, holder: int | None) -> int:
        first = len(self.places)
        if zone.piles is None:
            self.places.append(self.place(zone, holder, None))
            return first
        self.places += [self.place(zone, holder, number) for number in range(zone.piles)]
        self.rows.append(tuple(range(first, len(self.places))))
        self.row_holders.append((zone, holder))
        return len(self.rows) - 1


def _widths(rules: Rules, steps_to_see: int) -> dict[str, int]:
    """Returns the most characters that a value of each sort takes to show, with a margin for the work of showing it."""
    name = 8 + max((len(original_label(symbol) or symbol.name) for symbol in rules.symbols), default=0)
    card = (
        16 + 4 * steps_to_see + max((len(original_label(face)) + len(face.columns) for face in rules.faces), default=0)
    )
    pile = card + max((len(original_label(zone)) for zone in rules.zones), default=0)
    return {"kind": name, "name": name, "card": card, "pile": pile, "player": 16}


def _hand_order(face: Face, card_types: list[str], rules: Rules) -> tuple[Any, ...]:
    """Sorts a hand as people do: by suit or colour first, if the rules look at it, and then by the other columns."""
    inked = [
        value.index
        for column, value in face.columns.items()
        if isinstance(value, Symbol) and value.ink and column in rules.columns_read
    ]
    named = face.columns.get("name")
    others = [
        value.index if isinstance(value, Symbol) else value
        for value in face.columns.values()
        if isinstance(value, Symbol | int)
    ]
    return card_types.index(face.type), [named.index] if isinstance(named, Symbol) else inked[:1], others
