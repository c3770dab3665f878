"""Playouts in which the players think.

A long search against random players learns too well how to cheat them: it bets on anything, since they fold at random.
"""

from __future__ import annotations

from itertools import islice

from cardlang.bots.evaluation import lead
from cardlang.bots.playouts import Outcome, RandomPlayouts, after, each_move, is_scored
from cardlang.interpreter.moves import legal_moves
from cardlang.interpreter.playouts import random_play
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.playouts.random_play import Chosen
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.step_budget import QUICK_STEPS

COST = 5  # in random playouts
DEPTH = 6  # decisions, after which the playout is a random one
# A player who thinks sees every card of the sample. If all did, no bluff could ever work.
THOUGHTFUL = 0.5
MOST_TRIED = 3


def wary(random: RandomPlayouts, world: Position, s: Position, rng: BotRng) -> Outcome:
    """`s` is `world` after the move."""
    for _ in range(DEPTH):
        if not s.pending or s.pending.market or is_scored(s, world):
            break
        s = _step(random, world, s, s.pending.seats[0], rng)
    return random(world, s, rng)


def _step(random: RandomPlayouts, world: Position, s: Position, seat: int, rng: BotRng) -> Position:
    count = MOST_TRIED if rng.fraction() < THOUGHTFUL else 1
    successors = [after(s, move) for move in _some_moves(s, seat, count, rng)]
    if len(successors) < 2:
        return successors[0]
    seed = rng.seed()
    return max(successors, key=lambda one: lead(world, seat, random(world, one, BotRng(seed)).standings))


def _some_moves(s: Position, seat: int, count: int, rng: BotRng) -> list[Chosen]:
    s.steps = QUICK_STEPS
    groups = legal_moves.groups(s, seat, False)
    first: list[Chosen] = [*islice(each_move(seat, groups), count + 1)]
    if len(first) <= count:
        return rng.some(first, len(first))  # so that a tie favours none
    return [move for _ in range(count) if (move := random_play.one_of(seat, groups, rng))]
