"""The Textual application."""

from __future__ import annotations

from textual.app import App
from textual.screen import Screen

from cardlang.table.protocol import Table
from cardlang.tui.screens.table import TableScreen

GLANCE = 0.9


class TableApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "cardlang"

    def __init__(self, table: Table, glance: float = GLANCE) -> None:
        super().__init__()
        self.table_screen = TableScreen(table, glance)

    @property
    def fault(self) -> str | None:
        """The fault in the game file that stopped play, if one did."""
        return self.table_screen.fault

    def get_default_screen(self) -> Screen[None]:
        return self.table_screen

    def on_unmount(self) -> None:
        self.table_screen.table.leave()
