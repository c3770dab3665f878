"""Sets of seats: the players who are out, and the order of those who remain."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.state.lists import append, empty_list
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.state.steps import spend
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, export, inline


@export
def seat_set(seats: List[int]) -> int:
    found = 0
    for seat in seats:
        assert seat != NONE
        found |= 1 << seat
    return found


@export
def eliminate(seats: List[int], is_out: bool) -> None:
    spend(len(seats))
    out = POSITION.out | seat_set(seats) if is_out else POSITION.out & ~seat_set(seats)
    if out != POSITION.out:
        POSITION.out, POSITION.is_settled = out, False


@inline
def remaining_seats() -> int:
    return (1 << GAME.players) - 1 & ~POSITION.out


@export
def remaining() -> List[int]:
    return _still_in(0, 1)


@export
def around(first: int) -> List[int]:
    return _still_in(first, POSITION.direction)


@export
def following(player: int) -> int:
    seats = around(player + POSITION.direction)
    return seats[0] if len(seats) else NONE


def _still_in(first: int, direction: int) -> List[int]:
    seats = empty_list(GAME.players)
    for step in range(GAME.players):
        seat = (first + step * direction) % GAME.players
        if not POSITION.out >> seat & 1:
            append(seats, seat)
    return seats
