"""The steps that play may take between two decisions. A step is at most about a microsecond, or a hundred bytes.

Play costs the same whether or not a log is kept, except that a phase's description costs nothing without one.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, TypeVar

from cardlang.dsl import limits
from cardlang.dsl.types import Type
from cardlang.interpreter.state.faults import Overrun, raise_out_of_steps
from cardlang.interpreter.state.position import Position

T = TypeVar("T")
L = TypeVar("L", bound=Collection[Any])
CHARACTERS_IN_A_STEP = 4


def spend_steps(s: Position, steps: int) -> None:
    s.steps -= steps
    if s.steps < 0:
        raise_out_of_steps()


def spend(s: Position, items: L, each: int = 1) -> L:
    s.steps -= len(items) * each + 1
    if s.steps < 0:
        raise_out_of_steps()
    return items


def weigh(s: Position, value: T) -> T:
    """Charges for all that is inside a value. Lists can share their parts, so one that is cheap to make can be vast."""
    level: list[Any] = [value]
    while level:
        spend_steps(s, len(level) + sum(map(len, level)) // 16)
        level = [inner for item in level if item and type(item) is not str and _has_parts(item[0]) for inner in item]
    return value


def _has_parts(value: object) -> bool:
    return isinstance(value, tuple | str)


def width(s: Position, value: Any, of: Type) -> int:
    """Returns the most characters that a value could take as text. It goes by the type, so it reveals no card."""
    if of.inner:
        if of.inner.inner or of.inner.sort in ("text", "scale"):
            return 4 + sum(width(s, item, of.inner) for item in value)
        return 4 + len(value) * width(s, None, of.inner)
    if of.sort == "text":
        return 8 + len(value)
    return 8 + 16 * len(value.steps) if of.sort == "scale" else s.program.layout.widths.get(of.sort, 8)


def spend_on_text(s: Position, characters: int) -> None:
    if characters > limits.TEXT:
        raise Overrun(
            f"A text may run to at most {limits.TEXT:,} characters, and this one could be longer.",
            "Show less: a `count(…)`, say, in place of a whole list.",
        )
    spend_steps(s, characters // CHARACTERS_IN_A_STEP)
