"""`quick`, `normal` and `strong`. They read a game only through samples, and so never see a secret."""

from __future__ import annotations

from contextlib import suppress

from cardlang.api import Move, State
from cardlang.bots.deal_search import best_deal
from cardlang.bots.search import Budget, Search
from cardlang.interpreter.engine import queries
from cardlang.interpreter.engine.playouts import CannotThink, Samples
from cardlang.interpreter.engine.simulation import BotRng

NORMAL = Budget(work=10_000_000, horizon=6, candidates=8)
STRONG = Budget(work=500_000_000, horizon=15, candidates=16)
_HARDLY_EVER = 0.01  # Out of turn, moves that the policy makes less often than this are not worth a search.


class PractisedBot:
    """With no budget, it follows its policy. Where that cannot be worked out, it moves at random."""

    def __init__(self, seed: int, budget: Budget | None) -> None:
        self.rng = BotRng(seed)
        self.budget = budget
        self._search: Search | None = None

    def choose(self, state: State, seat: int) -> Move:
        self._search, legal = None, queries.legal_moves(state, seat)
        if not legal:
            raise queries.no_move_error(state, seat)
        is_trading = queries.is_trading(state) and seat in state.to_move
        with suppress(CannotThink):
            if is_trading:
                samples = Samples(state, seat)
                move = best_deal(samples) if self.budget else samples.bargain()
            else:
                move = legal[0] if len(legal) == 1 else self._best_of(state, seat, legal)
            if move:
                return move
        plain = [move for move in legal if (move.action == "pass" if is_trading else not queries.is_anytime(move))]
        return plain[0] if is_trading else self.rng.pick(plain or legal)

    def choose_anytime_move(self, state: State, seat: int) -> Move | None:
        """Out of turn, a move that is better than waiting."""
        self._search = None
        if self.watches_anytime_actions(state) and (legal := queries.legal_moves(state, seat)):
            with suppress(CannotThink):
                return self._best_of(state, seat, legal)
        return None

    def watches_anytime_actions(self, state: State) -> bool:
        """Whether there may be anything for it to do out of turn. It leaves a trade to the traders."""
        return bool(queries.GameInfo(state).anytime_actions) and not queries.is_trading(state)

    def expected_gain(self, move: Move) -> float | None:
        """Call this after choosing `move`. See `Search.gain_of`."""
        return self._search.gain_of(move) if self._search else None

    def spend_remaining_budget(self, state: State, seat: int, move: Move | None) -> None:
        """Call this after choosing. It makes any choice as slow as a hard one, so that speed reveals nothing."""
        with suppress(CannotThink):
            if budget := self._budget_for(state, seat):
                search = self._search or Search(Samples(state, seat), budget, self.rng)
                search.rng = BotRng(0)  # Later moves must not depend on whether this was called.
                search.spend_rest(move)

    def _budget_for(self, state: State, seat: int) -> Budget | None:
        """Out of turn, a bot is asked so often that even `strong` has `normal`'s."""
        return self.budget if seat in state.to_move else self.budget and NORMAL

    def _best_of(self, state: State, seat: int, legal: list[Move]) -> Move | None:
        samples = Samples(state, seat)
        moves = samples.candidates(legal, self.rng)
        if len(moves) < 2:
            return moves[0]
        rating = samples.rating(moves, self.rng)
        budget = self._budget_for(state, seat)
        if not budget or samples.is_overlong or (moves[0] is None and rating.chances[0] > 1 - _HARDLY_EVER):
            return moves[rating.preferred]
        self._search = Search(samples, budget, self.rng)
        return self._search.best_of(moves, rating)
