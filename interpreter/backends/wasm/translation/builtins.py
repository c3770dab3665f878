"""Translates the built-in functions and operators."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from cardlang.dsl import limits
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir.builtin_record import Builtin
from cardlang.dsl.types import Type
from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.runtime import builtins as on_lists
from cardlang.interpreter.backends.wasm.runtime import grids, seats, subsets
from cardlang.interpreter.backends.wasm.state import game_rng, lists, position, values
from cardlang.interpreter.backends.wasm.state.tables import Place
from cardlang.interpreter.backends.wasm.translation import code
from cardlang.interpreter.backends.wasm.translation.pipelines import Pipeline
from cardlang.interpreter.lowering import core

if TYPE_CHECKING:
    from cardlang.interpreter.backends.wasm.translation.expressions import Expressions

# Each of these functions takes the same arguments as its built-in.
_CALLED: dict[Builtin, Callable[..., Any]] = {
    builtins.MOST: on_lists.most,
    builtins.SAME: on_lists.same,
    builtins.DIFFERENT: on_lists.different,
    builtins.RANDOM: game_rng.random_item,
    builtins.ITEM_AT: on_lists.item_at,
    builtins.POSITION: lists.position,
    builtins.FROM_ON: on_lists.from_on,
    builtins.DISTINCT: lists.distinct,
    builtins.TOGETHER: on_lists.together,
    operators.RANGE: on_lists.numbers_between,
    operators.JOIN: on_lists.join,
    operators.WITHOUT: on_lists.without,
    operators.SCALE_AT: on_lists.scale_at,
    operators.FROM_THE_END: on_lists.from_the_end,
    builtins.REMAINING: seats.remaining,
    operators.ONLY: on_lists.only,
}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt_s", "<=": "le_s", ">": "gt_s", ">=": "ge_s"}
_OFFER_FIELDS = {record: "maker" if name == "owner" else name for name, record in operators.OFFER_PARTS.items()}
_BEYOND_ALL = 1 << 62
# Adding a larger constant than this, again and again, could make numbers whose `sum` would wrap round.
_SMALL, _LARGEST_SUM = 1 << 20, 1 << 44


class Condition(str):
    """Code that gives 32 bits, which are 0 or 1, rather than a word."""


def is_plain(of: Type) -> bool:
    """Whether a value of this type is surely no list."""
    return of.sort not in ("list", "text", "scale", "offer", "value")


def may_hold_none(of: Type) -> bool:
    return of.innermost.may_be_none


@cache  # A list is encoded only once if it is the same object each time.
def _seat_orders(players: int) -> list[list[list[int]]]:
    """The order of the seats, by the direction of play and the first seat."""
    return [[[(first + way * n) % players for n in range(players)] for first in range(players)] for way in (1, -1)]


def _with_tie_breaks_present(key: Any) -> Any:
    """A list of tie-breaks passes for a list of numbers, so each part that may be `none` needs a check of its own."""
    if isinstance(key, core.Scan):
        return key.with_children(_with_tie_breaks_present)
    if isinstance(key, core.Primitive) and key.op is core.Op.TUPLE:
        return key.with_children(lambda part: core.primitive(core.Op.PRESENT, part) if part.type.may_be_none else part)
    return key


class Builtins:
    def __init__(self, values: Expressions) -> None:
        self._values, self._function, self._module = values, values.function, values.module
        self._players = values.module.program.rules.players

    def translated(self, builtin: Builtin, whole: core.Primitive) -> str:
        args, value = whole.args, self._values.value
        if builtin in _CALLED:
            return self._module.call(_CALLED[builtin], *map(value, args))
        if builtin in _OFFER_FIELDS:
            return wat.load(value(args[0]), wat.Constant(position.Offer.fields().index(_OFFER_FIELDS[builtin])))
        if operators.COMPARISONS.get(builtin.name) is builtin:
            return Condition(self._comparison(builtin.name, *args))
        found = self._arithmetic(builtin, args) or self._on_the_table(builtin, args) or self._on_a_list(builtin, whole)
        assert found, f"{builtin.name} has no translation."
        return found

    def _comparison(self, sign: str, left: core.Expr, right: core.Expr) -> str:
        sides = [*map(self._values.value if sign in ("==", "!=") else self._ordered, (left, right))]
        is_list = any(side.type.inner or side.type.sort in ("text", "scale", "offer") for side in (left, right))
        if is_list:
            sides = [self._module.call(values.compare, *sides), wat.ZERO]
        return f"(i64.{_COMPARISONS[sign]} {' '.join(sides)})"

    def _ordered(self, value: core.Expr) -> str:
        """A value that is to be put in order, which `none` cannot be."""
        if not may_hold_none(value.type):
            return self._values.value(value)
        if value.type.inner:
            return self._module.call(values.without_none, self._values.value(value))
        return self._values.present(value)

    def _arithmetic(self, builtin: Builtin, args: tuple[core.Expr, ...]) -> str | None:
        function, value = self._function, self._values.value
        match builtin:
            case operators.NOT:
                return Condition(wat.negation(self._values.condition(args[0])))
            case operators.NEGATIVE:
                return f"(i64.sub {wat.ZERO} {value(args[0])})"
            case operators.ADD | operators.SUBTRACT:
                result = f"(i64.{'add' if builtin is operators.ADD else 'sub'} {value(args[0])} {value(args[1])})"
                is_large = any(isinstance(arg, core.Const) and abs(arg.value) > _SMALL for arg in args)
                return code.bounded(function, result, _LARGEST_SUM) if is_large else result
            case operators.MULTIPLY:
                (first, left), (second, right) = function.held(value(args[0])), function.held(value(args[1]))
                # The size is checked in floating point, where a product cannot wrap round.
                size = f"(f64.abs (f64.mul (f64.convert_i64_s {left}) (f64.convert_i64_s {right})))"
                check = code.trap_if(f"(f64.gt {size} (f64.const {limits.NUMBER}))")
                return wat.after(first + second + check, f"(i64.mul {left} {right})")
            case operators.DIVIDE | operators.MOD:
                return wat.floor_division(function, *map(value, args), is_remainder=builtin is operators.MOD)
        return None

    def _on_the_table(self, builtin: Builtin, args: tuple[core.Expr, ...]) -> str | None:
        function, value, present, layout = self._function, self._values.value, self._values.present, self._module.layout
        direction, cards = code.read("direction"), len(layout.rules.cards)
        match builtin:
            case operators.ACTIVE:
                return code.read("active")
            case builtins.SEAT:
                return code.below(function, f"(i64.sub {value(args[0])} {wat.ONE})", self._players)
            case builtins.LEFT:
                return self._seat(wat.add(present(args[0]), value(args[1])))
            case builtins.RIGHT:
                return self._seat(f"(i64.sub {present(args[0])} {value(args[1])})")
            case builtins.FOLLOWING | builtins.AROUND if self._module.program.has_elimination:
                skipping = seats.around if builtin is builtins.AROUND else seats.following
                return self._module.call(skipping, present(args[0]))
            case builtins.FOLLOWING:
                return self._seat(wat.add(present(args[0]), direction))
            case builtins.DISTANCE:
                return self._seat(
                    f"(i64.mul (i64.sub {present(args[0])} {present(args[1])}) (i64.sub {wat.ZERO} {direction}))"
                )
            case builtins.AROUND:
                ways = _seat_orders(self._players)
                rounds = f"(select {' '.join(map(self._module.constant, ways))} (i64.gt_s {direction} {wat.ZERO}))"
                return wat.load(rounds, present(args[0]))
            case operators.FACE_UP:
                work_out, card = function.held(present(args[0]))
                is_real = f"(i64.lt_s {card} {wat.Constant(cards)})"
                return wat.after(
                    work_out, wat.choice(is_real, wat.load(wat.Constant(position.IS_FACE_UP), card), wat.ZERO)
                )
            case operators.CARD_OWNER:
                return wat.load(wat.Constant(position.OWNER), code.below(function, value(args[0]), cards))
            case operators.PILE_OWNER:
                place = wat.load(wat.Constant(position.PLACES), value(args[0]))
                return wat.load(place, wat.Constant(Place.fields().index("owner")))
            case builtins.ROWS | builtins.COLUMNS:
                is_across = wat.Constant(builtin is builtins.ROWS)
                return self._module.call(grids.lines, value(args[0]), self._widths, is_across)
            case builtins.NEIGHBOURS:
                return self._module.call(grids.neighbours, value(args[0]), self._widths)
            case operators.CARD_ORDER:
                return wat.load(self._module.constant(layout.rank_of), present(args[0]))
        return None

    @cached_property
    def _widths(self) -> str:
        return self._module.constant([zone.width or 0 for zone, _ in self._module.layout.row_holders])

    def _seat(self, number: str) -> str:
        return wat.floor_division(self._function, number, wat.Constant(self._players), is_remainder=True)

    def _on_a_list(self, builtin: Builtin, whole: core.Primitive) -> str | None:
        args, value, call = whole.args, self._values.value, self._module.call
        match builtin:
            case builtins.COUNT:
                return Pipeline(self._values, args[0]).count()
            case operators.IS_EMPTY:
                return Condition(code.equal(Pipeline(self._values, args[0]).count(), wat.ZERO))
            case builtins.SUM:
                return code.bounded(self._function, Pipeline(self._values, args[0]).total(lambda item: item))
            case builtins.ANY:
                return Condition(Pipeline(self._values, args[0]).has(wat.is_true))
            case builtins.ALL:
                return Condition(wat.negation(Pipeline(self._values, args[0]).has(lambda item: f"(i64.eqz {item})")))
            case operators.IN:
                return Condition(self._contains(*args))
            case operators.ONE:
                return self._function.new_list([self._values.present(args[0])])
            case builtins.CONSECUTIVE:
                return call(on_lists.consecutive, value(args[0]), wat.Constant(may_hold_none(args[0].type)))
            case builtins.SUBSETS:
                work_out, size = self._function.held(value(args[1]))
                return call(subsets.subsets, value(args[0]), wat.after(work_out, size), size)
            case builtins.FIRST | builtins.LAST | builtins.TOP:
                return self._end(*args, is_first=builtin is builtins.FIRST)
            case builtins.MIN | builtins.MAX if whole.type.inner:
                return call(
                    on_lists.best_list, self._ordered(args[0]), wat.Constant(1 if builtin is builtins.MAX else -1)
                )
            case builtins.GROUPS:
                assert isinstance(args[1], core.Lambda)
                work_out, items = self._function.held(value(args[0]))
                return wat.after(work_out, call(on_lists.grouped_by, items, self._values.mapped(items, args[1])))
            case builtins.MIN | builtins.MAX:
                return self._best(whole, None, is_highest=builtin is builtins.MAX)
            case builtins.HIGHEST | builtins.LOWEST | builtins.SORTED:
                key = args[1]
                assert isinstance(key, core.Lambda)
                is_highest = builtin is builtins.HIGHEST
                if builtin is builtins.SORTED:
                    return self._with_keys(lists.sorted_by, args[0], key)
                if is_plain(key.body.type) and not self._values.draws_at_random(whole):
                    return self._best(whole, key, is_highest=is_highest)
                return self._with_keys(on_lists.best_by, args[0], key, wat.Constant(2 * is_highest - 1), value(args[2]))
        return None

    def _contains(self, item: core.Expr, items: core.Expr) -> str:
        work_out, wanted = self._function.held(self._values.value(item))
        if is_plain(item.type):
            found = Pipeline(self._values, items).has(lambda other: code.equal(other, wanted))
        else:
            found = wat.is_true(self._module.call(lists.position, self._values.value(items), wanted))
        return wat.after(work_out, found, "i32")

    def _end(self, items: core.Expr, or_none: core.Expr, *, is_first: bool) -> str:
        work_out, held = self._function.held(self._values.value(items))
        item = wat.load(held, wat.ZERO if is_first else f"(i64.sub {wat.length(held)} {wat.ONE})")
        return wat.after(work_out, self._unless_missing(f"(i64.eqz {wat.length(held)})", item, or_none))

    def _unless_missing(self, is_missing: str, item: str, or_none: core.Expr) -> str:
        assert isinstance(or_none, core.Const)
        if or_none.value:
            return f"(select {wat.Constant(wat.NONE)} {item} {is_missing})"
        return wat.after(code.trap_if(is_missing), item)

    def _best(self, whole: core.Primitive, key: core.Lambda | None, *, is_highest: bool) -> str:
        """The first item with the highest or the lowest key, where a key is a single word."""
        function, worst = self._function, wat.Constant(-_BEYOND_ALL if is_highest else _BEYOND_ALL)
        best, best_key = function.local(), function.local()

        def consider(item: str, condition: str | None) -> str:
            if key:
                worth = self._ordered(self._values.applied(key, item))
            else:
                worth = code.present(function, item) if whole.type.may_be_none else item
            is_guarded = condition and not code.is_harmless(worth)
            work_out, worth = function.held(
                f"(select {worth} {worst} {condition})" if condition and not is_guarded else worth
            )
            decide, is_better = function.held(f"(i64.{'gt_s' if is_highest else 'lt_s'} {worth} {best_key})", "i32")
            keep = best.set(f"(select {item} {best} {is_better})")
            update = work_out + decide + keep + best_key.set(f"(select {worth} {best_key} {is_better})")
            return wat.when(condition, update) if condition and is_guarded else update

        search = best_key.set(worst) + Pipeline(self._values, whole.args[0]).each(consider)
        return wat.after(search, self._unless_missing(code.equal(best_key, worst), best, whole.args[-1]))

    def _with_keys(self, function: Callable[..., Any], items: core.Expr, key: core.Lambda, *more: str) -> str:
        work_out, held = self._function.held(self._values.value(items))
        keys = self._values.mapped(held, key.with_children(_with_tie_breaks_present))
        if may_hold_none(key.body.type):
            keys = self._module.call(values.without_none, keys)
        return wat.after(work_out, self._module.call(function, held, keys, *more))
