"""Diagnoses a game that does not finish: finds the loop that it is stuck in, and whether anything could end it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir import builtins
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.builtin_record import Reads
from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.effects import Effect, called_routines, changed_track, effect_of
from cardlang.dsl.ir.expressions import Define, Expr
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import reads_of
from cardlang.dsl.ir.statements import Routine, Stmt
from cardlang.dsl.source import Span
from cardlang.interpreter.runtime.error_reports import phases_note, under_way, with_last_moves, with_settings
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledDecision


def endless(s: Position, decisions: int) -> Diagnostic:
    """Returns an error if the game surely cannot end, and otherwise a warning.

    The caller has cleared `s.loops_begun` some time before, so a loop whose bit is unset has been running ever since.
    """
    assert s.pending
    loops, sure = _loops(s), surely_endless(s)
    lasting = [loop for loop in loops if not s.loops_begun & s.program.loop_bits[loop]]
    if sure:
        condition = sure[-1].condition
        if isinstance(condition, ex.Const):
            hint = "Give it an `until` that can come true, such as `until deck is empty`, or an `end game`."
        else:
            hint = f"Nothing that happens inside it changes `{condition.span.text}`. Change that, or write `end game`."
        found = Diagnostic(_head(sure[-1]), "This game can never end, because nothing stops this loop.", hint)
    else:
        source = s.pending.source
        span = _head(lasting[-1]) if lasting else source.span if isinstance(source, CompiledDecision) else None
        found = Diagnostic(
            span or s.program.rules.phases["main"].span,
            f"The bots had not finished this game after {decisions:,} decisions, and were still going round here.",
            "Can it always end? If only good play ends it, add a last round, or end it when the cards run out.",
            "warning",
        )
    return with_last_moves(with_settings(s, found._replace(notes=phases_note(s))), s, s.program.layout.referee)


def surely_endless(s: Position) -> list[st.RepeatUntil | st.TakeTurns]:
    """Returns the loops under way that nothing can stop."""
    return [loop for loop in _loops(s) if isinstance(loop, st.RepeatUntil | st.TakeTurns) and _cannot_end(s, loop)]


def _loops(s: Position) -> list[st.Loop]:
    assert s.pending
    blocks = [*under_way(s), s.pending.source.again]
    return list(dict.fromkeys(loop for block in blocks for loop in block.loops if not isinstance(loop, st.For)))


def _head(loop: Stmt) -> Span:
    span = loop.span
    return span._replace(end=min(span.end, span.source.text.find("\n", span.start)))


def _cannot_end(s: Position, loop: st.RepeatUntil | st.TakeTurns) -> bool:
    inside = list(_reachable(s.program.rules, loop))
    effects = Effect.NONE
    for part in inside:
        effects |= effect_of(part)
    ends_turn = isinstance(loop, st.RepeatUntil) and any(isinstance(part, st.EndTurn) for part in inside)
    if Effect.ENDS_GAME in effects or ends_turn or any(isinstance(part, st.Stop) for part in st.walk(loop.body)):
        return False
    seats_change = [part for part in inside if isinstance(part, st.Eliminate)]
    if isinstance(loop, st.TakeTurns) and any(part.is_out for part in seats_change):
        return False  # The turns end when nobody remains.
    changed = set(map(changed_track, inside))
    # These tracks never change and have one value for all their holders, so it does not matter whose is read.
    uniform = {
        track
        for track in s.program.rules.tracks
        if track not in changed and not track.type.inner
        if len({s.tracks[slot] for slot in s.program.layout.slots[track].values()}) == 1
    }
    fixed = Reads.LAYOUT | Reads.LIST_ORDER
    if Effect.CHANGES_CARDS not in effects:
        fixed |= Reads.CARDS | Reads.ROWS

    def is_fixed(part: Expr) -> bool:
        if isinstance(part, ex.Apply) and part.builtin is builtins.REMAINING:
            return not seats_change
        return part.track not in changed if isinstance(part, ex.TrackOf) else reads_of(part) in fixed

    return all(map(is_fixed, _read_by(loop.condition, uniform)))


def _reachable(rules: Rules, loop: Stmt) -> Iterator[Stmt]:
    """Every statement that could run while the loop does."""
    seen: set[Routine] = set()
    pending = [loop]

    def enter(routines: Iterable[Routine]) -> None:
        for routine in set(routines) - seen:
            seen.add(routine)
            pending.extend(routine.body)

    enter([*rules.before_turn, *rules.after_turn, *(trigger.routine for trigger in rules.triggers)])
    enter(action.effect for action in rules.actions.values() if action.anytime)
    while pending:
        for part in st.walk([pending.pop()]):
            yield part
            enter(called_routines(part))
            if isinstance(part, st.Trade):
                enter(rules.actions[name].effect for name in st.TRADE_ACTIONS)


def _read_by(condition: Expr, uniform: set[Track]) -> Iterator[Expr]:
    """The nodes of the condition and of its defines, without the reads of `uniform` tracks and their holders."""
    seen: set[Define] = set()
    pending = [condition]
    while pending:
        part = pending.pop()
        if isinstance(part, ex.TrackOf) and part.track in uniform:
            continue
        yield part
        pending += part.operands
        if isinstance(part, ex.Call) and part.define.body and part.define not in seen:
            seen.add(part.define)
            pending.append(part.define.body)
