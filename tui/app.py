"""The Textual application: which screen is up, and at which table."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from cardlang.table.interface import Replay, Table
from cardlang.table.lobby_interface import Lobby
from cardlang.table.room_interface import unreadable
from cardlang.tui.base_app import BaseApp
from cardlang.tui.screens.replay import ReplayScreen
from cardlang.tui.screens.table import TableScreen

GLANCE = 0.9  # seconds for which a finished trick stays in view


class TableApp(BaseApp):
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
        teaches: bool = False,
    ) -> None:
        """It opens on the table or the replay if it is given one, and otherwise in the lobby.

        If it `teaches`, it shows the guides and tips that the person has not yet read.
        """
        super().__init__(lobby is not None)
        self.glance = glance
        self.teaches = teaches
        self.lobby = lobby
        self.table = table
        self.table_screen: TableScreen | None = None
        self.trouble: str | None = None  # the error that has ended the app
        self._first_screen = table and self._screen_for(table)
        self._replay = replay

    def get_default_screen(self) -> Screen[None]:
        return self._first_screen or (ReplayScreen(self._replay) if self._replay else self._lobby_screen())

    def on_unmount(self) -> None:
        self.leave_table()

    def leave_table(self) -> None:
        if self.table:
            self.table.leave()

    def sit_at(self, table: Table) -> None:
        """Leaves the present table, unless it is this one, whose game has just begun."""
        self._clear(keep=table)
        self.push_screen(self._screen_for(table))

    def to_lobby(self) -> None:
        self._clear()
        self.push_screen(self._lobby_screen())

    def _handle_exception(self, error: Exception) -> None:
        super()._handle_exception(error)
        room_control = self.table and self.table.room_control
        if room_control and not room_control.room.is_host:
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
        if table.room_control is None:
            self.table_screen = TableScreen(table, self.glance, self.teaches)
            return self.table_screen
        from cardlang.tui.screens.shared_table import SharedTableScreen
        from cardlang.tui.screens.waiting_room import WaitingRoom

        if not table.room_control.is_ready:
            return WaitingRoom(table, table.room_control)
        self.table_screen = SharedTableScreen(table, table.room_control, self.glance, self.teaches)
        return self.table_screen

    def _lobby_screen(self) -> Screen[None]:
        from cardlang.tui.screens.lobby import LobbyScreen

        assert self.lobby
        return LobbyScreen(self.lobby)
