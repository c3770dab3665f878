"""`normal` and `strong`, which play out samples of the game, and so never see a secret."""

from __future__ import annotations

from collections import Counter

from cardlang.api import Move, State
from cardlang.bots import game_profile
from cardlang.bots.search import Search
from cardlang.bots.search_budgets import NORMAL, STRONG, SearchBudget
from cardlang.bots.trading import BotTrader
from cardlang.interpreter.moves import make_move
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.state.position import Position

# An `anytime` move leaves the same decision pending, so a bot that overrated one could make it for ever.
MOST_ASIDES = 3
PATIENCE = 3  # chances let by, after which an action that the study never saw is taken for one that can wait


class SearchBot:
    def __init__(self, seed: int, effort: SearchBudget) -> None:
        self.rng = BotRng(seed)
        self.effort = effort
        self._haggler = BotTrader(self.rng, effort)
        self._asides = 0
        self._last_aside = -1  # the revision at which it was chosen
        self._let_by: Counter[str] = Counter()
        self._search: Search | None = None

    def choose(self, state: State, seat: int) -> Move:
        s, self._search = state._position, None
        if s.pending and s.pending.market and seat in s.pending.seats:
            return self.interject(state, seat) or Move(s, self._haggler.choose(s, seat))
        legal = make_move.legal(s, seat)
        if not legal:
            raise make_move.not_on_offer(s, seat, "pass")
        candidates = [legal_move for legal_move in legal if not legal_move.anytime or self._may_digress(s)] or legal
        candidates.sort(key=lambda legal_move: legal_move.action is not None)  # so that a tie goes to the pass
        legal_move = candidates[0] if len(candidates) == 1 else self._best_of(s, seat, [*candidates], self.effort)
        assert legal_move
        return Move(s, legal_move)

    def interject(self, state: State, seat: int) -> Move | None:
        """An `anytime` move that does better than waiting. The chance comes so often that none tries hard."""
        s, self._search = state._position, None
        if not self.looks_out(state) or not self._may_digress(s):
            return None
        watched = self._watched(s)
        asides = [
            legal_move for legal_move in make_move.legal(s, seat) if legal_move.anytime and legal_move.name in watched
        ]
        legal_move = self._best_of(s, seat, [None, *asides], NORMAL) if asides else None
        self._let_by.update({aside.name for aside in asides if legal_move is None})
        return legal_move and Move(s, legal_move)

    def looks_out(self, state: State) -> bool:
        """Whether this game has anything worth doing out of turn."""
        return bool(state._position.program.anytime and self._watched(state._position))

    def pretend(self, state: State, seat: int, move: Move | None) -> None:
        """Follows `choose` or `interject`. It makes any choice as slow as a hard one, so the time tells nothing."""
        effort = self.effort if seat in state.to_move else NORMAL
        search = self._search or Search(state._position, seat, effort, BotRng(0))
        search.rng = BotRng(0)  # later moves must not depend on whether it pretended
        search.use_up(move._legal_move if move else None)

    def _watched(self, s: Position) -> frozenset[str]:
        urgent, untried = game_profile.asides(s.program)
        return urgent | {name for name in untried if self._let_by[name] < PATIENCE}

    def _may_digress(self, s: Position) -> bool:
        return self._asides < MOST_ASIDES or self._last_aside < s.asked_at

    def _best_of(
        self, s: Position, seat: int, candidates: list[LegalMove | None], effort: SearchBudget
    ) -> LegalMove | None:
        self._search = Search(s, seat, effort, self.rng)
        legal_move = self._search.best_of(candidates)
        if legal_move and legal_move.anytime:
            self._asides = self._asides + 1 if self._last_aside >= s.asked_at else 1
            self._last_aside = s.revision
        return legal_move


class NormalBot(SearchBot):
    def __init__(self, seed: int) -> None:
        super().__init__(seed, NORMAL)


class StrongBot(SearchBot):
    def __init__(self, seed: int) -> None:
        super().__init__(seed, STRONG)
