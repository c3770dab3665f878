"""Has the bots practise a table's game on a thread of their own, and tells how far they are."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cardlang.dsl.i18n import messages
from cardlang.interpreter.engine.practice import has_practised, policy_of
from cardlang.interpreter.engine.queries import GameInfo

_PERCENT_STEP = 5  # Each step redraws every screen.


class _GivenUp(Exception):
    pass


class BackgroundPractice:
    """Its `listeners` are called on any thread when `percent` has changed."""

    def __init__(self, game: GameInfo) -> None:
        self.percent: int | None = None  # It is None unless practice is under way, and 0 while the game is compiled.
        self.is_done = False
        self.listeners: list[Callable[[], object]] = []
        self._game = game
        self._language = messages.current()
        self._lock = threading.Lock()
        self._attempt: object = None  # A thread stops once this is no longer its own.
        self._is_closed = False

    def start(self) -> None:
        """It does nothing if practice is under way or over."""
        with self._lock:
            if self._attempt or self.is_done or self._is_closed:
                return
            self.is_done = has_practised(self._game)
            if not self.is_done:
                self._attempt, self.percent = object(), 0
                run = messages.using(self._language)(self._run)
                threading.Thread(target=run, args=[self._game, self._attempt], name="practice", daemon=True).start()

    def switch_to(self, game: GameInfo) -> None:
        """Gives up the practice of other rules. That of the new ones has yet to be started."""
        with self._lock:
            if game.key is self._game.key:
                return
            self._game, self._attempt, self.percent, self.is_done = game, None, None, False
        self._tell()

    def close(self) -> None:
        with self._lock:
            self._attempt, self.percent, self._is_closed = None, None, True

    def _run(self, game: GameInfo, attempt: object) -> None:
        try:
            self._tell()
            with suppress(_GivenUp):
                policy_of(game, partial(self._report, attempt))
        finally:
            # Even after an error, nobody is left waiting.
            with self._lock:
                if is_wanted := self._attempt is attempt:
                    self.percent, self.is_done = None, True
            if is_wanted:
                self._tell()

    def _report(self, attempt: object, share: float) -> None:
        percent = max(int(share * 100) // _PERCENT_STEP, 1) * _PERCENT_STEP
        with self._lock:
            if self._attempt is not attempt:
                raise _GivenUp
            is_news, self.percent = percent != self.percent, percent
        if is_news:
            self._tell()

    def _tell(self) -> None:
        for listener in list(self.listeners):
            listener()
