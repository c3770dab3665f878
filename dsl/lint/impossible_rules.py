"""Warns of requirements that no move can meet.

A condition is tried with every card, and with every telling value of whatever else it reads. What is not understood
may come out either way, so a warning is certain, though some are missed.
"""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardlang.dsl.check.context import in_play
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.rules import Action, Expr, Requirement, Rules, Var
from cardlang.dsl.lint.unused import declaration, names_in, words_in
from cardlang.dsl.loading.card_tables import DISPLAY_COLUMNS
from cardlang.dsl.loading.settings import Change
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import FLAG, NUMBER

World = dict[Hashable, Any]
Formula = Callable[[World], Any]

_SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "multiply": operator.mul,
    "divide": operator.floordiv,
    "mod": operator.mod,
}
_NEVER_NEGATIVE = ("count", "most", "position", "distance")
_MOST_WORLDS = 20_000
_MOST_PARTS = 200
_MOST_WORK = 500_000


class _TooBig(Exception):
    pass


class _Switches:
    """What other settings could change, and so cannot be relied on."""

    def __init__(self, changes: list[Change]) -> None:
        nodes = [declaration(change) for change in changes]
        self.settings = {node.name.text for node in nodes if isinstance(node, d.Setting)}
        self.defines = {
            c.name.text for c, at in zip(nodes, changes, strict=True) if isinstance(c, d.Define) and at.guards
        }
        tables = [
            (node, change)
            for node, change in zip(nodes, changes, strict=True)
            if isinstance(node, d.Cards | d.Kind | d.RemoveCards | d.AddColumn)
            or (isinstance(node, d.SetConstant) and isinstance(node.target, n.Attribute))
        ]
        read = names_in([list({item: None for _, c in tables for item, _ in c.guards}), [node for node, _ in tables]])
        self.cards = bool(read & {*self.settings, "playing"})
        self.work = _MOST_WORK


class _Question:
    """Whether some conditions can hold together."""

    def __init__(self, rules: Rules, switches: _Switches) -> None:
        self.rules, self.switches = rules, switches
        self.domains: dict[Hashable, dict[Any, None]] = {}
        self.reads_cards = False
        self.parts = 0

    def is_impossible(self, conditions: list[Expr]) -> bool:
        with suppress(_TooBig, RecursionError):
            formulas = [self._flag(self._inlined(condition, {})) for condition in conditions]
            if math.prod(map(len, self.domains.values())) > _MOST_WORLDS:
                return False
            for values in itertools.product(*self.domains.values()):
                self._spend(self.parts)
                world = dict(zip(self.domains, values, strict=True))
                # In play these would be rule errors, which meet nothing.
                with suppress(KeyError, TypeError, ZeroDivisionError):
                    if all(formula(world) for formula in formulas):
                        return False
            return True
        return False

    def _spend(self, work: int) -> None:
        self.switches.work -= work
        if self.switches.work < 0 or self.parts > _MOST_PARTS:
            raise _TooBig

    def _inlined(self, value: Expr, given: dict[Var, Expr]) -> Expr:
        self.parts += 1
        self._spend(20)
        if value.op == "var" and value.data in given:
            return self._inlined(given[value.data], {})
        args = tuple(self._inlined(argument, given) for argument in value.args)
        # A define without parameters, or with a plain answer, may be there for variants to replace.
        define = value.data if value.op == "call" and args else None
        if define and not define.recursive and define.name not in self.switches.defines and define.body.op != "const":
            return self._inlined(define.body, dict(zip(define.params, args, strict=True)))
        return replace(value, args=args)

    def _unknown(self, key: Hashable, values: list[Any]) -> Formula:
        self._spend(len(values))
        self.domains.setdefault(key, {}).update(dict.fromkeys(values))
        return lambda world: world[key]

    def _is_switch(self, value: Expr) -> bool:
        return value.type != NUMBER and bool(self.switches.settings.intersection(words_in(value.span)))

    def _is_fixed(self, pattern: Expr) -> bool:
        return not (pattern.args or self.switches.cards or self.switches.settings.intersection(words_in(pattern.span)))

    def _key(self, value: Expr) -> Hashable:
        if value.op == "const" and self._is_switch(value):
            return value.span.text
        data = value.data if isinstance(value.data, Hashable) else id(value.data)
        return value.op, value.type, data, tuple(map(self._key, value.args))

    def _card(self, value: Expr) -> Formula:
        self.reads_cards = True
        self._spend(len(self.rules.faces))
        faces = [index for index, face in enumerate(self.rules.faces) if value.type.name in (None, face.type)]
        return self._unknown(self._key(value), [*faces, None])

    def _exact(self, value: Expr) -> Formula | None:
        """For what follows from constants and the cards' own columns."""
        if value.op == "const":
            return None if self._is_switch(value) else lambda _: value.data
        if value.op == "column" and value.data not in DISPLAY_COLUMNS and not self.switches.cards:
            (subject,) = value.args
            is_card = subject.type.sort == "card"
            rows = self.rules.faces if is_card else self.rules.symbols
            row = self._card(subject) if is_card else self._exact(subject)
            return row and (lambda world: in_play(rows[row(world)].columns[value.data]))
        if value.op == "negative" and (operand := self._exact(value.args[0])):
            return lambda world: -operand(world)
        if value.type == NUMBER and value.op in ("binary", "multiply", "divide", "mod"):
            left, right = map(self._exact, value.args)
            sign = _SIGNS[value.data or value.op]
            return left and right and (lambda world: sign(left(world), right(world)))
        return None

    def _flag(self, value: Expr) -> Formula:
        args = value.args
        if exact := self._exact(value):
            return exact
        if value.op == "not" and args[0].type == FLAG:
            operand = self._flag(args[0])
            return lambda world: not operand(world)
        if value.op == "binary" and value.data in ("and", "or"):
            first, second = map(self._flag, args)
            if value.data == "and":
                return lambda world: first(world) and second(world)
            return lambda world: first(world) or second(world)
        if value.op == "matches" and args[0].type.sort == "card" and self._is_fixed(args[1]):
            card, faces = self._card(args[0]), set(args[1].data.get((), ()))
            return lambda world: card(world) in faces
        if value.op == "in" and (item := self._exact(args[0])) and (items := self._exact(args[1])):
            if args[1].op == "const":
                members = set(args[1].data)
                return lambda world: item(world) in members
            return lambda world: item(world) in items(world)
        if value.op in ("binary", "order") and (args[0].type == NUMBER or args[0].type.is_symbol):
            return self._comparison(value)
        return self._unknown(self._key(value), [True, False])

    def _comparison(self, value: Expr) -> Formula:
        sign, sides = _SIGNS[value.data], value.args
        left, right = map(self._exact, sides)
        if left and right:
            return lambda world: sign(left(world), right(world))
        for fixed, other, test in ((right, sides[0], sign), (left, sides[1], lambda a, b: sign(b, a))):
            with suppress(KeyError, TypeError, ZeroDivisionError):
                if fixed:
                    return self._against(other, fixed({}), test)
        # Only which side is the greater matters.
        keys = [self._key(side) for side in sides]
        if keys[0] == keys[1]:
            return lambda _: sign(0, 0)
        if ("order", keys[1], keys[0]) in self.domains:
            return lambda world: sign(0, world["order", keys[1], keys[0]])
        order = self._unknown(("order", *keys), [-1, 0, 1])
        return lambda world: sign(order(world), 0)

    def _against(self, value: Expr, mark: int, test: Callable[[Any, Any], Any]) -> Formula:
        near = [mark - 1, mark, mark + 1]
        if value.op in _NEVER_NEGATIVE:
            near = [max(0, number) for number in near]
        number = self._unknown(self._key(value), near)
        return lambda world: test(number(world), mark)


def unmet(changes: list[Change], own: set[Source], loaded: list[Rules]) -> Iterator[Diagnostic]:
    """Only what is so with every number of players, and for every action that a rule is on."""
    switches = _Switches(changes)
    sets = {
        node.target.text: node.span
        for change in changes
        if isinstance(node := change.node, d.SetConstant) and isinstance(node.target, n.Name) and not change.guards
        if node.span.source in own
    }
    found: dict[Span, Diagnostic] = {}
    met: set[Span] = set()
    for rules in loaded:
        for action in rules.actions.values():
            earlier: list[Requirement] = []
            for step in action.steps:
                if not isinstance(step, Requirement):
                    continue
                span = step.condition.span
                warning = None if span in met else _judge(step, earlier, action, rules, switches, own, sets)
                if warning:
                    found.setdefault(span, warning)
                    continue
                met.add(span)
                if not (step.guards or step.if_possible) and len(earlier) < 10:
                    earlier.append(step)
    yield from (warning for span, warning in found.items() if span not in met)


def _judge(
    step: Requirement,
    earlier: list[Requirement],
    action: Action,
    rules: Rules,
    switches: _Switches,
    own: set[Source],
    sets: dict[str, Span],
) -> Diagnostic | None:
    if switches.work < 0:
        return None
    span = step.condition.span
    what = f"The rule `{step.rule}`" if step.rule else "This requirement"
    outcome = "it is always waived" if step.if_possible else f"nobody can ever `{action.name}`"
    message = f"{what} can never be met" + ("." if step.guards else f", so {outcome}.")
    question = _Question(rules, switches)
    if question.is_impossible([step.condition]):
        # `require no` under an `if` is how one forbids something.
        if step.guards and not question.domains:
            return None
        settings = [part.span.text for part in step.condition.walk() if part.op == "const" and part.span.text in sets]
        if span.source in own:
            hint = "It comes out `no` whatever happens. Check its numbers, and each `and`, `<` and `>`."
            if question.reads_cards:
                hint = "No card in the game meets it. Check it against the table of cards."
            elif step.condition.op == "const":
                hint = f"Put it under an `if`, or drop the action with `remove action {action.name}`."
            related = tuple((sets[name], f"`{name}` is set here.") for name in settings[:1])
            return Diagnostic(span, message, hint, "warning", related)
        if settings and question.reads_cards:
            hint = "Give the setting another value, or change the rule too."
            return Diagnostic(sets[settings[0]], message, hint, "warning", ((span, "No card meets this."),))
    elif span.source in own and not step.guards:
        for other in earlier:
            is_clash = _Question(rules, switches).is_impossible([other.condition, step.condition])
            if is_clash and not _Question(rules, switches).is_impossible([other.condition]):
                hint = f" `replace rule {other.rule}` changes the other." if other.rule else ""
                related = ((other.condition.span, "It cannot hold together with this."),)
                return Diagnostic(span, message, f"Loosen one of the two.{hint}", "warning", related)
    return None
