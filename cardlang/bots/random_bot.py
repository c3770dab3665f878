"""The bot that plays any legal move."""

from __future__ import annotations

from cardlang.api import Move, State
from cardlang.bots.dice import Dice
from cardlang.interpreter import moves


class RandomBot:
    def __init__(self, seed: int) -> None:
        self.dice = Dice(seed)

    def choose(self, state: State, seat: int) -> Move:
        s = state._position
        intents = moves.legal(s, seat)
        if not intents:
            raise moves.not_on_offer(s, seat, "pass")
        return Move(s, self.dice.pick(intents))
