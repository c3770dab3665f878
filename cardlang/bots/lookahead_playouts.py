"""Playouts in which the players think.

A long search against random players learns too well how to cheat them: it bets on anything, since they fold at random.
"""

from __future__ import annotations

from cardlang.bots.evaluation import lead
from cardlang.bots.playouts import Outcome, RandomPlayouts, after, is_scored
from cardlang.interpreter.engine.playouts import PlayoutMove, PlayoutState
from cardlang.interpreter.engine.simulation import BotRng

COST = 5  # One of these playouts costs as much as this many random ones.
DEPTH = 6  # After this many decisions the playout goes on at random.
# This share of the moves look ahead. A player who does so sees every card, so if all did, no bluff could work.
LOOKAHEAD_SHARE = 0.5
MOST_TRIED = 3


def with_lookahead(random: RandomPlayouts, sample: PlayoutState, s: PlayoutState, rng: BotRng) -> Outcome:
    """Plays on from `s`, which is `sample` after the move that is being weighed."""
    for _ in range(DEPTH):
        if not s.to_move or s.is_trading or is_scored(s, sample):
            break
        s = _step(random, sample, s, s.to_move[0], rng)
    return random(sample, s, rng)


def _step(random: RandomPlayouts, sample: PlayoutState, s: PlayoutState, seat: int, rng: BotRng) -> PlayoutState:
    count = MOST_TRIED if rng.fraction() < LOOKAHEAD_SHARE else 1
    successors = [after(s, move) for move in _some_moves(s, count, rng)]
    if len(successors) < 2:
        return successors[0]
    seed = rng.seed()
    return max(successors, key=lambda one: lead(s.rules, seat, random(sample, one, BotRng(seed)).standings))


def _some_moves(s: PlayoutState, count: int, rng: BotRng) -> list[PlayoutMove]:
    first = s.first_moves(count + 1)
    if len(first) <= count:
        return rng.some(first, len(first))  # They are shuffled, so that a tie favours none.
    return [s.random_move(rng) for _ in range(count)]
