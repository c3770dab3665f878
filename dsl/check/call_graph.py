"""Finds the routines that can wait for a player or call themselves, and refuses waiting where it cannot be."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.check.context import Context
from cardlang.dsl.check.statements import TRADE_ACTIONS
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir.rules import Routine, Stmt, Trigger

_WAITING_OPS = ("decision", "trade", "take_turns")


def waits(statement: Stmt) -> bool:
    return any(part.op in _WAITING_OPS or (part.op == "do" and part.data.waits) for part in statement.walk())


def analyse(context: Context, triggers: list[Trigger]) -> None:
    _mark_waiting(context.routines)
    _mark_circles(context.routines)
    forbidden = {trigger.routine: "a `runs out` trigger" for trigger in triggers if trigger.zone}
    for action in context.actions.values():
        if action.anytime or action.name in TRADE_ACTIONS:
            forbidden[action.effect] = "an `anytime` action" if action.anytime else "a part of trading"
    for routine in context.routines:
        for statement in _statements(routine):
            if statement.op == "decision" and statement.data.manner == "at once":
                forbidden |= {action.effect: "chosen `at once`" for action, _ in statement.data.offers}
    for routine, what in forbidden.items():
        if routine.waits:
            culprit = next(part for part in _statements(routine) if part.op in (*_WAITING_OPS, "do") and waits(part))
            message = f"This can ask for a decision, but `{routine.name}` is {what}, which cannot wait for one."
            hint = "Let the player `choose` at the top of the action, or ask later, in a phase."
            context.report(fault(culprit.span, message, hint))


def _statements(routine: Routine) -> Iterator[Stmt]:
    for statement in routine.body:
        yield from statement.walk()


def _mark_waiting(routines: list[Routine]) -> None:
    callers: dict[Routine, list[Routine]] = {}
    found = []
    for routine in routines:
        for statement in _statements(routine):
            if statement.op == "do":
                callers.setdefault(statement.data, []).append(routine)
            elif statement.op in _WAITING_OPS:
                found.append(routine)
    while found:
        routine = found.pop()
        if not routine.waits:
            routine.waits = True
            found += callers.get(routine, [])


def _called(routine: Routine) -> Iterator[Routine]:
    for statement in _statements(routine):
        if statement.op == "do":
            yield statement.data
        elif statement.op == "decision":
            yield from (action.effect for action, _ in statement.data.offers)


def _mark_circles(routines: list[Routine]) -> None:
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
