"""One game in progress: its moves, its save, and bots that think on a thread of their own."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from cardlang.api import Game, Move, State
from cardlang.bots.practised_bot import PractisedBot
from cardlang.bots.registry import Bot, seat_bots
from cardlang.bots.remarks import remarks_on
from cardlang.dsl.i18n import messages
from cardlang.interpreter.engine import RuleError, queries, saving, trading
from cardlang.interpreter.engine.score_history import score_history
from cardlang.interpreter.engine.simulation import next_after
from cardlang.interpreter.views.schema import Event, Offer, Pile, ScoreHistory
from cardlang.saves.autosave import Autosave
from cardlang.saves.setup import Setup, Step
from cardlang.table.interface import HUMAN, Remark, Remarks
from cardlang.table.practice import BackgroundPractice

if TYPE_CHECKING:
    from cardlang.saves.reading import Saved

STAND_IN = "normal"
_NOTHING_TO_SEE = ("pass", "sealed", "phase", "decline", "trading")
_SHORT_THOUGHT = 0.04  # A choice with no search, or in a trade, takes fewer seconds than this.
_CHANGES_IN_A_BANNER = 3.5  # The pause after a banner is as long as this many changes.


class Pace(NamedTuple):
    """Waits, in seconds. Each depends only on what everyone has seen, never on a bot's cards or on its next move."""

    before_a_move: float = 0.2  # A pass that shows nothing does not start this wait again.
    after_a_change: float = 0.35
    to_weigh_an_offer: float = 5  # A bot that could take an offer gives the people who are trading this long to speak.
    is_timed: bool = True  # Somebody could notice how long a bot thinks.


NO_WAITING = Pace(0, 0, 0, is_timed=False)


class SessionListener(Protocol):
    """Is told of a session's moves. It stands for the people who share one screen."""

    is_holding: bool

    def hear(self, step: Step | None) -> None:
        """A move was made; or with None, moves were taken back or play has stopped."""

    def warn(self, notice: str) -> None: ...

    def passes_for(self, seat: int) -> bool:
        """Whether the table is to pass for this person, who is to move."""


class Session:
    """A game in progress. All that changes is guarded by `changed`, which is also notified of each change."""

    def __init__(
        self,
        state: State,
        kinds: Sequence[str],
        seed: int,
        pace: Pace | None = None,
        *,
        steps: Sequence[Step] = (),
        setup: Setup | None = None,
        autosave: Autosave | None = None,
    ) -> None:
        """`state` is at the start of the game, and `steps` have been played since."""
        self.first = state.clone()
        self.state = state.clone() if steps else state
        if steps:
            saving.restore(self.state, steps[-1].state)
        self.steps: list[Step] = []
        self._add(*steps)
        self.setup = setup
        self.autosave = autosave
        self.seed = seed
        self.language = messages.current()  # The game was loaded in it, and the table's threads keep to it.
        self.people = [seat for seat, kind in enumerate(kinds) if kind == HUMAN]
        self.bots = seat_bots(kinds, seed)
        self.pace = pace or Pace()
        self.stretch = 1.0
        # If set, a move is saved before anyone is told of it, so that no restart takes back what was seen.
        self.saves_first = False
        # If set, secret moves are kept until all are in, and then made in seat order, so that no delay shows.
        self.collects_secret_moves = False
        self.collected: dict[int, Mapping[str, Any]] = {}  # by seat
        self.listeners: list[SessionListener] = []
        self.common_piles: dict[int, Pile] | None = None  # The views of one move share their public piles through this.
        self.fault: str | None = None  # This is a fault in the game file, which has stopped the bots.
        self.save_error: str | None = None
        self._reported_save_error: str | None = None
        self.is_saved = False
        self._history: tuple[State, ScoreHistory] | None = None  # with the last state that it covers
        self.changed = threading.Condition()
        self.practice = BackgroundPractice(queries.GameInfo(state))
        self.practice.listeners.append(self._wake)
        self._remarks: dict[tuple[int, int], tuple[int, Remark]] = {}  # Each has the number of moves made before it.
        self._is_closed = self._is_save_due = False
        self._not_before = 0.0  # The table makes no move before this time.
        self._changed_at = 0.0  # This is the time of the last move that showed something.
        self._have_spoken: set[int] = set()  # These seats have moved since then, or made that move.
        self._bystanders: list[int] = []  # These bots have yet to consider an `anytime` move since the last move.
        self._thread = threading.Thread(target=messages.using(self.language)(self._run), name="bots", daemon=True)

    @classmethod
    def of(cls, setup: Setup, pace: Pace | None = None, path: Path | None = None, game: Game | None = None) -> Session:
        """A new game, which is saved at `path` or else in the data folder. `game` is its rules, if they are loaded."""
        names, kinds = zip(*setup.seats, strict=True)
        state = game.start(setup.seed, names) if game else setup.start()
        return cls(state, kinds, setup.seed, pace, setup=setup, autosave=Autosave(setup, path))

    @classmethod
    def resumed(cls, saved: Saved, pace: Pace | None = None) -> Session:
        setup, kinds = saved.setup, [seat.kind for seat in saved.setup.seats]
        return cls(
            saved.first.clone(), kinds, setup.seed, pace, steps=saved.steps, setup=setup, autosave=saved.autosave()
        )

    def begin(self) -> None:
        with self.changed:
            if self._thread.ident is None:
                self._thread.start()

    def close(self) -> None:
        with self.changed:
            if not self._is_closed and (self._is_save_due or not self.is_saved):
                self.save()
            self._is_closed = True
            self.practice.close()
            self.changed.notify_all()

    def start_practice(self) -> None:
        """Starts it ahead of need, if there is a bot that will need it."""
        with self.changed:
            if any(isinstance(bot, PractisedBot) for bot in self.bots.values()):
                self.practice.start()

    def take_over_practice(self, other: Session) -> None:
        """The other session is about to close, and what its bots have learned so far is not to be lost."""
        self.practice, other.practice = other.practice, self.practice
        self.practice.listeners.remove(other._wake)
        self.practice.listeners.append(self._wake)
        self.practice.switch_to(queries.GameInfo(self.state))

    def wait_for_practice(self, is_needless: Callable[[], bool] = lambda: False) -> bool:
        """Starts it if need be, and releases the lock meanwhile. Returns False if it has stopped waiting early."""
        with self.changed:
            while not (self._is_closed or is_needless()):
                self.practice.start()
                if self.practice.is_done:
                    return True
                self.changed.wait()
            return False

    def remarks_for(self, events: Sequence[Event], offers: Sequence[Offer]) -> Remarks:
        said = [(e["seat"], e["offer"]["id"]) for e in events if e["kind"] == "offer" or e["kind"] == "decline"]
        said += [(offer["from"], offer["id"]) for offer in offers]
        return {key: self._remarks[key][1] for key in said if key in self._remarks}

    def apply(self, move: Move | Mapping[str, Any], *, automatic: bool = False, remarks: Remarks | None = None) -> None:
        """Raises `IllegalMove` or `RuleError`, and then nothing has changed."""
        with self.changed, messages.using(self.language):
            if self.collects_secret_moves and queries.is_secret(self.state):
                self._collect(move if isinstance(move, Move) else queries.read_move(self.state, move))
            else:
                self._apply(move, automatic, remarks)

    def _collect(self, move: Move) -> None:
        self.collected[move.seat] = move.to_dict()
        for seat in list(self.state.to_move) if self.collected.keys() >= {*self.state.to_move} else ():
            self._apply(self.collected.pop(seat))
        self.changed.notify_all()

    def _apply(self, move: Move | Mapping[str, Any], automatic: bool = False, remarks: Remarks | None = None) -> None:
        with self.changed:
            events_before, after = queries.event_count(self.state, None), self.state.clone()
            if not isinstance(move, Move):
                move = queries.read_move(after, move)
            after.apply(move)
            self._save_if_due()
            self._remarks |= {key: (len(self.steps), remark) for key, remark in (remarks or {}).items()}
            self._add(Step(move.to_dict(), after, automatic))
            saving.restore(self.state, after)
            self._is_save_due = True
            self._bystanders = [seat for seat in self.bots if seat not in after.to_move and not after.is_over]
            if self.saves_first:
                self._write_save()
            try:
                self._tell(self.steps[-1])
            finally:
                # A person sees their move first, and the bots' thread saves it a moment later: always before the next.
                if self._thread.ident in (None, threading.get_ident()):
                    self._save_if_due()
                self._warn()
            self._start_pause(events_before, move.seat, is_by_a_person=move.seat not in self.bots and not automatic)

    def state_after(self, moves: int) -> State:
        return (self.steps[moves - 1].state if moves else self.first).clone()

    def history(self) -> ScoreHistory:
        """The scores over time of a game that is over. They are worked out once for all seats."""
        states = [self.first, *(step.state for step in self.steps)]
        if not self._history or self._history[0] is not states[-1]:
            self._history = states[-1], score_history(states)
        return self._history[1]

    def rewind(self, moves: int) -> None:
        """Takes back all but the first so many moves."""
        with self.changed, messages.using(self.language):
            saving.restore(self.state, self.state_after(moves))
            del self.steps[moves:]
            self._remarks = {key: kept for key, kept in self._remarks.items() if kept[0] < moves}
            self.fault, self._bystanders, self.collected = None, [], {}
            self._changed_at, self._have_spoken = self._now(), set()
            self._tell(None)
            self.save()

    def change_rules(self, setup: Setup, first: State, steps: Sequence[Step]) -> None:
        """Swaps the rules. `steps` have been played from `first` under the new ones."""
        with self.changed:
            self.setup, self.first, self.steps, self._remarks = setup, first, [], {}
            self.practice.switch_to(queries.GameInfo(first))
            self._add(*steps)
            fresh = seat_bots([seat.kind if seat.kind != HUMAN else STAND_IN for seat in setup.seats], self.seed)
            self.bots = {seat: fresh[seat] for seat in self.bots}
            if self.autosave:
                self.autosave.start_over(setup)
            self.rewind(len(steps))
            self.start_practice()

    def rename(self, setup: Setup, first: State, steps: Sequence[Step]) -> None:
        """Swaps in the same game with other names. The secret moves that have been collected are kept."""
        with self.changed, messages.using(self.language):
            self.setup, self.first, self.steps = setup, first, list(steps)
            saving.restore(self.state, self.state_after(len(steps)))
            self.practice.switch_to(queries.GameInfo(first))
            if self.autosave:
                self.autosave.start_over(setup)
            self.save()
            self._tell(None)

    def stop(self, fault: str) -> None:
        with self.changed:
            self.fault = fault
            self._tell(None)

    def save(self) -> None:
        """Saves the game. A failure is reported once, and not at every move for as long as it lasts."""
        self._write_save()
        self._warn()

    def hand_to_a_bot(self, seat: int, is_handed: bool) -> None:
        """Hands a seat to a bot, or takes it back from one."""
        with self.changed:
            self.bots.pop(seat, None)
            if is_handed:
                kind = STAND_IN if seat in self.people or not self.setup else self.setup.seats[seat].kind
                self.bots[seat] = seat_bots([kind] * (seat + 1), self.seed)[seat]
            self._bystanders = [other for other in self._bystanders if other != seat]
            self.changed.notify_all()

    def play_on(self) -> None:
        """Unlike `begin`, plays the bots on this thread, until they are done or a person has an offer to read."""
        while self.has_work() and (self._bystanders or not self._awaits_a_reader(self._next_seat())):
            self._step()
            if self.steps and self.steps[-1].move["action"] == "offer" and self._offers_to_people()[-1:] == [True]:
                return

    def _add(self, *steps: Step) -> None:
        for step in steps:
            saving.archive(step.state, self.steps[-1].state if self.steps else self.first, step.move)
            self.steps.append(step)

    def _wake(self) -> None:
        with self.changed:
            self.changed.notify_all()

    def _write_save(self) -> None:
        self._is_save_due = False
        if self.autosave:
            self.save_error = self.autosave.keep(self.steps)
            self.is_saved = self.save_error is None

    def _warn(self) -> None:
        told, self._reported_save_error = self._reported_save_error, self.save_error
        if self.save_error and self.save_error != told:
            for listener in self.listeners:
                listener.warn(self.save_error)

    def _save_if_due(self) -> None:
        if self._is_save_due:
            self.save()

    def _tell(self, step: Step | None) -> None:
        self.common_piles = {}
        try:
            for listener in self.listeners:
                listener.hear(step)
        finally:
            self.common_piles = None
        self.changed.notify_all()

    def _offers_to_people(self) -> list[bool]:
        """For each open offer, whether a person is being asked to answer it."""
        asked = set(self.state.to_move) - set(self._waiting())
        return [not asked.isdisjoint(offer.to) for offer in trading.open_offers(self.state)]

    def _now(self) -> float:
        return time.monotonic()

    def _sleep(self, seconds: float) -> None:
        """Releases the lock meanwhile, and wakes early if anything changes."""
        self.changed.wait(seconds)

    def _start_pause(self, events_before: int, mover: int, *, is_by_a_person: bool) -> None:
        """The table's own passes start no pause, so a round in which nobody acts takes only one."""
        shown = queries.event_kinds(self.state, None, events_before).difference(_NOTHING_TO_SEE)
        if shown:
            self._changed_at, self._have_spoken = self._now(), set()
        self._have_spoken.add(mover)
        if shown or is_by_a_person:
            changes = _CHANGES_IN_A_BANNER if "banner" in shown else bool(shown)
            due = self._now() + (self.pace.before_a_move + self.pace.after_a_change * changes) * self.stretch
            self._not_before = due if shown else max(due, self._not_before)

    def _awaits_a_reader(self, seat: int) -> bool:
        """Whether an offer is open to this bot while a person who is trading has not spoken since the last change.

        Whether the bot can or will accept plays no part, since the wait would give that away.
        """
        readers = set(self.state.to_move) - set(self._waiting()) - self._have_spoken
        offers = trading.open_offers(self.state) if readers and seat in self.bots else []
        return any(seat in offer.to and seat not in offer.declined for offer in offers)

    def _due(self, seat: int) -> float:
        """The time at which the table may move for this seat. People read no faster when the pace is fast."""
        reading = self.pace.to_weigh_an_offer * max(1, self.stretch) if self._awaits_a_reader(seat) else 0
        return max(self._not_before, self._changed_at + reading)

    def _run(self) -> None:
        with self.changed:
            self._changed_at = self._now()
            self._not_before = max(self._not_before, self._now() + self.pace.before_a_move * self.stretch)
            # A bot's first thought compiles the game, so a screen holds the bots until it has drawn its first frame.
            self.changed.wait_for(lambda: self._is_closed or self._is_save_due or not self._is_held())
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self._is_closed or self._is_save_due or self.has_work())
                if self._is_closed:
                    return
                self._save_if_due()
            self._step()

    def _step(self) -> None:
        """Thinks on a clone, outside the lock, and drops the move if a person has moved in the meantime."""
        with self.changed:
            if not self.has_work():
                return
            state, is_asked = self.state.clone(), not self._bystanders
            seat = self._next_seat() if is_asked else self._bystanders.pop(0)
            bot = self.bots.get(seat)

        def is_stale() -> bool:
            is_wanted = self.bots.get(seat) is bot and (not is_asked or seat in self._waiting())
            has_changed = not queries.is_same_position(self.state, state) or bool(self.fault)
            return self._is_closed or has_changed or not is_wanted

        if isinstance(bot, PractisedBot) and not is_asked and not bot.watches_anytime_actions(state):
            return
        # A bot waits even if it has only one move, since not waiting would give that away.
        if isinstance(bot, PractisedBot) and not self.wait_for_practice(is_stale):
            return
        try:
            move = self._think(bot, state, seat) if bot else {"seat": seat, "action": "pass"}
            if move is None:
                return
            people = [person for person in range(len(queries.names(state))) if person not in self.bots]
            said = remarks_on(state, move, people) if isinstance(bot, PractisedBot) and isinstance(move, Move) else ()
            remarks = {(seat, offer): Remark(kind, faces) for offer, kind, faces in said}
            with self.changed:
                while not is_stale() and (left := self._due(seat) - self._now()) > 0:
                    self._sleep(left)
                self.changed.wait_for(lambda: is_stale() or not self._is_held())
                if not is_stale():
                    self.apply(move, automatic=not bot, remarks=remarks)
        except RuleError as error:
            with self.changed:
                if not is_stale():
                    self.stop(str(error))

    def _is_held(self) -> bool:
        return any(listener.is_holding for listener in self.listeners)

    def _next_seat(self) -> int:
        return next_after(self.steps[-1].move["seat"] if self.steps else -1, self._waiting())

    def has_work(self) -> bool:
        return not self.fault and bool(self._bystanders or self._waiting())

    def _waiting(self) -> list[int]:
        """The seats to move that the table moves for."""
        if self.fault:
            return []
        seats = [seat for seat in self.state.to_move if seat not in self.collected]
        return [seat for seat in seats if seat in self.bots or any(one.passes_for(seat) for one in self.listeners)]

    def _think(self, bot: Bot, state: State, seat: int) -> Move | None:
        if not isinstance(bot, PractisedBot):
            return bot.choose(state, seat) if seat in state.to_move else None
        began = self._now()
        move = bot.choose(state, seat) if seat in state.to_move else bot.choose_anytime_move(state, seat)
        if self.pace.is_timed and state.to_move and not queries.can_visibly_only_pass(state, seat):
            self._even_out(bot, state, seat, move, began)
        is_an_offer = move is not None and move.action == "offer"
        return (self._refusal_of_a_person(state, seat) if is_an_offer else None) or move

    def _even_out(self, bot: PractisedBot, state: State, seat: int, move: Move | None, began: float) -> None:
        """Makes a bot take as long whatever it holds."""
        if bot.budget and not queries.is_trading(state):
            bot.spend_remaining_budget(state, seat, move)
            return
        with self.changed:
            while not self._is_closed and (left := began + _SHORT_THOUGHT - self._now()) > 0:
                self._sleep(left)

    def _refusal_of_a_person(self, state: State, seat: int) -> Move | None:
        """A bot that will not take a person's offer says so at once, before it goes on with offers of its own."""
        for offer in trading.open_offers(state):
            if offer.maker not in self.bots and seat in offer.to and seat not in offer.declined:
                return queries.read_move(state, {"seat": seat, "action": "pass", "args": {"offer": offer.id}})
        return None
