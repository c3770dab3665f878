"""A table whose automatic passes other people can notice."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.interpreter.runtime import decisions, trading
from cardlang.interpreter.sampling.public_deductions import evidently_stuck
from cardlang.interpreter.state.position import Position
from cardlang.table.local_table import LocalTable
from cardlang.table.session import Session


class SharedTable(LocalTable):
    def __init__(self, session: Session, people: Sequence[int] | None = None) -> None:
        super().__init__(session, people)
        self._stuck: tuple[Position | None, set[int]] = (None, set())

    def passes_for(self, seat: int) -> bool:
        """By what everyone knows: to pass for someone because of their cards would tell the room of them."""
        s = self.session.state._position
        if seat not in self.people or not decisions.can_pass(s, seat):
            return False
        if s.pending and s.pending.market:
            return seat in self._staying_out and seat not in self._owing_an_answer()
        if self._stuck[0] is not s:
            self._stuck = s, {person for person in self.people if evidently_stuck(s, person)}
        return seat in self._stuck[1]

    def _owing_an_answer(self, latest: int = 0) -> list[int]:
        """The people to whom offers are open, or only the `latest` so many offers."""
        s = self.session.state._position
        market = s.pending and s.pending.market
        return [
            seat
            for offer in reversed(trading.open_offers(s)[-latest:])
            for seat in (market.addressed(offer) if market else ())
            if seat in self.people and seat not in offer.declined
        ]
