"""Works out the expressions that must be known before play: settings, table cells and the conditions of changes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar

from cardlang.dsl import limits, types
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir.builtin_record import Builtin, Fault
from cardlang.dsl.ir.folding import evaluate
from cardlang.dsl.loading.budget import Budget
from cardlang.dsl.loading.fault_collector import FaultCollector
from cardlang.dsl.loading.files import literal_text
from cardlang.dsl.loading.list_cells import with_list_cell
from cardlang.dsl.loading.suggestions import label_hint, name_hint, scale_example
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.values import Face, Scale, Symbol, Value, shown, spoken_type, type_of

T = TypeVar("T")

_NUMBER_FUNCTIONS = {builtin.name: builtin for builtin in (builtins.MIN, builtins.MAX, builtins.SUM)}
_TYPE_NAMES: dict[type, str] = {int: "a number", bool: "yes or no", list: "a list", Scale: "a scale"}
_EXAMPLES: dict[type, str] = {int: "`3`", bool: "`yes` or `players == 2`", list: "`[1, 2]` or `1 to 6`"}
_REVISIT_STEPS = 8
_LETTERS_A_STEP = 20


class Names(Protocol):
    players: int
    budget: Budget
    faults: FaultCollector

    def symbols_of(self, of: types.Type) -> list[Symbol]: ...

    def constant(self, name: n.Name, also_known: Iterable[str] = ()) -> Value: ...

    def list_cell(self, row: types.Type, column: str) -> n.Node | None: ...

    def faces_matching(self, card_type: n.Name, arguments: list[tuple[n.Node, Value]]) -> list[Value]: ...

    def is_playing(self, file: n.String) -> bool: ...


class Evaluator:
    def __init__(self, names: Names, own: dict[str, Callable[[], Value]] | None = None) -> None:
        """`own` holds local names, such as `it` or a card's columns, which hide the game's own."""
        self.names = names
        self.own = own or {}
        self._list_cells: dict[n.Node, n.Node | None] = {}  # for each list column that was read, one of its cells

    def typed(self, node: n.Node, wanted: type[T]) -> T:
        value = self.value(node)
        if type(value) is not wanted:
            raise fault(
                node.span,
                f"This must be {_TYPE_NAMES[wanted]}, but it is {spoken_type(value)}.",
                scale_example(node.span.text) if wanted is Scale else f"Write something like {_EXAMPLES[wanted]}.",
            )
        return value

    def text(self, string: n.String) -> str:
        """A description or label, with its values filled in."""
        parts = [part if isinstance(part, str) else self.value(part) for part in string.parts]
        self.names.budget.spend(len(parts) + _letters(parts) // _LETTERS_A_STEP, string.span)
        return "".join(map(shown, parts))

    def value(self, node: n.Node) -> Value:
        self.names.budget.visit(node, _REVISIT_STEPS)
        value = self._value(node)
        if isinstance(value, list | Scale):
            self.names.budget.spend(size(value), node.span)
        return value

    def _value(self, node: n.Node) -> Value:
        match node:
            case n.Number():
                return node.value
            case n.String():
                return literal_text(node)
            case n.Special(word="yes" | "no"):
                return node.word == "yes"
            case n.Special(word="none"):
                return None
            case n.Special(word="players"):
                return self.names.players
            case n.Special() if node.word in self.own:
                return self.own[node.word]()
            case n.Name():
                return self.own[node.text]() if node.text in self.own else self.names.constant(node, self.own)
            case n.Conditional():
                return self.value(node.then if self.typed(node.condition, bool) else node.otherwise)
            case n.Not():
                return not self.typed(node.operand, bool)
            case n.Negative():
                return -self.typed(node.operand, int)
            case n.IsEmpty():
                return (not self.typed(node.operand, list)) == (node.operator == "is")
            case n.Binary():
                try:
                    return self._binary(node)
                except GameError as error:
                    if error.diagnostics and error.diagnostics[0].span == node.span:
                        cell = self._list_cells.get(node.left) or self._list_cells.get(node.right)
                        raise with_list_cell(error, cell) from None
                    raise
            case n.ListOf():
                return self._uniform(node, [self.value(item) for item in node.items or []])
            case n.ScaleOf():
                return self._scale(node)
            case n.Where():
                return self._where(node)
            case n.Attribute():
                subject = self.value(node.subject)
                value = self._attribute(subject, node.name)
                if isinstance(value, list) and isinstance(subject, Face | Symbol) and (of := type_of(subject)):
                    self._list_cells[node] = self.names.list_cell(of, node.name.text)
                return _bounded(node, value)
            case n.Call(callee=n.Name() as callee):
                return self._call(node, callee)
        raise not_known_yet(node)

    def _binary(self, node: n.Binary) -> Value:
        sign = node.operator
        if sign == "and":
            return self.typed(node.left, bool) and self.typed(node.right, bool)
        if sign == "or":
            return self.typed(node.left, bool) or self.typed(node.right, bool)
        if sign == "at":
            return self.typed(node.left, Scale).at(self.typed(node.right, int))
        if sign == "to":
            low, high = self.typed(node.left, int), self.typed(node.right, int)
            _check_length(node, high - low + 1)
            return list(range(low, high + 1))
        left, right = self.value(node.left), self.value(node.right)
        if sign == "-" and isinstance(left, list) and isinstance(right, list):
            self.names.budget.spend(size(left) * (1 + size(right) // 16), node.span)
            return [item for item in left if item not in right]
        if sign == "+" and isinstance(left, list) and isinstance(right, list):
            _check_length(node, len(left) + len(right))
            return self._uniform(node, left + right)
        if sign in operators.ARITHMETIC:
            return _calculate(node, left, right)
        if sign in operators.ORDERINGS:
            self._check_comparable(node, left, right)
            return _evaluated(node, operators.ORDERINGS[sign], _rank(node.left, left), _rank(node.right, right))
        candidates = right if isinstance(right, list) and sign not in ("==", "!=") else [right]
        for candidate in candidates[:1]:
            self._check_comparable(node, left, candidate)
        return (left in candidates) == (sign in ("==", "in", "is"))

    def _check_comparable(self, node: n.Node, left: Value, right: Value) -> None:
        first, second = type_of(left), type_of(right)
        if not (first and second and types.join(first, second)):
            hint = self.instead(left, right) or self.instead(right, left) or "Compare two values of the same sort."
            if first and second and types.list_of(min(first, second, key=_depth)) == max(first, second, key=_depth):
                hint = "Ask whether the one value is `in` the list, or `not in` it."
            raise fault(node.span, f"This compares {spoken_type(left)} with {spoken_type(right)}.", hint)

    def instead(self, wanted: Value, given: Value) -> str:
        """A hint that names the value whose label was given in place of its name, or else an empty string."""
        return label_hint(given, self.names.symbols_of(wanted.type)) if isinstance(wanted, Symbol) else ""

    def _uniform(self, node: n.Node, items: list[Value]) -> list[Value]:
        of = type_of(_bounded(node, items))
        if of is None:
            raise fault(node.span, "The items of a list must all be of one type.", "Make a list for each sort of item.")
        check_depth(node, of)
        return items

    def _scale(self, node: n.ScaleOf) -> Scale:
        steps: dict[int, int] = {}
        for key, result in node.steps:
            number = self.typed(key, int)
            if number in steps:
                raise fault(key.span, f"This scale already has a step at {number}.", "Keep one of the two.")
            steps[number] = self.typed(result, int)
        return Scale(tuple(sorted(steps.items())))

    def _where(self, node: n.Where) -> list[Value]:
        outer, kept = self.own, []
        item: Value = None
        source = self.typed(node.source, list)
        self.own = outer | {"it": lambda: item}
        for item in source:
            if self.typed(node.condition, bool):
                kept.append(item)
        self.own = outer
        return kept

    def _attribute(self, subject: Value, name: n.Name) -> Value:
        if isinstance(subject, list):
            self.names.budget.spend(len(subject), name.span)
            return [self._attribute(item, name) for item in subject]
        columns = subject.columns if isinstance(subject, Face | Symbol) else {}
        if isinstance(subject, Face) and name.text == "copies":
            return subject.copies
        if name.text not in columns:
            self.names.faults.skip_lost(name.text)
            hint = name_hint(
                name.text, columns, "columns", "" if columns else "Only cards and kind values have columns."
            )
            hint = hint or "Use a column of its table."
            raise fault(name.span, f"There is no `{name.text}` on {spoken_type(subject)}.", hint)
        return columns[name.text]

    def _call(self, node: n.Call, callee: n.Name) -> Value:
        if callee.text == "playing":
            match node.arguments:
                case [n.String() as file]:
                    return self.names.is_playing(file)
            raise fault(
                node.span,
                "`playing` takes the name of a variant, in quotes.",
                'Write `playing("NAME")`, with the name of its file.',
            )
        values = [self.value(item.value if isinstance(item, n.Named) else item) for item in node.arguments]
        if callee.text not in (*_NUMBER_FUNCTIONS, "count"):
            return self.names.faces_matching(callee, list(zip(node.arguments, values, strict=True)))
        items: list[Any] = values[0] if len(values) == 1 and isinstance(values[0], list) else values
        if callee.text == "count":
            return sum(item.copies if isinstance(item, Face) else 1 for item in items)
        if callee.text != "sum" and items and all(isinstance(item, list | Symbol) for item in items):
            best = min if callee.text == "min" else max
            return best(self._uniform(node, items), key=lambda item: _rank(node, item))
        if any(type(item) is not int for item in items) or not (items or callee.text == "sum"):
            raise fault(
                node.span,
                f"`{callee.text}` needs numbers here.",
                f"Give it one or more, as in `{callee.text}(3, players)`.",
            )
        return _evaluated(node, _NUMBER_FUNCTIONS[callee.text], items)


def not_known_yet(node: n.Node, hint: str = "") -> GameError:
    return fault(
        node.span,
        f"`{node.span.text}` is not known before the game starts.",
        hint or "Here you can use plain values, settings and `players`.",
    )


def _calculate(node: n.Binary, left: Value, right: Value) -> int:
    if type(left) is not int or type(right) is not int:
        message = f"`{node.operator}` works on numbers, not {spoken_type(left)} and {spoken_type(right)}."
        raise fault(node.span, message, "Put a number on each side.")
    if right == 0 and node.operator in ("/", "mod"):
        raise fault(node.span, "This divides by zero.", f"Make sure that `{node.right.span.text}` is never 0.")
    return _evaluated(node, operators.ARITHMETIC[node.operator], left, right)


def _evaluated(node: n.Node, builtin: Builtin, *args: Any) -> int:
    """The arguments have been checked, so all that can go wrong is a number that is too large."""
    try:
        result: int = evaluate(builtin, args)
    except Fault:
        raise fault(node.span, f"Numbers go up to {limits.NUMBER:,}.", "Use smaller numbers.") from None
    return result


def _depth(of: types.Type) -> int:
    return of.depth


def _rank(node: n.Node, value: Value) -> int | tuple[Any, ...]:
    if isinstance(value, list):
        return tuple(_rank(node, item) for item in value)
    if isinstance(value, Symbol):
        return value.index
    if type(value) is not int:
        message = f"Only numbers, kind values and lists of them have an order, and this is {spoken_type(value)}."
        raise fault(node.span, message, "Use `==` or `!=`.")
    return value


def size(value: Value) -> int:
    """How many items a value holds at any depth. Counting stops past the limit."""
    if not isinstance(value, list):
        return len(value.steps) if isinstance(value, Scale) else 0
    total = len(value)
    if value and isinstance(value[0], list | Scale):
        for item in value:
            total += size(item)
            if total > limits.LIST_LENGTH:
                break
    return total


def _letters(value: Value) -> int:
    """About how long a value is when shown, without showing it."""
    if isinstance(value, list):
        return sum(map(_letters, value)) + _LETTERS_A_STEP * len(value)
    return len(shown(value))


def _bounded(node: n.Node, value: Value) -> Value:
    _check_length(node, size(value))
    return value


def check_depth(node: n.Node, of: types.Type) -> None:
    if of.depth > limits.EXPRESSION_DEPTH:
        message = f"This has more than {limits.EXPRESSION_DEPTH} lists inside one another."
        raise fault(node.span, message, "Use plainer lists.")


def _check_length(node: n.Node, length: int) -> None:
    if length > limits.LIST_LENGTH:
        raise fault(node.span, f"A list may hold at most {limits.LIST_LENGTH:,} items.", "Use a shorter one.")
