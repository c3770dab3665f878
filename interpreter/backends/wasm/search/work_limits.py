"""Keeps each call from Python short, whatever the game, since Ctrl-C must wait for it to return.

The limits are counted in steps, never in time, so that a seed fixes the outcome.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.state.steps import WORK, renew_steps
from cardlang.interpreter.backends.wasm.subset.language import inline

_STEPS_IN_A_CALL = 500_000  # After this many steps, a call begins nothing new.
_STEPS_IN_A_PLAYOUT = 2_000_000  # After this many, a playout stops where it is.


def begin_call() -> None:
    renew_steps()
    WORK.spent = 0
    begin_playout()


@inline
def is_call_over() -> bool:
    return WORK.spent > _STEPS_IN_A_CALL


@inline
def begin_playout() -> None:
    WORK.playout_ends_at = WORK.spent + _STEPS_IN_A_PLAYOUT


@inline
def has_steps_left() -> bool:
    return WORK.spent < WORK.playout_ends_at


@inline
def goes_on(last_revision: int) -> bool:
    """Whether a playout that may last until this revision makes another move."""
    return POSITION.to_move != 0 and POSITION.revision < last_revision and has_steps_left()
