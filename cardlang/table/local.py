"""A table in this process: one person, or a spectator, and bots that think on a thread of their own."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from cardlang.api import Move, State
from cardlang.bots.normal import NormalBot
from cardlang.bots.roster import next_after, seat_bots
from cardlang.interpreter import requests
from cardlang.interpreter.faults import IllegalMove, RuleError
from cardlang.interpreter.preview import preview
from cardlang.table.protocol import Plain, Refused, Update, awaits_answer

HUMAN = "human"
_NOTHING_TO_SEE = ("pass", "sealed", "phase", "decline", "trading")


class Pace(NamedTuple):
    """Seconds. The wait before a move is the same whatever a bot holds; the others depend on what all saw."""

    before_a_move: float = 0.3
    after_a_change: float = 0.55
    to_weigh_an_offer: float = 5  # before a bot may snap up an offer that is open to the person too


class LocalTable:
    def __init__(self, state: State, kinds: Sequence[str], seed: int, pace: Pace | None = None) -> None:
        self._state = state
        self._seat = kinds.index(HUMAN) if HUMAN in kinds else None
        self._bots = seat_bots(kinds, seed)
        self._pace = pace or Pace()
        self._listener: Callable[[Update], None] = lambda update: None
        self._events_told = 0
        self._last_mover = -1
        self._passes_for_person = False
        self._staying_out = False
        self._is_held = False
        self._is_closed = False
        self._changed = threading.Condition()
        self._not_before = 0.0

    def sit(self, listener: Callable[[Update], None]) -> Update:
        self._listener = listener
        first = self._update()
        threading.Thread(target=self._run, name="bots", daemon=True).start()
        return first

    def leave(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def hold(self, held: bool) -> None:
        if held != self._is_held:
            with self._changed:
                self._is_held = held
                self._changed.notify_all()

    def stay_out(self, out: bool) -> None:
        with self._changed:
            self._staying_out = out
            self._listener(self._update())
            self._changed.notify_all()

    def options(self, action: str, chosen: Mapping[str, Any], picked: Sequence[Any]) -> Plain:
        with self._refusing() as seat:
            return self._state.options(seat, action, chosen, picked)

    def preview(self, action: str, args: Mapping[str, Any]) -> list[Plain]:
        with self._refusing() as seat:
            position = self._state._position
            return preview(position, requests.read(position, {"seat": seat, "action": action, "args": args}))

    def submit(self, action: str, args: Mapping[str, Any], revision: int | None) -> None:
        with self._changed, self._refusing() as seat:
            try:
                self._apply({"seat": seat, "action": action, "args": args, "revision": revision}, seat)
            except RuleError as error:
                # The game is as it was, so the player may make another move.
                self._listener(self._update()._replace(fault=str(error)))

    @contextmanager
    def _refusing(self) -> Iterator[int]:
        if self._seat is None:
            raise Refused("You are watching this game.")
        try:
            yield self._seat
        except (IllegalMove, RuleError) as error:
            raise Refused(str(error)) from None

    def _apply(self, move: Move | Plain, seat: int, forced: bool = False) -> None:
        self._state.apply(move)
        self._last_mover = seat
        update = self._update()
        if forced:
            next(event for event in update.events if event["kind"] in ("pass", "sealed"))["forced"] = True
        pause = self._pace.after_a_change * any(event["kind"] not in _NOTHING_TO_SEE for event in update.events)
        offers = [event["offer"] for event in update.events if event["kind"] == "offer" and event["seat"] != self._seat]
        if update.yours and any(offer["partner"] is None for offer in offers):
            pause = self._pace.to_weigh_an_offer
        self._not_before = time.monotonic() + pause
        self._listener(update)
        self._changed.notify_all()

    def _update(self) -> Update:
        state = self._state
        events = state.events(self._seat, self._events_told)
        self._events_told += len(events)
        view = state.view(self._seat).to_dict()
        self._staying_out &= not any(event["kind"] == "trading" for event in events)
        if view["trade"]:
            has_no_say = self._staying_out and not any(awaits_answer(view, offer) for offer in view["offers"])
        else:
            has_no_say = [a["name"] for a in view["actions"] if a["allowed"] and not a["anytime"]] == ["pass"]
        is_asked = self._seat in state.to_move
        self._passes_for_person = is_asked and has_no_say
        return Update(view, events, is_asked and not has_no_say, staying_out=self._staying_out)

    def _stop(self, error: RuleError) -> None:
        self._listener(self._update()._replace(yours=False, fault=str(error), is_stopped=True))
        self.leave()

    def _run(self) -> None:
        # No thinking yet: it would compete with drawing the first frame.
        time.sleep(self._pace.after_a_change)
        try:
            while not self._is_closed and not self._state.is_over:
                self._step()
        except RuleError as error:
            self._stop(error)

    def _step(self) -> None:
        """Thinks on a clone, outside the lock, and drops the move if the person has moved in the meantime."""
        with self._changed:
            self._changed.wait_for(lambda: self._is_closed or self._state.is_over or self._waiting())
            if self._is_closed or self._state.is_over:
                return
            state, seat = self._state.clone(), next_after(self._last_mover, self._waiting())
        began = time.monotonic()
        move = self._think(state, seat) if seat in self._bots else {"seat": seat, "action": "pass"}

        def is_stale() -> bool:
            return self._is_closed or self._state._position is not state._position or seat not in self._waiting()

        with self._changed:
            due = max(began, self._not_before) + self._pace.before_a_move
            self._changed.wait_for(is_stale, due - time.monotonic())
            self._changed.wait_for(lambda: is_stale() or not self._is_held)
            if not is_stale():
                self._apply(move, seat, forced=seat not in self._bots and not self._staying_out)

    def _waiting(self) -> list[int]:
        """The seats to move that the table moves for."""
        return [seat for seat in self._state.to_move if seat in self._bots or self._passes_for_person]

    def _think(self, state: State, seat: int) -> Move:
        bot = self._bots[seat]
        move = bot.choose(state, seat)
        pending = state._position.pending
        is_forced = pending and not pending.market and len(state.legal_moves(seat)) == 1
        if isinstance(bot, NormalBot) and self._pace.before_a_move and is_forced:
            bot.pretend(state, move)
        return move
