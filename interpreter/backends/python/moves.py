"""Python that lists an action's moves: each choice multiplies the list, and each requirement thins it."""

from __future__ import annotations

import itertools
from collections.abc import Callable

from cardlang.dsl.check.statements import TRADE_ACTIONS
from cardlang.dsl.ir.rules import Action, Choice, Expr, Requirement, Var
from cardlang.interpreter.backends.python.blocks import RoutineEmitter
from cardlang.interpreter.backends.python.code import Body, Code
from cardlang.interpreter.backends.python.expressions import ExpressionEmitter
from cardlang.interpreter.lowering import costs
from cardlang.interpreter.state.program import CompiledAction, Function

_FREE_STEPS = 8  # so many choices and requirements are paid for with the decision


class ActionEmitter:
    expression_emitter: Callable[..., ExpressionEmitter] = ExpressionEmitter
    routine_emitter = RoutineEmitter

    def __init__(self, code: Code) -> None:
        self.code = code
        self.values = self.expression_emitter(code)
        self.routines = self.routine_emitter(code, self.values, self.verb_of)

    def verb_of(self, action: Action) -> CompiledAction:
        actions = self.code.program.actions
        if action.name not in actions:
            given = [action.me, *action.params]
            actions[action.name] = verb = CompiledAction(
                definition=action,
                name=action.name,
                effect=self.routines.function_of(action.effect),
                moves=self._moves(action, given),
                sources=[],
                description=None,
                reasons={},
                number=len(actions),
                slots=action.params if action.name in TRADE_ACTIONS else [choice.var for choice in action.choices],
            )
            self._complete(verb, given)
        return actions[action.name]

    def _complete(self, verb: CompiledAction, given: list[Var]) -> None:
        """Adds what explains the action to a player."""
        action = verb.definition
        if action.description:
            verb.description = self.routines.text(action.description, given, action.span)
        for step in action.steps:
            if isinstance(step, Choice):
                size = self.values.several(step.size) if step.size else "None, None"
                verb.sources.append(self.code.formula(given, f"({self._items(step)}, {size})", step.span))
                given = [*given, step.var]
            elif step.reason:
                verb.reasons[step] = self.routines.text(step.reason, given, step.condition.span)

    def _moves(self, action: Action, given: list[Var]) -> Function:
        function = self.code.declare(given)
        chosen: list[Var] = []
        with self.code.define(function, given, "trace") as body:
            self.code.entitle(function, "the choices and rules of", action.name)
            if len(action.steps) > _FREE_STEPS:
                body.charge(len(action.steps), action.span)
            body.line("out = [()]")
            for step in action.steps:
                if isinstance(step, Choice):
                    self._choice(body, step, action.me, chosen)
                    chosen.append(step.var)
                else:
                    self._requirement(body, step, chosen)
                body.line("if trace is not None: trace.append(out)")
            body.line("return few_enough(out)" if len(chosen) > 1 else "return out", action.span)
        return function

    def _items(self, choice: Choice) -> str:
        source = self.values.emit(choice.source)
        if choice.source.op == "cards":
            return source
        return f"[x for x in dict.fromkeys(spend(s, {source})) if x is not None]"

    def _choice(self, body: Body, choice: Choice, me: Var, chosen: list[Var]) -> None:
        code, items = self.code, self._items(choice)
        if choice.where:
            item, each = code.name(choice.item), costs.of_values([choice.where])
            items = f"[{item} for {item} in spend(s, {items}, {each}) if {self.values.emit(choice.where)}]"
        if choice.size:
            if choice.item.type.sort == "card":
                items = f"in_view_order(s, {code.name(me)}, {items})"
            items = f"subsets(s, {items}, {self.values.several(choice.size)})"
        each = 2 * costs.of_values([choice.source, *(choice.size or ())])
        earlier = f"for ({code.names(chosen)}) in {f'spend(s, out, {each})' if chosen or each > 4 else 'out'}"
        picks = f"for {code.name(choice.var)} in spend(s, {items}, {1 + len(chosen) // 4})"
        body.line(f"out = [({code.names([*chosen, choice.var])}) {earlier} {picks}]", choice.span)

    def _requirement(self, body: Body, requirement: Requirement, chosen: list[Var]) -> None:
        def is_same_for_all(guard: Expr) -> bool:
            return not any(part.op == "var" and part.data in chosen for part in guard.walk())

        emit, names = self.values.emit, self.code.names(chosen)
        outer = list(itertools.takewhile(is_same_for_all, requirement.guards))
        escapes = [f"not {emit(guard)}" for guard in requirement.guards[len(outer) :]]
        test = " or ".join([*escapes, emit(requirement.condition)])
        if (steps := costs.of_values(outer)) > 2:
            body.charge(steps, requirement.condition.span)
        with body.under(" and ".join(["if out", *map(emit, outer)]), requirement.condition.span):
            each = costs.of_values([*requirement.guards[len(outer) :], requirement.condition]) + len(chosen) // 4
            kept = f"[({names}) for ({names}) in spend(s, out, {each}) if {test}]"
            body.line(f"out = {kept}{' or out' if requirement.if_possible else ''}", requirement.condition.span)
