"""Plays a sampled position on, and says how each seat stands afterwards."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NamedTuple

from cardlang.bots import courtesy
from cardlang.dsl import limits
from cardlang.dsl.rules import Track, Zone
from cardlang.interpreter import decisions, moves
from cardlang.interpreter.dice import Dice
from cardlang.interpreter.faults import CAUGHT, RuleError
from cardlang.interpreter.moves import Intent
from cardlang.interpreter.playout import Playout
from cardlang.interpreter.position import Position

HORIZON = 56  # decisions in a random playout, after which the game is scored as it stands
HINT_HORIZON = 10  # decisions in a playout that the hint guides and judges
AT_ONCE = 0.25
FAULTS = (RuleError, *CAUGHT)


class Outcome(NamedTuple):
    standings: list[float]  # by seat; more is better
    winners: list[int] | None  # None if the playout was cut short and nobody had lost by then


def play_out(s: Position, begin: Callable[[Position], None], seat: int, dice: Dice) -> Outcome | None:
    """Changes `s`. None if the game faulted, as it may in a sample that the real game could not have reached."""
    courtesy.give_way()
    try:
        moment = _moment(s)
        begin(s)
        return _by_hint(s, seat, moment, dice) if s.program.hint else _at_random(s, dice)
    except FAULTS:
        return None


def hint(s: Position, seat: int) -> int:
    assert s.program.hint
    value: int = s.program.hint.run(s, seat)
    return value


def _moment(s: Position) -> Hashable:
    """It changes with the turn, and with a draw: a few samples would make too much of what they happened to turn up."""
    stocks = (slots[None] for zone, slots in s.program.layout.slots.items() if _is_stock(zone))
    return s.active, *(len(s.piles[pile]) for pile in stocks)


def _is_stock(zone: Zone | Track) -> bool:
    return isinstance(zone, Zone) and zone.sight == "hidden" and not zone.per and zone.piles is None


def _by_hint(s: Position, seat: int, moment: Hashable, dice: Dice) -> Outcome:
    """Until the turn ends or cards are drawn, with this seat always taking what its hint likes best.

    How things stand at once counts a little too, or a bot would put off a good move for as long as it could.
    """
    at_once = [hint(s, other) for other in range(len(s.names))]
    for _ in range(HINT_HORIZON):
        if s.pending is None or _moment(s) != moment or s.pending.market:
            break
        s.steps = limits.STEPS
        if s.pending.seats[0] == seat:
            s = max(_successors(s, seat), key=lambda after: hint(after, seat))
        else:
            moves.perform(s, _any_move(s, dice))
    standings = [(1 - AT_ONCE) * hint(s, other) + AT_ONCE * early for other, early in enumerate(at_once)]
    return Outcome(standings, s.result and s.result.winners)


def _successors(s: Position, seat: int) -> list[Position]:
    intents = [Intent(seat, *play) for play in decisions.plays(decisions.asked_of(s, seat)) if play][:20]
    found = []
    for intent in intents + [Intent(seat)] * decisions.can_pass(s, seat):
        found.append(s.copy())
        moves.perform(found[-1], intent)
    return found


def _at_random(s: Position, dice: Dice) -> Outcome | None:
    playout = Playout.of_position(s, dice)
    s = playout.run(HORIZON)
    ended = s.result is not None
    if not ended:
        playout.finish()
        playout.run(HORIZON)
    if s.result is None:
        return None
    goal = s.program.rules.goal
    sign = 1 if goal and goal[0].highest else -1
    return Outcome(
        [sign * score for score in s.result.scores], s.result.winners if ended or not s.result.winners else None
    )


def _any_move(s: Position, dice: Dice) -> Intent:
    """Nobody trades in a playout."""
    assert s.pending
    seat = s.pending.seats[0]
    offers = decisions.asked_of(s, seat)
    may_pass = decisions.can_pass(s, seat)
    index = dice.below(sum([len(ways) for _, _, ways in offers]) + may_pass)
    for verb, params, choices in offers:
        if index < len(choices):
            return Intent(seat, verb, params, choices[index])
        index -= len(choices)
    if not may_pass:
        raise LookupError
    return Intent(seat)


def lead(s: Position, seat: int, standings: list[float]) -> float:
    """How far a seat, with its partners, stands above its rivals."""
    teams = s.program.rules.teams or list(range(len(standings)))
    ours = [value for value, team in zip(standings, teams, strict=True) if team == teams[seat]]
    theirs = [value for value, team in zip(standings, teams, strict=True) if team != teams[seat]] or [0]
    return sum(ours) / len(ours) - sum(theirs) / len(theirs)
