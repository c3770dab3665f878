"""Finds the parts of a loop's expression that are the same in every round, and so can be worked out once before it."""

from __future__ import annotations

from collections.abc import Container, Iterator

from cardlang.dsl.ir.builtin_record import Builtin, Reads
from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.core import Op

_LAZY = (Op.IF, Op.AND, Op.OR, Op.BETWEEN)
_WITH_EFFECTS = (Op.NEW_PILE, Op.WEIGH, Op.SUBSETS, Op.CHOOSABLE, Op.IN_VIEW_ORDER)


def invariants(value: core.Expr, changing: Container[Var]) -> Iterator[core.Expr]:
    """Every round works these out, so doing it early meets no new fault, provided that there is a round."""
    if isinstance(value, core.Primitive):
        if all(_is_invariant(part, changing) for part in value.walk()):
            yield value
        else:
            for argument in value.args[:1] if value.op in _LAZY else value.args:
                yield from invariants(argument, changing)


def _is_invariant(part: core.Expr, changing: Container[Var]) -> bool:
    """Whatever takes steps stays in the loop, which must cost as much in every back end."""
    match part:
        case core.Local(var):
            return var not in changing
        case core.Primitive(Builtin() as builtin):
            return Reads.LUCK not in builtin.reads and not builtin.cost.meters_itself
        case core.Primitive(op):
            return op not in _WITH_EFFECTS
    return isinstance(part, core.Const)
