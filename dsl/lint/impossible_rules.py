"""Warns of requirements that no move can meet.

A condition is tried with every card, and with the boundary values of whatever else it reads. A part that is not
understood is tried as both true and false, so every warning is right, though some are missed.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from typing import Any

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.builtin_record import Builtin, Fault
from cardlang.dsl.ir.folding import evaluate
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.statements import Action, Requirement
from cardlang.dsl.lint.shared import OutOfSteps, StepBudget, operation_of
from cardlang.dsl.lint.unused import declaration, names_in, words_in
from cardlang.dsl.loading.card_tables import DISPLAY_COLUMNS
from cardlang.dsl.loading.changes import Change
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import FLAG, NUMBER
from cardlang.dsl.values import in_play

Assignment = dict[Hashable, Any]
Formula = Callable[[Assignment], Any]

_RULE_ERRORS = (Fault, KeyError, TypeError, ZeroDivisionError)
_NEVER_NEGATIVE = (builtins.COUNT, builtins.MOST, builtins.POSITION, builtins.DISTANCE)
_MAX_ASSIGNMENTS = 20_000
_MAX_NODES = 200
_STEPS = 500_000


class _Context:
    """What all queries share: the step budget, and the settings, defines and cards that other settings may change."""

    def __init__(self, changes: list[Change], own: set[Source]) -> None:
        nodes = [(declaration(change), change) for change in changes]
        self.settings = {node.name.text for node, _ in nodes if isinstance(node, d.Setting)}
        self.defines = {node.name.text for node, change in nodes if isinstance(node, d.Define) and change.guards}
        tables = [
            (node, change)
            for node, change in nodes
            if isinstance(node, d.Cards | d.Kind | d.RemoveCards | d.AddColumn)
            or (isinstance(node, d.SetConstant) and isinstance(node.target, n.Attribute))
        ]
        read = names_in([list({item: None for _, c in tables for item, _ in c.guards}), [node for node, _ in tables]])
        self.cards = bool(read & {*self.settings, "playing"})
        self.budget, self.own = StepBudget(_STEPS), own
        self.set_lines = {
            node.target.text: node.span
            for change in changes
            if isinstance(node := change.node, d.SetConstant) and isinstance(node.target, n.Name)
            if node.span.source in own and not change.guards
        }


class _Solver:
    """Decides by enumeration whether some conditions can hold together. An instance answers one query."""

    def __init__(self, rules: Rules, context: _Context) -> None:
        self.rules, self.context = rules, context
        self.domains: dict[Hashable, dict[Any, None]] = {}
        self.reads_cards = False
        self.parts = 0

    def is_impossible(self, conditions: list[ex.Expr]) -> bool:
        with suppress(OutOfSteps, RecursionError):
            formulas = [self._flag(self._inlined(condition, {})) for condition in conditions]
            if math.prod(map(len, self.domains.values())) > _MAX_ASSIGNMENTS:
                return False
            for values in itertools.product(*self.domains.values()):
                self._spend(self.parts)
                env = dict(zip(self.domains, values, strict=True))
                # A condition that would be a rule error in play counts as not met.
                with suppress(*_RULE_ERRORS):
                    if all(formula(env) for formula in formulas):
                        return False
            return True
        return False

    def _spend(self, work: int) -> None:
        self.context.budget.spend(work)
        if self.parts > _MAX_NODES:
            raise OutOfSteps

    def _inlined(self, value: ex.Expr, given: dict[ex.Var, ex.Expr]) -> ex.Expr:
        self.parts += 1
        self._spend(20)
        if isinstance(value, ex.Read) and value.var in given:
            return self._inlined(given[value.var], {})
        value = value.with_children(lambda operand: self._inlined(operand, given))
        # A define without parameters, or with a constant body, may be there for variants to replace.
        match value:
            case ex.Call(ex.Define(name, params=params, body=body, recursive=False), args) if args and body:
                if name not in self.context.defines and not isinstance(body, ex.Const):
                    return self._inlined(body, dict(zip(params, args, strict=True)))
        return value

    def _variable(self, key: Hashable, values: list[Any]) -> Formula:
        self._spend(len(values))
        self.domains.setdefault(key, {}).update(dict.fromkeys(values))
        return lambda env: env[key]

    def _depends_on_setting(self, value: ex.Expr) -> bool:
        return value.type != NUMBER and bool(self.context.settings.intersection(words_in(value.span)))

    def _is_fixed(self, pattern: ex.Pattern) -> bool:
        return not (pattern.args or self.context.cards or self.context.settings.intersection(words_in(pattern.span)))

    def _key(self, value: ex.Expr) -> Hashable:
        if isinstance(value, ex.Const) and self._depends_on_setting(value):
            return value.span.text
        return operation_of(value), value.type, tuple(map(self._key, value.operands))

    def _card(self, value: ex.Expr) -> Formula:
        self.reads_cards = True
        self._spend(len(self.rules.faces))
        faces = [index for index, face in enumerate(self.rules.faces) if value.type.name in (None, face.type)]
        return self._variable(self._key(value), [*faces, None])

    def _exact(self, value: ex.Expr) -> Formula | None:
        """The formula of a value that follows from constants and the cards' own columns, or else None."""
        match value:
            case ex.Const(constant) if not self._depends_on_setting(value):
                return lambda _: constant
            case ex.Column(subject, column) if column not in DISPLAY_COLUMNS and not self.context.cards:
                is_card = subject.type.sort == "card"
                rows = self.rules.faces if is_card else self.rules.symbols
                row = self._card(subject) if is_card else self._exact(subject)
                return row and (lambda env: in_play(rows[row(env)].columns[column]))
            case ex.Apply(builtin, args) if builtin in (operators.NEGATIVE, *operators.ARITHMETIC.values()):
                operands = [formula for formula in map(self._exact, args) if formula]
                return _applied(builtin, *operands) if len(operands) == len(args) else None
        return None

    def _flag(self, value: ex.Expr) -> Formula:
        if exact := self._exact(value):
            return exact
        match value:
            case ex.Apply(operators.NOT, [fact]) if fact.type == FLAG:
                return _applied(operators.NOT, self._flag(fact))
            case ex.Logic(word, left, right):
                combine, sides = all if word == "and" else any, [self._flag(left), self._flag(right)]
                return lambda env: combine(side(env) for side in sides)
            case ex.Matches(subject, pattern) if subject.type.sort == "card" and self._is_fixed(pattern):
                card, faces = self._card(subject), set(pattern.faces.get((), ()))
                return lambda env: card(env) in faces
            case ex.Apply(operators.IN, [one, many]) if (item := self._exact(one)) and (items := self._exact(many)):
                members = set(many.value) if isinstance(many, ex.Const) else None
                return _applied(operators.IN, item, (lambda _: members) if members else items)
            case ex.Apply(sign, [left, right]) if sign in operators.COMPARISONS.values():
                if left.type == NUMBER or left.type.is_symbol:
                    return self._comparison(sign, left, right)
        return self._variable(self._key(value), [True, False])

    def _comparison(self, sign: Builtin, *sides: ex.Expr) -> Formula:
        left, right = map(self._exact, sides)
        if left and right:
            return _applied(sign, left, right)
        with suppress(*_RULE_ERRORS):
            if right:
                return _applied(sign, self._near(sides[0], right({})), right)
            if left:
                return _applied(sign, left, self._near(sides[1], left({})))
        # Neither side is constant, so the unknown is which of them is the greater.
        keys = [self._key(side) for side in sides]
        if keys[0] == keys[1]:
            return lambda _: evaluate(sign, (0, 0))
        if ("order", keys[1], keys[0]) in self.domains:
            return lambda env: evaluate(sign, (0, env["order", keys[1], keys[0]]))
        return _applied(sign, self._variable(("order", *keys), [-1, 0, 1]), lambda _: 0)

    def _near(self, value: ex.Expr, constant: int) -> Formula:
        """An unknown number that is compared with a constant needs trying only just below, at and just above it."""
        near = [constant - 1, constant, constant + 1]
        if isinstance(value, ex.Apply) and value.builtin in _NEVER_NEGATIVE:
            near = [max(0, number) for number in near]
        return self._variable(self._key(value), near)


def _applied(builtin: Builtin, *operands: Formula) -> Formula:
    return lambda env: evaluate(builtin, [operand(env) for operand in operands])


def impossible_rules(changes: list[Change], own: set[Source], loaded: list[Rules]) -> Iterator[Diagnostic]:
    """Reports a requirement only if it is impossible at every player count, and on every action that it is on."""
    context = _Context(changes, own)
    found: dict[Span, Diagnostic] = {}
    met: set[Span] = set()
    for rules in loaded:
        for action in rules.actions.values():
            earlier: list[Requirement] = []
            for step in action.steps:
                if not isinstance(step, Requirement):
                    continue
                span = step.condition.span
                warning = None if span in met else _warning(step, earlier, action, rules, context)
                if warning:
                    found.setdefault(span, warning)
                    continue
                met.add(span)
                if not (step.guards or step.if_possible) and len(earlier) < 10:
                    earlier.append(step)
    yield from (warning for span, warning in found.items() if span not in met)


def _warning(
    step: Requirement, earlier: list[Requirement], action: Action, rules: Rules, context: _Context
) -> Diagnostic | None:
    if context.budget.left < 0:
        return None
    span, own, sets = step.condition.span, context.own, context.set_lines
    what = f"The rule `{step.rule}`" if step.rule else "This requirement"
    outcome = "it is always waived" if step.if_possible else f"nobody can ever `{action.name}`"
    message = f"{what} can never be met" + ("." if step.guards else f", so {outcome}.")
    solver = _Solver(rules, context)
    if solver.is_impossible([step.condition]):
        # `require no` under an `if` is how one forbids something.
        if step.guards and not solver.domains:
            return None
        settings = [c.span.text for c in step.condition.walk() if isinstance(c, ex.Const) and c.span.text in sets]
        if span.source in own:
            hint = "It comes out `no` whatever happens. Check its numbers, and each `and`, `<` and `>`."
            if solver.reads_cards:
                hint = "No card in the game meets it. Check it against the table of cards."
            elif isinstance(step.condition, ex.Const):
                hint = f"Put it under an `if`, or drop the action with `remove action {action.name}`."
            related = tuple((sets[name], f"`{name}` is set here.") for name in settings[:1])
            return Diagnostic(span, message, hint, "warning", related)
        if settings and solver.reads_cards:
            hint = "Give the setting another value, or change the rule too."
            return Diagnostic(sets[settings[0]], message, hint, "warning", ((span, "No card meets this."),))
    elif span.source in own and not step.guards:
        for other in earlier:
            is_clash = _Solver(rules, context).is_impossible([other.condition, step.condition])
            if is_clash and not _Solver(rules, context).is_impossible([other.condition]):
                hint = f" `replace rule {other.rule}` changes the other." if other.rule else ""
                related = ((other.condition.span, "It cannot hold together with this."),)
                return Diagnostic(span, message, f"Loosen one of the two.{hint}", "warning", related)
    return None
