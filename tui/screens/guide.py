"""The guide that opens a person's first game: a page at a time, over the table."""

from __future__ import annotations

from collections.abc import Callable

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.aids.guide import Page
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Picture, above, gap, text
from cardlang.tui.drawing.sheets.help import guide_page
from cardlang.tui.screens.page import Answer, Sheet

_WIDEST = 64


class GuideSheet(Sheet):
    def __init__(self, title: str, pages: list[Page], then: Callable[[], object]) -> None:
        """`then` is called once it has closed, however that came about."""
        super().__init__(title, self._page)
        self.pages = pages
        self._then = then
        self._turn_to(0)

    def _turn_to(self, number: int) -> None:
        self.number = number
        is_last = number == len(self.pages) - 1
        self.answers = [
            *[Answer("←", _("Back"))] * bool(number),
            Answer("⏎", _("Play") if is_last else _("Next"), self._then),
            *[Answer("Esc", _("Skip"), self._then)] * (not is_last),
        ]

    def _page(self, width: int) -> Picture:
        """All pages have one size, so that nothing jumps from one to the next."""
        width = min(width, _WIDEST)
        drawn = [guide_page(page, width) for page in self.pages]
        dots = " ".join("●" if number == self.number else "○" for number in range(len(drawn)))
        rows = min(max(page.height for page in drawn), self.app.size.height - 7)
        page = above([drawn[self.number], gap(rows - drawn[self.number].height)])
        return above([page, text(dots, palette.QUIET).centred(width)], 1).padded(width)

    def press(self, key: str) -> None:
        if key in ("enter", " ", "right"):
            self.close(next(answer for answer in self.answers if answer.key == "⏎"))
        elif key in ("left", "backspace"):
            self.close(Answer("←", ""))
        elif key in ("escape", "q", "?"):
            super().close(Answer("Esc", "", self._then))
        else:
            super().press(key)

    def close(self, answer: Answer) -> None:
        number = self.number + {"←": -1, "⏎": 1}.get(answer.key, len(self.pages))
        if number >= len(self.pages):
            super().close(answer)
        else:
            self._turn_to(max(number, 0))
            self.lay_out()
            self.page.scroll_rows(-self.page.picture.height)
