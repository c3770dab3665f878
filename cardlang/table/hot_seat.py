"""Several people at one keyboard. Between two of them the screen is given only what a spectator sees."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.engine import queries
from cardlang.saves.setup import Step
from cardlang.table.interface import Curtain, Refused, Update
from cardlang.table.local_table import LocalTable
from cardlang.table.session import Session
from cardlang.table.shared_table import SharedTable


def table_for(session: Session) -> LocalTable:
    return HotSeat(session) if len(session.people) > 1 else LocalTable(session)


class HotSeat(SharedTable):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._is_borrowed = False  # Someone has the keyboard out of turn, and keeps it until they give it back.

    def hand_to(self, seat: int | None) -> None:
        with self.session.changed:
            if seat is None or seat in self.people:
                self._seat, self._is_borrowed = seat, seat is not None and seat not in self._asked()
                super()._tell(anew=True)

    def pass_unseen(self, revision: int) -> None:
        with self.session.changed:
            curtain, state = self._curtain(), self.session.state
            if not curtain or not curtain.may_pass or revision != queries.revision(state):
                raise Refused(_("The table has changed."))
            decision = queries.decision_revision(state)
            for seat in curtain.waiting:
                if queries.decision_revision(state) == decision and queries.can_pass(state, seat):
                    self._move({"seat": seat, "action": "pass"})

    def _asked(self) -> list[int]:
        state, seats = self.session.state, len(queries.names(self.session.state))
        asked = [seat for seat in self.people if seat in state.to_move and not self.passes_for(seat)]
        order = [*self._owing_an_answer(), *((queries.active_seat(state) + step) % seats for step in range(seats))]
        return sorted(asked, key=order.index)

    def _curtain(self) -> Curtain | None:
        state, asked = self.session.state, self._asked()
        if self._seat is not None or state.is_over or self.session.fault:
            return None
        return Curtain(asked, bool(asked) and all(queries.can_visibly_pass(state, seat) for seat in asked))

    def _was_shown_something(self, step: Step | None) -> bool:
        """Whether the person at the keyboard has, by their own move and as all know, been shown a secret to read."""
        if step is None or step.move["seat"] != self._seat:
            return False
        events = self.session.state.events(self._seat, self._events_sent)
        return any(
            (event["kind"] == "reveal" or event["kind"] == "reveal_track") and self._seat in (event["to"] or ())
            for event in events
            if not event.get("private")
        )

    def _tell(self, step: Step | None = None, *, anew: bool = False) -> None:
        asked = self._asked()
        self._is_borrowed |= self._was_shown_something(step)
        self._is_borrowed &= self._seat not in asked
        has_made_an_offer = step and (step.move["seat"], step.move["action"]) == (self._seat, "offer")
        is_wanted_by_another = (asked and self._seat not in asked and not self._is_borrowed) or (
            has_made_an_offer and self._owing_an_answer(latest=1)
        )
        if self._seat is not None and (is_wanted_by_another or self.session.state.is_over or self.session.fault):
            self._seat, self._is_borrowed, anew = None, False, True
        super()._tell(step, anew=anew)

    def _update(self, *, anew: bool = False) -> Update:
        return super()._update(anew=anew)._replace(curtain=self._curtain())
