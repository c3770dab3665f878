"""Translates the expressions of the core. Wherever the Python back end would fault, the code traps."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, assert_never

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir.builtin_record import Builtin
from cardlang.dsl.ir.expressions import Var
from cardlang.dsl.types import UNKNOWN
from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.runtime import builtins as on_lists
from cardlang.interpreter.backends.wasm.runtime import card_movement, sight, subsets
from cardlang.interpreter.backends.wasm.state import position, values
from cardlang.interpreter.backends.wasm.translation import code
from cardlang.interpreter.backends.wasm.translation.builtins import Builtins, Condition, may_hold_none
from cardlang.interpreter.backends.wasm.translation.module import Module
from cardlang.interpreter.backends.wasm.translation.pipelines import Pipeline, are_real_cards
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.core import Op
from cardlang.interpreter.lowering.invariants import invariants
from cardlang.interpreter.state.position import FINISH

_MISSING = -(1 << 62)  # A table holds this for a key that it lacks.
_LARGEST_UNROLLED = 64  # A loop over a constant list is written out if that makes at most so many nodes.
_CALLED: dict[Op, Callable[..., Any]] = {
    Op.NEW_PILE: card_movement.new_pile,
    Op.NARROW_ALL: on_lists.narrow_all,
    Op.IN_VIEW_ORDER: sight.in_view_order,
    Op.SUBSETS: subsets.subsets,
    Op.WEIGH: values.weigh,
}
_READ = {Op.CARDS: position.PILES, Op.ROW: position.ROWS, Op.TRACK: position.TRACKS}


class Expressions:
    """The expressions of one function."""

    def __init__(self, module: Module, function: wat.Function) -> None:
        self.module, self.function = module, function
        self.variables: dict[Var, str] = {}
        self.real_cards: set[str] = set()  # These locals surely hold a card, and neither `none` nor a stand-in.
        self._hoisted: dict[core.Expr, str] = {}
        self._builtins = Builtins(self)

    def value(self, value: core.Expr) -> str:
        found = self._translated(value)
        return wat.as_word(found) if isinstance(found, Condition) else found

    def condition(self, value: core.Expr) -> str:
        found = self._translated(value)
        return str(found) if isinstance(found, Condition) else wat.is_true(found)

    def applied(self, function: core.Expr, item: str) -> core.Expr:
        """The body of a Lambda, which must be translated before its parameter is given another value."""
        assert isinstance(function, core.Lambda)
        self.variables[function.params[0]] = item
        return function.body

    def loop_over(self, items: str, body: core.Expr, changing: list[Var], loop: Callable[[], str]) -> str:
        """Gives the code of `loop`, with the parts of `body` that are the same for all items worked out before it."""
        start, parts = "", [part for part in invariants(body, changing) if part not in self._hoisted]
        for part in parts:
            work_out, self._hoisted[part] = self.function.held(self.value(part))
            start += work_out
        rounds = loop()
        for part in parts:
            self._hoisted.pop(part, None)
        return wat.when(wat.is_true(wat.length(items)), start + rounds) if start else rounds

    def mapped(self, items: str, function: core.Lambda) -> str:
        """Maps a list that has already been worked out."""
        var = Var("", UNKNOWN)
        self.variables[var] = items
        return self.value(core.primitive(Op.MAP, core.Local(var), function))

    def draws_at_random(self, *parts: core.Expr) -> bool:
        inside = (node for part in parts for node in part.walk())
        return any(getattr(node, "op", None) is builtins.RANDOM for node in inside)

    def new_list(self, items: list[str]) -> str:
        if all(isinstance(item, wat.Constant) for item in items):
            return self.module.constant([item.value for item in items if isinstance(item, wat.Constant)])
        return self.function.new_list(items)

    def in_set(self, card: str, cards: str) -> str:
        work_out, bit = self.function.held(wat.add(card, wat.ONE))
        layout = self.module.layout
        is_small = len(layout.rules.cards if card in self.real_cards else layout.face_of) < 64
        word = wat.load(cards, wat.ZERO if is_small else f"(i64.shr_u {bit} (i64.const 6))")
        return wat.after(work_out, f"(i32.and (i32.wrap_i64 (i64.shr_u {word} {bit})) (i32.const 1))", "i32")

    def _translated(self, value: core.Expr) -> str:
        if value in self._hoisted:
            return self._hoisted[value]
        match value:
            case core.Local(var):
                return self.variables[var]
            case core.Const(constant):
                return self.module.constant(constant)
            case core.Primitive(Builtin() as builtin):
                return self._builtins.translated(builtin, value)
            case core.Primitive(Op() as op):
                return self._primitive(op, value)
            case core.Scan():
                return Pipeline(self, value).as_list()
            case core.Call(function, args):
                return wat.call(self.module.name(function), map(self.value, args))
        raise AssertionError("A Lambda is translated by the primitive that it is given to.")

    def _primitive(self, op: Op, whole: core.Primitive) -> str:
        function, args, value = self.function, whole.args, self.value
        match op:
            case Op.NEW_PILE | Op.NARROW_ALL | Op.IN_VIEW_ORDER | Op.SUBSETS | Op.WEIGH:
                return self.module.call(_CALLED[op], *map(value, args))
            case Op.CARDS | Op.ROW | Op.TRACK:
                return wat.load(wat.Constant(_READ[op]), value(args[0]))
            case Op.TUPLE:
                return self.new_list([*map(value, args)])
            case Op.IF:
                return code.choice(self.condition(args[0]), value(args[1]), value(args[2]))
            case Op.AND | Op.OR:
                return Condition(code.joined([*map(self.condition, args)], is_all=op is Op.AND))
            case Op.BETWEEN:
                work_out, number = function.held(value(args[1]))
                first = wat.after(work_out, number)
                tests = [f"(i64.le_s {value(args[0])} {first})", f"(i64.le_s {number} {value(args[2])})"]
                return Condition(code.joined(tests, is_all=True))
            case Op.SEAT_SLOT:
                return wat.add(value(args[0]), self.present(args[1]))
            case Op.IS_FINISHING:
                return Condition(code.equal(code.read("stage"), wat.Constant(FINISH)))
            case Op.LOOK_UP:
                return self._look_up(*args)
            case Op.LOOK_UP_OR:
                assert isinstance(args[0], core.Const)
                keys, results = self.module.sorted_table(args[0].value)
                return self.module.call(on_lists.look_up_or, keys, results, value(args[1]), value(args[2]))
            case Op.IN_SET:
                (first, card), (second, cards) = function.held(value(args[0])), function.held(value(args[1]))
                return Condition(wat.after(first + second, self.in_set(card, cards), "i32"))
            case Op.OVERLAPS:
                work_out, cards = function.held(value(args[0]))
                overlaps = Pipeline(self, args[1]).has(lambda card: self.in_set(card, cards))
                return Condition(wat.after(work_out, overlaps, "i32"))
            case Op.PRESENT:
                return self.present(args[0])
            case Op.BOUNDED:
                return code.bounded(function, value(args[0]))
            case Op.NARROW:
                return code.checked(function, value(args[0]), lambda card: self._is_outside(card, value(args[1])))
            case Op.MAP | Op.FILTER:
                return Pipeline(self, whole).as_list()
            case Op.ANY | Op.ALL:
                return self._any_or_all(*args, is_all=op is Op.ALL)
            case Op.CHOOSABLE:
                may_be_none = wat.Constant(may_hold_none(args[0].type) and args[0].type.depth < 2)
                return self.module.call(on_lists.choosable, value(args[0]), may_be_none)
        assert_never(op)

    def present(self, value: core.Expr) -> str:
        if isinstance(value, core.Primitive) and value.op in (operators.ACTIVE, Op.PRESENT):
            return self.value(value)
        return code.present(self.function, self.value(value))

    def _is_outside(self, card: str, cards: str) -> str:
        return wat.negation(wat.any_of([self.in_set(card, cards), code.is_none(card)]))

    def _look_up(self, table: core.Expr, key: core.Expr) -> str:
        if not isinstance(table, core.Const):
            return wat.load(self.value(table), self.value(key))
        size = max(table.value, default=-1) + 1
        cells = self.module.dense_table(table.value, size, _MISSING)
        index = self.value(key)
        if index in self.real_cards and all(card in table.value for card in range(len(self.module.layout.rules.cards))):
            return wat.load(cells, index)
        found = wat.load(cells, code.below(self.function, index, size))
        if len(table.value) == size:
            return found
        return code.checked(self.function, found, lambda cell: code.equal(cell, wat.Constant(_MISSING)))

    def _any_or_all(self, items: core.Expr, test: core.Expr, *, is_all: bool) -> str:
        assert isinstance(items, core.Scan)
        known = items.items.value if isinstance(items.items, core.Const) else ()
        if 0 < len(known) * len(test.walk()) <= _LARGEST_UNROLLED:
            tests = [self.condition(self.applied(test, self.module.constant(item))) for item in known]
            charge = code.charge(self.function, wat.Constant(1 + len(known) * items.steps))
            return Condition(wat.after(charge, code.joined(tests, is_all=is_all), "i32"))
        end = self.function.label()

        def one_round(loaded: str, loop: wat.Loop) -> str:
            work_out, item = self.function.held(loaded)
            if are_real_cards(items):
                self.real_cards.add(item)
            holds = self.condition(self.applied(test, item))
            return work_out + wat.when(wat.negation(holds) if is_all else holds, f"(br {end} (i32.const {1 - is_all}))")

        rounds = self.function.each(self.value(items), one_round)
        return Condition(f"(block {end} (result i32) {rounds} (i32.const {is_all:d}))")
