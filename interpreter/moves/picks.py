"""Matches what a player has picked with the items of a choice."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from types import MappingProxyType
from typing import Any

from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.runtime.subset_search import Focus, Indexes

# This holds a test for each item picked in one choice. A test may pass several values, such as every copy of a face.
Picks = Sequence[Callable[[Any], bool]]
NOTHING_PICKED: Mapping[str, Picks] = MappingProxyType({})
_MOST_READINGS = 200  # Picks that could mean many sets of items are taken to mean only so many.


def assignment(picks: Picks, items: Sequence[Any]) -> list[Any] | None:
    """A different item for each pick, if that can be done."""
    holder: dict[int, int] = {}

    def assign(pick: int, tried: set[int]) -> bool:
        fitting = [index for index, item in enumerate(items) if picks[pick](item)]
        for index in sorted(fitting, key=holder.__contains__):
            if index not in tried:
                tried.add(index)
                if index not in holder or assign(holder[index], tried):
                    holder[index] = pick
                    return True
        return False

    if len(picks) > len(items) or not all(assign(pick, set()) for pick in range(len(picks))):
        return None
    return [items[index] for index in sorted(holder, key=holder.__getitem__)]


def focus_on(slots: list[Var], picks: Mapping[str, Picks], so_far: Picks, slot: Var, items: Sequence[Any]) -> Focus:
    """What is asked about one choice of several. `so_far` belongs to the first choice that has no picks."""
    is_next = slot is next((one for one in slots if one.name not in picks), None)
    asked = picks.get(slot.name, so_far if is_next else ())
    if (first := assignment(asked, items)) is None:
        return Focus([], is_finished=True)
    readings: list[Indexes] = [()]
    for pick in asked:
        fitting = [index for index, item in enumerate(items) if pick(item)]
        longer = (tuple(sorted((*begun, index))) for begun in readings for index in fitting if index not in begun)
        readings = [*dict.fromkeys(islice(longer, _MOST_READINGS))]
    return Focus([tuple(map(items.index, first)), *readings], slot.name in picks)
