"""Works out the game's own formulas, which are the best guide to what matters in it.

They were not written for this use, so one may trap. Python then reads `MEASURING.current`, and switches that one off.
"""

from __future__ import annotations

from typing import Any, cast

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.features.card_sets import piles_in
from cardlang.interpreter.backends.wasm.features.schema import A_GAUGE, CARDS_OF_ZONE, THE_SEAT, Measure
from cardlang.interpreter.backends.wasm.state.position import PILES
from cardlang.interpreter.backends.wasm.state.steps import WORK, renew_steps
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, MEMORY
from cardlang.interpreter.backends.wasm.state.values import is_list
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, Record, inline, list_of, run_block

MOST_MEASURES = 32
OUTCOME = 0  # To carry out a move's effects in advance counts as this measure, since that too may trap.


class Measuring(Record):
    current: int  # This is the number of the measure that is being worked out, or NONE.
    unused: int  # This has a bit for each measure that is switched off.


MEASURING = MEMORY.record(Measuring)
# For each action, these have a bit for each measure: those to look at after a move, and those seen to change.
FORESEEN = MEMORY.list(int, limits.WORDS)
CHANGED = MEMORY.list(int, limits.WORDS)
# For each measure, these add up how often it has been worked out, and the steps that this took.
USES = MEMORY.list(int, MOST_MEASURES)
STEPS_TAKEN = MEMORY.list(int, MOST_MEASURES)


@inline
def is_in_use(measure: Measure) -> bool:
    return MEASURING.unused >> measure.number & 1 == 0


def measured(measure: Measure, arguments: List[Any]) -> int:
    renew_steps()
    MEASURING.current, before = measure.number, WORK.spent
    value = run_block(measure.block, arguments)
    MEASURING.current = NONE
    renew_steps()
    USES[measure.number] += 1
    STEPS_TAKEN[measure.number] += WORK.spent - before
    return int(value)


def measured_for(measure: Measure, seat: int) -> int:
    zone = measure.zone
    if zone is not None:
        total = 0
        for pile in piles_in(zone, seat):
            total += measured(measure, list_of(PILES[pile] if measure.argument == CARDS_OF_ZONE else pile))
        return total
    value = measured(measure, list_of(seat) if measure.argument == THE_SEAT else EMPTY)
    if measure.argument != A_GAUGE:
        return value
    reading = cast(List[int], value)
    return 0 if is_list(reading[0]) else reading[1] - reading[0]


@inline
def foreseen(action: int) -> int:
    """The measures to look at after a move of this action. With none, its effects need not be carried out."""
    return 0 if MEASURING.unused >> OUTCOME & 1 else FORESEEN[action] & ~MEASURING.unused
