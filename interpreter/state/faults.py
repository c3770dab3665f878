"""The faults of going past a limit in play."""

from __future__ import annotations

from typing import NoReturn

from cardlang.dsl import limits
from cardlang.dsl.ir.builtin_record import Fault


class Overrun(Fault):
    """A limit on work or text is exceeded. Unlike other faults, this one is reported even from a figure or a text."""


class OutOfSteps(Overrun):
    """The steps between two decisions are used up."""


def too_many_ways(what: str) -> Overrun:
    return Overrun(
        f"There are too many combinations to try here: {what} took up the {limits.STEPS:,} steps that a move may take.",
        "Narrow the lists with `where`, pick fewer at a time, or split the choices between two actions.",
    )


def too_deep() -> Fault:
    return Fault(
        f"Phases or defines call each other more than {limits.CALL_DEPTH} deep here.",
        "Give them a case in which they stop, or use `repeat` for something that goes on for long.",
    )


def raise_out_of_steps() -> NoReturn:
    raise OutOfSteps(
        f"The game took {limits.STEPS:,} steps without reaching a decision, and was here when it was stopped.",
        "Is there a loop that never ends? If it does end, let it go round fewer times, or work on shorter lists.",
    )
