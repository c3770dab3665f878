"""Derives, from an action's requirements, a test that rules out a partial pick of several items.

A requirement is reduced to *aggregates* of the pick, such as a sum or a number of different values, joined by
arithmetic, comparisons and logic. `runtime/subset_search.py` keeps a low and a high bound on each aggregate as it adds
items, and the test says whether the requirement could hold within those bounds. Whatever cannot be reduced might be
anything. So the test never rules out a legal move, and the requirements are still applied to the picks that pass it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cardlang.dsl import types
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.builtin_record import Builtin
from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.builder import ProgramBuilder
from cardlang.interpreter.lowering.core import Const, Lambda, Local, Op, Primitive, primitive
from cardlang.interpreter.lowering.fault_free import FaultFree, each_or_zero, is_ordinal, or_zero
from cardlang.interpreter.runtime.subset_search import DISTINCT, HIGHEST, MOST, SUM

# These keep the test small, and its derivation quick, whatever the rules. What lies beyond them might be anything.
_MOST_PARTS, _MOST_LEVELS, _MOST_AGGREGATES, _MOST_FIXED, _LARGEST_FACTOR = 1500, 40, 16, 24, 1000
_MOST_IN_A_GAME = 60_000  # These are parts and rewritten nodes, since many actions can share one vast define.
_YES, _NO = Const(True, type=types.FLAG), Const(False, type=types.FLAG)
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_LOW, _HIGH, _FIXED = (Var(name, types.UNKNOWN) for name in ("low", "high", "fixed"))


class _Unknown(Exception):
    """Nothing can be said about this part of a requirement."""


class _Bounds(NamedTuple):
    low: core.Expr
    high: core.Expr


class _Series(NamedTuple):
    """A list to which each picked item adds at most one value, whatever else is picked."""

    added: core.Expr  # what the pick adds
    start: core.Expr  # what is in the list anyway
    is_of_items: bool  # The values that are added are the items themselves.

    def through(self, op: Op | Builtin, argument: core.Expr, of: types.Type | None = None) -> _Series:
        added, start = (primitive(op, part, argument, of=of or self.added.type) for part in self[:2])
        is_empty = isinstance(self.start, Const) and not self.start.value
        return _Series(added, self.start if is_empty else start, self.is_of_items and op is not Op.MAP)

    def mapped(self, value: Callable[[core.Expr], core.Expr]) -> _Series:
        item = Local(Var("", self.added.type.item), type=self.added.type.item)
        body = value(item)
        return self.through(Op.MAP, Lambda([item.var], body), types.list_of(body.type))


def pruning_for(
    builder: ProgramBuilder,
    rewriter: FaultFree,
    choice: st.Choice,
    scope: list[Var],
    later: Sequence[core.Pick | core.Test],
) -> core.Pruning | None:
    """`scope` is all that is known before the choice, and `later` are the steps after it."""
    derivation = _Derivation(rewriter, choice.var, [step.choice.var for step in later if isinstance(step, core.Pick)])
    # A requirement that holds only `if possible` may be waived, and so rules nothing out for certain.
    tests = [derivation.test_of(step) for step in later if isinstance(step, core.Test) and not step.if_possible]
    tests = [test for test in tests if test is not _YES]
    if not tests:
        return None
    aggregates, fixed = (derivation.used(tests, *tables) for tables in ((_LOW, _HIGH), (_FIXED,)))
    span, items, item = choice.span, Var("", choice.var.type), Local(choice.item, type=choice.item.type)
    singles = primitive(Op.MAP, Local(items), Lambda([item.var], primitive(Op.TUPLE, item)))
    rows = [primitive(Op.TUPLE, kind, start, primitive(Op.MAP, singles, added)) for kind, start, added in aggregates]
    inputs = primitive(Op.TUPLE, primitive(Op.TUPLE, *rows), primitive(Op.TUPLE, *fixed))
    failures = [
        core.Branch(primitive(operators.NOT, test), [core.Return(Const(passed), span=span)], span)
        for passed, test in enumerate(tests)
    ]
    verdict: list[core.Stmt] = [core.If(failures, [], span=span), core.Return(Const(len(tests)), span=span)]
    given, bounds = [*scope, items], [_LOW, _HIGH, _FIXED]
    return core.Pruning(
        builder.define(builder.declare(given), given, [core.Return(inputs, span=span)], span),
        scope,
        builder.define(builder.declare(bounds), bounds, verdict, span),
        len(tests),
    )


class _Derivation:
    def __init__(self, rewriter: FaultFree, picked: Var, later: list[Var]) -> None:
        self._rewriter, self._picked, self._open = rewriter, picked, {picked, *later}
        self._variables: dict[core.Expr, frozenset[Var]] = {}
        self._bodies: dict[core.Expr, core.Expr] = {}
        # An entry's index is filled in once it is known which entries the finished tests use.
        self._aggregates: dict[Hashable, Const] = {}
        self._fixed: dict[Hashable, Const] = {}
        self._entries: dict[core.Expr, Any] = {}
        self._parts = 0

    def test_of(self, test: core.Test) -> core.Expr:
        waived = self._may_be(test.guard, False, 0) if test.guard else _NO
        return _joined(Op.OR, waived, self._may_be(test.condition, True, 0))

    def used(self, tests: list[core.Expr], *tables: Var) -> list[Any]:
        """Numbers the entries of these tables that the tests read, and returns what each stands for."""
        indexes: dict[Const, None] = {}
        for part in (part for test in tests for part in test.walk()):
            match part:
                case Primitive(Op.LOOK_UP, [Local(table), Const() as index]) if table in tables:
                    indexes[index] = None
        for number, index in enumerate(indexes):
            index.value = number
        return [self._entries[index] for index in indexes]

    # Conditions

    def _may_be(self, condition: core.Expr, wanted: bool, level: int) -> core.Expr:
        """A test that holds if the condition could have the wanted value."""
        try:
            return self._reduced(condition, wanted, self._deeper(level))
        except _Unknown:
            return _YES

    def _reduced(self, condition: core.Expr, wanted: bool, level: int) -> core.Expr:
        def may_be(part: core.Expr, value: bool = wanted) -> core.Expr:
            return self._may_be(part, value, level)

        match condition := self._unfolded(condition):
            case Const(value):
                return _YES if bool(value) == wanted else _NO
            case Primitive(Builtin(sign) as op, [Const(left), Const(right)]) if sign in ("==", "!="):
                return may_be(Const(op.evaluate(left, right)))
            case Primitive(operators.NOT, [inner]):
                return may_be(inner, not wanted)
            case Primitive(Op.AND | Op.OR as op, parts):
                return _joined(Op.AND if (op is Op.AND) == wanted else Op.OR, *map(may_be, parts))
            case Primitive(Op.IF, [test, then, otherwise]):
                return _either(lambda value: may_be(test, value), may_be(then), may_be(otherwise))
        if self._is_fixed(condition):
            held = self._held(condition)
            return held if wanted else primitive(operators.NOT, held)
        if split := self._split(condition, level):
            return may_be(split)
        match condition:
            case Primitive(Op.BETWEEN, [least, number, most]):
                return may_be(primitive(Op.AND, _compare(least, "<=", number), _compare(number, "<=", most)))
            case Primitive(Builtin(sign) as op, [left, right]) if operators.COMPARISONS.get(sign) is op:
                # A named value may be none, which has no order but can be equal.
                if all(side.type == types.NUMBER or (side.type.is_symbol and op.failure) for side in (left, right)):
                    bounds = self._bounds(left, level), self._bounds(right, level)
                    return _may_compare(bounds[0], sign if wanted else _OPPOSITE[sign], bounds[1])
            case Primitive(operators.IN, [item, items]) if self._is_fixed(items):
                options = [Const(one, type=item.type) for one in items.value] if isinstance(items, Const) else None
                if options or (isinstance(items, Primitive) and items.op is Op.TUPLE):
                    equalities = [_compare(item, "==", one) for one in options or items.children()]
                    return may_be(primitive(Op.OR, *equalities))
            case Primitive():
                return self._about_a_list(condition, wanted, level)
        raise _Unknown

    def _about_a_list(self, condition: Primitive, wanted: bool, level: int) -> core.Expr:
        def at_most(kind: int, series: _Series, limit: int, holds: bool = wanted) -> core.Expr:
            return _may_compare(self._aggregate(kind, series), "<=" if holds else ">", _exactly(Const(limit)))

        def none_of(items: core.Expr, test: Callable[[core.Expr], core.Expr], holds: bool) -> core.Expr:
            ones = self._series(items, level).mapped(lambda item: _as_number(test(item)))
            return at_most(SUM, ones, 0, holds)

        match condition.op, condition.args:
            case builtins.SAME, [items]:
                return at_most(DISTINCT, self._series(items, level), 1)
            case builtins.DIFFERENT, [items]:
                return at_most(MOST, self._series(items, level), 1)
            case builtins.CONSECUTIVE, [items]:
                series = self._series(items, level)
                spread = _difference(self._highest(series, 1), self._highest(series, -1))
                is_close = _may_compare(spread, "<" if wanted else ">=", self._count(series))
                return _joined(Op.AND if wanted else Op.OR, at_most(MOST, series, 1), is_close)
            case operators.IS_EMPTY, [items]:
                return _may_compare(self._count(self._series(items, level)), "<=" if wanted else ">", _ZERO)
            case Op.ALL, [items, Lambda([var], test)] if wanted and not self._is_fixed(test):
                return at_most(DISTINCT, self._series(items, level).mapped(self._equal_for_all(var, test)), 1)
            case Op.ANY | Op.ALL as op, [items, Lambda([var], test)] if self._is_fixed(test):
                counted = test if op is Op.ANY else primitive(operators.NOT, test)
                return none_of(items, lambda item: self._with(counted, {var: item}), wanted == (op is Op.ALL))
            case builtins.ANY, [flags]:
                return none_of(flags, lambda flag: flag, not wanted)
            case builtins.ALL, [flags]:
                return none_of(flags, lambda flag: primitive(operators.NOT, flag), wanted)
            case operators.IN, [value, items] if self._is_fixed(value):
                return none_of(items, lambda item: _compare(item, "==", value), not wanted)
            case Op.OVERLAPS, [cards, items] if self._is_fixed(cards):
                return none_of(items, lambda item: primitive(Op.IN_SET, item, cards), not wanted)
        raise _Unknown

    def _equal_for_all(self, var: Var, test: core.Expr) -> Callable[[core.Expr], core.Expr]:
        """In `all(card.rank == first(cards).rank for card in cards)`, finds the `card.rank` that all must share."""
        match self._unfolded(test):
            case Primitive(operators.EQUAL, [left, right]):
                for own, shared in (left, right), (right, left):
                    if self._is_fixed(own) and var not in self._read_by(shared):
                        return lambda item: self._with(own, {var: item})
        raise _Unknown

    def _split(self, value: core.Expr, level: int) -> Primitive | None:
        """Moves an `if` out of the arguments, so that `f(if a then b else c)` becomes `if a then f(b) else f(c)`."""
        if self._is_fixed(value) or not isinstance(value := self._unfolded(value), Primitive):
            return None
        if value.op is Op.IF:
            return value
        for place, argument in enumerate(value.args):
            if inner := self._split(argument, self._deeper(level)):
                before, after = value.args[:place], value.args[place + 1 :]
                arms = [replace(value, args=(*before, arm, *after)) for arm in inner.args[1:]]
                return primitive(Op.IF, inner.args[0], *arms, of=value.type)
        return None

    # Numbers and lists

    def _bounds(self, number: core.Expr, level: int) -> _Bounds:
        level = self._deeper(level)
        if self._is_fixed(number):
            return _exactly(self._held(or_zero(number)))
        match self._unfolded(number):
            case Primitive(Op.BOUNDED, [inner]):
                return self._bounds(inner, level)
            case Primitive(operators.NEGATIVE, [inner]):
                return _difference(_ZERO, self._bounds(inner, level))
            case Primitive(operators.SUBTRACT, [left, right]):
                return _difference(self._bounds(left, level), self._bounds(right, level))
            case Primitive(operators.ADD, [left, right]):
                pairs = zip(self._bounds(left, level), self._bounds(right, level), strict=True)
                return _Bounds(*(primitive(operators.ADD, *pair) for pair in pairs))
            case Primitive(operators.MULTIPLY as op, [inner, Const() as by] | [Const() as by, inner]) | Primitive(
                operators.DIVIDE as op, [inner, Const() as by]
            ) if 0 < by.value <= _LARGEST_FACTOR:
                return _Bounds(*(primitive(op, bound, by) for bound in self._bounds(inner, level)))
            case Primitive(builtins.COUNT, [items]):
                match self._unfolded(items):
                    case Primitive(builtins.DISTINCT, [inner]):
                        return self._aggregate(DISTINCT, self._series(inner, level))
                return self._count(self._series(items, level))
            case Primitive(builtins.SUM | builtins.MOST as op, [items]):
                return self._aggregate(SUM if op is builtins.SUM else MOST, self._series(items, level))
            case Primitive(builtins.MAX | builtins.MIN as op, [items, _]):
                return self._highest(self._series(items, level), 1 if op is builtins.MAX else -1)
        raise _Unknown

    def _count(self, series: _Series) -> _Bounds:
        """What the items are mapped to makes no difference, so that one count can serve many parts of the rules."""
        added = series.added
        while isinstance(added, Primitive) and added.op is Op.MAP:
            added = added.args[0]
        return self._aggregate(SUM, series._replace(added=added).mapped(lambda _: Const(1, type=types.NUMBER)))

    def _highest(self, series: _Series, sign: int) -> _Bounds:
        """With the sign -1, it is the lowest. Of an empty list, the highest is below the lowest."""
        if not is_ordinal(series.added.type.item):
            raise _Unknown
        if sign > 0:
            return self._aggregate(HIGHEST, _Series(each_or_zero(series.added), each_or_zero(series.start), False))
        negated = series.mapped(lambda item: primitive(operators.NEGATIVE, or_zero(item), of=types.NUMBER))
        return _difference(_ZERO, self._aggregate(HIGHEST, negated))

    def _series(self, items: core.Expr, level: int) -> _Series:
        level = self._deeper(level)
        match items := self._unfolded(items):
            case Local(var) if var is self._picked:
                return _Series(Local(var, type=var.type), Const(()), True)
            case Primitive(Op.MAP | Op.FILTER | operators.WITHOUT as op, [inner, argument]) if self._is_fixed(argument):
                return self._series(inner, level).through(op, argument, items.type)
            case Primitive(operators.WITHOUT, [left, right]):
                kept, dropped = self._series(left, level), self._series(right, level)
                if kept.is_of_items and dropped.is_of_items:
                    return kept._replace(added=replace(items, args=(kept.added, dropped.added)))
            case Primitive(operators.JOIN, [left, right]) if self._is_fixed(left) or self._is_fixed(right):
                given, inner = (left, right) if self._is_fixed(left) else (right, left)
                series = self._series(inner, level)
                return _Series(series.added, primitive(operators.JOIN, series.start, given, of=items.type), False)
            case Primitive(builtins.SORTED | Op.NARROW_ALL, [inner, _]):
                return self._series(inner, level)
        raise _Unknown

    # What the test is given

    def _aggregate(self, kind: int, series: _Series) -> _Bounds:
        start, added = self._fault_free(series.start), self._fault_free(Lambda([self._picked], series.added))
        key = kind, _shape(start, {}), _shape(added, {})
        index = self._entry(self._aggregates, _MOST_AGGREGATES, key, (Const(kind), start, added))
        return _Bounds(*(primitive(Op.LOOK_UP, Local(table), index) for table in (_LOW, _HIGH)))

    def _held(self, value: core.Expr) -> core.Expr:
        """A value that does not depend on the pick is worked out once, before the search."""
        if isinstance(value, Const):
            return value
        value = self._fault_free(value)
        return primitive(Op.LOOK_UP, Local(_FIXED), self._entry(self._fixed, _MOST_FIXED, _shape(value, {}), value))

    def _entry(self, table: dict[Hashable, Const], room: int, key: Hashable, entry: object) -> Const:
        if key not in table:
            if len(table) >= room:
                raise _Unknown
            table[key] = Const(None)
            self._entries[table[key]] = entry
        return table[key]

    def _fault_free(self, value: core.Expr) -> core.Expr:
        if (result := self._rewriter.of(value)) is None:
            raise _Unknown
        return result

    # Reading the rules

    def _deeper(self, level: int) -> int:
        self._parts += 1
        self._rewriter.work += 1
        if self._parts > _MOST_PARTS or level > _MOST_LEVELS or self._rewriter.work > _MOST_IN_A_GAME:
            raise _Unknown
        return level + 1

    def _is_fixed(self, value: core.Expr) -> bool:
        return self._open.isdisjoint(self._read_by(value))

    def _read_by(self, value: core.Expr, level: int = 0) -> frozenset[Var]:
        """It remembers, since an argument that has been put into a define's body may be met very many times."""
        if value not in self._variables:
            if level > 3 * _MOST_LEVELS:
                raise _Unknown
            found = frozenset([value.var] if isinstance(value, Local) else [])
            for child in value.children():
                found |= self._read_by(child, level + 1)
            self._variables[value] = found
        return self._variables[value]

    def _unfolded(self, value: core.Expr) -> core.Expr:
        """The body of the define, if this is a call that depends on the pick."""
        while isinstance(value, core.Call) and not self._is_fixed(value):
            if value not in self._bodies:
                if (definition := self._rewriter.definition(value.function)) is None:
                    break
                self._deeper(0)
                params, body = definition
                self._bodies[value] = self._with(body, dict(zip(params, value.args, strict=True)))
            value = self._bodies[value]
        return value

    def _with(self, value: core.Expr, names: dict[Var, core.Expr]) -> core.Expr:
        done: dict[core.Expr, core.Expr] = {}

        def replaced(part: core.Expr) -> core.Expr:
            if self._read_by(part).isdisjoint(names):
                return part
            if part not in done:
                done[part] = names[part.var] if isinstance(part, Local) else part.with_children(replaced)
            return done[part]

        return replaced(value)


def _exactly(number: core.Expr) -> _Bounds:
    return _Bounds(number, number)


_ZERO = _exactly(Const(0))


def _difference(left: _Bounds, right: _Bounds) -> _Bounds:
    return _Bounds(
        primitive(operators.SUBTRACT, left.low, right.high), primitive(operators.SUBTRACT, left.high, right.low)
    )


def _as_number(flag: core.Expr) -> core.Expr:
    return primitive(Op.IF, flag, Const(1), Const(0), of=types.NUMBER)


def _compare(left: core.Expr, sign: str, right: core.Expr) -> core.Expr:
    return primitive(operators.COMPARISONS[sign], left, right, of=types.FLAG)


def _may_compare(left: _Bounds, sign: str, right: _Bounds) -> core.Expr:
    match sign:
        case "<" | "<=":
            return _compare(left.low, sign, right.high)
        case ">" | ">=":
            return _compare(left.high, sign, right.low)
        case "==":
            return _joined(Op.AND, _may_compare(left, "<=", right), _may_compare(left, ">=", right))
    return _joined(Op.OR, _may_compare(left, "<", right), _may_compare(left, ">", right))


def _joined(op: Op, *tests: core.Expr) -> core.Expr:
    decisive, neutral = (_NO, _YES) if op is Op.AND else (_YES, _NO)
    if decisive in tests:
        return decisive
    left = [test for test in tests if test is not neutral]
    return neutral if not left else left[0] if len(left) == 1 else primitive(op, *left)


def _either(may_be: Callable[[bool], core.Expr], then: core.Expr, otherwise: core.Expr) -> core.Expr:
    """The test for an `if`. A condition that cannot have one value can have the other, which saves asking twice."""
    if then is _YES:
        return _YES if otherwise is _YES else _joined(Op.OR, may_be(True), otherwise)
    if otherwise is _YES:
        return _joined(Op.OR, may_be(False), then)
    arms = [_joined(Op.AND, may_be(value), arm) for value, arm in ((True, then), (False, otherwise)) if arm is not _NO]
    return _joined(Op.OR, *arms)


def _shape(value: core.Expr, bound: dict[Var, int]) -> Hashable:
    """It is the same for expressions that differ only in the variables of their Lambdas."""
    match value:
        case Const(constant):
            return "constant", constant if isinstance(constant, int | tuple | frozenset | None) else id(constant)
        case Local(var):
            return "variable", bound.get(var, var)
        case Lambda([var], body):
            return "function", _shape(body, bound | {var: len(bound)})
    assert isinstance(value, Primitive)
    return value.op, *(_shape(argument, bound) for argument in value.args)
