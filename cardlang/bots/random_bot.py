"""The bot that plays any legal move."""

from __future__ import annotations

from cardlang.api import Move, State
from cardlang.interpreter.engine.simulation import BotRng, occasional_anytime_move, random_move


class RandomBot:
    def __init__(self, seed: int) -> None:
        self.rng = BotRng(seed)

    def choose(self, state: State, seat: int) -> Move:
        return random_move(state, seat, self.rng)

    def choose_anytime_move(self, state: State, seat: int) -> Move | None:
        return occasional_anytime_move(state, seat, self.rng)
