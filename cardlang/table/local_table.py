"""A table in this process, for one person or a spectator."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from cardlang.api import State, fresh_seed
from cardlang.bots.practised_bot import NORMAL, PractisedBot
from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.engine import IllegalMove, RuleError, queries
from cardlang.interpreter.views.schema import Event, Options, View
from cardlang.saves.setup import Step
from cardlang.table import undo
from cardlang.table.interface import Hint, Refused, Update, Workshop, awaits_answer
from cardlang.table.replay import LocalReplay
from cardlang.table.session import Session

EVENTS_AT_A_HANDOVER = 1000


class LocalTable:
    room_control = None

    def __init__(self, session: Session, people: Sequence[int] | None = None) -> None:
        self.session = session
        self.people = list(session.people if people is None else people)
        self.is_holding = False
        self._seat = self.people[0] if len(self.people) == 1 else None
        self._listener: Callable[[Update], None] = lambda update: None
        self._events_sent = 0
        self._events_sent_to: dict[int | None, int] = {}  # This counts the events that each viewer has been sent.
        self._staying_out: set[int] = set()
        self._passes_automatically = False
        self._view: View | None = None

    @property
    def workshop(self) -> Workshop | None:
        return None

    @property
    def is_kept(self) -> bool:
        return self.session.autosave is not None and self.session.save_error is None

    @property
    def allows_undo(self) -> bool:
        return bool(self.people) and undo.is_allowed(self.session)

    @property
    def practice_percent(self) -> int | None:
        return self.session.practice.percent

    def start_practice(self, listener: Callable[[], object]) -> None:
        self.session.practice.listeners.append(listener)
        self.session.start_practice()

    def sit(self, listener: Callable[[Update], None], *, begin: bool = True) -> Update:
        """Without `begin`, the bots move only when the session is told to `play_on`."""
        with self.session.changed:
            self._listener = listener
            self.session.listeners.append(self)
            first = self._update(anew=True)
            self.session.changed.notify_all()
        if begin:
            self.session.begin()
        return first

    def leave(self) -> None:
        self.session.close()

    def hold(self, held: bool) -> None:
        if held != self.is_holding:
            with self.session.changed:
                self.is_holding = held
                self.session.changed.notify_all()

    def set_pace(self, stretch: float) -> None:
        self.session.stretch = stretch

    def stay_out(self, out: bool) -> None:
        with self.session.changed, self._refusing() as seat:
            self._staying_out = self._staying_out | {seat} if out else self._staying_out - {seat}
            self._tell()

    def options(self, action: str, chosen: Mapping[str, Any], picked: Sequence[Any]) -> Options:
        with self._refusing() as seat:
            return self._shown_state().options(seat, action, chosen, picked)

    def preview(self, action: str, args: Mapping[str, Any]) -> list[Event]:
        with self._refusing() as seat:
            return queries.preview(
                queries.read_move(self._shown_state(), {"seat": seat, "action": action, "args": args})
            )

    def submit(self, action: str, args: Mapping[str, Any], revision: int | None) -> None:
        with self.session.changed, self._refusing() as seat:
            self._move({"seat": seat, "action": action, "args": args, "revision": revision})

    def hint(self) -> Hint:
        with self._refusing() as seat:
            with self.session.changed:
                if not self.session.wait_for_practice(lambda: seat not in self.session.state.to_move):
                    raise Refused(_("It is not your move."))
                state, shown = self.session.state.clone(), self._shown_state().clone()
            adviser = PractisedBot(queries.revision(state), NORMAL)
            move = adviser.choose(state, seat)
            worded = move if queries.is_same_position(shown, state) else queries.read_move(shown, move.to_dict())
            hint: Hint = {"seat": seat, "action": move.action, "args": worded.to_dict()["args"]}
            if (gain := adviser.expected_gain(move)) is not None:
                hint["gain"] = gain
            return hint

    def undo_warning(self) -> str | None:
        with self.session.changed:
            return undo.warning(self.session, undo.last_decision(self.session, self._undoers()))

    def undo(self) -> None:
        with self.session.changed:
            self.session.rewind(undo.last_decision(self.session, self._undoers()))

    def hand_to(self, seat: int | None) -> None:
        pass

    def pass_unseen(self, revision: int) -> None:
        raise Refused(_("It is not your move."))

    def replay(self) -> LocalReplay:
        return LocalReplay(self.session.first, self.session.steps, self.people)

    def rematch(self) -> LocalTable:
        if self.session.setup is None:
            raise Refused(_("This game cannot be started again from here."))
        try:
            return type(self)(Session.of(self.session.setup._replace(seed=fresh_seed()), self.session.pace))
        except (GameError, RuleError) as error:
            raise Refused(str(error)) from None

    def hear(self, step: Step | None) -> None:
        if step is None or "trading" in queries.event_kinds(self.session.state, self._seat, self._events_sent):
            self._staying_out = set()
        self._tell(step, anew=step is None)

    def warn(self, notice: str) -> None:
        self._listener(self._update()._replace(notice=notice))

    def passes_for(self, seat: int) -> bool:
        return seat == self._seat and self._passes_automatically

    def _shown_state(self) -> State:
        """The present position, in the language of whoever asks."""
        return self.session.state

    def _undoers(self) -> list[int]:
        return self.people if self._seat is None else [self._seat]

    @contextmanager
    def _refusing(self) -> Iterator[int]:
        if self._seat is None:
            raise Refused(_("You are watching this game."))
        try:
            yield self._seat
        except (IllegalMove, RuleError) as error:
            raise Refused(str(error)) from None

    def _move(self, move: Mapping[str, Any]) -> None:
        try:
            self.session.apply(move)
        except RuleError as error:
            # The game is as it was, so the player may make another move.
            self._listener(self._update()._replace(fault=str(error)))

    def _tell(self, step: Step | None = None, *, anew: bool = False) -> None:
        is_routine = bool(self._view and (self._view["trade"] or self._view.get("secret")))
        update = self._update(anew=anew)
        if step and step.automatic and step.move["seat"] == self._seat and not is_routine and not anew:
            next(event for event in update.events if event["kind"] == "pass" or event["kind"] == "sealed")["forced"] = (
                True
            )
        self._listener(update)
        self.session.changed.notify_all()

    def _current_view(self, events_sent: int | None) -> View:
        """What cannot have changed is taken from the last view, since a host makes one for each seat at each move."""
        state, last = self.session.state, self._view
        if events_sent is None or not last or last["seat"] != self._seat or self.session.fault:
            return state.view(self._seat).to_dict()
        return queries.updated_view(state, self._seat, last, events_sent, self.session.common_piles)

    def _start_of_the_log(self) -> int:
        """The keyboard may change hands at every move, so then only what is recent or unread is told again."""
        if not self._view or self._view["seat"] == self._seat:
            return 0
        return max(
            0,
            min(
                queries.event_count(self.session.state, self._seat) - EVENTS_AT_A_HANDOVER,
                self._events_sent_to.get(self._seat, 0),
            ),
        )

    def _update(self, *, anew: bool = False) -> Update:
        session, seat = self.session, self._seat
        told = None if anew else self._events_sent
        since = self._start_of_the_log() if told is None else told
        events = session.state.events(seat, since)
        self._events_sent = self._events_sent_to[seat] = since + len(events)
        try:
            self._view = view = self._current_view(told)
        except RuleError as error:
            if not self._view or self._view["seat"] != seat:
                raise
            session.fault, view = str(error), self._view
        if view["result"] and session.state.is_over:
            view = view | {"result": view["result"] | {"history": session.history()}}
        if view["trade"]:
            has_offers = any(awaits_answer(view, offer) for offer in view["offers"])
            self._passes_automatically = seat in self._staying_out and not has_offers
        else:
            self._passes_automatically = [a["name"] for a in view["actions"] if a["allowed"] and not a["anytime"]] == [
                "pass"
            ]
        yours = seat is not None and seat in view["to_move"] and not self.passes_for(seat) and not session.fault
        update = Update(view, events, yours, session.fault, bool(session.fault), seat in self._staying_out, anew)
        return update._replace(remarks=session.remarks_for(events, view["offers"]))
