"""What can be done with a value of any type. A text is a list of code points, and a scale is a list of lists."""

from __future__ import annotations

from typing import Any, cast

from cardlang.interpreter.backends.wasm.state.steps import spend
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, export, inline, rotate_left
from cardlang.interpreter.backends.wasm.wat import LIST_TAG

_TAG_SHIFT = LIST_TAG.bit_length() - 2


@inline
def is_list(value: Any) -> bool:
    return bool(value >> _TAG_SHIFT == LIST_TAG >> _TAG_SHIFT)


@export
@inline
def compare(left: Any, right: Any) -> int:
    """The result is negative, zero or positive. Lists are ordered as Python's tuples are."""
    if left != right and is_list(left) and is_list(right):
        return _compare_lists(left, right)
    return int(left - right)


def _compare_lists(left: List[Any], right: List[Any]) -> int:
    for index in range(min(len(left), len(right))):
        order = compare(left[index], right[index])
        if order:
            return order
    return len(left) - len(right)


def hash_of(value: Any) -> int:
    if not is_list(value):
        return int(value)
    items: List[Any] = value
    mixed = len(items)
    for item in items:
        mixed = rotate_left((mixed + (hash_of(item) if is_list(item) else item)) * 0x9E3779B97F4A7C15, 29)
    return mixed


@export
def without_none(value: Any) -> Any:
    """It traps if the value is or holds `none`, which has no place in an order."""
    assert value != NONE
    if is_list(value):
        for item in cast(List[Any], value):
            if item == NONE or is_list(item):
                without_none(item)
    return value


@inline
def has_card(cards: List[int], card: int) -> bool:
    """A set has one bit for `none`, and then one for each card and stand-in."""
    return bool(cards[(card + 1) >> 6] >> (card + 1) & 1)


@export
def weigh(value: List[Any]) -> List[Any]:
    """Pays for all that is inside a list."""
    steps = 1 + len(value) // 16
    if len(value) and is_list(value[0]):
        for inner in cast(List[List[Any]], value):
            if len(inner) and is_list(inner[0]):
                weigh(inner)
            else:
                steps += 1 + len(inner) // 8
    spend(steps)
    return value


@export
def width(value: Any, each: int) -> int:
    """At least as many characters as the value takes to show, if each plain item takes `each`."""
    if not is_list(value):
        return each
    items: List[Any] = value
    if not len(items) or not is_list(items[0]):
        return 8 + len(items) * each
    spend(len(items))
    total = 8
    for item in items:
        total += width(item, each)
    return total
