"""Writes a game's moves and position as the lines of a scenario."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from cardlang.dsl import types
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.types import Type
from cardlang.dsl.values import Face, Symbol, written
from cardlang.interpreter.moves import find_move, make_move
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.moves.picks import Picks
from cardlang.interpreter.state.errors import IllegalMove
from cardlang.interpreter.state.position import Position


def move_line(s: Position, legal_move: LegalMove) -> str:
    """Writes a move as a line. It names cards by face, unless that would pick a different copy from the one played."""
    who = _seat(legal_move.seat)
    if legal_move.name == "pass" and not legal_move.choices:
        return f"{who} passes"
    by_face = _is_found_by_face(s, legal_move)
    choices = [
        _value(s, value, slot.type, by_face or (legal_move.name, slot.name) == ("offer", "want"))
        for slot, value in zip(legal_move.slots, legal_move.choices, strict=True)
    ]
    return f"{who} chooses {legal_move.name}" + (f"({', '.join(choices)})" if choices else "")


def expectations(s: Position) -> Iterator[str]:
    """Yields conditions for `expect` lines: who is to move, the tracks' values and the sizes of the piles."""
    layout, rules = s.program.layout, s.program.rules
    if s.result:
        yield f"game_over and winners == [{', '.join(map(_seat, s.result.winners))}]"
    elif s.pending:
        yield f"to_move == [{', '.join(map(_seat, s.pending.seats))}]"
    for track in rules.tracks:
        if track.type in (types.NUMBER, types.FLAG) and _can_be_named(track):
            values = layout.slots[track].items()
            yield " and ".join(f"{_held(s, track, holder)} == {written(s.tracks[slot])}" for holder, slot in values)
    for zone in filter(_can_be_named, rules.zones):
        for holder, slot in layout.slots[zone].items():
            for pile in (slot,) if zone.piles is None else s.rows[slot]:
                if s.piles[pile] or (holder is None and zone.piles is None):
                    yield f"count({_pile(s, pile)}) == {len(s.piles[pile])}"


def _can_be_named(part: Zone | Track) -> bool:
    return not part.host_type and not part.name.startswith("_")


def _is_found_by_face(s: Position, legal_move: LegalMove) -> bool:
    face_of, picks = s.program.layout.face_of, dict[str, Picks]()
    for slot, value in zip(legal_move.slots, legal_move.choices, strict=True):
        items = value if slot.type.inner else [value]
        if slot.type.innermost.sort == "card":
            picks[slot.name] = [partial(_is_like, face_of, item) for item in items]
        else:
            picks[slot.name] = [{item}.__contains__ for item in items]
    try:
        with make_move.scratch(s) as copy:
            return find_move.find(copy, legal_move.seat, legal_move.name, picks).choices == legal_move.choices
    except IllegalMove:
        return False


def _is_like(face_of: Sequence[int], card: int, other: int) -> bool:
    return face_of[card] == face_of[other]


def _value(s: Position, value: Any, of: Type, by_face: bool) -> str:
    if value is None:
        return "none"
    if of.inner:
        return f"[{', '.join(_value(s, item, of.inner, by_face) for item in value)}]"
    match of.sort:
        case "card":
            return _pattern(s.program.rules.faces[s.program.layout.face_of[value]], s) if by_face else _card(s, value)
        case "pile":
            return _pile(s, value)
        case "player":
            return _seat(value)
        case "offer":
            return f"item(open_offers, {[offer.id for offer in s.open_offers].index(value.id) + 1})"
    return s.program.rules.symbols[value].name if of.is_symbol else written(value)


def _pattern(face: Face, s: Position) -> str:
    """Writes a pattern for a face, with only the columns that are needed to tell it from the others."""
    rivals = [other for other in s.program.rules.faces if other.type == face.type and other is not face]
    parts = []
    for column, value in face.columns.items():
        if any(other.columns.get(column) != value for other in rivals) and column != "ink":
            sorts = [cell.type for cell in face.columns.values() if isinstance(cell, Symbol)]
            stands_alone = isinstance(value, Symbol) and sorts.count(value.type) == 1
            parts.append(written(value) if stands_alone else f"{column} = {written(value)}")
            rivals = [other for other in rivals if other.columns.get(column) == value]
    return f"{face.type}({', '.join(parts)})" if parts else face.type


def _card(s: Position, card: int) -> str:
    """Names a card by its pile and index, or by its face if a scenario cannot name the pile."""
    pile = s.where[card]
    zone = s.places[pile].zone
    if zone is None or zone.name.startswith("_"):
        return _pattern(s.program.rules.faces[s.program.layout.face_of[card]], s)
    return f"item({_pile(s, pile)}, {s.piles[pile].index(card) + 1})"


def _pile(s: Position, pile: int) -> str:
    place = s.places[pile]
    assert place.zone
    name = _held(s, place.zone, place.holder)
    return name if place.number is None else f"item({name}, {place.number + 1})"


def _held(s: Position, part: Zone | Track, holder: int | None) -> str:
    if holder is None:
        return part.name
    if part.per == "card":
        return f"{_card(s, holder)}.{part.name}"
    teams = s.program.rules.teams
    return f"{_seat(teams.index(holder) if teams and part.per == 'team' else holder)}.{part.name}"


def _seat(seat: int) -> str:
    return f"seat({seat + 1})"
