"""The built-ins on grids. `widths` has the width of each row of the game, or 0 for one that is not a grid."""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.runtime.builtins import grouped_by
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list
from cardlang.interpreter.backends.wasm.state.position import PLACES, ROWS
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, allocate, export


@export
def lines(piles: List[int], widths: List[int], is_across: bool) -> List[List[int]]:
    keys = allocate(len(piles))
    for index, pile in enumerate(piles):
        row = PLACES[pile].row
        assert row != NONE and widths[row] > 0
        number = _number_in(ROWS[row], pile)
        keys[index] = row * limits.PILES + (number // widths[row] if is_across else number % widths[row])
    return grouped_by(piles, keys)


@export
def neighbours(pile: int, widths: List[int]) -> List[int]:
    row = PLACES[pile].row
    assert row != NONE
    piles, made = ROWS[row], empty_list(4)
    number, width = _number_in(piles, pile), widths[row] if widths[row] else len(piles)
    if number >= width:
        append(made, piles[number - width])
    if number % width > 0:
        append(made, piles[number - 1])
    if number % width + 1 < width and number + 1 < len(piles):
        append(made, piles[number + 1])
    if number + width < len(piles):
        append(made, piles[number + width])
    return made


def _number_in(piles: List[int], pile: int) -> int:
    """The piles of a row are in rising order, since a new pile gets the highest number so far."""
    low, high = 0, len(piles) - 1
    while low < high:
        middle = (low + high) // 2
        if piles[middle] < pile:
            low = middle + 1
        else:
            high = middle
    return low
