"""Says how well each seat is doing in a position."""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.playouts.playout import play_on
from cardlang.interpreter.runtime import control_flow, scoring
from cardlang.interpreter.state.position import FINISH, Position

_TIE_BREAK = 0.01  # Each tie-break has this weight against the measure before it.
_LONGEST_FINISH = 50  # Final scoring may take this many decisions.


def of_all(s: Position) -> list[float]:
    """Goes by the hint, or else by the goal if the game were to end now. More is better."""
    if s.program.hint:
        s.steps = limits.STEPS
        return [s.program.hint.run(s, seat) for seat in range(s.program.rules.players)]
    return by_the_goal(s if s.result else _cut_short(s))


def of_seat(s: Position, seat: int) -> float:
    if s.program.hint:
        s.steps = limits.STEPS
        value: int = s.program.hint.run(s, seat)
        return value
    return of_all(s)[seat]


def by_the_goal(s: Position) -> list[float]:
    s.steps = limits.STEPS
    weights = [(1 if rule.highest else -1) * _TIE_BREAK**rank for rank, rule in enumerate(s.program.rules.goal)]
    if s.result and len(weights) == 1:
        return [weights[0] * score for score in s.result.scores]
    return [sum(map(float.__mul__, weights, row)) for row in scoring.standings(s)]


def _cut_short(s: Position) -> Position:
    s = s.copy()
    if s.stage != FINISH:
        control_flow.finish(s, None)
        control_flow.proceed(s)
    return s if s.result else play_on(s, BotRng(0), _LONGEST_FINISH)
