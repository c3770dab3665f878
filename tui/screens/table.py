"""The table: draws each update, and turns keys and clicks into picks."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen

from cardlang.table.narration import Narrator
from cardlang.table.protocol import Plain, Table, Update
from cardlang.tui import reel
from cardlang.tui.drawing import bars, board, palette, sheets
from cardlang.tui.drawing.picture import Picture
from cardlang.tui.drawing.zones import Scene
from cardlang.tui.options import Option
from cardlang.tui.picker import Picker
from cardlang.tui.screens.sheet import Sheet
from cardlang.tui.targets import Target, button, faces_at
from cardlang.tui.widgets.canvas import Canvas
from cardlang.tui.widgets.log import GameLog


class TableScreen(Screen[None]):
    DEFAULT_CSS = f"""
    TableScreen {{ background: {palette.FELT.hex}; overflow: hidden hidden; }}
    TableScreen #title, TableScreen #prompt {{ background: {palette.SHADE.hex}; }}
    """

    class Changed(Message):
        def __init__(self, update: Update) -> None:
            super().__init__()
            self.update = update

    def __init__(self, table: Table, glance: float) -> None:
        """`glance` is how long a passing sight, such as a finished trick, stays in view."""
        super().__init__()
        self.table = table
        self.glance = glance
        self.fault: str | None = None
        self.farewell: str | None = None
        self.areas = {name: Canvas(name) for name in ("title", "seats", "centre", "own", "prompt")}
        self.game_log = GameLog()
        self._waiting: deque[Update] = deque()
        self._is_glancing = False
        self._hovered: Target | None = None
        self._has_turns = False
        self._players_of: dict[Target, list[int | None]] = {}
        self._places: dict[Target, tuple[int, int]] = {}

    def compose(self) -> ComposeResult:
        yield from self.areas.values()
        yield self.game_log

    def on_mount(self) -> None:
        first = self.table.sit(self._hear)
        self.narrator = Narrator(first.view)
        self.picker = Picker(self.table)
        self._latest = first.view
        self._show(first)

    def _hear(self, update: Update) -> None:
        self.post_message(self.Changed(update))

    def on_table_screen_changed(self, message: Changed) -> None:
        update = message.update
        self._waiting += reel.split(self._latest, update) if self.glance else [update]
        self._latest = update.view
        if not self._is_glancing:
            self._play_on()

    def _play_on(self) -> None:
        self._is_glancing = False
        while self._waiting and not self._is_glancing:
            update = self._waiting.popleft()
            self._show(update)
            if not update.view["to_move"] and self._waiting:
                self._is_glancing = True
                self.set_timer(self.glance or 0.01, self._play_on)

    def _show(self, update: Update) -> None:
        self.narrator.tell(update.events)
        reel.note_players(self._players_of, update.events)
        self._has_turns |= any(event["kind"] == "turn" for event in update.events)
        self.fault = update.fault or self.fault
        if update.is_stopped:
            frozen: Plain = update.view | {"actions": [], "to_move": [], "trade": None}
            self._end(update._replace(view=frozen), "Fault", self._show_fault)
        elif update.view["result"]:
            self.farewell = sheets.farewell(update.view, self.narrator)
            self._end(update, "Result", self._show_result)
        else:
            self.picker.refresh(update)
            self.draw()
            if update.fault:
                self._show_fault()

    def _end(self, update: Update, label: str, show: Callable[[], None]) -> None:
        self.picker.extras = [Option(button("end"), label, None, show, label[0].lower())]
        self.picker.refresh(update)
        self.draw()
        show()

    def on_screen_suspend(self) -> None:
        self.table.hold(True)

    def on_screen_resume(self) -> None:
        self.draw()

    def on_resize(self) -> None:
        self.draw()

    def draw(self) -> None:
        width, height = self.app.size
        picker = self.picker
        scene = Scene(picker.view, picker.marks(), self._players_of)
        title = bars.title(scene, self.narrator, self._has_turns, width)
        # Whatever the board does not show becomes a button, which may in turn leave the board less room.
        drawn = {option.target for option in picker.options if option.target.kind != "button"}
        for _ in range(2):
            prompt = bars.prompt(picker, self.narrator, drawn, self._hovered, width, max(3, height // 6))
            rows = min(prompt.height, max(3, height * 2 // 5))
            pictures, regions = board.arrange(scene, width, max(0, height - title.height - rows))
            shown = {
                target
                for name, picture in pictures.items()
                for target in picture.cropped(regions[name].width).targets()
            }
            if drawn <= shown:
                break
            drawn &= shown
        regions = {name: region.translate((0, title.height)) for name, region in regions.items()}
        pictures |= {"title": title, "prompt": prompt}
        regions |= {"title": Region(0, 0, width, title.height), "prompt": Region(0, height - rows, width, rows)}
        for name, canvas in self.areas.items():
            canvas.show(pictures[name], regions[name], picker.cursor)
        self.table.hold(picker.is_busy or not self.is_active)
        self.game_log.tell(self.narrator.lines, regions["log"])
        self._places = _places(pictures, regions)

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        if message.target in (bars.HELP, bars.QUIT):
            self._press(str(message.target.key))
        elif not self.picker.point(message.target) and faces_at(self.picker.view, message.target):
            self._show_cards(message.target)
        self.draw()

    def on_canvas_hovered(self, message: Canvas.Hovered) -> None:
        if message.target != self._hovered:
            self._hovered = message.target
            self.draw()

    def _show_cards(self, first: Target | None) -> None:
        view = self.picker.view
        self.app.push_screen(Sheet("The cards", lambda width: sheets.card_sheet(view, faces_at(view, first), width)))

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self._hovered = None
        self._press(event.character if event.is_printable and event.character else event.key)
        self.draw()

    def _press(self, key: str) -> None:
        picker = self.picker
        match key:
            case "?" | "f1":
                self.app.push_screen(Sheet("Keys and rules", lambda width: sheets.help_sheet(picker.view, width)))
            case "i" | "I":
                self._show_cards(picker.cursor)
            case "q" | "Q" | "ctrl+c":
                self._quit()
            case "left" | "shift+tab" | "right" | "tab":
                self._step(1 if key in ("right", "tab") else -1)
            case "up" | "down":
                self._climb(1 if key == "down" else -1)
            case "enter" | " ":
                picker.point(picker.cursor)
            case "escape" | "backspace":
                picker.back(all_the_way=key == "escape")
            case "pageup" | "pagedown":
                self.game_log.scroll_rows(max(1, self.game_log.frame.height - 2) * (1 if key == "pagedown" else -1))
            case _:
                picker.press(key.lower())

    def _in_reading_order(self) -> list[Target]:
        return sorted(
            (option.target for option in self.picker.options if option.target in self._places),
            key=self._places.__getitem__,
        )

    def _step(self, by: int) -> None:
        if targets := self._in_reading_order():
            cursor = self.picker.cursor
            self._aim(targets[(targets.index(cursor) + by) % len(targets) if cursor in targets else 0])

    def _climb(self, by: int) -> None:
        """To the nearest option in the next row that has any."""
        if self.picker.cursor not in self._places:
            self._step(1)
            return
        y, x = self._places[self.picker.cursor]
        further = {
            target: self._places[target]
            for target in self._in_reading_order()
            if (self._places[target][0] - y) * by > 0
        }
        if further:
            self._aim(min(further, key=lambda target: (abs(further[target][0] - y), abs(further[target][1] - x))))

    def _aim(self, target: Target) -> None:
        self.picker.cursor, self.picker.notice = target, ""

    def _quit(self) -> None:
        if self.picker.extras:
            self.app.exit()
        else:
            self.app.push_screen(Sheet("Leave the table?", sheets.leaving_sheet, close="Stay", quit="Leave"))

    def _show_result(self) -> None:
        view = self.picker.view
        heading = sheets.verdict(view, self.narrator)
        self.app.push_screen(
            Sheet(heading, lambda width: sheets.result_sheet(view, width), close="See the table", quit="Quit")
        )

    def _show_fault(self) -> None:
        text = self.fault or ""
        heading = "The game file has a fault, so this move was not made"
        self.app.push_screen(
            Sheet(heading, lambda width: sheets.fault_sheet(text, width), close="See the table", quit="Quit")
        )


def _places(pictures: dict[str, Picture], regions: dict[str, Region]) -> dict[Target, tuple[int, int]]:
    """Where each target is. Areas count as far apart, so that one which scrolls does not run into the next."""
    return {
        target: (regions[name].y * 1000 + y, x)
        for name in ("seats", "centre", "own", "prompt")
        for target, (y, x) in pictures[name].targets().items()
    }
