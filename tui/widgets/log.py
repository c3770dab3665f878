"""What has happened, with the newest line at the bottom."""

from __future__ import annotations

from textual.geometry import Region

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.narration import Line
from cardlang.tui.drawing import palette, sentences
from cardlang.tui.drawing.picture import Picture, Row, Run
from cardlang.tui.widgets.canvas import Pane


class GameLog(Pane):
    def __init__(self) -> None:
        super().__init__(shade=0.6)
        self._lines: list[Line] = []
        self._shown: object = None
        self._pictures: dict[int, tuple[object, Picture]] = {}
        self._old = 0  # how many of the lines are older than the latest change
        self._back = 0  # rows between the bottom of the window and the newest

    def tell(self, lines: list[Line], old: int, frame: Region) -> None:
        if lines is not self._lines:
            self._back, self._pictures = 0, {}
        self._lines, self._old = lines, old
        if (shown := (id(lines), len(lines), lines[-1:], old, frame, palette.look)) != self._shown:
            self._shown = shown
            self._draw(frame)

    def scroll_rows(self, rows: int) -> None:
        if rows:
            self._back = max(0, self._back - rows)
            self._draw(self.frame)

    def scroll_to_newest(self) -> None:
        self.scroll_rows(self._back)

    def _picture(self, index: int, width: int) -> Picture:
        key = self._lines[index], width, palette.look
        if self._pictures.get(index, (None,))[0] != key:
            self._pictures[index] = key, sentences.log_line(key[0], width)
        return self._pictures[index][1]

    def _draw(self, frame: Region) -> None:
        """Wraps only the lines in view, since a long game has thousands."""
        rows: list[Row] = []
        oldest = index = 0
        for index in reversed(range(len(self._lines))):
            if len(rows) >= frame.height + self._back:
                break
            entry = self._picture(index, frame.width - 2)
            margin = Run(" ") if index < self._old else Run("▎", palette.ACCENT)
            rows[:0], oldest = ([margin, *row] for row in entry.rows), entry.height
        self._pictures = {line: picture for line, picture in self._pictures.items() if line >= index}
        if not self._back and oldest < frame.height < len(rows):
            rows[:oldest] = [[]] * oldest  # the tail of a line would make no sense alone
        self._back = min(self._back, max(0, len(rows) - frame.height))
        end = len(rows) - self._back
        shown = rows[max(0, end - frame.height) : end]
        if self._back and shown:
            shown[-1] = [Run(" ▼ " + _("newer: Page Down"), palette.ACCENT)]
        self.show(Picture(shown), frame)
