"""Shows pictures, and says what the mouse points at.

The areas of a screen are panes of one widget. As widgets of their own, each change of size would cost two more frames.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from cardlang.presenter.targets import Target
from cardlang.tui.base_app import BaseApp
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Picture, Row, Run, crop, row_width


def _background(shade: float) -> Style:
    return palette.style(palette.CHALK, palette.FELT.blend(palette.SHADE, shade))


class Pane:
    """A picture in a frame, which scrolls if it is too tall."""

    canvas: Canvas

    def __init__(self, shade: float = 0) -> None:
        """`shade` goes from the colour of the felt to that of the bars."""
        self.shade = shade
        self.picture = Picture()
        self.top = 0
        self.frame = Region()
        self.base = _background(shade)

    def show(self, picture: Picture, frame: Region, keep_in_view: Target | None = None) -> None:
        if (frame, base := _background(self.shade)) != (self.frame, self.base) or picture.height != self.picture.height:
            self.canvas.refresh(self.frame, frame)
        elif picture is not self.picture:
            pairs = enumerate(zip_longest(picture.rows, self.picture.rows), frame.y - self.top)
            for y in (y for y, (new, old) in pairs if new != old and y in frame.line_range):
                self.canvas.refresh(Region(frame.x, y, frame.width, 1))
        self.picture, self.frame, self.base = picture, frame, base
        top = self.top
        if picture.height > frame.height and keep_in_view and (at := picture.targets().get(keep_in_view)):
            top = min(at[0], max(top, at[0] + 4 - frame.height))
        self.scroll_rows(top - self.top)

    def scroll_rows(self, rows: int) -> None:
        top = max(0, min(self.top + rows, self.picture.height - self.frame.height))
        if top != self.top:
            self.top = top
            self.canvas.refresh(self.frame)

    def row_at(self, y: int) -> Row:
        index, width = self.top + y, self.frame.width
        row = self.picture.rows[index] if index < self.picture.height else []
        is_last = y == self.frame.height - 1
        more = "▼" if is_last and index + 1 < self.picture.height else "▲" if y == 0 < self.top else ""
        if not more:
            return row if self.picture.width <= width else crop(row, width)
        row = crop(row, width - 1)
        return [*row, Run(" " * (width - 1 - row_width(row))), Run(more, palette.ACCENT)]

    def strip(self, y: int) -> Strip:
        return _strip(tuple(self.row_at(y)), self.frame.width, self.base)


@lru_cache(maxsize=1024)
def _strip(row: tuple[Run, ...], width: int, base: Style) -> Strip:
    """It is cached since most rows only shift when the table changes, and a strip caches its own crops and output."""
    strip = Strip(Segment(run.text, base + run.style) for run in row if run.text)
    return strip.simplify().adjust_cell_length(width, base)


class Sprite(NamedTuple):
    """Rows that lie over the panes for a moment. The mouse points through them."""

    region: Region
    rows: list[Row]


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { position: absolute; width: 100%; height: 100%; }"
    ALLOW_SELECT = False
    app: BaseApp

    class Clicked(Message):
        def __init__(self, target: Target) -> None:
            super().__init__()
            self.target = target

    class Hovered(Message):
        def __init__(self, target: Target | None) -> None:
            super().__init__()
            self.target = target

    def __init__(self, *panes: Pane, is_layered: bool = False) -> None:
        """The panes lie side by side; or if `is_layered`, on the first, which fills the canvas."""
        super().__init__()
        self.is_layered = is_layered
        self.panes = panes
        self.sprites: list[Sprite] = []
        for pane in panes:
            pane.canvas = self

    def place(self, frame: Region) -> None:
        self.styles.offset, self.styles.width, self.styles.height = frame.offset, frame.width, frame.height

    def show_sprites(self, sprites: list[Sprite]) -> None:
        """Repaints only the cells that a sprite has left or reached."""
        changed = [one.region for one in [*self.sprites, *sprites] if (one in sprites) != (one in self.sprites)]
        self.sprites = sprites
        if changed:
            # Each side gets a cell more, since a sprite may have cut a wide character in half.
            # Whole rows are repainted, since the edge of a narrower region could cut a wide character in two.
            rows = (Region(0, region.y, self.size.width, region.height) for region in changed)
            self.refresh(*(row.intersection(self.size.region) for row in rows))

    def render_line(self, y: int) -> Strip:
        strip, width = self._panes_at(y), self.size.width
        for region, rows in self.sprites:
            if y in region.line_range:
                base = next((pane.base for pane in self.panes if pane.frame.contains(region.x, y)), _background(0))
                over = _strip(tuple(rows[y - region.y]), region.width, base)
                strip = Strip.join([strip.crop(0, region.x), over, strip.crop(region.right, width)])
        return strip.adjust_cell_length(width)

    def _panes_at(self, y: int) -> Strip:
        width, parts, x = self.size.width, [], 0
        crossed = [pane for pane in self.panes if y in pane.frame.line_range and pane.frame.width > 0]
        under = crossed.pop(0).strip(y) if self.is_layered and crossed else Strip.blank(width, _background(0))
        for pane in sorted(crossed, key=lambda pane: pane.frame.x):
            parts += [under.crop(x, pane.frame.x), pane.strip(y - pane.frame.y)]
            x = pane.frame.right
        return Strip.join([*parts, under.crop(x, width)]).adjust_cell_length(width)

    def _pane_at(self, event: events.MouseEvent) -> Pane | None:
        return next((pane for pane in reversed(self.panes) if pane.frame.contains(event.x, event.y)), None)

    def _target_at(self, event: events.MouseEvent) -> Target | None:
        pane = self._pane_at(event)
        return pane.picture.target_at(event.x - pane.frame.x, event.y - pane.frame.y + pane.top) if pane else None

    def on_click(self, event: events.Click) -> None:
        if (target := self._target_at(event)) and self.app.clicks.counts(event, target):
            self.post_message(self.Clicked(target))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.post_message(self.Hovered(self._target_at(event)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if pane := self._pane_at(event):
            pane.scroll_rows(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if pane := self._pane_at(event):
            pane.scroll_rows(-2)
