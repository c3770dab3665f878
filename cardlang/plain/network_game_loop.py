"""Play at a shared table, where the others move while this player reads and types."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress

from cardlang.dsl.i18n.messages import _
from cardlang.plain import console
from cardlang.plain.console import Asker, Word, say
from cardlang.plain.game_loop import Play, TableChanged
from cardlang.plain.move_prompts import Back
from cardlang.plain.waiting_room import Gathering
from cardlang.table.interface import Refused, Table, Update

_TO_READ_AGAIN = 2  # seconds in which a number was probably meant for the question before


class ListeningAsker(Asker):
    def __init__(self, words: Mapping[str, Word], read: Callable[[str], str]) -> None:
        super().__init__(words)
        self._read = read

    def read(self, prompt: str) -> str:
        return self._read(prompt)


class SharedPlay(Play):
    def __init__(self, table: Table, gathering: Gathering) -> None:
        self._gathering, self._company = gathering, gathering.company
        self._heard: deque[Update] = deque()
        super().__init__(table, table.sit(self._queue))
        own = {name: word for name, word in self.asker.words.items() if name not in ("help", "quit")}
        self.asker = ListeningAsker(own | gathering.words(), self._read)
        self._asked_in = self.update
        self._cut_short_at = -math.inf

    def _queue(self, update: Update) -> None:
        self._heard.append(update)
        self._gathering.stirred.set()

    def _catch_up(self) -> None:
        parting = self._company.parting  # read first, since the last update comes just before it
        while self._heard and not self.view["result"]:
            self._hear(self._heard.popleft())
        self._gathering.tell_news()
        if parting and not self.view["result"]:
            self.fault = self.fault or parting

    def _waits_for_a_person(self) -> bool:
        return self._company.is_connected and not self._heard and super()._waits_for_a_person()

    def _let_others_move(self) -> None:
        self._catch_up()
        if self.view["result"] or self.fault or self._heard or self._waits_for_a_person():
            return
        say(*self.log.unread())
        if not console.has_a_line():
            self._gathering.pause()
            return
        # Enter alone offers the moves that can be made out of turn.
        try:
            with suppress(Back, TableChanged):
                if not self.asker.obey(console.next_line()) and self.table.people:
                    self._ask()
        except Refused as refusal:
            say(str(refusal))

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
        """The numbers on offer stay as they were printed, unless the question itself has gone."""
        self._gathering.pause()
        self._catch_up()
        say(*self.log.unread())
        if self.view["result"] or self.fault or self.update.yours != self._asked_in.yours:
            self._cut_short_at = time.monotonic()
            raise TableChanged
