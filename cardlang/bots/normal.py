"""The bot that plays out samples of the game, and so never sees a secret."""

from __future__ import annotations

from cardlang.api import Move, State
from cardlang.bots.haggling import Haggler
from cardlang.bots.search import best_of
from cardlang.interpreter import moves
from cardlang.interpreter.dice import Dice

# An `anytime` move leaves the same decision pending, so a bot that overrated one could make it for ever.
MOST_ASIDES = 3


class NormalBot:
    def __init__(self, seed: int) -> None:
        self.dice = Dice(seed)
        self._haggler = Haggler(self.dice)
        self._asides = 0

    def choose(self, state: State, seat: int) -> Move:
        s = state._position
        if s.pending and s.pending.market and seat in s.pending.seats:
            return Move(s, self._haggler.choose(s, seat))
        legal = moves.legal(s, seat)
        if not legal:
            raise moves.not_on_offer(s, seat, "pass")
        candidates = [intent for intent in legal if not intent.anytime or self._asides < MOST_ASIDES] or legal
        intent = candidates[0] if len(candidates) == 1 else best_of(s, candidates, self.dice)
        self._asides = self._asides + 1 if intent.anytime else 0
        return Move(s, intent)

    def interject(self, state: State, seat: int) -> Move | None:
        """It saves its `anytime` moves for its own decisions."""
        return None

    def pretend(self, state: State, move: Move) -> None:
        """Spends on a forced move what a real choice costs, so that the time taken tells nothing."""
        best_of(state._position, [move._intent] * 2, Dice(0))
