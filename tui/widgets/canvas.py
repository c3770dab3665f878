"""Shows pictures, and says what the mouse points at.

The areas of a screen are panes of one widget. As widgets of their own, each change of size would cost two more frames.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.filter import LineFilter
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


class Span(NamedTuple):
    """What a pane puts on one line of the canvas."""

    x: int
    width: int
    base: Style
    runs: tuple[Run, ...] = ()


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
        self.spans: dict[int, Span] = {}  # by the line of the canvas

    def show(self, picture: Picture, frame: Region, keep_in_view: Target | None = None) -> None:
        before = self.picture.rows, self.frame, self.base, self.top
        self.picture, self.frame, self.base = picture, frame, _background(self.shade)
        if picture.height > frame.height and keep_in_view and (at := picture.targets().get(keep_in_view)):
            self.top = min(at[0], max(self.top, at[0] + 4 - frame.height))
        self.top = self._within_picture(self.top)
        if before != (picture.rows, frame, self.base, self.top):
            self._repaint()

    def scroll_rows(self, rows: int) -> None:
        self.top = self._within_picture(self.top + rows)
        self._repaint()

    def _within_picture(self, top: int) -> int:
        return max(0, min(top, self.picture.height - self.frame.height))

    def _repaint(self) -> None:
        old, (x, top, width, height) = self.spans, self.frame
        new = {top + y: Span(x, width, self.base, tuple(self.row_at(y))) for y in range(height if width > 0 else 0)}
        self.spans = new
        self.canvas.repaint(y for y in old | new if old.get(y) != new.get(y))

    def row_at(self, y: int) -> Row:
        index, width = self.top + y, self.frame.width
        row = self.picture.rows[index] if index < self.picture.height else []
        is_last = y == self.frame.height - 1
        more = "▼" if is_last and index + 1 < self.picture.height else "▲" if y == 0 < self.top else ""
        if not more:
            return row if self.picture.width <= width else crop(row, width)
        row = crop(row, width - 1)
        return [*row, Run(" " * (width - 1 - row_width(row))), Run(more, palette.ACCENT)]


class _Output(NamedTuple):
    """What the bytes for a span depend on, besides the span."""

    console: Console
    filters: tuple[LineFilter, ...]
    background: Color


@lru_cache(maxsize=1024)
def _strip(runs: tuple[Run, ...], width: int, base: Style, output: _Output) -> Strip:
    """It is cached since most rows only shift when the table changes."""
    segments = list(Segment.simplify(Segment(run.text, base + run.style) for run in runs if run.text))
    segments = Segment.adjust_line_length(segments, width, base)
    for line_filter in output.filters:
        segments = line_filter.apply(segments, output.background)
    return Strip(segments, width)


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
        self._lines: dict[int, Strip] = {}  # A line is dropped from here when it changes.
        self._drawn_for: tuple[int, Style, _Output] | None = None
        for pane in panes:
            pane.canvas = self

    def place(self, frame: Region) -> None:
        self.styles.offset, self.styles.width, self.styles.height = frame.offset, frame.width, frame.height

    def show_sprites(self, sprites: list[Sprite]) -> None:
        """Repaints only the lines that a sprite has left or reached."""
        changed = [one.region for one in [*self.sprites, *sprites] if (one in sprites) != (one in self.sprites)]
        self.sprites = sprites
        self.repaint(y for region in changed for y in region.line_range)

    def repaint(self, lines: Iterable[int]) -> None:
        """Whole lines are repainted, since the edge of a narrower region could cut a wide character in two."""
        if changed := set(lines):
            for y in changed:
                self._lines.pop(y, None)
            width, height = self.size
            self.refresh(*(Region(0, y, width, 1) for y in changed if 0 <= y < height))

    def render_lines(self, crop: Region) -> list[Strip]:
        """A canvas has no border or padding. Textual's pass for those would filter and encode each line anew."""
        width, felt = self.size.width, _background(0)
        output = _Output(self.app.console, tuple(self.get_line_filters()), self.background_colors[1])
        if self._drawn_for != (width, felt, output):
            self._drawn_for, self._lines = (width, felt, output), {}
        for y in crop.line_range:
            if y not in self._lines:
                self._lines[y] = self._with_sprites(self._panes_at(y, width, felt, output), y, felt, output)
        lines = [self._lines[y] for y in crop.line_range]
        return lines if crop.column_span == (0, width) else [line.crop(crop.x, crop.right) for line in lines]

    def _panes_at(self, y: int, width: int, felt: Style, output: _Output) -> Strip:
        spans = [pane.spans[y] for pane in self.panes if y in pane.spans]
        under = spans.pop(0) if self.is_layered and spans else Span(0, width, felt)
        ground, parts, x = _strip(under.runs, under.width, under.base, output), [], 0
        for span in sorted(spans, key=lambda span: span.x):
            parts += [ground.crop(x, span.x)] if x < span.x else []
            parts.append(_strip(span.runs, span.width, span.base, output))
            x = span.x + span.width
        parts += [ground.crop(x, width)] if x < width else []
        for part in parts:
            part.render(output.console)  # A strip keeps its bytes, and passes them on when it is joined.
        return Strip.join(parts).adjust_cell_length(width)

    def _with_sprites(self, strip: Strip, y: int, felt: Style, output: _Output) -> Strip:
        width = strip.cell_length
        for region, rows in self.sprites:
            if y in region.line_range:
                base = next((pane.base for pane in self.panes if pane.frame.contains(region.x, y)), felt)
                over = _strip(tuple(rows[y - region.y]), region.width, base, output)
                strip = Strip.join([strip.crop(0, region.x), over, strip.crop(region.right, width)])
        return strip.adjust_cell_length(width)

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
