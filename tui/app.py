"""The Textual application: which screen is up, and the preferences that they share."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen

from cardlang.dsl.i18n.messages import N_, translated
from cardlang.table import preferences
from cardlang.table.interface import Replay, Table
from cardlang.table.lobby_interface import Lobby
from cardlang.table.room_interface import unreadable
from cardlang.tui.clicks import Clicks
from cardlang.tui.drawing import palette
from cardlang.tui.screens.table import TableScreen

GLANCE = 0.9
# How many times their usual length the bots' pauses are.
PACES = {N_("very slow"): 3.0, N_("slow"): 1.8, N_("normal"): 1.0, N_("fast"): 0.45, N_("very fast"): 0.1}
_LIGHT_BACKGROUNDS = ("7", "9", "10", "11", "12", "13", "14", "15")


class TableApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "cardlang"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        table: Table | None = None,
        glance: float = GLANCE,
        *,
        lobby: Lobby | None = None,
        replay: Replay | None = None,
    ) -> None:
        """It opens on the table or the replay if it is given one, and otherwise in the lobby."""
        is_colourless = bool(os.environ.get("NO_COLOR"))
        if not is_colourless:
            os.environ.pop("NO_COLOR", None)  # Textual would obey an empty one too
        super().__init__(ansi_color=is_colourless or None)
        liked = preferences.read()
        is_light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in _LIGHT_BACKGROUNDS
        look = liked["look"] if liked.get("look") in (palette.DARK, palette.LIGHT) else palette.DARK
        palette.use(
            palette.COLOURLESS if is_colourless else palette.LIGHT if is_light and "look" not in liked else look
        )
        self.pace: str = liked["pace"] if liked.get("pace") in list(PACES) else "normal"
        self.glance = glance
        self.clicks = Clicks()
        self.lobby = lobby
        self.table = table
        self.table_screen: TableScreen | None = None
        self.trouble: str | None = None  # that has ended the app
        self._first_screen = table and self._screen_for(table)
        self._replay = replay

    @property
    def has_lobby(self) -> bool:
        return self.lobby is not None

    @property
    def stretch(self) -> float:
        return PACES[self.pace]

    def get_default_screen(self) -> Screen[None]:
        return self._first_screen or (self._replay_screen(self._replay) if self._replay else self._lobby_screen())

    def post_message(self, message: Message) -> bool:
        if isinstance(message, events.InputEvent) and self.table_screen:
            self.table_screen.table.hush()
        return super().post_message(message)

    def on_unmount(self) -> None:
        self.leave_table()

    def leave_table(self) -> None:
        if self.table:
            self.table.leave()

    def sit_at(self, table: Table) -> None:
        """The table that it is at already is not left: its game has begun."""
        self._clear(keep=table)
        self.push_screen(self._screen_for(table))

    def to_lobby(self) -> None:
        self._clear()
        self.push_screen(self._lobby_screen())

    def open_replay(self, replay: Replay, afterwards: Callable[[], None]) -> None:
        self.push_screen(self._replay_screen(replay), lambda _: afterwards())

    def end_replay(self) -> None:
        if len(self.screen_stack) > 1:
            self.screen.dismiss()
        else:
            self.exit()

    def change_pace(self, by: int) -> str:
        names = list(PACES)
        self.pace = names[max(0, min(names.index(self.pace) + by, len(names) - 1))]
        preferences.remember("pace", self.pace)
        return translated(self.pace)

    def change_look(self) -> None:
        if palette.look != palette.COLOURLESS:
            palette.use(palette.DARK if palette.look == palette.LIGHT else palette.LIGHT)
            preferences.remember("look", palette.look)
            self.screen.post_message(events.ScreenResume())

    def _handle_exception(self, error: Exception) -> None:
        super()._handle_exception(error)
        company = self.table and self.table.company
        if company and not company.room.is_host:
            self.trouble = self.trouble or unreadable(error)
            self._exit_renderables.clear()

    def _clear(self, keep: Table | None = None) -> None:
        """The first screen cannot be taken off the stack, but lies unseen under the next."""
        if self.table is not keep:
            self.leave_table()
        self.table, self.table_screen = keep, None
        while len(self.screen_stack) > 1:
            self.pop_screen()

    # These screens are imported late, so that a game's first frame does not wait for them.

    def _screen_for(self, table: Table) -> Screen[None]:
        if table.workshop:
            from cardlang.tui.screens.workshop import WorkshopScreen

            self.table_screen = WorkshopScreen(table, table.workshop, self.glance)
            return self.table_screen
        if table.company is None:
            self.table_screen = TableScreen(table, self.glance)
            return self.table_screen
        from cardlang.tui.screens.shared_table import SharedTableScreen
        from cardlang.tui.screens.waiting_room import WaitingRoom

        if not table.company.is_ready:
            return WaitingRoom(table, table.company)
        self.table_screen = SharedTableScreen(table, table.company, self.glance)
        return self.table_screen

    def _lobby_screen(self) -> Screen[None]:
        from cardlang.tui.screens.lobby import LobbyScreen

        assert self.lobby
        return LobbyScreen(self.lobby)

    def _replay_screen(self, replay: Replay) -> Screen[None]:
        from cardlang.tui.screens.replay import ReplayScreen

        return ReplayScreen(replay)
