"""Steps through a game that has been played, from any seat's viewpoint or with every card shown."""

from __future__ import annotations

from functools import partial

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.presenter.presenter import BoardPresenter
from cardlang.table.interface import Refused, Replay, Viewer
from cardlang.tui.cursor import Mark
from cardlang.tui.drawing import bars, palette
from cardlang.tui.drawing.picture import Picture, Run, above, flow, line
from cardlang.tui.drawing.sheets import pages
from cardlang.tui.drawing.sheets.result import result_sheet
from cardlang.tui.screens.board import BoardScreen

_LEAP = 10


class ReplayScreen(BoardScreen):
    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self.replay = replay
        self.presenter = BoardPresenter(messages.current())
        self.moves = 0
        # No hand is shown unasked, since the game may not be over.
        self.viewer: Viewer = replay.people[0] if len(replay.people) == 1 else None

    def on_mount(self) -> None:
        self._go(0, self.viewer)
        self.draw()

    def _go(self, moves: int, viewer: Viewer) -> None:
        moves = max(0, min(moves, self.replay.length))
        try:
            update = self.replay.at(moves, viewer)
        except Refused as fault:
            self.open(_("Fault"), partial(pages.fault_sheet, str(fault)))
            return
        self.moves, self.viewer = moves, viewer
        news = sum(event["revision"] == moves > 0 for event in update.events)
        self.presenter.show(update, news)
        self.context = None

    def press(self, key: str) -> None:
        length, seats = self.replay.length, len(self.view["names"])
        steps = {
            "left": -1,
            "right": 1,
            " ": 1,
            "enter": 1,
            "up": -_LEAP,
            "down": _LEAP,
            "home": -length,
            "end": length,
        }
        if key in steps:
            self._go(self.moves + steps[key], self.viewer)
        elif key == "v":
            viewers: list[Viewer] = [*range(seats), None]
            self._go(
                self.moves, viewers[(viewers.index(self.viewer) + 1) % len(viewers)] if self.viewer != "all" else 0
            )
        elif key == "a":
            self._go(self.moves, None if self.viewer == "all" else "all")
        elif key == "r" and (result := self.presenter.result()):
            self.open(result.headline, partial(result_sheet, result, window_height=self.app.size.height))
        elif key in ("escape", "q"):
            (self.dismiss if len(self.app.screen_stack) > 1 else self.app.exit)()
        else:
            super().press(key)

    def draw(self) -> None:
        self.lay_out({}, lambda _context, _drawn: self._controls(), {"/": _("piles"), "?": _("help")})

    def _controls(self) -> Picture:
        room, view = self.app.size.width - 2, self.view
        if isinstance(self.viewer, int):
            seen_by = _("Seen by: {name}", name=view["names"][self.viewer])
        else:
            seen_by = _("All cards shown") if self.viewer else _("Seen by an onlooker")
        where = _("Replay: move {move} of {moves}", move=self.moves, moves=self.replay.length)
        labels = {
            "left": ("←", _("Back")),
            "right": ("→", _("Next")),
            "down": ("↓", f"+{_LEAP}"),
            "end": ("End", _("Last")),
            "v": ("v", _("Whose view")),
            "a": ("a", _("All cards")),
            **({"r": ("r", _("Result"))} if view["result"] else {}),
            "escape": ("Esc", _("Close")),
        }
        buttons = [
            bars.button_picture(say, bars.shortcut(key), Mark("lit", sign)) for key, (sign, say) in labels.items()
        ]
        heading = line(Run(view["result"]["why"] if view["result"] else view["prompt"], palette.STRONG))
        status = line(Run(where, palette.ACCENT), Run(f"   {seen_by}", palette.TEXT))
        return bars.with_margin(above([heading.cropped(room), status, flow(buttons, room)]))
