"""The table in play over a network: the same screen, with chat and news of the others."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from functools import partial

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.narration import chat_line
from cardlang.table.interface import Table, Update
from cardlang.table.room_interface import ChatMessage, RoomControl
from cardlang.tui.drawing import bars, palette
from cardlang.tui.drawing.picture import Picture, Row, Run, crop, line
from cardlang.tui.drawing.sentences import runs_of
from cardlang.tui.drawing.sheets import pages
from cardlang.tui.screens.page import Answer, Sheet
from cardlang.tui.screens.table import TableScreen
from cardlang.tui.screens.waiting_room import (
    CHAT_KEY,
    PEOPLE_KEY,
    PeopleScreen,
    RoomChanged,
    chat_sheet,
    connection_trouble,
)

_SMALL_WINDOW = 24  # rows. In a window no taller, the line of chat is shown only while it is new.
_CHAT_STAYS = 15  # seconds


class SharedTableScreen(TableScreen):
    def __init__(self, table: Table, room_control: RoomControl, glance: float, teaches: bool = False) -> None:
        super().__init__(table, glance, teaches)
        self.room_control = room_control
        self._messages_logged = len(room_control.chat)
        self._chatted_at = -math.inf
        self._has_closed = False
        self._reach = room_control.room.reach  # told again here, since a resumed game has no waiting room

    def on_mount(self) -> None:
        self.room_control.subscribe(lambda: self.post_message(RoomChanged()))
        self.post_message(RoomChanged())

    def on_room_changed(self) -> None:
        if self._reach:
            self.presenter.narrator.add_chat(ChatMessage(self._reach))
            self._reach = None
        for message in self.room_control.chat[self._messages_logged :]:
            self._messages_logged += 1
            self.presenter.narrator.add_chat(message)
            self._chatted_at = time.monotonic()
            self.set_timer(_CHAT_STAYS + 0.1, self.draw)
        self.draw()
        if (closed_reason := self.room_control.closed_reason) and not self._has_closed and not self._latest["result"]:
            self._has_closed = True
            page, answers = partial(pages.paragraph, closed_reason), [Answer("q", _("Quit"), self.app.exit)]
            self.app.push_screen(Sheet(_("The game has stopped"), page, answers, close=_("See the table")))

    def footer(self) -> Picture:
        runs, width = self._news_line(), self.app.size.width
        if not runs and self.app.size.height > _SMALL_WINDOW:
            said = [message for message in self.room_control.chat if message.name]
            hint = [Run(_("Press {key} to chat", key=CHAT_KEY), palette.QUIET, bars.shortcut(CHAT_KEY))]
            runs = runs_of(chat_line(said[-1]).parts, palette.QUIET) if said else hint
        return line(Run(" "), *crop(runs, width - 2)) if runs else Picture()

    def _news_line(self) -> Row:
        room = self.room_control.room
        if trouble := connection_trouble(self.room_control):
            return [Run(f"✗ {trouble}", palette.WARNING)]
        if self.room_control.chat and time.monotonic() < self._chatted_at + _CHAT_STAYS:
            return runs_of(chat_line(self.room_control.chat[-1]).parts, palette.ACCENT)
        words = ""
        for seat, room_seat in enumerate(room.seats):
            if room_seat.has_stand_in and seat == room.seat and not room.is_host:
                words = _("A bot plays your seat, until the host gives it back.")
            elif room_seat.has_stand_in and room_seat.is_here and room.is_host:
                words = _("{name} is here. {key} gives the seat back.", name=room_seat.name, key=PEOPLE_KEY)
            elif seat in self.view["to_move"] and not (room_seat.is_here or room_seat.is_bot or room_seat.has_stand_in):
                words = _("{name} is not here.", name=room_seat.name)
                words += " " + _("{key} hands the seat to a bot.", key=PEOPLE_KEY) if room.is_host else ""
        return [Run(words, palette.ACCENT, bars.shortcut(PEOPLE_KEY))] if words and not self.view["result"] else []

    def _show(self, update: Update, *, keep_picks: bool = False) -> None:
        if self._is_over and not update.view["result"]:
            # The next game has begun, under the last one's result or replay.
            while self.app.screen is not self:
                self.app.pop_screen()
        super()._show(update, keep_picks=keep_picks)

    def _shortcuts(self) -> dict[str, str]:
        *others, menu, help_ = super()._shortcuts().items()
        return dict([*others, (PEOPLE_KEY, _("people")), (CHAT_KEY, _("chat")), menu, help_])

    def _commands(self) -> list[Answer]:
        return [
            Answer(CHAT_KEY, _("Chat"), lambda: self.app.push_screen(chat_sheet(self.room_control, self._refusable))),
            Answer(PEOPLE_KEY, _("Who is here"), lambda: self.app.push_screen(PeopleScreen(self.room_control))),
            *super()._commands(),
        ]

    def _change_pace(self, by: int) -> None:
        if self.room_control.room.is_host:
            super()._change_pace(by)
        else:
            self.presenter.picker.notice = _("Only the host can do that.")

    def _again(self) -> list[Answer]:
        return [
            Answer("a", _("Play again"), partial(self._refusable, self.table.rematch))
        ] * self.room_control.room.is_host

    def _leave(self, go: Callable[[], object]) -> None:
        if self.room_control.room.is_host and self.table.is_kept and not self.view["result"]:
            page = partial(pages.paragraph, _("That stops everyone's game. When you resume it, the same links work."))
            self.app.push_screen(Sheet(_("Close the table?"), page, [Answer("q", _("Leave"), go)], close=_("Stay")))
        else:
            super()._leave(go)
