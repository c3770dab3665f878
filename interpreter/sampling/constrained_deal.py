"""Deals a shuffled pool to places that each take only some faces."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Sequence


def dealt(deck: Sequence[int], wants: Sequence[Container[int]]) -> list[int]:
    """For each place, the index of a different card of the deck. The caller knows that it can be done."""
    holder: dict[int, int] = {}
    given: dict[int, int] = {}
    for place in range(len(wants)):
        index, reached_by = _free_card(deck, wants, holder, place)
        while index is not None:
            holder[index] = taker = reached_by[index]
            given[taker], index = index, given.get(taker)
    return [given[place] for place in range(len(wants))]


def _free_card(
    deck: Sequence[int], wants: Sequence[Container[int]], holder: dict[int, int], place: int
) -> tuple[int | None, dict[int, int]]:
    """Searches for an augmenting path: a free card for this place, or for one that then gives up its own card."""
    reached_by: dict[int, int] = {}
    waiting = deque([place])
    while True:
        taker = waiting.popleft()
        for index, face in enumerate(deck):
            if index not in reached_by and face in wants[taker]:
                reached_by[index] = taker
                if index not in holder:
                    return index, reached_by
                waiting.append(holder[index])
