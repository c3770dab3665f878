"""A screen that is one list to go up and down in, with a note on the line that is pointed at."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen

from cardlang.presenter.narration import Line
from cardlang.presenter.targets import Target
from cardlang.tui.base_app import BaseApp
from cardlang.tui.cursor import Mark
from cardlang.tui.drawing import bars, palette, sentences
from cardlang.tui.drawing.bars import button
from cardlang.tui.drawing.picture import Picture, Row, Run, above, crop, flow, gap, line, row_width, text
from cardlang.tui.drawing.sheets import pages
from cardlang.tui.screens.page import key_of
from cardlang.tui.widgets.canvas import Canvas, Pane

WIDEST = 100
_NOTE_ROWS = 3


class Entry(NamedTuple):
    name: Hashable
    label: str
    value: Row
    note: str
    pick: Callable[[], object]
    turn: Callable[[int], object] | None = None  # for the arrows, where there is a value to change


def grouped(groups: Mapping[str, Sequence[Entry | Line]]) -> list[Entry | Line | str]:
    lines: list[Entry | Line | str] = []
    for heading, entries in groups.items():
        lines += [heading, *entries] if entries else []
    return lines


class EntriesScreen(Screen[None]):
    DEFAULT_CSS = "EntriesScreen { overflow: hidden hidden; }"
    app: BaseApp

    def __init__(self) -> None:
        super().__init__()
        self.top, self.page, self.side, self.bottom = Pane(shade=1), Pane(), Pane(), Pane(shade=1)
        self.canvas = Canvas(self.top, self.page, self.side, self.bottom)
        self.heading = ""
        self.lines: list[Entry | Line | str] = []  # a text heads a group
        self.keys: dict[str, tuple[str, str]] = {}  # by key: its sign and its use
        self.warning = ""
        self.cursor: Hashable = None

    def compose(self) -> ComposeResult:
        yield self.canvas

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry in self.lines if isinstance(entry, Entry)]

    @property
    def pointed(self) -> Entry:
        return next((entry for entry in self.entries if entry.name == self.cursor), self.entries[0])

    def draw(self) -> None:
        width, height = self.app.size
        room = max(min(width - 4, WIDEST), 10)
        left, pointed = max(0, (width - room) // 2), self.pointed
        buttons = (
            bars.button_picture(use, bars.shortcut(k), Mark("lit", sign)) for k, (sign, use) in self.keys.items()
        )
        warning = pages.fault_sheet(f"✗ {self.warning}", room) if self.warning else Picture()
        note = above([warning, *(pages.paragraph(part, room) for part in pointed.note.split("\n"))])
        note = Picture(above([note, gap(_NOTE_ROWS)]).rows[: max(_NOTE_ROWS, min(note.height, height // 3))])
        bottom = Picture([Run(" " * left), *row] for row in above([note, flow(buttons, room)]).rows)
        self.top.show(line(Run(" " * left), Run(self.heading, palette.STRONG)), Region(0, 0, width, 1))
        rows = max(0, height - 1 - bottom.height)
        side = self.side_width(room)
        self.page.show(self._page(pointed, room - side), Region(left, 1, room - side, rows), button(pointed.name))
        self.side.show(self.side_picture(side, rows) if side else Picture(), Region(left + room - side, 1, side, rows))
        if pointed is self.entries[0]:
            self.page.scroll_rows(-self.page.top)
        self.bottom.show(bottom, Region(0, 1 + rows, width, bottom.height))

    def side_width(self, room: int) -> int:
        """How much of the room is kept, to the right of the list, for `side_picture`."""
        return 0

    def side_picture(self, width: int, height: int) -> Picture:
        return Picture()

    def _page(self, pointed: Entry, room: int) -> Picture:
        margin = min(max(text(entry.label).width for entry in self.entries), room // 2) + 3
        rows: list[Row] = [[]] if isinstance(self.lines[0], Entry) else []
        for entry in self.lines:
            if isinstance(entry, str):
                rows += [[], [Run(entry, palette.ACCENT)]]
                continue
            if isinstance(entry, Line):
                rows += ([Run("  "), *row] for row in sentences.log_line(entry, room - 2).rows)
                continue
            target, is_pointed = button(entry.name), entry is pointed
            style = palette.KEY if is_pointed else palette.TEXT
            label = crop([Run(f"{'▶' if is_pointed else ' '} {entry.label} ", style)], margin)
            value = [run._replace(target=target) for run in entry.value]
            if entry.turn:
                arrows = palette.ACCENT if is_pointed else palette.FAINT
                less, more = (Target("turn", entry.name, by) for by in (-1, 1))
                value = [Run("◂ ", arrows, less), *value, Run(" ▸", arrows, more)]
            padding = Run(" " * (margin + 1 - row_width(label)))
            rows.append([*(run._replace(target=target) for run in [*label, padding]), *value])
        return Picture(rows)

    def on_resize(self) -> None:
        self.draw()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.press(key_of(event))
        self.draw()

    def press(self, key: str) -> None:
        entries, pointed = self.entries, self.pointed
        at, screenful = entries.index(pointed), max(1, self.page.frame.height - 4)
        steps = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
        leaps = {"pageup": at - screenful, "pagedown": at + screenful, "home": 0, "end": len(entries)}
        if key in steps:
            self.cursor = entries[(at + steps[key]) % len(entries)].name
        elif key in leaps:
            self.cursor = entries[max(0, min(leaps[key], len(entries) - 1))].name
        elif key in ("left", "right") and pointed.turn:
            pointed.turn(1 if key == "right" else -1)
        elif key in ("enter", " "):
            pointed.pick()

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        kind, name, by = message.target
        if kind != "key":
            self.cursor = name
        self.press(str(name) if kind == "key" else "enter" if by is None else "right" if by > 0 else "left")
        self.draw()
