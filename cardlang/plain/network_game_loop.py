"""Play at a shared table, where the others move while this player reads and types."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping

from cardlang.dsl.i18n.messages import _
from cardlang.plain import console
from cardlang.plain.console import Asker, TableChanged, Word, attempt, say
from cardlang.plain.game_loop import Play
from cardlang.plain.waiting_room import RoomPrompts
from cardlang.table.interface import Table, Update

_TO_READ_AGAIN = 2  # seconds in which a number was probably meant for the question before


class ListeningAsker(Asker):
    def __init__(
        self, words: Mapping[str, Word], guide: Callable[[], Iterable[str]], read: Callable[[str], str]
    ) -> None:
        super().__init__(words, guide)
        self._read = read

    def read(self, prompt: str) -> str:
        return self._read(prompt)


class SharedPlay(Play):
    def __init__(self, table: Table, room_prompts: RoomPrompts) -> None:
        self._room_prompts, self._room_control = room_prompts, room_prompts.room_control
        self._heard: deque[Update] = deque()
        super().__init__(table, table.sit(self._queue))
        own = {name: word for name, word in self.asker.words.items() if name not in ("help", "quit")}
        self.asker = ListeningAsker(own | room_prompts.words(), self.asker.guide, self._read)
        self._asked_in = self.update
        self._cut_short_at = -math.inf

    def _queue(self, update: Update) -> None:
        self._heard.append(update)
        self._room_prompts.changed.set()

    def _catch_up(self) -> None:
        closed_reason = self._room_control.closed_reason  # read first, since the last update comes just before it
        while self._heard and not self.view["result"]:
            self._hear(self._heard.popleft())
        self._room_prompts.tell_news()
        if closed_reason and not self.view["result"]:
            self.fault = self.fault or closed_reason

    def _waits_for_a_person(self) -> bool:
        return self._room_control.is_connected and not self._heard and super()._waits_for_a_person()

    def _let_others_move(self) -> None:
        self._catch_up()
        if self.view["result"] or self.fault or self._heard or self._waits_for_a_person():
            return
        say(*self.log.unread())
        if not console.has_a_line():
            with self._practice.waiting():
                self._room_prompts.pause()
            return
        # Enter alone offers the moves that can be made out of turn.
        with attempt():
            if not self.asker.obey(console.next_line()) and self.table.people:
                self._ask()

    def _ask(self) -> None:
        self._asked_in = self.update
        super()._ask()

    def _read(self, prompt: str) -> str:
        answer = console.read(prompt, self._listen)
        if not answer and self.update is not self._asked_in:
            raise TableChanged
        if console.numbers_in(answer) and time.monotonic() < self._cut_short_at + _TO_READ_AGAIN:
            self._cut_short_at = -math.inf
            say(_("The choices have only just changed, so that was not taken."))
            return ""
        return answer

    def _listen(self) -> None:
        """Prints the news while a person types. The numbered choices stay, unless the question itself has gone."""
        self._room_prompts.pause()
        self._catch_up()
        say(*self.log.unread())
        if self.view["result"] or self.fault or self.update.yours != self._asked_in.yours:
            self._cut_short_at = time.monotonic()
            raise TableChanged
