"""What playing and replaying share: the table, its log and its title, and the pages that explain them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen

from cardlang.dsl.i18n.messages import _
from cardlang.presenter import changes
from cardlang.presenter.narration import Narrator
from cardlang.presenter.targets import Mark, Target, faces_at, pile_of
from cardlang.table.interface import Plain, Update
from cardlang.tui.drawing import bars, board, pages
from cardlang.tui.drawing.picture import Picture
from cardlang.tui.drawing.zones import Scene
from cardlang.tui.screens.page import Sheet, key_of
from cardlang.tui.widgets.canvas import Canvas, Pane
from cardlang.tui.widgets.log import GameLog

if TYPE_CHECKING:
    from cardlang.tui.app import TableApp

_CHANGES = ("move", "track", "flip", "clue")


class BoardScreen(Screen[None]):
    DEFAULT_CSS = "BoardScreen { overflow: hidden hidden; }"
    app: TableApp

    def __init__(self) -> None:
        super().__init__()
        shades = {"title": 1, "seats": 0, "centre": 0, "own": 0, "prompt": 1, "footer": 0.6}
        self.areas = {name: Pane(shade) for name, shade in shades.items()}
        self.game_log = GameLog()
        self.canvas = Canvas(*self.areas.values(), self.game_log)
        self.view: Plain = {}
        self.places: dict[Target, tuple[int, int]] = {}
        self._scene: Scene | None = None
        self._news: list[Plain] = []
        self._old_lines = 0
        self._has_turns = False
        self._players_of: dict[Target, list[int | None]] = {}

    def compose(self) -> ComposeResult:
        yield self.canvas

    def draw(self) -> None:
        raise NotImplementedError

    def footer(self) -> Picture:
        return Picture()

    def take_in(self, update: Update, news: int | None = None) -> None:
        """`news` is how many of the events have only just happened; all, unless the log starts anew."""
        self.view = update.view
        if update.anew:
            self.narrator, self._players_of, self._news, self._scene = Narrator(update.view), {}, [], None
        cut = len(update.events) - (news or 0) if update.anew else 0
        self.narrator.tell(update.events[:cut])
        lines = len(self.narrator.lines)
        self.narrator.tell(update.events[cut:])
        # A pass changes nothing, so what came before it stays marked.
        if update.anew or any(event["kind"] in _CHANGES for event in update.events):
            self._news, self._old_lines = update.events[cut:], lines
        if any(event["kind"] in ("action", "offer") and event["seat"] == self.view["seat"] for event in update.events):
            self.game_log.scroll_to_newest()
        changes.note_players(self._players_of, update.events)
        self._has_turns |= any(event["kind"] == "turn" for event in update.events)

    def lay_out(
        self,
        marks: dict[Target, Mark],
        prompt_for: Callable[[set[Target]], Picture],
        shortcuts: dict[str, str],
        cover: str = "",
    ) -> None:
        """`prompt_for` is given the marked things that the board shows, and must show the others itself."""
        footer = self.footer()
        width, height = self.app.size.width, self.app.size.height - footer.height
        if self._scene is None or self._scene.view is not self.view:
            self._scene = Scene(self.view, marks, self._players_of, self._news, cover, self._scene)
        scene = self._scene
        scene.marks.change(marks)
        title = bars.title(scene, self.narrator, self._has_turns, shortcuts, width)
        # Whatever the board does not show becomes a button, which may in turn leave the board less room.
        drawn = {target for target in marks if target.kind != "button"}
        for _attempt in range(2):
            prompt = prompt_for(drawn)
            rows = min(prompt.height, max(3, height * 2 // 5))
            pictures, regions = board.arrange(scene, width, max(0, height - title.height - rows))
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
        self.game_log.tell(self.narrator.lines, self._old_lines, regions["log"])
        # Areas count as far apart, so that one which scrolls does not run into the next.
        self.places = {
            target: (regions[name].y * 1000 + y, x)
            for name in ("seats", "centre", "own", "prompt")
            for target, (y, x) in pictures[name].targets().items()
        }

    def on_resize(self) -> None:
        self.draw()

    def on_screen_resume(self) -> None:
        self._scene = None  # the palette may have changed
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
        view = self.view
        match key:
            case "?" | "f1":
                self.open(_("Keys and rules"), lambda width: pages.help_sheet(view, width))
            case "i":
                self.show_cards(None)
            case "/":
                self._show_piles([pile for pile in view["zones"] if any(pile["cards"]) or pile["clues"]])
            case "pageup" | "pagedown":
                self.game_log.scroll_rows(max(1, self.game_log.frame.height - 2) * (1 if key == "pagedown" else -1))

    def click(self, target: Target) -> None:
        if target.kind == "pile":
            self._show_piles([pile for pile in self.view["zones"] if pile_of(pile) == target])
        elif faces_at(self.view, target):
            self.show_cards(target)

    def open(self, heading: str, draw: Callable[[int], Picture]) -> None:
        self.app.push_screen(Sheet(heading, draw))

    def show_cards(self, first: Target | None) -> None:
        view = self.view
        self.open(_("The cards"), lambda width: pages.card_sheet(view, faces_at(view, first), width))

    def _show_piles(self, piles: Sequence[Plain]) -> None:
        view, shown = self.view, [pile for pile in piles if not pile["name"].startswith("_")]
        self.open(_("The piles"), lambda width: pages.pile_sheet(view, shown, width))
