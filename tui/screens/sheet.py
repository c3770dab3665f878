"""A page that lies over the table: the rules, the result, a question."""

from __future__ import annotations

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import ModalScreen

from cardlang.tui.drawing import bars, palette
from cardlang.tui.drawing.picture import Picture, Run, above, beside, framed, gap, text
from cardlang.tui.targets import Mark, button
from cardlang.tui.widgets.canvas import Canvas

WIDEST = 96
_CLOSE, _QUIT = button("close"), button("quit")


class Sheet(ModalScreen[None]):
    DEFAULT_CSS = f"""
    Sheet {{ background: black 45%; overflow: hidden hidden; }}
    Sheet Canvas {{ background: {palette.SHADE.hex}; }}
    """

    def __init__(
        self, heading: str, draw: Callable[[int], Picture], close: str = "Close", quit: str | None = None
    ) -> None:
        super().__init__()
        self.heading = heading
        self.draw = draw
        self.buttons = [bars.button_picture(close, _CLOSE, Mark("lit", "Esc"))]
        self.buttons += [bars.button_picture(quit, _QUIT, Mark("lit", "q"))] if quit else []
        self.can_quit = quit is not None
        self.border, self.page = Canvas("border"), Canvas("page")

    def compose(self) -> ComposeResult:
        yield self.border
        yield self.page

    def on_resize(self) -> None:
        width, height = self.app.size
        page = self.draw(max(min(width - 2, WIDEST) - 6, 10))
        rows = max(1, min(page.height, height - 5))
        footer = beside([*self.buttons, text("↑↓ to scroll", palette.QUIET) if rows < page.height else Picture()], 2)
        heading = Run(self.heading, palette.ACCENT)
        outer = min(width, max(page.width + 1, footer.width, text(self.heading).width + 2) + 5)
        border = framed(above([gap(rows + 2), footer.centred(outer - 4)]), [heading], [], outer, palette.ACCENT)
        x, y = (width - outer) // 2, max(0, (height - border.height) // 2)
        self.border.show(border, Region(x, y, outer, border.height))
        self.page.show(page, Region(x + 3, y + 2, outer - 4, rows))

    def on_key(self, event: events.Key) -> None:
        event.stop()
        screenful = self.page.frame.height - 1
        scrolls = {"up": -1, "down": 1, "pageup": -screenful, "pagedown": screenful, "space": screenful}
        scrolls |= {"home": -self.page.picture.height, "end": self.page.picture.height}
        if event.key in scrolls:
            self.page.scroll_rows(scrolls[event.key])
        elif self.can_quit and event.key in ("q", "ctrl+c"):
            self.app.exit()
        elif event.key in ("escape", "enter", "q", "question_mark", "ctrl+c"):
            self.dismiss()

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        if message.target == _QUIT:
            self.app.exit()
        elif message.target == _CLOSE:
            self.dismiss()
