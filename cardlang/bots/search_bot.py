"""`normal` and `strong`, which play out samples of the game, and so never see a secret."""

from __future__ import annotations

from collections import Counter

from cardlang.api import Move, State
from cardlang.bots import game_profile
from cardlang.bots.search import Search
from cardlang.bots.search_budgets import NORMAL, STRONG, SearchBudget
from cardlang.bots.trading import BotTrader
from cardlang.interpreter.engine import queries
from cardlang.interpreter.engine.simulation import BotRng

# An `anytime` move leaves the same decision pending, so a bot that overrated one could make it for ever.
MOST_ANYTIME_MOVES = 3
# An action that the game's profile never tried is no longer watched after this many chances were passed up.
PATIENCE = 3


class SearchBot:
    def __init__(self, seed: int, budget: SearchBudget) -> None:
        self.rng = BotRng(seed)
        self.budget = budget
        self._trader = BotTrader(self.rng, budget)
        self._anytime_moves = 0
        self._last_anytime_move = -1  # This is the revision at which the last one was chosen.
        self._passed_up: Counter[str] = Counter()
        self._search: Search | None = None

    def choose(self, state: State, seat: int) -> Move:
        self._search = None
        if queries.is_trading(state) and seat in state.to_move:
            return self.choose_anytime_move(state, seat) or self._trader.choose(state, seat)
        legal = queries.legal_moves(state, seat)
        if not legal:
            raise queries.no_move_error(state, seat)
        candidates = [move for move in legal if self._may_move_anytime(state) or not queries.is_anytime(move)] or legal
        candidates.sort(key=lambda move: move.action != "pass")  # A tie goes to the pass.
        move = candidates[0] if len(candidates) == 1 else self._best_of(state, seat, [*candidates], self.budget)
        assert move
        return move

    def choose_anytime_move(self, state: State, seat: int) -> Move | None:
        """An `anytime` move that does better than waiting. This is asked so often that it has `normal`'s budget."""
        self._search = None
        if not self.watches_anytime_actions(state) or not self._may_move_anytime(state):
            return None
        watched = self._watched(state)
        moves = [
            move for move in queries.legal_moves(state, seat) if move.action in watched and queries.is_anytime(move)
        ]
        best = self._best_of(state, seat, [None, *moves], NORMAL) if moves else None
        self._passed_up.update({move.action for move in moves if best is None})
        return best

    def expected_gain(self, move: Move) -> float | None:
        """Call this after choosing `move`. See `Search.gain_of`."""
        return self._search.gain_of(move) if self._search else None

    def watches_anytime_actions(self, state: State) -> bool:
        """Whether this game has anything worth doing out of turn."""
        return bool(queries.GameInfo(state).anytime_actions and self._watched(state))

    def spend_remaining_budget(self, state: State, seat: int, move: Move | None) -> None:
        """Call this after choosing.

        It makes any choice as slow as a hard one, so that speed reveals nothing of a hand.
        """
        budget = self.budget if seat in state.to_move else NORMAL
        search = self._search or Search(state, seat, budget, BotRng(0))
        search.rng = BotRng(0)  # Later moves must not depend on whether this was called.
        search.spend_rest(move)

    def _watched(self, state: State) -> frozenset[str]:
        urgent, untried = game_profile.anytime_actions(queries.GameInfo(state))
        return urgent | {name for name in untried if self._passed_up[name] < PATIENCE}

    def _may_move_anytime(self, state: State) -> bool:
        return self._anytime_moves < MOST_ANYTIME_MOVES or self._last_anytime_move < queries.decision_revision(state)

    def _best_of(self, state: State, seat: int, candidates: list[Move | None], budget: SearchBudget) -> Move | None:
        self._search = Search(state, seat, budget, self.rng)
        move = self._search.best_of(candidates)
        if move and queries.is_anytime(move):
            self._anytime_moves = (
                self._anytime_moves + 1 if self._last_anytime_move >= queries.decision_revision(state) else 1
            )
            self._last_anytime_move = queries.revision(state)
        return move


class NormalBot(SearchBot):
    def __init__(self, seed: int) -> None:
        super().__init__(seed, NORMAL)


class StrongBot(SearchBot):
    def __init__(self, seed: int) -> None:
        super().__init__(seed, STRONG)
