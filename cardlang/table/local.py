"""A table in this process: one person, or a spectator, and bots that think on a thread of their own."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from cardlang.api import Move, State
from cardlang.bots.normal import NormalBot
from cardlang.bots.roster import seat_bots
from cardlang.interpreter.faults import IllegalMove, RuleError
from cardlang.table.protocol import Plain, Refused, Update

HUMAN = "human"


class Pace(NamedTuple):
    """Seconds. The wait before a move is the same whatever a bot holds; the one after depends on what all saw."""

    before_a_move: float = 0.35
    after_a_change: float = 0.55


class LocalTable:
    def __init__(self, state: State, kinds: Sequence[str], seed: int, pace: Pace | None = None) -> None:
        self._state = state
        self._seat = kinds.index(HUMAN) if HUMAN in kinds else None
        self._bots = seat_bots(kinds, seed)
        self._pace = pace or Pace()
        self._listener: Callable[[Update], None] = lambda update: None
        self._events_told = 0
        self._fault: str | None = None
        self._left = threading.Event()
        self._changed = threading.Condition()
        self._not_before = 0.0

    def sit(self, listener: Callable[[Update], None]) -> Update:
        self._listener = listener
        first = self._update()
        self._not_before = time.monotonic() + self._pace.after_a_change
        threading.Thread(target=self._run, name="bots", daemon=True).start()
        return first

    def leave(self) -> None:
        self._left.set()
        with self._changed:
            self._changed.notify_all()

    def options(self, action: str, chosen: Mapping[str, Any], picked: Sequence[Any]) -> Plain:
        try:
            return self._state.options(self._own_seat(), action, chosen, picked)
        except (IllegalMove, RuleError) as error:
            raise Refused(str(error)) from None

    def submit(self, action: str, args: Mapping[str, Any], revision: int) -> None:
        with self._changed:
            try:
                self._apply({"seat": self._own_seat(), "action": action, "args": args, "revision": revision})
            except IllegalMove as error:
                raise Refused(str(error)) from None
            except RuleError as error:
                self._stop(error)

    def _own_seat(self) -> int:
        if self._seat is None:
            raise IllegalMove("You are watching this game.")
        return self._seat

    def _apply(self, move: Move | Plain, forced: bool = False) -> None:
        self._state.apply(move)
        update = self._update()
        if forced:
            next(event for event in update.events if event["kind"] in ("pass", "sealed"))["forced"] = True
        if any(event["kind"] not in ("pass", "sealed", "phase") for event in update.events):
            self._not_before = time.monotonic() + self._pace.after_a_change
        self._listener(update)
        self._changed.notify_all()

    def _update(self) -> Update:
        state = self._state
        events = state.events(self._seat, self._events_told)
        self._events_told += len(events)
        view = state.view(self._seat).to_dict()
        return Update(view, events, self._seat in state.to_move and not _can_only_pass(view), self._fault)

    def _stop(self, error: RuleError) -> None:
        self._fault = str(error)
        self._listener(Update({}, [], False, self._fault))

    def _run(self) -> None:
        try:
            while not self._left.is_set() and not self._state.is_over and not self._fault:
                self._step(self._state.clone())
        except RuleError as error:
            self._stop(error)

    def _step(self, state: State) -> None:
        """Thinks on a clone, outside the lock, and drops the move if a person has moved in the meantime."""
        began = time.monotonic()
        seat = next((seat for seat in state.to_move if seat in self._bots), None)
        if seat is not None:
            move = self._think(state, seat)
        elif _can_only_pass(state.view(self._seat).to_dict()):
            move = next(move for move in state.legal_moves(self._own_seat()) if move.action == "pass")
        else:
            with self._changed:
                self._changed.wait_for(lambda: self._left.is_set() or not self._is_still(state))
            return
        if not self._left.wait(max(began, self._not_before) + self._pace.before_a_move - time.monotonic()):
            with self._changed:
                if self._is_still(state):
                    self._apply(move, forced=seat is None)

    def _think(self, state: State, seat: int) -> Move:
        bot = self._bots[seat]
        move = bot.choose(state, seat)
        if isinstance(bot, NormalBot) and self._pace.before_a_move and len(state.legal_moves(seat)) == 1:
            bot.pretend(state, move)
        return move

    def _is_still(self, state: State) -> bool:
        return self._state._position is state._position


def _can_only_pass(view: Plain) -> bool:
    possible = [action["name"] for action in view["actions"] if action["allowed"] and not action["anytime"]]
    return possible == ["pass"] and not view["trade"]
