"""The table in play: draws each update, and turns keys and clicks into picks."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from textual.message import Message

from cardlang.dsl.i18n.messages import _, in_current_language
from cardlang.presenter import changes
from cardlang.presenter.move_picker import MovePicker
from cardlang.presenter.sentences import fill, joined, parts_of, text_of
from cardlang.presenter.targets import Target, button
from cardlang.table.interface import Curtain, Plain, Refused, Table, Update
from cardlang.tui import cursor
from cardlang.tui.drawing import bars, pages
from cardlang.tui.keys import DIGITS, Option
from cardlang.tui.screens.board import BoardScreen
from cardlang.tui.screens.page import Answer, Menu, Sheet
from cardlang.tui.widgets.canvas import Canvas

# Of a glance: for this long the curtain stays down, or a key pressed once too often would show the next hand.
_CURTAIN_DELAY = 0.5


class TableScreen(BoardScreen):
    class Changed(Message):
        pass

    class Advised(Message):
        def __init__(self, asked_in: Plain, answer: Plain | Refused) -> None:
            super().__init__()
            self.asked_in = asked_in
            self.answer = answer

    def __init__(self, table: Table, glance: float) -> None:
        """`glance` is how long a passing sight, such as a finished trick, stays in view."""
        super().__init__()
        self.table = table
        self.glance = glance
        self.fault: str | None = None
        self.farewell: str | None = None
        self._heard: deque[Update] = deque()  # from any thread
        self._waiting: deque[Update] = deque()
        self._is_glancing = False
        self._hovered: Target | None = None
        self._called: int | None = None  # the person whom the curtain names
        self._called_at = 0.0
        self._on_curtain = ""

    def on_mount(self) -> None:
        self.table.set_pace(self.app.stretch)
        first = self.table.sit(self._hear)
        self._latest = first.view
        self._show(first)

    def _hear(self, update: Update) -> None:
        self._heard.append(update)
        self.post_message(self.Changed())

    def on_table_screen_changed(self) -> None:
        while self._heard:
            update = self._heard.popleft()
            self._waiting += changes.split(self._latest, update) if self.glance and not update.anew else [update]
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
                self.set_timer(self.glance * self.app.stretch or 0.01, self._play_on)

    def _show(self, update: Update) -> None:
        has_just_ended = bool(update.view["result"]) and not self.view.get("result")
        if update.is_stopped:
            update = update._replace(view=update.view | {"actions": [], "to_move": [], "trade": None})
        if update.anew:
            self.picker, self._hovered, self.fault = self._picker_after(update), None, None
        self.take_in(update)
        self.fault = update.fault or self.fault
        self.farewell = pages.farewell(update.view, self.narrator) if update.view["result"] else None
        self.picker.extras = self._extras(update)
        self.picker.refresh(update)
        self.draw()
        if update.notice:
            self.open(_("Saving"), partial(pages.paragraph, update.notice))
        if update.fault:
            self._show_fault()
        elif has_just_ended:
            self._show_result()

    def _picker_after(self, update: Update) -> MovePicker:
        """When the log starts anew."""
        return MovePicker(self.table)

    def _extras(self, update: Update) -> list[Option]:
        self._on_curtain = ""
        if update.curtain:
            return self._behind(update.curtain)
        self._called = None
        if update.is_stopped:
            return [Option(button("end"), _("Fault"), None, self._show_fault, "f")]
        if update.view["result"]:
            return [Option(button("end"), _("Result"), None, self._show_result, "r")]
        if len(self.table.people) > 1 and not update.yours:
            return [Option(button("hand over"), _("Hide my cards"), None, partial(self.table.hand_to, None), "⏎")]
        return []

    def _behind(self, curtain: Curtain) -> list[Option]:
        names = self.view["names"]
        # The name stays for as long as it can, so that it does not change under somebody's finger.
        if self._called not in curtain.waiting:
            self._called, self._called_at = next(iter(curtain.waiting), None), time.monotonic()
        others = Option(button("keyboard"), _("Someone else"), None, self._ask_for_keyboard, "k")
        if self._called is None:
            self._on_curtain = _("Everyone may look")
            return [others._replace(label=_("Take the keyboard"))]
        self._on_curtain = _("Pass the keyboard to {name}", name=names[self._called])
        look_away = _("The others should look away")
        lift = partial(self._lift_curtain, self._called)
        options = [Option(button("lift"), _("I am {name}", name=names[self._called]), None, lift, "⏎", look_away)]
        if curtain.may_pass:
            who = joined([names[seat] for seat in curtain.waiting], with_and=True)
            label = text_of(fill(_("Pass for {whom}"), whom=who))
            passing = partial(self._unless_hasty, partial(self.table.pass_unseen, self.view["revision"]))
            options.append(Option(button("pass"), label, None, passing, "p", _("Without a look at the cards")))
        return [*options, others]

    def _lift_curtain(self, seat: int) -> None:
        self._unless_hasty(partial(self.table.hand_to, seat))

    def _unless_hasty(self, act: Callable[[], None]) -> None:
        if time.monotonic() - self._called_at >= self.glance * _CURTAIN_DELAY:
            act()

    def _ask_for_keyboard(self) -> None:
        """The curtain falls first, since whoever answers will be looking at the screen."""
        self.table.hand_to(None)
        people = zip([*DIGITS, *"abcdefghij"], self.table.people, strict=False)
        answers = [Answer(key, self.view["names"][seat], partial(self.table.hand_to, seat)) for key, seat in people]
        self.app.push_screen(Menu(_("Who takes the keyboard?"), answers))

    def on_screen_suspend(self) -> None:
        self.table.hold(True)

    def draw(self) -> None:
        picker, (width, height) = self.picker, self.app.size
        shortcuts = self._shortcuts()
        prompt = partial(bars.prompt, picker, self.narrator)
        most_offers = max(3, height // 6)
        self.lay_out(
            picker.marks(), lambda drawn: prompt(drawn, self._hovered, width, most_offers), shortcuts, self._on_curtain
        )
        self.table.hold(picker.is_busy or not self.is_active)

    def _shortcuts(self) -> dict[str, str]:
        shortcuts = {"u": _("undo")} if self.table.allows_undo else {}
        return shortcuts | {"!": _("hint"), "m": _("menu"), "?": _("help")}

    def on_canvas_hovered(self, message: Canvas.Hovered) -> None:
        if message.target != self._hovered:
            self._hovered = message.target
            self.draw()

    def click(self, target: Target) -> None:
        is_only_a_look = target.kind == "pile" and target not in self.picker.marks() and not self.picker.desk.draft
        if is_only_a_look or not self.picker.point(target):
            super().click(target)

    def press(self, key: str) -> None:
        picker, self._hovered = self.picker, None
        commands = {answer.key: answer.then for answer in self._commands()} | {"m": self._show_menu}
        if key in commands:
            commands[key]()
        elif key in cursor.ARROWS:
            places = {one.target: self.places[one.target] for one in picker.options if one.target in self.places}
            picker.cursor, picker.notice = cursor.moved(picker.cursor, key, places), ""
        elif key in ("enter", " "):
            picker.point(picker.cursor)
        elif key in ("escape", "backspace"):
            picker.back(all_the_way=key == "escape")
        else:
            super().press(key)
            picker.press(key)
        # What a move has brought goes into the same frame as the key.
        self.on_table_screen_changed()

    def _commands(self) -> list[Answer]:
        """Those with a key of their own at the table."""
        keyboard = [Answer("k", _("Pass the keyboard"), self._ask_for_keyboard)] * (len(self.table.people) > 1)
        return [
            Answer("u", _("Undo your last move"), self._undo),
            Answer("!", _("Hint: what a bot would do"), self._ask_for_hint),
            *keyboard,
            Answer("/", _("Look through the piles"), partial(super().press, "/")),
            Answer("i", _("The cards"), lambda: self.show_cards(self.picker.cursor)),
            Answer("+", _("Faster bots"), partial(self._change_pace, 1)),
            Answer("-", _("Slower bots"), partial(self._change_pace, -1)),
            Answer("?", _("Keys and rules"), partial(super().press, "?")),
            Answer("q", _("Quit"), partial(self._leave, self.app.exit)),
        ]

    def _show_menu(self) -> None:
        *commands, quitting = (one for one in self._commands() if one.key != "u" or self.table.allows_undo)
        commands.append(Answer("c", _("Light or dark table"), self.app.change_look))
        commands += [Answer("l", _("Back to the lobby"), partial(self._leave, self.app.to_lobby))] * self.app.has_lobby
        self.app.push_screen(Menu(_("Menu"), [*commands, quitting]))

    def _remark(self, parts: list[Plain]) -> None:
        self.picker.remark, self.picker.notice = parts, ""
        self.draw()

    def _refusable(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Refused as refusal:
            self.picker.notice = str(refusal)
            self.draw()

    def _change_pace(self, by: int) -> None:
        name = self.app.change_pace(by)
        self.table.set_pace(self.app.stretch)
        self._remark(parts_of(_("The bots' pace: {pace}", pace=name)))

    def _undo(self) -> None:
        def warn_or_undo() -> None:
            if warning := self.table.undo_warning():
                go_on = Answer("y", _("Undo anyway"), partial(self._refusable, self.table.undo))
                page = partial(pages.paragraph, warning)
                self.app.push_screen(Sheet(_("Undo?"), page, [go_on], close=_("Play on")))
            else:
                self.table.undo()

        self._refusable(warn_or_undo)

    def _ask_for_hint(self) -> None:
        def think(view: Plain) -> None:
            try:
                self.post_message(self.Advised(view, self.table.hint()))
            except Refused as refusal:
                self.post_message(self.Advised(view, refusal))

        if not self.picker.yours:
            self.picker.notice = _("It is not your move.")
            return
        self._remark(parts_of(_("Thinking…")))
        threading.Thread(target=in_current_language(think), args=[self.view], daemon=True).start()

    def on_table_screen_advised(self, message: Advised) -> None:
        def advise() -> None:
            if isinstance(move := message.answer, Refused):
                raise move
            chosen: Plain = {}
            sorts = {}
            for name, value in move["args"].items():
                sorts[name], chosen[name] = self.table.options(move["action"], chosen, [])["type"], value
            self.picker.advise(move, fill(_("Hint: {move}"), move=self.narrator.advice(move, self.view, sorts)))
            self.draw()

        if message.asked_in is self.view:
            self._refusable(advise)

    def _leave(self, go: Callable[[], object]) -> None:
        if self.table.is_kept or self.view["result"] or self.fault:
            go()
        else:
            page = partial(pages.paragraph, _("This game is not finished, and it will not be kept."))
            self.app.push_screen(Sheet(_("Leave the table?"), page, [Answer("q", _("Leave"), go)], close=_("Stay")))

    def _show_result(self) -> None:
        answers = [
            *self._again(),
            Answer("r", _("Replay"), partial(self._refusable, self._replay)),
            *[Answer("l", _("Lobby"), self.app.to_lobby)] * self.app.has_lobby,
            Answer("q", _("Quit"), self.app.exit),
        ]
        heading, page = pages.verdict(self.view, self.narrator), partial(pages.result_sheet, self.view)
        self.app.push_screen(Sheet(heading, page, answers, close=_("See the table")))

    def _again(self) -> list[Answer]:
        return [Answer("a", _("Play again"), partial(self._refusable, lambda: self.app.sit_at(self.table.rematch())))]

    def _replay(self) -> None:
        self.app.open_replay(self.table.replay(), self._show_result)

    def _show_fault(self) -> None:
        heading, page = _("The game file has a fault, so this move was not made"), self.fault or ""
        answers = [Answer("q", _("Quit"), self.app.exit)]
        self.app.push_screen(Sheet(heading, partial(pages.fault_sheet, page), answers, close=_("See the table")))
