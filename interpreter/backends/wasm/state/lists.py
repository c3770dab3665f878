"""Builds, searches and sorts lists on the heap."""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.backends.wasm.state.steps import spend
from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.state.values import compare, hash_of, is_list
from cardlang.interpreter.backends.wasm.subset.language import (
    List,
    allocate,
    copy_two_words,
    export,
    inline,
    is_within,
    set_length,
    unsigned_remainder,
)
from cardlang.interpreter.backends.wasm.wat import WORD

_INDEX_BITS = 20
_SLOTS = 1 << 19
_SHORT = 12  # A list of at most this length is sorted by insertion.
# This is a hash table. A slot holds an index under a stamp, so that a new stamp empties them all.
_TABLE = MEMORY.list(int, _SLOTS)
_STAMP = MEMORY.list(int, 1)


@inline
def empty_list(capacity: int) -> List[Any]:
    made = allocate(capacity)
    set_length(made, 0)
    return made


@inline
def append(items: List[Any], item: Any) -> None:
    count = len(items)
    items[count] = item
    set_length(items, count + 1)


@inline
def filled(count: int, item: Any) -> List[Any]:
    made = allocate(count)
    for index in range(count):
        made[index] = item
    return made


def numbers_below(count: int) -> List[int]:
    made = allocate(count)
    for index in range(count):
        made[index] = index
    return made


@inline
def copy_into(made: List[Any], at: int, items: List[Any], start: int, count: int) -> None:
    """It may write a few words too many, so `made` must be the newest list, and be filled from front to back."""
    target, source = made + WORD * (at + 1), items + WORD * (start + 1)
    end = source + WORD * count
    while True:
        copy_two_words(target, source)
        copy_two_words(target + 2 * WORD, source + 2 * WORD)
        target, source = target + 4 * WORD, source + 4 * WORD
        if source >= end:
            break


@inline
def part(items: List[Any], start: int, count: int) -> List[Any]:
    made = allocate(count)
    copy_into(made, 0, items, start, count)
    return made


def copy_of(items: List[Any]) -> List[Any]:
    return part(items, 0, len(items))


@inline
def joined(first: List[Any], second: List[Any]) -> List[Any]:
    made = allocate(len(first) + len(second))
    copy_into(made, 0, first, 0, len(first))
    copy_into(made, len(first), second, 0, len(second))
    return made


@inline
def with_item(items: List[Any], item: Any) -> List[Any]:
    count = len(items)
    made = allocate(count + 1)
    copy_into(made, 0, items, 0, count)
    made[count] = item
    return made


def picked(items: List[Any], indexes: List[int]) -> List[Any]:
    made = allocate(len(indexes))
    for place, index in enumerate(indexes):
        made[place] = items[index]
    return made


@export
def position(items: List[Any], wanted: Any) -> int:
    """It counts from 1, and gives 0 for an item that is not there."""
    is_deep = is_list(wanted)
    for index, item in enumerate(items):
        if item == wanted or (is_deep and compare(item, wanted) == 0):
            return index + 1
    return 0


def first_places(items: List[Any]) -> List[int]:
    """For each item, the index of the first that is equal to it."""
    assert len(items) < _SLOTS // 2
    _STAMP[0] += 1
    stamp, places = _STAMP[0], allocate(len(items))
    for index, item in enumerate(items):
        # Lists are kept near the start of the table, and so in the processor's cache.
        slot = unsigned_remainder(hash_of(item), 4 * len(items)) if is_list(item) else item % _SLOTS
        first = index
        while _TABLE[slot] >> _INDEX_BITS == stamp:
            other = _TABLE[slot] % (1 << _INDEX_BITS)
            if compare(items[other], item) == 0:
                first = other
                break
            spend(1)
            slot = (slot + 1) % _SLOTS
        _TABLE[slot], places[index] = stamp << _INDEX_BITS | first, first
    return places


@export
def distinct(items: List[Any]) -> List[Any]:
    if len(items) < 2:
        return items
    _STAMP[0] += 1
    stamp, made, count = _STAMP[0] << _INDEX_BITS, allocate(len(items)), 0
    # Most lists hold small numbers, each of which has a slot to itself.
    for item in items:
        if not is_within(item, _SLOTS):
            return _distinct_by_hash(items)
        made[count] = item
        count += _TABLE[item] != stamp
        _TABLE[item] = stamp
    set_length(made, count)
    return made


def _distinct_by_hash(items: List[Any]) -> List[Any]:
    places, made, count = first_places(items), allocate(len(items)), 0
    for index, first in enumerate(places):
        made[count] = items[index]
        count += first == index
    set_length(made, count)
    return made


def order_of(keys: List[Any]) -> List[int]:
    """The indexes of the keys in sorted order. Equal keys keep their order."""
    order = allocate(len(keys))
    _sort(order, allocate(len(keys)), keys, 0, len(keys))
    return order


def _sort(order: List[int], spare: List[int], keys: List[Any], start: int, stop: int) -> None:
    if stop - start <= _SHORT:
        for index in range(start, stop):
            place, key = index, keys[index]
            while place > start and compare(keys[order[place - 1]], key) > 0:
                order[place] = order[place - 1]
                place -= 1
            order[place] = index
        return
    middle = (start + stop) // 2
    _sort(order, spare, keys, start, middle)
    _sort(order, spare, keys, middle, stop)
    if compare(keys[order[middle - 1]], keys[order[middle]]) <= 0:
        return
    for index in range(start, middle):
        spare[index] = order[index]
    left, right = start, middle
    while left < middle:
        place = left + right - middle
        if right < stop and compare(keys[spare[left]], keys[order[right]]) > 0:
            order[place] = order[right]
            right += 1
        else:
            order[place] = spare[left]
            left += 1


@export
def sorted_by(items: List[Any], keys: List[Any]) -> List[Any]:
    return picked(items, order_of(keys))
