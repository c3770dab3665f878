"""What has happened, with the newest line at the bottom."""

from __future__ import annotations

from textual.geometry import Region

from cardlang.table.narration import Line
from cardlang.tui.drawing import palette, words
from cardlang.tui.drawing.picture import Picture, Row, Run
from cardlang.tui.widgets.canvas import Canvas


class GameLog(Canvas):
    DEFAULT_CSS = f"GameLog {{ background: {palette.FELT.blend(palette.SHADE, 0.6).hex}; }}"

    def __init__(self) -> None:
        super().__init__("log")
        self._lines: list[Line] = []
        self._back = 0  # rows between the bottom of the window and the newest

    def tell(self, lines: list[Line], frame: Region) -> None:
        self._lines = lines
        self._draw(frame)

    def scroll_rows(self, rows: int) -> None:
        if rows:
            self._back = max(0, self._back - rows)
            self._draw(self.frame)

    def _draw(self, frame: Region) -> None:
        """Wraps only the lines in view, since a long game has thousands."""
        rows: list[Row] = []
        oldest = 0
        for line in reversed(self._lines):
            if len(rows) >= frame.height + self._back:
                break
            entry = words.log_line(line, frame.width - 2)
            rows[:0], oldest = ([Run(" "), *row] for row in entry.rows), entry.height
        if not self._back and oldest < frame.height < len(rows):
            rows[:oldest] = [[]] * oldest  # the tail of a line would make no sense alone
        self._back = min(self._back, max(0, len(rows) - frame.height))
        end = len(rows) - self._back
        shown = rows[max(0, end - frame.height) : end]
        if self._back and shown:
            shown[-1] = [Run(" ▼ newer: Page Down", palette.ACCENT)]
        self.show(Picture(shown), frame)
