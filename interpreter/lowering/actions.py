"""Lowers actions: the block that lists an action's moves, and those that explain it to a player."""

from __future__ import annotations

import itertools

from cardlang.dsl import types
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir.statements import TRADE_ACTIONS, Action, Choice, Requirement
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.core import Const, Op, primitive
from cardlang.interpreter.lowering.expressions import ExpressionLowering
from cardlang.interpreter.lowering.fault_free import FaultFree
from cardlang.interpreter.lowering.pruning import pruning_for
from cardlang.interpreter.lowering.routines import RoutineLowering
from cardlang.interpreter.state.program import CompiledAction, Function


class ActionLowering:
    def __init__(self, values: ExpressionLowering) -> None:
        self.builder, self.values = values.builder, values
        self.routines = RoutineLowering(values, self.compiled)
        self._fault_free = FaultFree(values)

    def compiled(self, action: Action) -> CompiledAction:
        actions = self.builder.program.actions
        if action.name not in actions:
            given = [action.me, *action.params]
            actions[action.name] = compiled = CompiledAction(
                definition=action,
                name=action.name,
                effect=self.routines.function_of(action.effect),
                moves=self._moves(action, given),
                sources=[],
                description=self.routines.text(action.description, given, action.span) if action.description else None,
                reasons={},
                number=len(actions),
                slots=action.params if action.name in TRADE_ACTIONS else [choice.var for choice in action.choices],
            )
            for step in action.steps:
                if isinstance(step, Choice):
                    size = self.values.several(step.size) if step.size else (Const(None), Const(None))
                    source = primitive(Op.TUPLE, self._items(step), *size)
                    compiled.sources.append(self.builder.explanation(given, source, step.span))
                    given = [*given, step.var]
                elif step.reason:
                    compiled.reasons[step] = self.routines.text(step.reason, given, step.condition.span)
        return actions[action.name]

    def _moves(self, action: Action, given: list[ex.Var]) -> Function:
        chosen, trace = {choice.var for choice in action.choices}, ex.Var("trace", types.UNKNOWN)
        steps: list[core.Pick | core.Test] = [
            self._pick(step, action.me) if isinstance(step, Choice) else self._test(step, chosen)
            for step in action.steps
        ]
        scope = given
        for place, step in enumerate(steps):
            if isinstance(step, core.Pick):
                if step.choice.size:
                    step.pruning = pruning_for(self.builder, self._fault_free, step.choice, scope, steps[place + 1 :])
                scope = [*scope, step.choice.var]
        function = self.builder.declare(given, f"the choices and rules of {action.name}")
        listing = core.ListMoves(action, steps, trace, span=action.span)
        return self.builder.define(function, [*given, trace], [listing], action.span)

    def _items(self, choice: Choice) -> core.Expr:
        items = self.values.lower(choice.source)
        return items if isinstance(choice.source, ex.CardsIn) else primitive(Op.CHOOSABLE, items)

    def _pick(self, choice: Choice, me: ex.Var) -> core.Pick:
        options = self._items(choice)
        if choice.where:
            options = primitive(Op.FILTER, options, self.values.function(choice.item, choice.where))
        if choice.size:
            if choice.item.type.sort == "card":
                options = primitive(Op.IN_VIEW_ORDER, core.Local(me), options)
            options = primitive(Op.SUBSETS, options, *self.values.several(choice.size))
        return core.Pick(choice, options)

    def _test(self, requirement: Requirement, chosen: set[ex.Var]) -> core.Test:
        def is_same_for_all_moves(guard: ex.Expr) -> bool:
            return not any(isinstance(part, ex.Read) and part.var in chosen for part in guard.walk())

        outer = self.values.several(itertools.takewhile(is_same_for_all_moves, requirement.guards))
        escapes = [primitive(operators.NOT, guard) for guard in self.values.several(requirement.guards[len(outer) :])]
        condition = self.values.lower(requirement.condition)
        return core.Test(
            primitive(Op.AND, *outer) if outer else None,
            primitive(Op.OR, *escapes, condition) if escapes else condition,
            requirement.if_possible,
            requirement.condition.span,
        )
