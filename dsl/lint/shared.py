"""What the analyses of the IR have in common: a step budget, and ways to take nodes apart."""

from __future__ import annotations

from typing import Any, assert_never

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.record import Record


class OutOfSteps(Exception):
    """The game is too large for this analysis, which then gives no more warnings."""


class StepBudget(Record):
    left: int

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfSteps


def operation_of(value: ex.Expr) -> tuple[type, Any]:
    """A key for a node without its operands. Nodes with equal keys and equal operands mean the same thing."""
    match value:
        case ex.Apply(key) | ex.Ranked(key) | ex.Call(key) | ex.Logic(key) | ex.Const(key) | ex.Read(key):
            return type(value), key
        case ex.PileOf(key) | ex.RowOf(key) | ex.NewPile(key) | ex.TrackOf(key) | ex.Column(name=key):
            return type(value), key
        case ex.Pattern():
            return ex.Pattern, value.span
        case ex.ListOf() | ex.Conditional() | ex.Map() | ex.Filter() | ex.Narrow() | ex.Retype():
            return type(value), None
        case ex.CardsIn() | ex.Matches() | ex.AnyIn():
            return type(value), None
    assert_never(value)


def operands_of(statement: st.Stmt) -> list[ex.Expr]:
    """The operands, without the arguments of offered actions, and with a track's new value before its holder."""
    if isinstance(statement, st.Decision):
        return [statement.who]
    return statement.operands[::-1] if isinstance(statement, st.SetTrack | st.AddToTrack) else statement.operands


def is_everyone(value: ex.Expr) -> bool:
    return isinstance(value, ex.Const) and value.span.text == "everyone"


def is_the_whole_table(value: ex.Expr) -> bool:
    """Whether these are all the players, or all who are still in."""
    return is_everyone(value) or operation_of(value)[1] in (builtins.AROUND, builtins.REMAINING)


def unwrapped(value: ex.Expr) -> ex.Expr:
    """The value as it was written, where the checker has made it a list of one."""
    return value.args[0] if isinstance(value, ex.Apply) and value.builtin is operators.ONE else value
