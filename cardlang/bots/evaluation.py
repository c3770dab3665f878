"""Says how well each seat is doing in a position on quick code."""

from __future__ import annotations

from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.playouts.playout import Playout
from cardlang.interpreter.runtime import control_flow, scoring
from cardlang.interpreter.state.position import FINISH, NOBODY, Position
from cardlang.interpreter.state.step_budget import QUICK_STEPS

_TIE_BREAK = 0.01  # its weight against the score, and the next one's against it
_LONGEST_FINISH = 50  # decisions


def standings(s: Position) -> list[float]:
    """By the hint, or else by the goal if the game were to end now. More is better."""
    if s.program.hint:
        s.steps = QUICK_STEPS
        return [s.program.hint.run(s, seat) for seat in range(s.program.rules.players)]
    return by_the_goal(s if s.result else _cut_short(s))


def standing(s: Position, seat: int) -> float:
    if s.program.hint:
        s.steps = QUICK_STEPS
        value: int = s.program.hint.run(s, seat)
        return value
    return standings(s)[seat]


def by_the_goal(s: Position) -> list[float]:
    s.steps = QUICK_STEPS
    weights = [(1 if rule.highest else -1) * _TIE_BREAK**rank for rank, rule in enumerate(s.program.rules.goal)]
    if s.result and len(weights) == 1:
        return [weights[0] * score for score in s.result.scores]
    return [sum(map(float.__mul__, weights, row)) for row in scoring.standings(s)]


def lead(s: Position, seat: int, values: list[float]) -> float:
    """How far a seat, with its partners, stands above its rivals."""
    teams = s.program.rules.teams
    if teams is None:
        return values[seat] - (sum(values) - values[seat]) / max(len(values) - 1, 1)
    ours = [value for value, team in zip(values, teams, strict=True) if team == teams[seat]]
    theirs = [value for value, team in zip(values, teams, strict=True) if team != teams[seat]] or [0]
    return sum(ours) / len(ours) - sum(theirs) / len(theirs)


def has_rivals(s: Position) -> bool:
    return len({*(s.program.rules.teams or range(s.program.rules.players))}) > 1


def _cut_short(s: Position) -> Position:
    s = s.copy()
    if s.stage != FINISH:
        s.listed_for = NOBODY
        control_flow.finish(s, None)
        control_flow.proceed(s)
    return s if s.result else Playout.of_position(s, BotRng(0)).run(_LONGEST_FINISH)
