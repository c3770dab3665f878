"""One link's QR code in the whole window, for a link that is too long to show beside the list of seats."""

from __future__ import annotations

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen

from cardlang.dsl.i18n.messages import _
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import above, text
from cardlang.tui.drawing.qr_code import qr_code
from cardlang.tui.drawing.sheets import pages
from cardlang.tui.widgets.canvas import Canvas, Pane


class QrScreen(Screen[None]):
    DEFAULT_CSS = "QrScreen { overflow: hidden hidden; }"

    def __init__(self, whose: str, link: str) -> None:
        super().__init__()
        self._whose, self._link = whose, link
        self._pane = Pane()

    def compose(self) -> ComposeResult:
        yield Canvas(self._pane)

    def on_resize(self) -> None:
        width, height = self.app.size
        code = qr_code(self._link, width, height - 1)
        body = code or pages.paragraph(_("The window is too small for this QR code. Make it larger."), width)
        caption = text(f"{self._whose} · " + _("Any key goes back."), palette.STRONG)
        picture = above([caption.centred(width), body.centred(width)])
        self._pane.show(picture, Region(0, max(0, (height - picture.height) // 2), width, min(height, picture.height)))

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.on_click()

    def on_click(self) -> None:
        if self.is_active:
            self.dismiss()
