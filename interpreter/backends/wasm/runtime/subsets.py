"""The ways to pick some items of a list, in the order of `itertools.combinations`."""

from __future__ import annotations

from typing import Any

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list
from cardlang.interpreter.backends.wasm.state.steps import spend
from cardlang.interpreter.backends.wasm.subset.language import List, allocate, export, is_within


def ways_to_pick(count: int, size: int) -> int:
    """It traps if there are more than the limit."""
    if not is_within(size, count + 1):
        return 0
    ways = 1
    for taken in range(min(size, count - size)):
        ways = ways * (count - taken) // (taken + 1)
        assert ways <= limits.COMBINATIONS
    return ways


@export
def subsets(items: List[Any], least: int, most: int) -> List[List[Any]]:
    least, most, total = max(least, 0), min(most, len(items)), 0
    for size in range(least, most + 1):
        ways = ways_to_pick(len(items), size)
        total += ways
        assert total <= limits.COMBINATIONS
        spend(ways * (1 + size // 16))
    made = empty_list(total)
    for size in range(least, most + 1):
        _add_subsets(made, items, size)
    return made


def _add_subsets(made: List[List[Any]], items: List[Any], size: int) -> None:
    indexes, spare = allocate(size), len(items) - size
    for place in range(size):
        indexes[place] = place
    while True:
        subset = allocate(size)
        for place, index in enumerate(indexes):
            subset[place] = items[index]
        append(made, subset)
        moving = size - 1
        while moving >= 0 and indexes[moving] == spare + moving:
            moving -= 1
        if moving < 0:
            return
        gap = indexes[moving] + 1 - moving
        for place in range(moving, size):
            indexes[place] = place + gap


def nth_subset(items: List[Any], size: int, ways: int, number: int) -> List[Any]:
    """One of the `ways` subsets of this size, made without the others."""
    made, taken, index = allocate(size), 0, 0
    while taken < size - 1:
        # This many of the subsets that are still in question hold the next item. The division is exact.
        holding = round(ways * (size - taken) / (len(items) - index))
        is_taken, made[taken] = number < holding, items[index]
        number, ways = number - holding * (not is_taken), holding + (ways - 2 * holding) * (not is_taken)
        taken, index = taken + is_taken, index + 1
    made[taken] = items[index + number]
    return made
