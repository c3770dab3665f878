"""The step budget. The costs follow those of the Python back end, which explains an overrun."""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.language import Record, inline, set_steps_left, steps_left

# Some costs here are only close to Python's. With half the budget, this back end is always the first to run out.
STEPS = limits.STEPS // 2
STEPS_IN_A_CALL = 4_000_000  # A call returns after about so many steps, since Ctrl-C must wait for it.


class Work(Record):
    spent: int  # This adds up the steps of earlier moves, so that a long call can return to Python now and then.
    depth: int
    # Before this revision, the game's own code may answer a decision at random and play on, in place of waiting.
    random_until: int
    playout_ends_at: int  # A playout stops where it is once `spent` has reached this.
    last_asked: int
    is_unwinding: bool  # The running blocks must return at once.


WORK = MEMORY.record(Work)


@inline
def spend(steps: int) -> None:
    left = steps_left() - steps
    set_steps_left(left)
    assert left >= 0


@inline
def renew_steps() -> None:
    WORK.spent += STEPS + 1 - steps_left()
    set_steps_left(STEPS)
