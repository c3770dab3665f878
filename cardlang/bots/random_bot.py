"""The bot that plays any legal move."""

from __future__ import annotations

from cardlang.api import Move, State
from cardlang.interpreter.moves import make_move
from cardlang.interpreter.playouts import random_play
from cardlang.interpreter.playouts.bot_rng import BotRng


class RandomBot:
    def __init__(self, seed: int) -> None:
        self.rng = BotRng(seed)

    def choose(self, state: State, seat: int) -> Move:
        with make_move.scratch(state._position) as s:
            chosen = random_play.any_move(s, seat, self.rng)
            if chosen is None:
                raise make_move.not_on_offer(s, seat, "pass")
        return Move(state._position, make_move.LegalMove(*chosen))

    def interject(self, state: State, seat: int) -> Move | None:
        """Now and then an `anytime` move, whoever is to move."""
        if not state._position.program.anytime or self.rng.fraction() >= random_play.ASIDE_CHANCE:
            return None
        with make_move.scratch(state._position) as s:
            chosen = random_play.any_aside(s, seat, self.rng)
        return chosen and Move(state._position, make_move.LegalMove(*chosen))
