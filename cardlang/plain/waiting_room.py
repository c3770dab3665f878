"""The people at a shared table: the waiting room, chat, and what its host can do."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout

from cardlang.dsl.i18n.messages import _
from cardlang.plain import console, table_text
from cardlang.plain.console import Asker, Word, labelled, say
from cardlang.table.interface import Refused, Table, Update
from cardlang.table.room_interface import RoomControl, watching

_BETWEEN_LOOKS = 0.1  # seconds, at the keyboard


class Gathering:
    def __init__(self, company: RoomControl) -> None:
        self.company = company
        self.stirred = threading.Event()
        self._remarks_told = 0
        self._was_connected = True
        company.attend(self.stirred.set)

    def words(self) -> dict[str, Word]:
        words = {
            "say": Word(_("say the rest of the line to everyone"), self._say, takes_text=True),
            "who": Word(_("hear who is at the table"), self._who),
        }
        if self.company.room.is_host:
            about = _("with a seat's number, hand that seat to a bot or give it back")
            words["bot"] = Word(about, self._toggle_stand_in, takes_text=True)
        return words

    def pause(self) -> None:
        self.stirred.wait(_BETWEEN_LOOKS)
        self.stirred.clear()

    def tell_news(self) -> None:
        company = self.company
        for remark in company.remarks[self._remarks_told :]:
            self._remarks_told += 1
            say(_("{name} says: {text}", name=remark.name, text=remark.text) if remark.name else remark.text)
        if company.is_connected != self._was_connected and not company.parting:
            self._was_connected = not self._was_connected
            say(_("Connected again.") if self._was_connected else _("The connection is lost. Trying again…"))

    def wait_for_the_start(self) -> None:
        """Raises `Refused` if the connection ends."""
        company, words = self.company, self.words()
        if company.room.is_host:
            words["start"] = Word(_("begin now; bots fill the empty seats"), company.begin)
        elif company.room.seat is not None:
            words["name"] = Word(_("take the rest of the line as your name"), company.rename, takes_text=True)
        if company.room.is_host and not company.room.has_begun:
            say(_("The game begins when everyone has come. To let bots fill the rest, type start."))
        elif not company.room.has_begun:
            say(_("Waiting for {title} to begin. Type help to see what you can do.", title=company.room.title))
        self._wait(lambda: company.is_ready, Asker(words))

    def show_links(self) -> None:
        """Standard output gets the players' links and nothing else."""
        room = self.company.room
        guests = [chair for chair in room.chairs if chair.link]
        with redirect_stdout(sys.stderr):
            say(*filter(None, [room.reach]), labelled(_("To watch"), room.watch_link or ""))
            if guests:
                say(_("The links for {names}:", names=_(", ").join(chair.name for chair in guests)))
        say(*(chair.link for chair in guests if chair.link))

    def look_after(self, table: Table) -> str | None:
        """For a host with no seat, until the game ends. Gives the fault that stopped it, if one did."""
        latest: list[Update] = []

        def hear(update: Update) -> None:
            latest[:] = [update]
            self.stirred.set()

        latest.insert(0, table.sit(hear))
        self._wait(lambda: bool(latest[-1].view["result"] or latest[-1].is_stopped), Asker(self.words()))
        say(*table_text.result(latest[-1].view))
        return latest[-1].fault

    def _wait(self, is_done: Callable[[], bool], asker: Asker) -> None:
        company = self.company
        while not is_done():
            if company.parting:
                raise Refused(company.parting)
            room = company.room
            if room.is_host and not room.has_begun and all(chair.is_bot or chair.is_here for chair in room.chairs):
                company.begin()
            if console.has_a_line() and not asker.obey(console.next_line()):
                asker.obey("help")
            self.tell_news()
            if not is_done():
                self.pause()

    def _say(self, text: str) -> None:
        if not text:
            raise Refused(_("Type your words after say, on the same line."))
        self.company.say(text)

    def _who(self) -> None:
        room = self.company.room
        for number, chair in enumerate(room.chairs, 1):
            say(labelled(f"{number}. {chair.name}", " ".join(filter(None, [chair.status, chair.link]))))
        say(*[watching(room.watchers)] * bool(room.watchers))

    def _toggle_stand_in(self, text: str) -> None:
        chairs, numbers = self.company.room.chairs, console.numbers_in(text)
        if len(numbers) != 1 or not 1 <= numbers[0] <= len(chairs):
            raise Refused(_("Type a seat's number after bot. To hear the numbers, type who."))
        self.company.hand_to_a_bot(numbers[0] - 1, not chairs[numbers[0] - 1].has_stand_in)
