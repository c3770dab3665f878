"""Shows a picture, and says what the mouse points at."""

from __future__ import annotations

from itertools import zip_longest

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import NO_STYLE, Picture, Row, Run, crop, row_width
from cardlang.tui.targets import Target


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { position: absolute; }"
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, target: Target) -> None:
            super().__init__()
            self.target = target

    class Hovered(Message):
        def __init__(self, target: Target | None) -> None:
            super().__init__()
            self.target = target

    def __init__(self, name: str, shade: float = 0) -> None:
        """`shade` goes from the colour of the felt to that of the bars."""
        super().__init__(id=name)
        self.shade = shade
        self._base = NO_STYLE
        self.picture = Picture()
        self.top = 0
        self.frame = Region()

    def show(self, picture: Picture, frame: Region, keep_in_view: Target | None = None) -> None:
        if frame != self.frame:
            self.frame = frame
            self.styles.offset, self.styles.width, self.styles.height = frame.offset, frame.width, frame.height
        if (base := palette.style(palette.CHALK, palette.FELT.blend(palette.SHADE, self.shade))) != self._base:
            self._base = base
            self.refresh()
        top = self.top
        if picture.height > frame.height and keep_in_view and (at := picture.targets().get(keep_in_view)):
            top = min(at[0], max(top, at[0] + 4 - frame.height))
        pairs = enumerate(zip_longest(picture.rows, self.picture.rows), -self.top)
        changed = [Region(0, y, frame.width, 1) for y, (new, old) in pairs if new != old and 0 <= y < frame.height]
        has_grown, self.picture = picture.height != self.picture.height, picture
        if changed or has_grown:
            self.refresh(*([] if has_grown else changed))
        self.scroll_rows(top - self.top)

    def scroll_rows(self, rows: int) -> None:
        top = max(0, min(self.top + rows, self.picture.height - self.frame.height))
        if top != self.top:
            self.top = top
            self.refresh()

    def row_at(self, y: int) -> Row:
        index, width = self.top + y, self.frame.width
        row = self.picture.rows[index] if index < self.picture.height else []
        more = (
            "▼" if y == self.frame.height - 1 and index + 1 < self.picture.height else "▲" if y == 0 < self.top else ""
        )
        if not more:
            return crop(row, width)
        row = crop(row, width - 1)
        return [*row, Run(" " * (width - 1 - row_width(row))), Run(more, palette.ACCENT)]

    def render_line(self, y: int) -> Strip:
        base = self._base
        strip = Strip(Segment(run.text, base + run.style) for run in self.row_at(y) if run.text)
        return strip.simplify().adjust_cell_length(self.size.width, base)

    def on_click(self, event: events.Click) -> None:
        if target := self.picture.target_at(event.x, event.y + self.top):
            self.post_message(self.Clicked(target))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.post_message(self.Hovered(self.picture.target_at(event.x, event.y + self.top)))

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-2)
