"""Expressions with small defines inlined, loops over the players unrolled, and facts about a card looked up."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from cardlang.dsl.ir.rules import Define, Expr, Var
from cardlang.interpreter.backends.python.code import Body
from cardlang.interpreter.backends.python.expressions import ExpressionEmitter
from cardlang.interpreter.backends.python.quick.code import QuickCode
from cardlang.interpreter.lowering import costs
from cardlang.interpreter.state.errors import CAUGHT

_MOST_PARTS_INLINED = 60
_MOST_PARTS_UNROLLED = 120
_MOST_CARDS_IN_A_TABLE = 600
# These read nothing of the position, when their values are not lists.
_PURE_OPS = frozenset({"const", "var", "column", "binary", "order", "not", "if", "negative", "multiply", "call"})
_NO_LONGER_OPS = frozenset({"map", "filter", "sorted", "narrow", "unchanged", "distinct", "without", "from_on"})
_LOOK_UP = re.compile(r"(K\d+)\[(v\d+)\]")
_PAID_LIST = "spend(s, {0})"


class QuickExpressions(ExpressionEmitter):
    code: QuickCode

    def __init__(self, code: QuickCode) -> None:
        super().__init__(code)
        self.known: dict[Var | Expr, str] = {}  # code that stands in for a name or a whole value
        self.lengths: dict[Var, int] = {}  # the most items in a list that has a name
        self._sizes: dict[Define, int] = {}
        self._is_tabulating = False

    def longest(self, items: Expr) -> int | None:
        """The most items that a list can have, if that is known before play."""
        if items.op in _NO_LONGER_OPS:
            return self.longest(items.args[0])
        match items.op:
            case "const":
                return len(items.data)
            case "cards" | "pattern":
                return len(self.rules.cards)
            case "around":
                return self.rules.players
            case "one" | "list":
                return len(items.args)
            case "var":
                return self.lengths.get(items.data)
        return None

    def gone_through(self, items: Expr, each: int = 1) -> str:
        return self.code.paid_for(self.emit(items), self.longest(items), each)

    def for_each(self, value: Expr, emit: Callable[[Expr], str]) -> tuple[str, int]:
        before, self.code.owed = self.code.owed, 0
        text, each = super().for_each(value, emit)
        each, self.code.owed = each + self.code.owed, before
        return text, each

    @contextmanager
    def knowing(self, more: dict[Var | Expr, str]) -> Iterator[None]:
        outer, self.known = self.known, self.known | more
        yield
        self.known = outer

    def emit(self, value: Expr) -> str:
        source = value.data.body if value.op == "call" else value
        if value.type.sort != "scale" or source.op != "column":
            return super().emit(value)
        # What `weighed` would charge for the longest in the column.
        scales = self._column_table(source.args[0].type.sort == "card", source.data).values()
        self.code.owed += max([2 + 2 * len(scale.steps) for scale in scales], default=0)
        return self._unweighed(value)

    def _unweighed(self, value: Expr) -> str:
        op, args = value.op, value.args
        if known := self.known.get(value.data if op == "var" else value):
            return known
        if table := self._tabulated(value):
            return table
        if op == "call" and self._can_inline(value):
            return self._inlined(value)
        if op == "card_owner" and args[0].op in ("highest", "lowest") and args[0] not in self.known:
            # An empty list fails as its none would.
            return f"s.owner[{self._best(args[0])}]"
        if op == "column" and args[0].op in ("first", "last", "top"):
            # An empty list fails as its none would.
            subject = f"{self.emit(args[0].args[0])}[{0 if args[0].op == 'first' else -1}]"
            with self.knowing({args[0]: subject}):
                return super()._unweighed(value)
        return super()._unweighed(value)

    def _from_template(self, value: Expr, template: str, message: str | None) -> str:
        if _PAID_LIST in template and self.code.paid_ahead(self.longest(value.args[0]), 1):
            template = template.replace(_PAID_LIST, "{0}")
        return super()._from_template(value, template, message)

    def _over_a_list(self, value: Expr) -> str:
        op, items = value.op, value.args[0]
        if op == "map":
            if parts := self._unrolled(value):
                return f"({', '.join(parts)},)"
            return f"tuple({self._mapped(value)})"
        if op in ("any", "all", "sum") and items.op == "map":
            if parts := self._unrolled(items):
                text = {"any": " or ", "all": " and ", "sum": " + "}[op].join(parts)
                return f"bounded({text})" if op == "sum" else f"({text})"
            if op == "sum":
                return f"bounded(sum({self._mapped(items)}))"
        return super()._over_a_list(value)

    def _best(self, value: Expr) -> str:
        """`highest` or `lowest`, of a list that must not be empty."""
        key, each = self.for_each(value.args[1], self._compared)
        items = self.gone_through(value.args[0], each)
        items = items.removeprefix("tuple") if value.args[0].op == "filter" else items
        return f"{'max' if value.op == 'highest' else 'min'}({items}, key={self._function_of(value.data, key)})"

    def leading_search(self, value: Expr) -> Expr | None:
        """The `highest` or `lowest` card of a pile that a value begins by finding, if it does."""
        while value.op in ("card_owner", "column") or (value.op == "call" and not value.args):
            if value.op == "call" and not self._can_inline(value):
                return None
            value = value.data.body if value.op == "call" else value.args[0]
        # The loop mixes the tests with the keys, which would show if both drew on luck.
        if value.op not in ("highest", "lowest") or any(part.op in ("random", "call") for part in value.args[1].walk()):
            return None
        items = value.args[0]
        return value if (items.args[0] if items.op == "filter" else items).op == "cards" else None

    def search(self, body: Body, value: Expr) -> None:
        """Leaves it in `best`. A loop in place saves the calls that a comprehension and a key would make."""
        items, item, test, each = value.args[0], self.code.name(value.data), "True", 0
        if items.op == "filter":
            with self.knowing({items.data: item}):
                test, each = self.for_each(items.args[1], self.emit)
            items = items.args[0]
        key, more = self.for_each(value.args[1], self._compared)
        body.line("best = None")
        with body.under(f"for {item} in {self.gone_through(items, each + more)}"), body.under(f"if {test}"):
            body.line(f"key = {key}")
            beats = ">" if value.op == "highest" else "<"
            body.line(f"if best is None or key {beats} best_key: best, best_key = {item}, key")
        if not value.type.may_be_none:
            body.line("if best is None: raise LookupError")

    def _mapped(self, value: Expr) -> str:
        body, each = self.for_each(value.args[1], self.emit)
        item, items = self.code.name(value.data), self.gone_through(value.args[0], each)
        function = self._function_of(value.data, body)
        return f"[{body} for {item} in {items}]" if function.startswith("lambda") else f"map({function}, {items})"

    def _function_of(self, item: Var, text: str) -> str:
        look_up = _LOOK_UP.fullmatch(text)
        if look_up and look_up[2] == self.code.name(item):
            return self.code.shared(("get", look_up[1]), lambda: self.code.namespace[look_up[1]].__getitem__)
        return super()._function_of(item, text)

    def _unrolled(self, mapping: Expr) -> list[str]:
        items, body = mapping.args
        is_simple = items.op == "const" and all(type(item) is int for item in items.data)
        if not is_simple or len(items.data) * self._size(body) > _MOST_PARTS_UNROLLED or _has_a_loop(body):
            return []
        parts = []
        self.code.owed += len(items.data) * costs.of_values([body]) + 1
        for item in items.data:
            with self.knowing({mapping.data: self.code.constant(item)}):
                parts.append(self.emit(body))
        return parts

    def _size(self, value: Expr) -> int:
        """With its defines inlined."""
        return sum(1 + (self._size_of(part.data) if part.op == "call" else 0) for part in value.walk())

    def _size_of(self, define: Define) -> int:
        if define not in self._sizes:
            self._sizes[define] = _MOST_PARTS_UNROLLED  # which it stays if it calls itself
            if define.body and not define.recursive:
                self._sizes[define] = self._size(define.body)
        return self._sizes[define]

    def _can_inline(self, call: Expr) -> bool:
        """Only arguments that cannot fail, since an inlined define might never look at them."""
        return all(map(self._is_plain, call.args)) and self._size_of(call.data) <= _MOST_PARTS_INLINED

    def _is_plain(self, value: Expr) -> bool:
        if self._changes_nothing(value):
            return self._is_plain(value.args[0])
        return value.op in ("var", "const", "active") and not costs.is_bulky(value.type)

    def _changes_nothing(self, value: Expr) -> bool:
        card_type = value.type.innermost.name
        if value.op != "narrow" or not card_type:
            return False
        return len(self.layout.of_type(card_type)) == len(self.layout.face_of)

    def _inlined(self, call: Expr) -> str:
        define, outer = call.data, self.lengths
        self.code.owed += costs.of_values([define.body])
        pairs = list(zip(define.params, call.args, strict=True))
        self.lengths = outer | {
            param: length for param, given in pairs if given.type.inner and (length := self.longest(given))
        }
        with self.knowing({param: self.emit(given) for param, given in pairs}):
            text = self.emit(define.body)
        self.lengths = outer
        return text

    def _tabulated(self, value: Expr) -> str | None:
        """A value that follows from one card alone is worked out here for every card."""
        if self._is_tabulating or value.op in ("var", "const") or len(self.layout.face_of) > _MOST_CARDS_IN_A_TABLE:
            return None
        names = {part.data for part in value.walk() if part.op == "var"}
        if len(names) != 1 or (card := names.pop()).type.sort != "card" or not self._is_pure(value):
            return None
        self._is_tabulating = True
        with self.knowing({card: "card"}):
            function = eval(f"lambda card: {self.emit(value)}", self.code.namespace)
        self._is_tabulating = False
        table = {}
        for one in (*range(len(self.layout.face_of)), None):
            with suppress(*CAUGHT):  # The look-up fails instead.
                table[one] = function(one)
        is_whole = len(table) == len(self.layout.face_of) and None not in table
        name = self.code.constant(list(table.values()) if is_whole else table)
        return f"{name}[{self.known.get(card) or self.code.name(card)}]"

    def _is_pure(self, value: Expr) -> bool:
        if self._changes_nothing(value):
            return self._is_pure(value.args[0])
        if value.op == "matches":
            return not value.args[1].args and self._is_pure(value.args[0])
        if value in self.known or value.op not in _PURE_OPS or value.type.inner or costs.is_bulky(value.type):
            return False
        if value.op == "call" and not (self._can_inline(value) and self._is_pure(value.data.body)):
            return False
        return all(map(self._is_pure, value.args))


def _has_a_loop(value: Expr) -> bool:
    return any(part.op != "var" and isinstance(part.data, Var) for part in value.walk())
