"""Finds the conditions that only ask how often something has happened, so that a sheet need not name their counter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.rule_sheet.language.vocabulary import grammar
from cardlang.dsl.source import Span


def tallies(rules: Rules) -> dict[Span, str]:
    """The statement that stands for each such comparison, by the place where it reads the counter."""
    lines = [step for routine in rules.routines for step in st.walk(routine.body)]
    changes: dict[Track, list[st.Stmt]] = {}
    for step in lines:
        if isinstance(step, st.SetTrack | st.AddToTrack | st.Reset):
            changes.setdefault(step.track, []).append(step)

    def comparisons(body: Sequence[st.Stmt], conditions: list[ex.Expr], *signs: str) -> Iterator[tuple[Span, int]]:
        """Those of a counter to which the body's first line adds 1, and which nothing else changes."""
        match body:
            case [st.AddToTrack(track, None, ex.Const(1)), *_] if track.initial == 0 and len(changes[track]) == 1:
                for part in (part for condition in conditions for part in condition.walk()):
                    match part:
                        case ex.Apply(builtin, [ex.TrackOf(read) as counter, ex.Const(int(number))]):
                            if read is track and builtin.name in signs:
                                yield counter.span, number

    found = {}
    for loop in rules.phases["main"].body:
        if isinstance(loop, st.RepeatUntil):
            for span, number in comparisons(loop.body, [loop.condition], "==", ">="):
                found[span] = _n(number, "{n} round has been played", "{n} rounds have been played")
    for body in (trigger.routine.body for trigger in rules.triggers):
        conditions = [branch.condition for step in body if isinstance(step, st.If) for branch in step.branches]
        for span, number in comparisons(body, conditions, "=="):
            found[span] = _("this is the {ordinal} time", ordinal=grammar().ordinal(number))
    return found
