"""The bot that tries its moves on samples of the game, and so never sees a secret."""

from __future__ import annotations

import math

from cardlang.api import Move, State
from cardlang.bots.dice import Dice
from cardlang.bots.playouts import Outcome, play_out
from cardlang.interpreter import moves
from cardlang.interpreter.moves import Intent
from cardlang.interpreter.position import Position
from cardlang.interpreter.sample import Sampler

PLAYOUTS = 96
HORIZON = 56  # decisions in a playout, after which the game is scored as it stands
MOST_CANDIDATES = 24
# In units of the spread of the scores, which differs from game to game.
WIN = 1.0
EVERYONE_LOSES = 8.0


class NormalBot:
    def __init__(self, seed: int) -> None:
        self.dice = Dice(seed)

    def choose(self, state: State, seat: int) -> Move:
        s = state._position
        candidates = moves.legal(s, seat)
        if not candidates:
            raise moves.not_on_offer(s, seat, "pass")
        return Move(s, candidates[0] if len(candidates) == 1 else best_of(s, candidates, self.dice))

    def pretend(self, state: State, move: Move) -> None:
        """Spends on a forced move what a real choice costs, so that the time taken tells nothing."""
        best_of(state._position, [move._intent] * 2, Dice(0))


def best_of(s: Position, candidates: list[Intent], dice: Dice) -> Intent:
    """Halves the field round by round. In a round, every move meets the same samples and the same luck."""
    sampler = Sampler(s, 1 << candidates[0].seat)
    if len(candidates) > MOST_CANDIDATES:
        candidates = [*dice.some(candidates[:-1], MOST_CANDIDATES - 1), candidates[-1]]
    outcomes: dict[int, list[Outcome]] = {index: [] for index in range(len(candidates))}
    rounds = math.ceil(math.log2(len(candidates)))
    for _ in range(rounds):
        for _ in range(max(1, PLAYOUTS // rounds // len(outcomes))):
            seed = dice.seed()
            world, intents = sampler.draw(seed, logged=False, intents=[candidates[index] for index in outcomes])
            for intent, found in zip(intents, outcomes.values(), strict=True):
                if outcome := play_out(world.copy(), intent, Dice(seed), HORIZON):
                    found.append(outcome)
        worth = _worth(outcomes)
        ranked = sorted(outcomes, key=lambda index: (-worth[index], dice.fraction()))
        outcomes = {index: outcomes[index] for index in ranked[: (len(ranked) + 1) // 2]}
    return candidates[next(iter(outcomes))]


def _worth(outcomes: dict[int, list[Outcome]]) -> dict[int, float]:
    leads = [outcome.lead for found in outcomes.values() for outcome in found if outcome.verdict >= 0] or [0]
    mean = sum(leads) / len(leads)
    spread = math.sqrt(sum((lead - mean) ** 2 for lead in leads) / len(leads)) or 1

    def value(outcome: Outcome) -> float:
        return -EVERYONE_LOSES if outcome.verdict < 0 else (outcome.lead - mean) / spread + WIN * outcome.verdict

    return {index: sum(map(value, found)) / len(found) if found else -math.inf for index, found in outcomes.items()}
