"""What playing and replaying share: the table, its log and its title, and the pages that explain them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import View
from cardlang.presenter.presenter import BoardPresenter
from cardlang.presenter.targets import ON_THE_BOARD, Target, faces_at
from cardlang.tui.base_app import BaseApp
from cardlang.tui.cursor import Mark
from cardlang.tui.drawing import bars, board, palette
from cardlang.tui.drawing.context import Context
from cardlang.tui.drawing.picture import Picture
from cardlang.tui.drawing.sheets import pages
from cardlang.tui.drawing.sheets.help import help_sheet
from cardlang.tui.screens.page import Sheet, key_of
from cardlang.tui.widgets.canvas import Canvas, Pane
from cardlang.tui.widgets.log import GameLog


class BoardScreen(Screen[None]):
    DEFAULT_CSS = "BoardScreen { overflow: hidden hidden; }"
    BLANK = True  # The canvas covers it, so its own background need not be drawn.
    app: BaseApp
    presenter: BoardPresenter

    def __init__(self) -> None:
        super().__init__()
        shades = {"title": 1, "seats": 0, "centre": 0, "own": 0, "prompt": 1, "footer": 0.6}
        self.areas = {name: Pane(shade) for name, shade in shades.items()}
        self.game_log = GameLog()
        self.canvas = Canvas(*self.areas.values(), self.game_log)
        self.places: dict[Target, tuple[int, int]] = {}
        self.context: Context | None = None
        self._look = palette.look  # the look of the pictures that the context has cached

    @property
    def view(self) -> View:
        return self.presenter.view

    def compose(self) -> ComposeResult:
        yield self.canvas

    def draw(self) -> None:
        raise NotImplementedError

    def footer(self) -> Picture:
        return Picture()

    def lay_out(
        self,
        marks: dict[Target, Mark],
        prompt_for: Callable[[Context, set[Target]], Picture],
        shortcuts: dict[str, str],
    ) -> None:
        """`prompt_for` is given the marked things that the board shows, and must show the others itself."""
        footer = self.footer()
        width, height = self.app.size.width, self.app.size.height - footer.height
        self.context = context = self.context or Context(self.presenter.board)
        context.update(self.presenter.board, marks)
        for_title = context.board, shortcuts, width
        title = context.cached("title", for_title, partial(bars.title, *for_title))
        # Whatever the board does not show becomes a button, which may in turn leave the board less room.
        drawn = {target for target in marks if target.kind in ON_THE_BOARD}
        for _attempt in range(2):
            prompt = prompt_for(context, drawn)
            rows = min(prompt.height, max(3, height * 2 // 3))
            pictures, regions = board.arrange(context, width, max(0, height - title.height - rows))
            shown = {t for name, picture in pictures.items() for t in picture.cropped(regions[name].width).targets()}
            if drawn <= shown:
                break
            drawn &= shown
        regions = {name: region.translate((0, title.height)) for name, region in regions.items()}
        pictures |= {"title": title, "prompt": prompt, "footer": footer}
        regions["footer"] = Region(0, height, width, footer.height)
        regions |= {"title": Region(0, 0, width, title.height), "prompt": Region(0, height - rows, width, rows)}
        cursor = next((target for target, mark in marks.items() if mark.cursor), None)
        for name, pane in self.areas.items():
            pane.show(pictures[name], regions[name], cursor)
        self.game_log.tell(self.presenter.narrator.lines, self.presenter.old_lines, regions["log"])
        # Areas count as far apart, so that one which scrolls does not run into the next.
        self.places = {
            target: (regions[name].y * 1000 + y, x)
            for name in ("seats", "centre", "own", "prompt")
            for target, (y, x) in pictures[name].targets().items()
        }

    def on_resize(self) -> None:
        self.draw()

    def on_screen_resume(self) -> None:
        if self._look != palette.look:
            self.context, self._look = None, palette.look
        self.canvas.refresh()
        self.draw()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.press(key_of(event))
        self.draw()

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        if message.target.kind == "key":
            self.press(str(message.target.key))
        else:
            self.click(message.target)
        self.draw()

    def press(self, key: str) -> None:
        match key:
            case "?" | "f1":
                content = self.presenter.guide(), self.presenter.rules(), self.view["game"]
                self.open(_("How to play"), partial(help_sheet, *content))
            case "i":
                self.show_cards(None)
            case "/":
                self._show_piles(None)
            case "pageup" | "pagedown":
                self.game_log.scroll_rows(max(1, self.game_log.frame.height - 2) * (1 if key == "pagedown" else -1))

    def click(self, target: Target) -> None:
        if target.kind == "pile":
            self._show_piles(target)
        elif faces_at(self.view, target):
            self.show_cards(target)

    def open(self, heading: str, draw: Callable[[int], Picture]) -> None:
        self.app.push_screen(Sheet(heading, draw))

    def show_cards(self, first: Target | None) -> None:
        self.open(_("The cards"), partial(pages.card_sheet, self.presenter.cards(first)))

    def _show_piles(self, only: Target | None) -> None:
        self.open(_("The piles"), partial(pages.pile_sheet, self.presenter.piles(only)))
