"""Works out all that the settings decide, and leaves away what they rule out."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from cardlang.dsl import limits
from cardlang.dsl.ir.rules import Decision, Define, Expr, Stmt, Var
from cardlang.dsl.rule_sheet.english import clipped, named
from cardlang.dsl.types import FLAG, NUMBER

Known = Mapping[Var, Expr]
# In parts of an expression. A short define reads better in place than as a term to look up.
SHORT_DEFINE = 7
LONGEST_IN_PLACE = 120
_DEEPEST = 50
_SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "multiply": operator.mul,
    "divide": operator.floordiv,
    "mod": operator.mod,
}
_OF_A_LIST: dict[str, Callable[[Any], int]] = {"sum": sum, "min": min, "max": max}


def size(value: Expr) -> int:
    """Counts no further than matters."""
    return sum(1 for _ in islice(value.walk(), LONGEST_IN_PLACE + 1))


@lru_cache(maxsize=256)
def phrase_of(define: Define) -> str:
    """Its description, or its original's, if the values can take the place of `the card` and the like in it."""
    source: Define | None = define
    for _ in range(limits.FILES):
        if source and source.body and not source.description:
            calls = (part.data for part in source.body.walk() if part.op == "call" and part.data is not source)
            source = next((other for other in calls if other.name == define.name), None)
    text = clipped(source.description or "").partition(": ")[0] if source else ""
    return text if all(f"the {named(param.name).lower()}" in text.lower() for param in define.params) else ""


class Folder:
    def __init__(self) -> None:
        self._bodies: dict[Define, Expr] = {}
        self._under_way: list[Define] = []
        self._depth = 0

    def body(self, define: Define) -> Expr:
        if define not in self._bodies:
            assert define.body
            self._under_way.append(define)
            self._bodies[define] = self.value(define.body, {})
            self._under_way.pop()
        return self._bodies[define]

    def value(self, value: Expr, known: Known, *, calls: bool = True) -> Expr:
        if value.op == "var":
            return known.get(value.data, value)
        self._depth += 1
        args = tuple(self.value(argument, known, calls=calls) for argument in value.args)
        value = Expr(value.op, value.type, value.span, args, value.data)
        value = self._in_place(value) if value.op == "call" and calls else _simplified(value)
        self._depth -= 1
        return value

    def _in_place(self, call: Expr) -> Expr:
        define: Define = call.data
        if define.recursive or define in self._under_way or self._depth > _DEEPEST:
            return call
        body = self.body(define)
        is_original = bool(self._under_way) and self._under_way[-1].name == define.name
        is_short = size(body) <= SHORT_DEFINE and not phrase_of(define) and all(p.op != "if" for p in body.walk())
        if not (is_original or is_short or body.op == "const") or size(body) > LONGEST_IN_PLACE:
            return call
        result = self.value(body, dict(zip(define.params, call.args, strict=True)), calls=False)
        return result if size(result) <= (LONGEST_IN_PLACE if is_original else 4 * SHORT_DEFINE) else call

    def block(self, body: Sequence[Stmt], known: Known) -> list[Stmt]:
        kept: list[Stmt] = []
        known = dict(known)
        for step in body:
            args = tuple(self.value(argument, known) for argument in step.args)
            first = args[0].data if args and args[0].op == "const" else None
            if step.op == "let" and args[0].op == "const":
                known[step.data] = args[0]
            elif step.op == "if":
                kept += self._branches(step, args, known)
            elif not _does_nothing(step.op, first):
                blocks = tuple(self.block(block, known) for block in step.blocks)
                if step.op == "repeat" and first == 1:
                    kept += blocks[0]
                elif step.op not in ("for", "repeat") or blocks[0]:
                    kept.append(Stmt(step.op, step.span, args, self._data(step, known), blocks))
            if kept and kept[-1].op in ("stop", "end turn", "end game", "wins"):
                break
        return kept

    def _data(self, step: Stmt, known: Known) -> object:
        if step.op != "decision":
            return step.data
        offers = [(action, tuple(self.value(arg, known) for arg in args)) for action, args in step.data.offers]
        return Decision(step.data.duty, step.data.manner, offers)

    def _branches(self, step: Stmt, conditions: tuple[Expr, ...], known: Known) -> list[Stmt]:
        open_: list[tuple[Expr, list[Stmt]]] = []
        last = step.blocks[-1]
        for condition, block in zip(conditions, step.blocks, strict=False):
            if condition.op != "const":
                open_.append((condition, self.block(block, known)))
            elif condition.data:
                last = block
                break
        last = self.block(last, known)
        while open_ and not last and not open_[-1][1]:
            open_.pop()
        if not open_:
            return last
        return [Stmt("if", step.span, tuple(c for c, _ in open_), None, (*(block for _, block in open_), last))]


def _does_nothing(op: str, first: object) -> bool:
    if op in ("until", "take_turns"):
        return first is True
    return op in ("repeat", "for", "add", "deal", "move_top") and first in (0, ())


def _simplified(value: Expr) -> Expr:
    op, args, sign = value.op, value.args, value.data
    fixed = [argument.op == "const" for argument in args]

    def constant(data: object) -> Expr:
        return Expr("const", value.type, value.span, data=data)

    if op in ("unchanged", "narrow"):
        return args[0]
    if op == "if" and fixed[0]:
        return args[1] if args[0].data else args[2]
    if op == "filter" and fixed[1]:
        return args[0] if args[1].data else constant(())
    if op == "binary" and sign in ("and", "or") and any(fixed):
        settled, other = args if fixed[0] else args[::-1]
        return settled if bool(settled.data) == (sign == "or") else other
    if args and all(fixed):
        data = _worked_out(value, [argument.data for argument in args])
        if data is not None and not (isinstance(data, int) and abs(data) > limits.NUMBER):
            return constant(data)
    if op == "binary" and sign in ("+", "-") and fixed[1] and args[1].data == 0:
        return args[0]
    if op == "binary" and sign == "+" and fixed[0] and args[0].data == 0:
        return args[1]
    if op == "multiply" and any(fixed):
        settled, other = args if fixed[0] else args[::-1]
        return {0: settled, 1: other}.get(settled.data, value)
    if op == "in" and fixed[0] and args[1].op == "range" and all(end.op == "const" for end in args[1].args):
        low, high = (end.data for end in args[1].args)
        return constant(low <= args[0].data <= high)
    if op == "not" and args[0].op == "not" and args[0].args[0].type == FLAG:
        return args[0].args[0]
    return value


def _worked_out(value: Expr, data: list[Any]) -> object:
    """None if it has to be left to play."""
    op = value.data if value.op in ("binary", "order") else value.op
    if op in _SIGNS and all(isinstance(item, int) for item in data):
        return _SIGNS[op](*data) if data[1] or op not in ("divide", "mod") else None
    if op in _OF_A_LIST and value.type == NUMBER and data[0]:
        return _OF_A_LIST[op](data[0])
    match op:
        case "==" | "!=":
            return (data[0] == data[1]) == (op == "==")
        case "not":
            return not data[0]
        case "negative":
            return -data[0]
        case "list":
            return tuple(data) if not value.type.item.inner else None
        case "count":
            return len(data[0])
        case "in":
            return data[0] in data[1]
        case "scale_at":
            return data[0].at(data[1])
        case "item" if 1 <= data[1] <= len(data[0]):
            return data[0][data[1] - 1]
    return None
