"""A page that lies over the table: the rules, the result, a question, a menu."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import set_cell_size
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import ModalScreen

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.targets import Target
from cardlang.tui.cursor import Mark
from cardlang.tui.drawing import bars, palette
from cardlang.tui.drawing.bars import button
from cardlang.tui.drawing.picture import Picture, Run, above, flow, framed, gap, text
from cardlang.tui.widgets.canvas import Canvas, Pane

WIDEST = 96


class Answer(NamedTuple):
    """A way to leave a sheet. `then` is called once it has gone."""

    key: str
    label: str
    then: Callable[[], object] = lambda: None


def key_of(event: events.Key) -> str:
    return event.character.lower() if event.is_printable and event.character else event.key


class Sheet(ModalScreen[None]):
    DEFAULT_CSS = "Sheet { background: black 45%; overflow: hidden hidden; }"

    def __init__(
        self, heading: str, draw: Callable[[int], Picture], answers: Sequence[Answer] = (), close: str = ""
    ) -> None:
        super().__init__()
        self.heading = heading
        self.draw = draw
        self.answers = [*answers, Answer("Esc", close or _("Close"))]
        self.border, self.page = Pane(shade=1), Pane(shade=1)
        self.canvas = Canvas(self.border, self.page, is_layered=True)
        self.cursor: Target | None = None
        self._window: Size | None = None  # the size that it was last laid out for

    def compose(self) -> ComposeResult:
        yield self.canvas

    def buttons(self) -> list[Picture]:
        return [bars.button_picture(one.label, button(one.key), Mark("lit", one.key)) for one in self.answers]

    def on_mount(self) -> None:
        """Until it is placed, the canvas fills the window, and would hide the table for a frame."""
        self.lay_out()

    def on_resize(self) -> None:
        if self.app.size != self._window:
            self.lay_out()

    def lay_out(self) -> None:
        self._window = self.app.size
        width, height = self.app.size
        room = max(min(width - 2, WIDEST) - 6, 10)
        page, footer = self.draw(room), flow(self.buttons(), room)
        if page.height > height - 4 - footer.height:
            footer = flow([*self.buttons(), text(_("↑↓ to scroll"), palette.QUIET)], room)
        rows = max(1, min(page.height, height - 4 - footer.height))
        heading = Run(self.heading, palette.ACCENT)
        outer = min(width, max(page.width + 1, footer.width, text(self.heading).width + 2) + 5)
        border = framed(above([gap(rows + 2), footer.centred(outer - 4)]), [heading], [], outer, palette.ACCENT)
        x, y = (width - outer) // 2, max(0, (height - border.height) // 2)
        self.canvas.place(Region(x, y, outer, border.height))
        self.border.show(border, Region(0, 0, outer, border.height))
        self.page.show(page, Region(3, 2, outer - 4, rows), self.cursor)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.press(key_of(event))

    def press(self, key: str) -> None:
        screenful = self.page.frame.height - 1
        scrolls = {"up": -1, "down": 1, "pageup": -screenful, "pagedown": screenful, " ": screenful}
        scrolls |= {"home": -self.page.picture.height, "end": self.page.picture.height}
        answer = next((answer for answer in self.answers if answer.key == key), None)
        if key in scrolls:
            self.page.scroll_rows(scrolls[key])
        elif answer:
            self.close(answer)
        elif key in ("escape", "enter", "q", "?"):
            self.close(self.answers[-1])

    def close(self, answer: Answer) -> None:
        if self.is_active:
            self.dismiss()
            self.app.call_later(answer.then)

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        for answer in self.answers:
            if message.target == button(answer.key):
                self.close(answer)


class Menu(Sheet):
    """A sheet that lists its answers, one to a line."""

    def __init__(self, heading: str, answers: Sequence[Answer]) -> None:
        super().__init__(heading, self._lines, answers)
        self.cursor = button(self.answers[0].key)

    def _lines(self, width: int) -> Picture:
        marks = ((one, Mark("lit", one.key, button(one.key) == self.cursor)) for one in self.answers[:-1])
        widest = max(text(one.label).width for one in self.answers)
        return above(
            bars.button_picture(set_cell_size(one.label, widest), button(one.key), mark) for one, mark in marks
        )

    def buttons(self) -> list[Picture]:
        return super().buttons()[-1:]

    def press(self, key: str) -> None:
        targets = [button(answer.key) for answer in self.answers[:-1]]
        at = targets.index(self.cursor) if self.cursor in targets else 0
        if key in ("up", "down", "tab"):
            self.cursor = targets[(at + (-1 if key == "up" else 1)) % len(targets)]
            self.lay_out()
        else:
            super().press(self.answers[at].key if key in ("enter", " ") else key)
