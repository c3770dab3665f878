"""The bot that plays any legal move."""

from __future__ import annotations

from cardlang.api import Move, State
from cardlang.interpreter import moves, random_play
from cardlang.interpreter.dice import Dice


class RandomBot:
    def __init__(self, seed: int) -> None:
        self.dice = Dice(seed)

    def choose(self, state: State, seat: int) -> Move:
        with moves.scratch(state._position) as s:
            chosen = random_play.any_move(s, seat, self.dice)
            if chosen is None:
                raise moves.not_on_offer(s, seat, "pass")
        return Move(state._position, moves.Intent(*chosen))

    def interject(self, state: State, seat: int) -> Move | None:
        """Now and then an `anytime` move, whoever is to move."""
        if not state._position.program.anytime or self.dice.fraction() >= random_play.ASIDE_CHANCE:
            return None
        with moves.scratch(state._position) as s:
            chosen = random_play.any_aside(s, seat, self.dice)
        return chosen and Move(state._position, moves.Intent(*chosen))
