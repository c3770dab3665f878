"""Finds every routine and every expression that play can reach."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.expressions import Expr, ListOf
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import parts_of
from cardlang.dsl.ir.statements import Choice, Requirement, Routine
from cardlang.dsl.types import UNKNOWN


class Contents(NamedTuple):
    routines: list[Routine]
    values: list[Expr]  # every node, in the defines too


def values_of(step: Choice | Requirement) -> list[Expr]:
    if isinstance(step, Requirement):
        return [step.condition, *step.guards]
    return [step.source, *filter(None, [step.where]), *(step.size or ())]


def contents(rules: Rules) -> Contents:
    pending = [*rules.phases.values(), *rules.before_turn, *rules.after_turn]
    pending += [action.effect for action in rules.actions.values()] + [trigger.routine for trigger in rules.triggers]
    values = [one.value for one in rules.goal] + [figure.value for figure in rules.presentation.figures]
    values += [trigger.condition for trigger in rules.triggers if trigger.condition]
    for step in [*rules.on_pass, *(step for action in rules.actions.values() for step in action.steps)]:
        values += values_of(step)
    routines: dict[Routine, None] = {}
    while pending:
        if (routine := pending.pop()) not in routines:
            routines[routine] = None
            for statement in st.walk(routine.body):
                values += statement.operands
                if isinstance(statement, st.Do):
                    pending.append(statement.routine)
    # As parts of one list, the values lead to each define only once.
    everything = ListOf(tuple(values), type=UNKNOWN, span=rules.phases["main"].span)
    return Contents(list(routines), list(parts_of(everything)))
