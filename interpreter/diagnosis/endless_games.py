"""For a game that goes on and on: which loop holds it, and whether anything could ever end it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.rules import Define, Expr, Routine, Rules, Stmt, Track
from cardlang.dsl.source import Span
from cardlang.interpreter.runtime.error_reports import phases_note, under_way, with_last_moves, with_settings
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledDecision

_CARD_READS = frozenset({"cards", "row", "card_owner", "face_up"})
_CARD_WRITES = frozenset({"move", "move_top", "deal", "shuffle", "turn", "evaluate", "close_deal"})
_ALWAYS_CHANGING = frozenset({"random", "active", "around", "following", "distance"})


def endless(s: Position, decisions: int) -> Diagnostic:
    """An error if the game surely cannot end, and otherwise a warning. `s.loops_begun` was cleared a while ago."""
    assert s.pending
    loops, sure = _loops(s), surely_endless(s)
    lasting = [loop for loop in loops if not s.loops_begun & s.program.loop_bits[loop]]
    if sure:
        condition = sure[-1].args[0]
        if condition.op == "const":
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


def surely_endless(s: Position) -> list[Stmt]:
    """The loops under way that nothing can stop."""
    return [loop for loop in _loops(s) if loop.op != "repeat" and _cannot_end(s, loop)]


def _loops(s: Position) -> list[Stmt]:
    assert s.pending
    blocks = [*under_way(s), s.pending.source.again]
    return [loop for loop in dict.fromkeys(loop for block in blocks for loop in block.loops) if loop.op != "for"]


def _head(loop: Stmt) -> Span:
    span = loop.span
    return span._replace(end=min(span.end, span.source.text.find("\n", span.start)))


def _cannot_end(s: Position, loop: Stmt) -> bool:
    inside = list(_reachable(s.program.rules, loop))
    ways_out = {"end game", "wins"} | ({"end turn"} if loop.op != "take_turns" else set())
    if any(part.op in ways_out for part in inside) or any(part.op == "stop" for part in loop.walk()):
        return False
    changed = {part.data for part in inside if isinstance(part.data, Track)}
    moves_cards = any(part.op in _CARD_WRITES for part in inside)
    # Of these it does not matter whose is read.
    level = {
        track
        for track in set(s.program.rules.tracks) - changed
        if not track.type.inner and len({s.tracks[slot] for slot in s.program.layout.slots[track].values()}) == 1
    }
    return not any(
        part.op in _ALWAYS_CHANGING
        or (part.op in _CARD_READS and moves_cards)
        or (part.op == "track" and part.data in changed)
        for part in _read_by(loop.args[0], level)
    )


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
        for part in pending.pop().walk():
            yield part
            if part.op == "do":
                enter([part.data])
            elif part.op == "decision":
                enter(action.effect for action, _ in part.data.offers)
            elif part.op == "trade":
                enter(rules.actions[name].effect for name in ("offer", "accept", "withdraw"))


def _read_by(condition: Expr, level: set[Track]) -> Iterator[Expr]:
    seen: set[Define] = set()
    pending = [condition]
    while pending:
        part = pending.pop()
        if part.op == "track" and part.data in level:
            continue
        yield part
        pending += part.args
        if part.op == "call" and part.data not in seen:
            seen.add(part.data)
            pending.append(part.data.body)
