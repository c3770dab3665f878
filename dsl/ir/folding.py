"""Constant folding: works out expressions before play, by the same evaluation that play uses."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators as op
from cardlang.dsl.ir.builtin_record import ITEM, Builtin, Fault, bounded
from cardlang.dsl.ir.expressions import Const, Expr


def evaluate(builtin: Builtin, args: Sequence[Any]) -> Any:
    """Raises `Fault`, or an error of Python's, wherever play would. The built-in must not need the game's state."""
    value = builtin.evaluate(*args, False) if builtin.result == ITEM else builtin.evaluate(*args)
    return bounded(value) if type(value) is int else value


def folded(builtin: Builtin, args: Sequence[Any]) -> Any:
    """Returns the built-in's value for these arguments, or None if only play can work it out."""
    try:
        return None if builtin.needs_state else evaluate(builtin, args)
    except (Fault, TypeError, LookupError, ValueError, ZeroDivisionError):
        return None


def simplified(value: Expr) -> Expr:
    """A simpler expression with the same value, given one whose operands are already simplified.

    It may drop an operand, and with it a fault, a cost or a random draw. So it must not be used for play.
    """

    def constant(result: object) -> Const:
        return Const(result, type=value.type, span=value.span)

    operands = value.operands
    known = [operand.value for operand in operands if isinstance(operand, Const)]
    is_known = len(known) == len(operands)
    match value:
        case ex.Narrow(inner) | ex.Retype(inner) | ex.Apply(op.NOT, [ex.Apply(op.NOT, [inner])]):
            return inner
        case ex.Conditional(Const(is_met), then, otherwise):
            return then if is_met else otherwise
        case ex.Filter(items, condition=Const(is_met)):
            return items if is_met else constant(())
        case ex.Logic(word, Const() as fixed, other) | ex.Logic(word, other, Const() as fixed):
            return fixed if bool(fixed.value) == (word == "or") else other
        case ex.ListOf() if is_known:
            return constant(tuple(known))
        case ex.Apply(builtin) if is_known and (result := folded(builtin, known)) is not None:
            return constant(result)
        case ex.Apply(op.ADD | op.SUBTRACT, [other, Const(0)]) | ex.Apply(op.ADD, [Const(0), other]):
            return other
        case ex.Apply(op.MULTIPLY, [Const() as factor, other] | [other, Const() as factor]):
            return {0: factor, 1: other}.get(factor.value, value)
        case ex.Apply(op.IN, [Const(number), ex.Apply(op.RANGE, [Const(low), Const(high)])]):
            return constant(low <= number <= high)
    return value
