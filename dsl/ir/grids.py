"""Works out the built-ins on grids. A grid is a row whose piles are numbered line by line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cardlang.dsl.ir.builtin_record import Fault

MAKE_A_GRID = "Give the zone a shape, such as `3 by 2`."


def rows(s: Any, piles: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    return _lines(s, piles, is_across=True)


def columns(s: Any, piles: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    return _lines(s, piles, is_across=False)


def _lines(s: Any, piles: Sequence[int], *, is_across: bool) -> tuple[tuple[int, ...], ...]:
    """The piles may be any from one grid or several. Each goes with the others of its own line."""
    lines: dict[tuple[Any, ...], list[int]] = {}
    for pile in piles:
        place = s.places[pile]
        if not place.zone.width:
            raise Fault("One of these piles is not part of a grid.", MAKE_A_GRID)
        down, across = divmod(place.number, place.zone.width)
        lines.setdefault((place.zone, place.holder, down if is_across else across), []).append(pile)
    return tuple(map(tuple, lines.values()))


def neighbours(s: Any, pile: int) -> tuple[int, ...]:
    """A row that is not a grid counts as a single line."""
    place = s.places[pile]
    if place.number is None:
        raise Fault("This pile is not part of a grid or a row, so it has no neighbours.", MAKE_A_GRID)
    row = s.rows[s.program.layout.slots[place.zone][place.holder]]
    number, width = place.number, place.zone.width or len(row)
    beside = [number + step for step in (-1, 1) if 0 <= number % width + step < width]
    return tuple([row[other] for other in (number - width, *beside, number + width) if 0 <= other < len(row)])
