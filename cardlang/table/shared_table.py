"""A table whose automatic passes other people can notice."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.interpreter.engine import State, queries, trading
from cardlang.table.local_table import LocalTable
from cardlang.table.session import Session


class SharedTable(LocalTable):
    def __init__(self, session: Session, people: Sequence[int] | None = None) -> None:
        super().__init__(session, people)
        self._checked: State | None = None  # This is the state for which `_can_only_pass` was worked out.
        self._can_only_pass: set[int] = set()

    def passes_for(self, seat: int) -> bool:
        """Goes only by what everyone knows, since passing for someone because of their cards would give those away."""
        state = self.session.state
        if seat not in self.people or not queries.can_pass(state, seat):
            return False
        if queries.is_trading(state):
            return seat in self._staying_out and seat not in self._owing_an_answer()
        if self._checked is None or not queries.is_same_position(self._checked, state):
            self._can_only_pass = {person for person in self.people if queries.can_visibly_only_pass(state, person)}
            self._checked = state.clone()
        return seat in self._can_only_pass

    def _owing_an_answer(self, latest: int = 0) -> list[int]:
        """The people to whom offers are open, or only the `latest` so many offers."""
        return [
            seat
            for offer in reversed(trading.open_offers(self.session.state)[-latest:])
            for seat in offer.to
            if seat in self.people and seat not in offer.declined
        ]
