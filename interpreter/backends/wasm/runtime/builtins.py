"""The built-ins on lists that are too long for the translation to write out. Each traps where Python faults."""

from __future__ import annotations

from typing import Any

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.state.lists import (
    append,
    copy_into,
    distinct,
    empty_list,
    filled,
    first_places,
    joined,
    part,
    position,
)
from cardlang.interpreter.backends.wasm.state.steps import spend
from cardlang.interpreter.backends.wasm.state.tables import EMPTY
from cardlang.interpreter.backends.wasm.state.values import compare, has_card
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    allocate,
    export,
    is_within,
    list_of,
    set_length,
)


@export
def item_at(items: List[Any], number: int, or_none: bool) -> Any:
    if is_within(number - 1, len(items)):
        return items[number - 1]
    assert or_none
    return NONE


@export
def from_the_end(items: List[Any], count: int, at_most: bool, is_reversed: bool) -> List[Any]:
    assert count >= 0 and (at_most or count <= len(items))
    taken = allocate(min(count, len(items)))
    for index in range(len(taken)):
        taken[index] = items[len(items) - 1 - index if is_reversed else len(items) - len(taken) + index]
    return taken


@export
def only(cards: List[int]) -> int:
    assert len(cards) < 2
    return cards[0] if len(cards) else NONE


@export
def same(items: List[Any]) -> bool:
    is_same = True
    for item in items:
        is_same &= compare(item, items[0]) == 0
    return is_same


@export
def different(items: List[Any]) -> bool:
    return len(distinct(items)) == len(items)


@export
def most(items: List[Any]) -> int:
    counts, highest = filled(len(items), 0), 0
    for first in first_places(items):
        counts[first] += 1
        highest = max(highest, counts[first])
    return highest


@export
def consecutive(items: List[int], may_be_none: bool) -> bool:
    if not len(items):
        return True
    lowest, highest = items[0], items[0]
    for item in items:
        lowest, highest = min(lowest, item), max(highest, item)
    assert not may_be_none or lowest != NONE
    return highest - lowest + 1 == len(items) and different(items)


@export
def best_by(items: List[Any], keys: List[Any], sign: int, or_none: bool) -> Any:
    """The first item with the highest key, or with the lowest if `sign` is -1."""
    best = 0
    for index, key in enumerate(keys):
        if compare(key, keys[best]) * sign > 0:
            best = index
    return item_at(items, best + 1, or_none)


@export
def best_list(lists: List[Any], sign: int) -> Any:
    return best_by(lists, lists, sign, False)


@export
def grouped_by(items: List[Any], keys: List[Any]) -> List[List[Any]]:
    places, sizes = first_places(keys), filled(len(items), 0)
    for first in places:
        sizes[first] += 1
    groups = empty_list(len(items))
    for index, first in enumerate(places):
        if first == index:
            # The size has served, so its place now says which group this item starts.
            append(groups, empty_list(sizes[first]))
            sizes[first] = len(groups) - 1
        append(groups[sizes[first]], items[index])
    return groups


@export
def from_on(items: List[Any], item: Any) -> List[Any]:
    place = position(items, item)
    return part(items, place - 1, len(items) - place + 1) if place else EMPTY


@export
def join(first: List[Any], second: List[Any]) -> List[Any]:
    assert len(first) + len(second) <= limits.LIST_LENGTH
    return joined(first, second)


@export
def together(lists: List[List[Any]]) -> List[Any]:
    total = 0
    for items in lists:
        total += len(items)
    assert total <= limits.LIST_LENGTH
    made, at = allocate(total), 0
    for items in lists:
        copy_into(made, at, items, 0, len(items))
        at += len(items)
    return made


@export
def without(items: List[Any], others: List[Any]) -> List[Any]:
    places, made, count = first_places(joined(others, items)), allocate(len(items)), 0
    for index, item in enumerate(items):
        made[count] = item
        count += places[len(others) + index] >= len(others)
    set_length(made, count)
    return made


@export
def numbers_between(low: int, high: int) -> List[int]:
    assert high - low < limits.LIST_LENGTH
    made = allocate(max(high - low + 1, 0))
    for index in range(len(made)):
        made[index] = low + index
    return made


@export
def scale_at(scale: List[List[List[int]]], number: int) -> int:
    steps = scale[0]
    low, high = 0, len(steps)
    while low < high:
        middle = (low + high) // 2
        low, high = (
            (middle + 1 if steps[middle][0] <= number else low),
            (high if steps[middle][0] <= number else middle),
        )
    return steps[low - 1][1] if low else 0


@export
def look_up_or(keys: List[Any], results: List[Any], key: Any, missing: Any) -> Any:
    """The keys are sorted."""
    low, high = 0, len(keys)
    while low < high:
        middle = (low + high) // 2
        order = compare(keys[middle], key)
        if order == 0:
            return results[middle]
        low, high = (middle + 1 if order < 0 else low), (high if order < 0 else middle)
    return missing


@export
def narrow_all(cards: List[int], allowed: List[int]) -> List[int]:
    for card in cards:
        assert card == NONE or has_card(allowed, card)
    return cards


@export
def choosable(items: List[Any], may_be_none: bool) -> List[Any]:
    spend(len(items) + 1)
    items = distinct(items)
    return without(items, list_of(NONE)) if may_be_none and position(items, NONE) else items
