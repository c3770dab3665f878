"""Lists the ways to pick several items without those that cannot be legal, as `runtime/subset_search.py` does."""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.backends.wasm.runtime.subsets import subsets
from cardlang.interpreter.backends.wasm.state.lists import (
    append,
    copy_into,
    empty_list,
    filled,
    first_places,
    sorted_by,
    with_item,
)
from cardlang.interpreter.backends.wasm.state.steps import spend
from cardlang.interpreter.backends.wasm.state.tables import EMPTY
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    Record,
    allocate,
    export,
    inline,
    list_of,
    run_block,
    set_length,
)
from cardlang.interpreter.runtime.subset_search import DISTINCT, FEW_WAYS, HIGHEST, STEPS_FOR_A_PICK, SUM


class Aggregate(Record):
    is_added: bool
    start: int
    weights: List[int]
    keys: List[int]  # Items are alike if they have the same key, unless that is NONE.
    gains: List[int]
    stride: int
    ceiling: int
    loss: int


@export
def pruned_subsets(
    items: List[Any], least: int, most: int, inputs: int, scope: List[Any], test: int, tests: int
) -> List[List[Any]]:
    least, most = max(least, 0), min(most, len(items))
    if _has_few_ways(len(items), least, most):
        return subsets(items, least, most)
    given: List[List[Any]] = run_block(inputs, with_item(scope, items))
    aggregates = allocate(len(given[0]))
    for number in range(len(aggregates)):
        row: List[Any] = given[0][number]
        aggregates[number] = _aggregate(row[0], row[1], row[2])
    found = _candidates(items, least, most, aggregates, given[1], test, tests)
    sizes = allocate(len(found))
    for number, pick in enumerate(found):
        sizes[number] = len(pick)
    return sorted_by(found, sizes)


def _has_few_ways(count: int, least: int, most: int) -> bool:
    total = 0
    for size in range(least, most + 1):
        ways = 1
        for taken in range(min(size, count - size)):
            ways = min(ways * (count - taken) // (taken + 1), FEW_WAYS + 1)
        total += ways
        if total > FEW_WAYS:
            return False
    return True


def _aggregate(kind: int, start: List[Any], added: List[List[Any]]) -> Aggregate:
    count = len(added)
    spend(2 * (count + len(start)))
    values = empty_list(len(start) + count)
    for value in start:
        append(values, value)
    for some in added:
        if len(some):
            append(values, some[0])
    is_added = (kind == SUM) | (kind == DISTINCT)
    made = Aggregate(is_added, 0, filled(count, 0), filled(count, NONE), filled(count, 0), 0, 0, 0)
    # These put what each item could add in `gains`.
    if kind == SUM:
        _fill_sum(made, start, added)
    elif kind == HIGHEST:
        _fill_highest(made, start, added, values)
    else:
        _fill_counts(made, len(start), added, first_places(values))
    after = 0
    for index in range(count - 1, -1, -1):
        rise = made.gains[index]
        made.gains[index], made.stride = after, max(made.stride, rise)
        after += rise
    return made


def _fill_sum(made: Aggregate, start: List[int], added: List[List[int]]) -> None:
    for value in start:
        made.start += value
    made.ceiling = made.start
    for index, some in enumerate(added):
        weight = some[0] if len(some) else 0
        made.weights[index], made.gains[index] = weight, max(weight, 0)
        made.ceiling += max(weight, 0)
        made.loss += min(weight, 0)


def _fill_highest(made: Aggregate, start: List[int], added: List[List[int]], values: List[int]) -> None:
    floor = values[0] - 1 if len(values) else -1
    for value in values:
        floor = min(floor, value - 1)
    made.start = floor
    for value in start:
        made.start = max(made.start, value)
    made.ceiling = made.start
    for index, some in enumerate(added):
        weight = some[0] if len(some) else floor
        made.weights[index], made.gains[index], made.ceiling = weight, weight - floor, max(made.ceiling, weight)


def _fill_counts(made: Aggregate, started: int, added: List[List[Any]], keys: List[int]) -> None:
    """`keys` has one for each value: first those that are there from the start, and then those that items add."""
    before: List[int] = filled(len(keys), 0)
    in_all: List[int] = filled(len(keys), 0)
    for place, key in enumerate(keys):
        in_all[key] += 1
        made.ceiling = made.ceiling + (key == place) if made.is_added else max(made.ceiling, in_all[key])
        if place < started:
            before[key], made.start = in_all[key], made.ceiling
    place = started
    for index, some in enumerate(added):
        if len(some):
            key, place = keys[place], place + 1
            made.keys[index], made.gains[index] = key, 1
            made.weights[index] = int(before[key] == 0) if made.is_added else 1 + before[key]


def _candidates(
    items: List[Any], least: int, most: int, aggregates: List[Aggregate], fixed: List[Any], test: int, tests: int
) -> List[List[Any]]:
    count, width = len(items), len(aggregates)
    rows: List[List[int]] = allocate(most + 1)  # The aggregates of the pick, and of each shorter part of it.
    for size in range(most + 1):
        rows[size] = allocate(width)
    for number, aggregate in enumerate(aggregates):
        rows[0][number] = aggregate.start
    low, high, has_failed = allocate(width), allocate(width), filled(tests, False)
    bounds, exact = list_of(low, high, fixed), list_of(low, high, fixed)
    path: List[int] = empty_list(most)
    found, index = _with_pick(empty_list(0), EMPTY) if least == 0 else empty_list(0), 0
    while True:
        size = len(path) + 1
        if index >= count - max(least - size, 0):
            if size == 1:
                return found
            index = path[size - 2] + 1
            set_length(path, size - 2)
            continue
        spend(STEPS_FOR_A_PICK + width)
        values, room, passed = rows[size], most - size, tests
        for number, aggregate in enumerate(aggregates):
            value = _with_item(aggregate, rows[size - 1][number], path, index)
            values[number], low[number] = value, value + aggregate.loss
            high[number] = min(value + min(aggregate.gains[index], room * aggregate.stride), aggregate.ceiling)
        can_grow = room > 0 and index + 1 < count
        if can_grow:
            passed = run_block(test, bounds)
            can_grow = passed == tests
        is_judged = passed < tests or size >= least
        if passed == tests and is_judged:
            exact[0], exact[1] = values, values
            passed = run_block(test, exact)
        if is_judged and (passed == tests or not has_failed[passed]):
            if passed < tests:
                has_failed[passed] = True
            found = _with_pick(found, _pick(items, path, index, max(size, least)))
        if can_grow:
            append(path, index)
        index += 1


@inline
def _with_item(aggregate: Aggregate, value: int, path: List[int], index: int) -> int:
    weight, key, alike = aggregate.weights[index], aggregate.keys[index], 0
    if key != NONE:
        for other in path:
            alike += aggregate.keys[other] == key
    return value + weight * (alike == 0) if aggregate.is_added else max(value, weight + alike)


def _pick(items: List[Any], path: List[int], index: int, size: int) -> List[Any]:
    """The items of the path, and then as many from `index` on as make up the size."""
    made = allocate(size)
    for place in range(size):
        made[place] = items[path[place] if place < len(path) else index + place - len(path)]
    return made


def _with_pick(found: List[List[Any]], pick: List[Any]) -> List[List[Any]]:
    """Appends to a list that is full, and is moved to one twice as long, whenever its length is a power of two or 0."""
    count = len(found)
    if count & count - 1 == 0:
        longer = allocate(2 * count + 1)
        copy_into(longer, 0, found, 0, count)
        set_length(longer, count)
        found = longer
    append(found, pick)
    return found
