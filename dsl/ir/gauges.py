"""Finds the endings that come when some number reaches a limit, so that a table can show how near they are."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from cardlang.dsl import types
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.expressions import Expr
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.record import Record

Outcome = Literal["loss", "win", "end"]
_MOST_GAUGES = 8
_MOST_NESTED = 8
# For each comparison: whether the left side falls towards the right, and how far beyond it that side must go.
_DIRECTIONS = {">=": (False, 0), ">": (False, 1), "<=": (True, 0), "<": (True, -1), "==": (None, 0)}
_MIRRORED = {">=": "<=", ">": "<", "<=": ">=", "<": ">", "==": "=="}


class Approach(Record):
    """A number on its way to `limit + beyond`. If `value` is a list of numbers, `pick` says which one counts."""

    value: Expr
    limit: Expr
    beyond: int
    counts_down: bool | None  # None if it must equal the limit, and so may come from either side
    pick: Literal["max", "min"] | None = None


class Gauge(Record):
    approach: Approach
    label: str
    description: str | None
    outcome: Outcome
    tallied: Expr | None  # the list that `most` is asked about


def gauges(rules: Rules) -> list[Gauge]:
    found = []
    for condition, description, outcome in _endings(rules):
        if outcome == "loss" and any(isinstance(part, ex.Logic) and part.word == "and" for part in condition.walk()):
            continue  # Half of such a condition would raise a false alarm.
        for approach in _approaches(condition, _MOST_NESTED):
            value = approach.value
            tallied = value.args[0] if isinstance(value, ex.Apply) and value.builtin is builtins.MOST else None
            # A number that depends on whose turn it is would jump about.
            jumps = any(isinstance(part, ex.Apply) and part.builtin is operators.ACTIVE for part in value.walk())
            if not jumps and (label := _label(rules, value, tallied)):
                found.append(Gauge(approach, label, description, outcome, tallied))
    return found[:_MOST_GAUGES]


def _endings(rules: Rules) -> Iterator[tuple[Expr, str | None, Outcome]]:
    for trigger in rules.triggers:
        ending = next((line for line in trigger.routine.body if isinstance(line, st.Wins | st.EndGame)), None)
        if trigger.condition and ending:
            is_loss = (
                isinstance(ending, st.Wins) and isinstance(ending.players, ex.Const) and ending.players.value == ()
            )
            outcome: Outcome = "loss" if is_loss else "win" if isinstance(ending, st.Wins) else "end"
            yield trigger.condition, trigger.description, outcome
    # Hooks move the body of `main` into a second routine of the same name, which is not marked as a phase.
    for routine in rules.routines:
        is_main = routine is rules.phases["main"] or (routine.name == "main" and not routine.is_phase)
        if is_main and routine.body and isinstance(routine.body[-1], st.RepeatUntil | st.TakeTurns):
            yield routine.body[-1].condition, None, "end"


def _approaches(condition: Expr, depth: int) -> Iterator[Approach]:
    if not depth:
        return
    match condition:
        case ex.Logic("or", left, right):
            yield from _approaches(left, depth - 1)
            yield from _approaches(right, depth - 1)
        case ex.Logic("and", left, _):
            # What follows a target is mostly a tie-break, so the target is still worth showing.
            yield from (one for one in _approaches(left, depth - 1) if one.counts_down is False)
        case ex.Call(ex.Define(body=body), []) if body:
            yield from _approaches(body, depth - 1)
        case ex.Apply(operators.IS_EMPTY, [items]):
            zero = ex.Const(0, type=types.NUMBER, span=items.span)
            yield Approach(ex.applied(builtins.COUNT, items.span, items), zero, 0, True)
        case ex.Apply(builtins.ANY | builtins.ALL as builtin, [ex.Map(items, item, body)]):
            for one in _approaches(body, depth - 1):
                if not one.pick and not any(ex.is_read_of(part, item) for part in one.limit.walk()):
                    values = ex.Map(items, item, one.value, type=types.list_of(types.NUMBER), span=body.span)
                    is_least = bool(one.counts_down) == (builtin is builtins.ANY)
                    yield Approach(values, one.limit, one.beyond, one.counts_down, "min" if is_least else "max")
        case ex.Apply(builtin, [left, right]) if builtin.name in _MIRRORED and left.type == right.type == types.NUMBER:
            sign = builtin.name
            if _is_fixed(left):
                left, right, sign = right, left, _MIRRORED[sign]
            counts_down, beyond = _DIRECTIONS[sign]
            yield Approach(left, right, beyond, counts_down)


def _is_fixed(value: Expr) -> bool:
    arithmetic = operators.ARITHMETIC.values()
    return all(isinstance(p, ex.Const) or (isinstance(p, ex.Apply) and p.builtin in arithmetic) for p in value.walk())


def _label(rules: Rules, value: Expr, tallied: Expr | None) -> str | None:
    book = rules.phrasebook
    if isinstance(tallied, ex.Map) and isinstance(tallied.body, ex.Column):
        return book.title(tallied.body.name)
    for part in value.walk():
        match part:
            case ex.TrackOf(track):
                return track.description  # A track without one is not for players to see.
            case ex.PileOf(zone) | ex.RowOf(zone):
                return zone.label
            case ex.Call(define) if define.type == types.PLAYERS:
                return None  # The seats themselves show who is left.
            case ex.Call(define):
                return book.text(define.description or "") or book.title(define.name)
    return None
