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

_BETWEEN_LOOKS = 0.1  # seconds between two checks for a typed line


class RoomPrompts:
    def __init__(self, room_control: RoomControl) -> None:
        self.room_control = room_control
        self.changed = threading.Event()
        self._messages_told = 0
        self._was_connected = True
        room_control.subscribe(self.changed.set)

    def words(self) -> dict[str, Word]:
        words = {
            "say": Word(_("say the rest of the line to everyone"), self._say, takes_text=True),
            "who": Word(_("hear who is at the table"), self._who),
        }
        if self.room_control.room.is_host:
            about = _("with a seat's number, hand that seat to a bot or give it back")
            words["bot"] = Word(about, self._toggle_stand_in, takes_text=True)
        return words

    def pause(self) -> None:
        self.changed.wait(_BETWEEN_LOOKS)
        self.changed.clear()

    def tell_news(self) -> None:
        room_control = self.room_control
        for message in room_control.chat[self._messages_told :]:
            self._messages_told += 1
            say(_("{name} says: {text}", name=message.name, text=message.text) if message.name else message.text)
        if room_control.is_connected != self._was_connected and not room_control.closed_reason:
            self._was_connected = not self._was_connected
            say(_("Connected again.") if self._was_connected else _("The connection is lost. Trying again…"))

    def wait_for_the_start(self) -> None:
        """Raises `Refused` if the connection ends."""
        room_control, words = self.room_control, self.words()
        if room_control.room.is_host:
            words["start"] = Word(_("begin now; bots fill the empty seats"), room_control.begin)
        elif room_control.room.seat is not None:
            words["name"] = Word(_("take the rest of the line as your name"), room_control.rename, takes_text=True)
        if room_control.room.is_host and not room_control.room.has_begun:
            say(_("The game begins when everyone has come. To let bots fill the rest, type start."))
        elif not room_control.room.has_begun:
            say(_("Waiting for {title} to begin. Type help to see what you can do.", title=room_control.room.title))
        self._wait(lambda: room_control.is_ready, Asker(words))

    def show_links(self) -> None:
        """Standard output gets the players' links and nothing else."""
        room = self.room_control.room
        guests = [room_seat for room_seat in room.seats if room_seat.link]
        with redirect_stdout(sys.stderr):
            say(*filter(None, [room.reach]), labelled(_("To watch"), room.watch_link or ""))
            if guests:
                say(_("The links for {names}:", names=_(", ").join(room_seat.name for room_seat in guests)))
        say(*(room_seat.link for room_seat in guests if room_seat.link))

    def look_after(self, table: Table) -> str | None:
        """Takes the commands of a host with no seat until the game ends. Returns the fault that stopped it, if any."""
        latest: list[Update] = []

        def hear(update: Update) -> None:
            latest[:] = [update]
            self.changed.set()

        latest.insert(0, table.sit(hear))
        self._wait(lambda: bool(latest[-1].view["result"] or latest[-1].is_stopped), Asker(self.words()))
        say(*table_text.result(latest[-1].view))
        return latest[-1].fault

    def _wait(self, is_done: Callable[[], bool], asker: Asker) -> None:
        room_control = self.room_control
        while not is_done():
            if room_control.closed_reason:
                raise Refused(room_control.closed_reason)
            room = room_control.room
            if (
                room.is_host
                and not room.has_begun
                and all(room_seat.is_bot or room_seat.is_here for room_seat in room.seats)
            ):
                room_control.begin()
            if console.has_a_line() and not asker.obey(console.next_line()):
                asker.obey("help")
            self.tell_news()
            if not is_done():
                self.pause()

    def _say(self, text: str) -> None:
        if not text:
            raise Refused(_("Type your words after say, on the same line."))
        self.room_control.say(text)

    def _who(self) -> None:
        room = self.room_control.room
        for number, room_seat in enumerate(room.seats, 1):
            say(labelled(f"{number}. {room_seat.name}", " ".join(filter(None, [room_seat.status, room_seat.link]))))
        say(*[watching(room.watchers)] * bool(room.watchers))

    def _toggle_stand_in(self, text: str) -> None:
        seats, numbers = self.room_control.room.seats, console.numbers_in(text)
        if len(numbers) != 1 or not 1 <= numbers[0] <= len(seats):
            raise Refused(_("Type a seat's number after bot. To hear the numbers, type who."))
        self.room_control.hand_to_a_bot(numbers[0] - 1, not seats[numbers[0] - 1].has_stand_in)
