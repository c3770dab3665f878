"""Finds the routines that can wait for a player or call themselves, and reports a wait where none is allowed."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.check.context import Context
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.effects import Effect, called_routines, effect_of
from cardlang.dsl.ir.rules import Trigger
from cardlang.dsl.ir.statements import TRADE_ACTIONS, Routine, Stmt


def analyse(context: Context, triggers: list[Trigger]) -> None:
    _mark_waiting(context.routines)
    _mark_cycles(context.routines)
    forbidden = {trigger.routine: "a `runs out` trigger" for trigger in triggers if trigger.zone}
    for action in context.actions.values():
        if action.name in TRADE_ACTIONS:
            forbidden[action.effect] = "a part of trading"
    for routine in context.routines:
        for statement in st.walk(routine.body):
            if isinstance(statement, st.Decision) and statement.is_sealed:
                forbidden |= {offer.action.effect: f"chosen `{statement.manner}`" for offer in statement.offers}
    for routine, what in forbidden.items():
        if routine.waits:
            culprit = next(part for part in st.walk(routine.body) if _waits_itself(part))
            message = f"This can ask for a decision, but `{routine.name}` is {what}, which cannot wait for one."
            hint = "Let the player `choose` at the top of the action, or ask later, in a phase."
            context.report(fault(culprit.span, message, hint))


def _waits_itself(statement: Stmt) -> bool:
    return statement.routine.waits if isinstance(statement, st.Do) else Effect.WAITS in effect_of(statement)


def _mark_waiting(routines: list[Routine]) -> None:
    callers: dict[Routine, list[Routine]] = {}
    found = []
    for routine in routines:
        for statement in st.walk(routine.body):
            if isinstance(statement, st.Do):
                callers.setdefault(statement.routine, []).append(routine)
            elif Effect.WAITS in effect_of(statement):
                found.append(routine)
    while found:
        routine = found.pop()
        if not routine.waits:
            routine.waits = True
            found += callers.get(routine, [])


def _called(routine: Routine) -> Iterator[Routine]:
    return (callee for statement in st.walk(routine.body) for callee in called_routines(statement))


def _mark_cycles(routines: list[Routine]) -> None:
    done: set[Routine] = set()
    for start in routines:
        path = {} if start in done else {start: _called(start)}
        while path:
            current = next(reversed(path))
            callee = next(path[current], None)
            if callee is None:
                del path[current]
                done.add(current)
            elif callee in path:
                callee.recursive = True
            elif callee not in done:
                path[callee] = _called(callee)
