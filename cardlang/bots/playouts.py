"""Plays a sampled position on at random, and says how it turned out for a seat."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.bots.dice import Dice
from cardlang.dsl import limits
from cardlang.interpreter import decisions, flow, moves
from cardlang.interpreter.faults import CAUGHT, RuleError
from cardlang.interpreter.moves import Intent
from cardlang.interpreter.position import FINISH, Position


class Outcome(NamedTuple):
    lead: float  # how far the seat stands above its rivals
    verdict: float  # 1 for a win and -1 if everyone lost, where the game really ended; else 0


def play_out(s: Position, first: Intent, dice: Dice, horizon: int) -> Outcome | None:
    """Changes `s`. None if the game faulted, as it may in a sample that the real game could not have reached."""
    try:
        moves.perform(s, first)
        _play(s, dice, horizon)
        if s.result:
            return _judged(s, first.seat, ended=True)
        if s.program.hint:
            return Outcome(_lead(s, first.seat, hints(s)), 0)
        if s.stage != FINISH:
            flow.finish(s, None)
            flow.run(s)
        _play(s, dice, horizon)
        return _judged(s, first.seat, ended=False)
    except (RuleError, *CAUGHT):
        return None


def hints(s: Position) -> list[int]:
    assert s.program.hint
    return [s.program.hint.run(s, seat) for seat in range(s.program.rules.players)]


def _play(s: Position, dice: Dice, decisions_left: int) -> None:
    while s.pending and decisions_left:
        decisions_left -= 1
        s.steps = limits.STEPS
        seat = s.pending.seats[0]
        offers = decisions.asked_of(s, seat)
        count = sum([len(offer.moves) for offer in offers]) + decisions.can_pass(s, seat)
        if not count:
            raise LookupError
        index, intent = dice.below(count), Intent(seat)
        for verb, params, choices in offers:
            if 0 <= index < len(choices):
                intent = Intent(seat, verb, params, choices[index])
            index -= len(choices)
        moves.perform(s, intent)


def _judged(s: Position, seat: int, *, ended: bool) -> Outcome | None:
    if s.result is None:
        return None
    scores, winners, _ = s.result
    goal = s.program.rules.goal
    lead = _lead(s, seat, scores) * (1 if goal and goal[0].highest else -1)
    if not winners:
        return Outcome(0, -1)
    return Outcome(lead, float(ended and seat in winners))


def _lead(s: Position, seat: int, standing: list[int]) -> float:
    teams = s.program.rules.teams or list(range(len(standing)))
    ours = [value for value, team in zip(standing, teams, strict=True) if team == teams[seat]]
    theirs = [value for value, team in zip(standing, teams, strict=True) if team != teams[seat]] or [0]
    return sum(ours) / len(ours) - sum(theirs) / len(theirs)
