"""Rewrites an expression so that it can be worked out where the rules themselves would have skipped it.

The result has the same value wherever the original has one. Where the original would fault, it has an arbitrary value.
Only a number or a list that is past its limit still faults.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cardlang.dsl import types
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir.builtin_record import Builtin, Reads
from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.core import Const, Op, primitive
from cardlang.interpreter.lowering.expressions import ExpressionLowering
from cardlang.interpreter.state.program import Function

_MOST_NODES, _MOST_LEVELS = 400, 40  # A larger result is given up, since a back end might not compile it.
_SAFE = (
    *(Op.TUPLE, Op.IF, Op.AND, Op.OR, Op.BETWEEN, Op.CARDS, Op.ROW, Op.TRACK, Op.IS_FINISHING, Op.LOOK_UP_OR),
    *(Op.IN_SET, Op.OVERLAPS, Op.BOUNDED, Op.MAP, Op.FILTER, Op.ANY, Op.ALL),
    *(builtins.SUM, builtins.TOGETHER, operators.MULTIPLY, operators.JOIN),
)
_FAILING_ON_NONE = (
    *(Op.SEAT_SLOT, builtins.LEFT, builtins.RIGHT, builtins.FOLLOWING, builtins.AROUND, builtins.DISTANCE),
    *(operators.ONE, operators.FACE_UP, operators.CARD_ORDER, *operators.ORDERINGS.values()),
)


class _MayFault(Exception):
    pass


class FaultFree:
    def __init__(self, values: ExpressionLowering) -> None:
        self._values = values
        self._bodies: dict[Function, tuple[list[Var], core.Expr] | None] = {}
        self._tables: dict[int, tuple[object, dict[int, Any]]] = {}
        self._nodes = 0
        self.work = 0  # This counts the nodes that have been rewritten or reduced in the whole game.

    def definition(self, function: Function) -> tuple[list[Var], core.Expr] | None:
        """The parameters and the body of a define, unless it is recursive."""
        if function not in self._bodies:
            define = next(one for one, known in self._values.builder.program.defines.items() if known is function)
            body = None if define.recursive else define.body
            self._bodies[function] = (define.params, self._values.lower(body)) if body else None
        return self._bodies[function]

    def of(self, value: core.Expr) -> core.Expr | None:
        """Returns None if the expression cannot be rewritten. The result calls no define."""
        self._nodes = 0
        try:
            result = self._rewritten(value, {}, 0)
        except _MayFault:
            return None
        return result if _levels(result) <= _MOST_LEVELS else None

    def _rewritten(self, value: core.Expr, names: dict[Var, core.Expr], level: int) -> core.Expr:
        self._nodes, self.work = self._nodes + 1, self.work + 1
        if self._nodes > _MOST_NODES or level > _MOST_LEVELS:
            raise _MayFault
        match value:
            case core.Const():
                return value
            case core.Local(var):
                return names.get(var, value)
            case core.Lambda([var], body):
                # A define may end up inside its own argument, so each copy needs variables of its own.
                fresh = core.Local(Var(var.name, var.type), type=var.type)
                return core.Lambda([fresh.var], self._rewritten(body, names | {var: fresh}, level + 1))
            case core.Call(function, args) if definition := self.definition(function):
                return self._called(*definition, [self._rewritten(arg, names, level + 1) for arg in args], level)
            case core.Primitive(op, args):
                args = tuple(self._rewritten(arg, names, level + 1) for arg in args)
                return self._guarded(primitive(op, *args, of=value.type))
        raise _MayFault

    def _called(self, params: list[Var], body: core.Expr, args: list[core.Expr], level: int) -> core.Expr:
        def bind(bound: list[core.Expr]) -> core.Expr:
            if len(bound) == len(args):
                return self._rewritten(body, dict(zip(params, bound, strict=True)), level + 1)
            return _let(args[len(bound)], lambda arg: bind([*bound, arg]))

        if level + len(args) > _MOST_LEVELS:
            raise _MayFault
        level += len(args)
        return bind([])

    def _guarded(self, value: core.Primitive) -> core.Expr:
        op, args = value.op, value.args
        if op in _SAFE or (isinstance(op, Builtin) and op.failure is None and Reads.LUCK not in op.reads):
            return value
        if op in _FAILING_ON_NONE and not any(arg.type.inner for arg in args):
            return replace(value, args=tuple(map(or_zero, args)))
        match op, args:
            case Op.PRESENT, [inner]:
                return or_zero(inner)
            case Op.NARROW | Op.NARROW_ALL, [inner, _]:
                return inner
            case Op.LOOK_UP, [Const(dict() as table), key] if table:
                return replace(value, args=(Const(self._without_gaps(table)), or_zero(key)))
            case operators.DIVIDE | operators.MOD, [_, Const(divisor)] if divisor:
                return value
            case builtins.FIRST | builtins.LAST | builtins.TOP | builtins.ITEM_AT, [*_, Const(True)]:
                return value
            case builtins.CONSECUTIVE, [items]:
                return replace(value, args=(each_or_zero(items),))
            case builtins.MIN | builtins.MAX, [items, or_none] if is_ordinal(value.type):
                return _unless_empty(each_or_zero(items), or_none, lambda some: replace(value, args=(some, or_none)))
            case builtins.HIGHEST | builtins.LOWEST, [items, core.Lambda(params, key), Const(True) as or_none]:
                if is_ordinal(key.type):
                    return replace(value, args=(items, core.Lambda(params, or_zero(key)), or_none))
        raise _MayFault

    def _without_gaps(self, table: dict[int, Any]) -> dict[int, Any]:
        if id(table) not in self._tables:
            rules, spare = self._values.rules, next(iter(table.values()))
            keys = range(max(len(self._values.layout.face_of), len(rules.symbols), rules.players))
            self._tables[id(table)] = table, {key: table.get(key, spare) for key in keys}
        return self._tables[id(table)][1]


def is_ordinal(of: types.Type) -> bool:
    """Whether values of this type are single numbers that can be put in order."""
    return of == types.NUMBER or of.is_symbol


def or_zero(value: core.Expr) -> core.Expr:
    """The value, with 0 in place of `none`."""
    if isinstance(value, Const):
        return replace(value, value=0) if value.value is None else value
    if not value.type.may_be_none:
        return value

    def choose(one: core.Expr) -> core.Expr:
        return primitive(Op.IF, primitive(operators.EQUAL, one, Const(None)), Const(0), one, of=value.type)

    return _let(value, choose)


def each_or_zero(items: core.Expr) -> core.Expr:
    if not items.type.innermost.may_be_none:
        return items
    item = core.Local(Var("", items.type.item), type=items.type.item)
    return primitive(Op.MAP, items, core.Lambda([item.var], or_zero(item)), of=items.type)


def _unless_empty(items: core.Expr, or_none: core.Expr, use: Callable[[core.Expr], core.Expr]) -> core.Expr:
    if isinstance(or_none, Const) and or_none.value:
        return use(items)
    return _let(
        items,
        lambda some: primitive(Op.IF, primitive(operators.IS_EMPTY, some), Const(0), use(some), of=types.NUMBER),
    )


def _let(value: core.Expr, use: Callable[[core.Expr], core.Expr]) -> core.Expr:
    """Works a value out once for any number of uses. The core has no such form, so this maps a list of one item."""
    if isinstance(value, Const | core.Local):
        return use(value)
    held = core.Local(Var("", value.type), type=value.type)
    body = use(held)
    mapped = primitive(Op.MAP, primitive(Op.TUPLE, value), core.Lambda([held.var], body))
    return primitive(builtins.FIRST, mapped, Const(False), of=body.type)


def _levels(value: core.Expr) -> int:
    return 1 + max(map(_levels, value.children()), default=0)
