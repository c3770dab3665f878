"""Works out the expressions that must be known before play: settings, table cells and the conditions of changes."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from cardlang.dsl import limits, types
from cardlang.dsl import nodes as n
from cardlang.dsl.diagnostics import GameError, fault, suggest
from cardlang.dsl.files import fixed_text
from cardlang.dsl.values import Face, Scale, Symbol, Value, spoken_type, type_of

T = TypeVar("T")

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
}
_ORDERINGS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FOLDS: dict[str, Callable[[list[int]], int]] = {"min": min, "max": max, "sum": sum}
_SPOKEN: dict[type, str] = {int: "a number", bool: "yes or no", list: "a list", Scale: "a scale"}


class Names(Protocol):
    players: int

    def constant(self, name: n.Name) -> Value: ...

    def faces_matching(self, card_type: n.Name, arguments: list[tuple[n.Node, Value]]) -> list[Value]: ...

    def is_playing(self, file: n.String) -> bool: ...


class Evaluator:
    def __init__(self, names: Names, own: dict[str, Callable[[], Value]] | None = None) -> None:
        """`own` holds names that mean something else for the moment, such as `it`."""
        self.names = names
        self.own = own or {}
        self.steps = 0

    def typed(self, node: n.Node, wanted: type[T]) -> T:
        value = self.value(node)
        if type(value) is not wanted:
            raise fault(node.span, f"This must be {_SPOKEN[wanted]}, but it is {spoken_type(value)}.")
        return value

    def value(self, node: n.Node) -> Value:
        self.steps += 1
        if self.steps > limits.STEPS:
            raise fault(node.span, "This takes too long to work out.")
        match node:
            case n.Number():
                return node.value
            case n.String():
                return fixed_text(node)
            case n.Special(word="yes" | "no"):
                return node.word == "yes"
            case n.Special(word="none"):
                return None
            case n.Special(word="players"):
                return self.names.players
            case n.Special() if node.word in self.own:
                return self.own[node.word]()
            case n.Name():
                return self.own[node.text]() if node.text in self.own else self.names.constant(node)
            case n.Conditional():
                return self.value(node.then if self.typed(node.condition, bool) else node.otherwise)
            case n.Not():
                return not self.typed(node.operand, bool)
            case n.Negative():
                return -self.typed(node.operand, int)
            case n.IsEmpty():
                return (not self.typed(node.operand, list)) == (node.operator == "is")
            case n.Binary():
                return self._binary(node)
            case n.ListOf():
                return self._uniform(node, [self.value(item) for item in node.items or []])
            case n.ScaleOf():
                return self._scale(node)
            case n.Where():
                return self._where(node)
            case n.Attribute():
                return self._attribute(self.value(node.subject), node.name)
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
        if sign == "+" and isinstance(left, list) and isinstance(right, list):
            _check_length(node, len(left) + len(right))
            return self._uniform(node, left + right)
        if sign in _ARITHMETIC:
            return _calculate(node, left, right)
        if sign in _ORDERINGS:
            _check_comparable(node, left, right)
            return _ORDERINGS[sign](_rank(node.left, left), _rank(node.right, right))
        candidates = right if isinstance(right, list) and sign not in ("==", "!=") else [right]
        self.steps += len(candidates)
        for candidate in candidates[:1]:
            _check_comparable(node, left, candidate)
        return (left in candidates) == (sign in ("==", "in", "is"))

    def _uniform(self, node: n.Node, items: list[Value]) -> list[Value]:
        self.steps += len(items)
        if type_of(items) is None:
            raise fault(node.span, "The items of a list must all be of one type.")
        if any(isinstance(item, list) for item in items):
            _check_length(node, _size(items))
        return items

    def _scale(self, node: n.ScaleOf) -> Scale:
        steps: dict[int, int] = {}
        for key, result in node.steps:
            number = self.typed(key, int)
            if number in steps:
                raise fault(key.span, f"This scale already has a step at {number}.")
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
            self.steps += len(subject)
            return [self._attribute(item, name) for item in subject]
        columns = subject.columns if isinstance(subject, Face | Symbol) else {}
        if isinstance(subject, Face) and name.text == "copies":
            return subject.copies
        if name.text not in columns:
            raise fault(name.span, f"There is no `{name.text}` on {spoken_type(subject)}.", suggest(name.text, columns))
        return columns[name.text]

    def _call(self, node: n.Call, callee: n.Name) -> Value:
        if callee.text == "playing":
            match node.arguments:
                case [n.String() as file]:
                    return self.names.is_playing(file)
            raise fault(node.span, "`playing` takes the name of a variant, in quotes.")
        values = [self.value(item.value if isinstance(item, n.Named) else item) for item in node.arguments]
        if callee.text not in (*_FOLDS, "count"):
            return self.names.faces_matching(callee, list(zip(node.arguments, values, strict=True)))
        items: list[Any] = values[0] if len(values) == 1 and isinstance(values[0], list) else values
        self.steps += len(items)
        if callee.text == "count":
            return sum(item.copies if isinstance(item, Face) else 1 for item in items)
        if any(type(item) is not int for item in items) or not (items or callee.text == "sum"):
            raise fault(node.span, f"`{callee.text}` needs numbers here.")
        return _FOLDS[callee.text](items)


def not_known_yet(node: n.Node, hint: str = "") -> GameError:
    return fault(
        node.span,
        f"`{node.span.text}` is not known before the game starts.",
        hint or "Here you can use plain values, settings and `players`.",
    )


def _calculate(node: n.Binary, left: Value, right: Value) -> int:
    if type(left) is not int or type(right) is not int:
        raise fault(node.span, f"`{node.operator}` works on numbers, not {spoken_type(left)} and {spoken_type(right)}.")
    if right == 0 and node.operator in ("/", "mod"):
        raise fault(node.span, "This divides by zero.")
    result = _ARITHMETIC[node.operator](left, right)
    if abs(result) > limits.NUMBER:
        raise fault(node.span, f"Numbers go up to {limits.NUMBER:,}.")
    return result


def _rank(node: n.Node, value: Value) -> int:
    if isinstance(value, Symbol):
        return value.index
    if type(value) is not int:
        raise fault(node.span, f"Only numbers and kind values have an order, and this is {spoken_type(value)}.")
    return value


def _check_comparable(node: n.Node, left: Value, right: Value) -> None:
    first, second = type_of(left), type_of(right)
    if not (first and second and types.join(first, second)):
        raise fault(node.span, f"This compares {spoken_type(left)} with {spoken_type(right)}.")


def _size(value: Value) -> int:
    return 1 + sum(map(_size, value)) if isinstance(value, list) else 1


def _check_length(node: n.Node, length: int) -> None:
    if length > limits.LIST_LENGTH:
        raise fault(node.span, f"A list may hold at most {limits.LIST_LENGTH:,} items.")
