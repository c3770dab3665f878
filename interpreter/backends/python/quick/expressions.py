"""Translates expressions for quick code: it unrolls short loops, and looks facts about one card up in tables."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir.builtin_record import Builtin
from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.backends.python.expressions import ExpressionEmitter
from cardlang.interpreter.backends.python.quick.source import QuickSource
from cardlang.interpreter.backends.python.source import Body
from cardlang.interpreter.lowering.core import Const, Expr, Lambda, Local, Op, Primitive, Scan
from cardlang.interpreter.lowering.step_costs import is_bulky
from cardlang.interpreter.state.errors import CAUGHT

_LARGEST_UNROLLED = 160  # in nodes
_MOST_CARDS_IN_A_TABLE = 600
_PURE = (Op.IF, Op.AND, Op.OR, Op.LOOK_UP, Op.IN_SET, Op.BOUNDED, Op.BETWEEN)
_NO_LONGER = (Op.MAP, Op.FILTER, Op.NARROW_ALL, Op.CHOOSABLE, builtins.SORTED, builtins.DISTINCT, operators.WITHOUT)


class QuickExpressions(ExpressionEmitter):
    source: QuickSource

    def __init__(self, source: QuickSource) -> None:
        super().__init__(source)
        self.known: dict[Var | Expr, str] = {}  # code that stands in for a name or a whole value
        self.lengths: dict[Var, int] = {}  # the most items in a list that has a name
        self._tables: dict[Expr, Any] = {}
        self._is_tabulating = False

    def longest(self, items: Expr) -> int | None:
        """The most items that a list can have, if that is known before play."""
        match items:
            case Scan(inner):
                return self.longest(inner)
            case Primitive(op, [inner, *_]) if op in _NO_LONGER:
                return self.longest(inner)
            case Const(values):
                return len(values)
            case Primitive(Op.CARDS | Op.LOOK_UP_OR):
                return len(self.layout.rules.cards)
            case Primitive(builtins.AROUND):
                return self.layout.rules.players
            case Primitive(Op.TUPLE | operators.ONE, args):
                return len(args)
            case Local(var):
                return self.lengths.get(var)
        return None

    @contextmanager
    def knowing(self, more: dict[Var | Expr, str]) -> Iterator[None]:
        outer, self.known = self.known, self.known | more
        yield
        self.known = outer

    def for_each(self, value: Expr) -> tuple[str, int]:
        """Returns the code to run for each item of a list, and the steps that the lists inside it cost each time."""
        before = self.source.take_owed()
        text = self.emit(value)
        each, self.source.owed = self.source.owed, before
        return text, each

    def emit(self, value: Expr) -> str:
        if known := self.known.get(value.var if isinstance(value, Local) else value):
            return known
        if found := self._table_for(value):
            return f"{self.source.constant(found[0])}[{self.known.get(found[1]) or self.source.name(found[1])}]"
        return super().emit(value)

    def scan(self, items: Expr, steps: int) -> str:
        return self.source.paid_for(self.emit(items), self.longest(items), steps)

    def loop(self, items: Expr, function: Expr) -> tuple[str, str, str]:
        assert isinstance(items, Scan) and isinstance(function, Lambda)
        body, each = self.for_each(function.body)
        return self.source.name(function.params[0]), self.scan(items.items, items.steps + each), body

    def primitive(self, value: Primitive) -> str:
        match value:
            case Primitive(Op.WEIGH, [Primitive(Op.LOOK_UP, [Const(dict(table)), _]) as scale]) if (
                scale.type.sort == "scale"
            ):
                longest = max([len(one.steps) for one in table.values()], default=0)
                self.source.owed += (2 + 2 * longest) * (1 + scale.inlined_calls)
                return self.emit(scale)
            case Primitive(Op.LOOK_UP, [Const(table), Primitive(builtins.FIRST | builtins.LAST | builtins.TOP) as end]):
                # An empty list then fails at once, where its none would have failed in the look-up.
                at = f"{self.emit(end.args[0])}[{0 if end.op is builtins.FIRST else -1}]"
                return f"{self.source.constant(table)}[{self.known.get(end, at)}]"
            case Primitive(Op.ANY | Op.ALL) if parts := self._unrolled(value):
                return f"({(' or ' if value.op is Op.ANY else ' and ').join(parts)})"
            case Primitive(Op.MAP):
                parts = self._unrolled(value)
                return f"({', '.join(parts)},)" if parts else f"tuple({self._mapped(value)})"
            case Primitive(builtins.SUM, [Primitive(Op.MAP) as mapping]):
                parts = self._unrolled(mapping)
                return f"bounded({' + '.join(parts)})" if parts else f"bounded(sum({self._mapped(mapping)}))"
            case Primitive(Builtin() as ranking, [items, Lambda() as key, *rest]):
                item, listed, body = self.loop(items, key)
                function = self._look_up(key) or f"lambda {item}: {body}"
                return f"{self.source.constant(ranking.evaluate)}({listed}, {function}, {self.several(rest)})"
        return super().primitive(value)

    def leading_search(self, value: Expr) -> Primitive | None:
        """The `highest` or `lowest` card of a pile that a value begins by finding, if it does."""
        match value:
            case Primitive(operators.CARD_OWNER | Op.PRESENT, [inner]) | Primitive(Op.LOOK_UP, [Const(), inner]):
                return self.leading_search(inner)
            case Primitive(builtins.HIGHEST | builtins.LOWEST, [Scan(items), key, _]):
                # The loop mixes the tests with the keys, which would show if both drew on luck.
                if any(isinstance(part, Primitive) and part.op is builtins.RANDOM for part in key.walk()):
                    return None
                match items:
                    case Primitive(Op.CARDS) | Primitive(Op.FILTER, [Scan(Primitive(Op.CARDS)), _]):
                        return value
        return None

    def search(self, body: Body, value: Primitive) -> None:
        """Writes a loop that leaves the highest or lowest card in `best`. This saves calling a key for each card."""
        scan, key, _or_none = value.args
        assert isinstance(scan, Scan) and isinstance(key, Lambda)
        items, steps, item, test = scan.items, scan.steps, self.source.name(key.params[0]), "True"
        match items:
            case Primitive(Op.FILTER, [Scan(items, more), Lambda([tested], condition)]):
                with self.knowing({tested: item}):
                    test, each = self.for_each(condition)
                steps += more + each
        text, each = self.for_each(key.body)
        body.line("best = None")
        with body.under(f"for {item} in {self.scan(items, steps + each)}"), body.under(f"if {test}"):
            beats = ">" if value.op is builtins.HIGHEST else "<"
            body.line(f"key = {text}")
            body.line(f"if best is None or key {beats} best_key: best, best_key = {item}, key")

    def _mapped(self, mapping: Primitive) -> str:
        item, items, body = self.loop(*mapping.args)
        function = self._look_up(mapping.args[1])
        return f"map({function}, {items})" if function else f"[{body} for {item} in {items}]"

    def _look_up(self, function: Expr) -> str | None:
        """A table's own method, if the function does no more than look its item up there."""
        assert isinstance(function, Lambda)
        found = self._table_for(function.body)
        return self.source.constant(found[0].__getitem__) if found and found[1] is function.params[0] else None

    def _unrolled(self, loop: Primitive) -> list[str]:
        match loop.args:
            case [Scan(Const(items), steps), Lambda([item], body)] if all(type(one) is int for one in items):
                nodes = body.walk()
                if len(items) * len(nodes) <= _LARGEST_UNROLLED and not any(isinstance(one, Lambda) for one in nodes):
                    self.source.owed += len(items) * steps + 1
                    return [self._with(item, self.source.constant(one), body) for one in items]
        return []

    def _with(self, name: Var, code: str, value: Expr) -> str:
        with self.knowing({name: code}):
            return self.emit(value)

    def _table_for(self, value: Expr) -> tuple[Any, Var] | None:
        """If a value depends on one card alone, returns a table of it for every card, and that card's variable."""
        cards = range(len(self.layout.face_of))
        if self._is_tabulating or not isinstance(value, Primitive) or len(cards) > _MOST_CARDS_IN_A_TABLE:
            return None
        parts = value.walk() if self._is_pure(value) else []
        names = {part.var for part in parts if type(part) is Local}
        if len(names) != 1 or (card := names.pop()).type.sort != "card" or not all(map(self._is_pure, parts)):
            return None
        if value not in self._tables:
            self._is_tabulating = True
            function = eval(f"lambda card: {self._with(card, 'card', value)}", self.source.namespace)
            self._is_tabulating = False
            table = {}
            for one in (*cards, None):
                with suppress(*CAUGHT):  # The look-up fails instead.
                    table[one] = function(one)
            self._tables[value] = list(table.values()) if len(table) == len(cards) and None not in table else table
        return self._tables[value], card

    def _is_pure(self, part: Any) -> bool:
        """Whether this node reads nothing of the position, and takes no steps."""
        if part in self.known or part.type.inner or is_bulky(part.type):
            return False
        if isinstance(part, Primitive):
            return not part.op.needs_state if isinstance(part.op, Builtin) else part.op in _PURE
        return isinstance(part, Const | Local)
