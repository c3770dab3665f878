"""Picks a move by trying each on samples of the game."""

from __future__ import annotations

import math
from functools import partial

from cardlang.bots.playouts import Outcome, lead, play_out
from cardlang.interpreter import moves
from cardlang.interpreter.dice import Dice
from cardlang.interpreter.moves import Intent
from cardlang.interpreter.position import Position
from cardlang.interpreter.sample import Sampler

PLAYOUTS = 96
PLAYOUTS_WITH_A_HINT = 6  # these are short, and far less a matter of luck
MOST_CANDIDATES = 24
# In units of the spread of the scores, which differs from game to game.
WIN = 1.0
EVERYONE_LOSES = 8.0


def best_of(s: Position, candidates: list[Intent], dice: Dice) -> Intent:
    """Halves the field round by round. In a round, every move meets the same samples and the same luck.

    Of moves that do equally well, a pass is taken, or else the earliest.
    """
    seat = candidates[0].seat
    sampler = Sampler(s, 1 << seat)
    if len(candidates) > MOST_CANDIDATES:
        passes = [intent for intent in candidates if intent.verb is None]
        candidates = dice.some([intent for intent in candidates if intent.verb], MOST_CANDIDATES - len(passes)) + passes
    outcomes: dict[int, list[Outcome]] = {index: [] for index in range(len(candidates))}
    rounds = 1 if s.program.hint else math.ceil(math.log2(len(candidates)))
    budget = PLAYOUTS_WITH_A_HINT if s.program.hint else PLAYOUTS
    for _ in range(rounds):
        for _ in range(max(1, budget // rounds // len(outcomes))):
            seed = dice.seed()
            world, intents = sampler.draw(seed, logged=False, intents=[candidates[index] for index in outcomes])
            for intent, found in zip(intents, outcomes.values(), strict=True):
                if outcome := play_out(world.copy(), partial(moves.perform, intent=intent), seat, Dice(seed)):
                    found.append(outcome)
        worth = _worth(s, seat, outcomes)
        ranked = sorted(outcomes, key=lambda index: (-worth[index], candidates[index].verb is not None, index))
        outcomes = {index: outcomes[index] for index in ranked[: (len(ranked) + 1) // 2]}
    return candidates[next(iter(outcomes))]


def _worth(s: Position, seat: int, outcomes: dict[int, list[Outcome]]) -> dict[int, float]:
    leads = [lead(s, seat, one.standings) for found in outcomes.values() for one in found if one.winners != []] or [0]
    mean = sum(leads) / len(leads)
    spread = math.sqrt(sum((value - mean) ** 2 for value in leads) / len(leads)) or 1

    def value(outcome: Outcome) -> float:
        if outcome.winners == []:
            return -EVERYONE_LOSES
        return (lead(s, seat, outcome.standings) - mean) / spread + WIN * (seat in (outcome.winners or []))

    return {index: sum(map(value, found)) / len(found) if found else -math.inf for index, found in outcomes.items()}
