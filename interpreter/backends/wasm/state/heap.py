"""Collects garbage, and saves and restores positions.

A collection moves lists. It can happen in `collect_if_due` and so in `proceed`, and no local may hold a list across it.
"""

from __future__ import annotations

from typing import Any, cast

from cardlang.interpreter.backends.wasm.state.lists import copy_into, copy_of
from cardlang.interpreter.backends.wasm.state.position import PARTS, PARTS_WITH_LISTS
from cardlang.interpreter.backends.wasm.state.steps import WORK, renew_steps
from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.language import (
    List,
    Record,
    allocate,
    copy_words,
    export,
    heap_top,
    inline,
    is_within,
    set_heap_top,
    set_length,
)
from cardlang.interpreter.backends.wasm.wat import LIST_TAG, WORD

_MOST_LIVE_WORDS = 1 << 22
_LEAST_FREE_BYTES = 1 << 16  # A small heap stays in the processor's cache.
_SPARE = MEMORY.list(int, _MOST_LIVE_WORDS)
# A list that is kept here survives collections, which update its address.
KEPT: List[Any] = MEMORY.list(int, 256)


class Heap(Record):
    start: int
    due_at: int  # The next collection is due when the top of the heap has passed this address.


HEAP = MEMORY.record(Heap)


@export
def clear_heap() -> None:
    """This mends whatever a trap has left half done. A position must then be restored."""
    set_heap_top(HEAP.start)
    HEAP.due_at = HEAP.start + _LEAST_FREE_BYTES
    set_length(KEPT, 0)
    WORK.depth, WORK.is_unwinding, WORK.random_until = 0, False, 0


@export
def reserve(words: int) -> int:
    """Takes so many words of the heap for Python to fill, and gives their address."""
    start = heap_top()
    set_heap_top(start + WORD * words)
    return start


@inline
def collect_if_due() -> None:
    if heap_top() > HEAP.due_at:
        collect()


@export
def collect() -> None:
    """Copies the live lists to the spare space and back, by Cheney's algorithm."""
    set_length(_SPARE, 0)
    for roots in PARTS_WITH_LISTS:
        _move_roots(roots)
    _move_roots(KEPT)
    # Lengths are scanned along with the items, since none can be mistaken for an address.
    start, size, scanned = HEAP.start, heap_top() - HEAP.start, 0
    while scanned < len(_SPARE):
        if is_within(_SPARE[scanned] - start, size):
            _SPARE[scanned] = _moved(cast(List[int], _SPARE[scanned]))
        scanned += 1
    copy_words(start, _SPARE + WORD, scanned)
    set_heap_top(start + WORD * scanned)
    HEAP.due_at = heap_top() + max(_LEAST_FREE_BYTES, 4 * WORD * scanned)


def _move_roots(roots: List[Any]) -> None:
    start, size = HEAP.start, heap_top() - HEAP.start
    for index, word in enumerate(roots):
        if is_within(word - start, size):
            roots[index] = _moved(word)


@inline
def _moved(items: List[int]) -> int:
    """The address that a list will have. One that has been copied holds that address in place of its length."""
    count, used = len(items), len(_SPARE)
    if count >= LIST_TAG:
        return count
    assert used + count + 8 < _MOST_LIVE_WORDS
    copy_into(_SPARE, used, items, -1, count + 1)
    set_length(_SPARE, used + count + 1)
    set_length(items, HEAP.start + WORD * used)
    return len(items)


@export
def snapshot() -> List[List[Any]]:
    """A copy of the position, on the heap."""
    made = allocate(len(PARTS))
    for index, items in enumerate(PARTS):
        made[index] = copy_of(items)
    return made


@export
def restore(saved: List[List[Any]]) -> None:
    for index, items in enumerate(PARTS):
        if len(saved[index]):
            copy_words(items, saved[index], len(saved[index]) + 1)
    renew_steps()
