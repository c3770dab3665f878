"""The table in play: draws each update, and turns keys and clicks into picks."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from functools import partial

from textual.message import Message

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _, in_current_language
from cardlang.dsl.source import printable
from cardlang.interpreter.views.schema import Part, View
from cardlang.presenter import changes, targets
from cardlang.presenter.aids import guide, hand_order, opening
from cardlang.presenter.aids.tips import Tips
from cardlang.presenter.presenter import Presenter
from cardlang.presenter.reference import CardDetails
from cardlang.presenter.sentences import parts_of
from cardlang.presenter.targets import Target
from cardlang.table.interface import Hint, Refused, Table, Update
from cardlang.tui.animation.animator import Animator, snapshot
from cardlang.tui.cursor import ARROWS, Cursor
from cardlang.tui.drawing import bars, cards, wide_zones
from cardlang.tui.drawing.sheets import pages
from cardlang.tui.drawing.sheets.result import result_sheet
from cardlang.tui.keys import DIGITS
from cardlang.tui.screens.board import BoardScreen
from cardlang.tui.screens.guide import GuideSheet
from cardlang.tui.screens.page import Answer, Menu, Sheet
from cardlang.tui.screens.replay import ReplayScreen
from cardlang.tui.widgets.canvas import Canvas

_CURTAIN_DELAY = 0.5  # as a share of `glance`


class TableScreen(BoardScreen):
    presenter: Presenter

    class Changed(Message):
        pass

    class Practised(Message):
        """The bots are further on with their practice."""

    class Advised(Message):
        def __init__(self, asked_in: View, answer: Hint | Refused) -> None:
            super().__init__()
            self.asked_in = asked_in
            self.answer = answer

    def __init__(self, table: Table, glance: float, teaches: bool = False) -> None:
        """`glance` is how long a passing sight, such as a finished trick, stays in view."""
        super().__init__()
        self.table = table
        self.glance = glance
        self.presenter = Presenter(table, messages.current(), glance * _CURTAIN_DELAY, Tips() if teaches else None)
        self._teaches = teaches
        self._is_reading = False  # The guide is open.
        self._awaits_first_frame = False
        self.cursor = Cursor()
        self.animator = Animator(self.canvas, self.game_log)
        self.fault: str | None = None
        self.farewell: str | None = None
        self._received: deque[Update] = deque()  # The table adds to it from any thread.
        self._waiting: deque[Update] = deque()
        self._is_glancing = False
        self._hovered: Target | None = None
        self._is_over = False
        self._opening: list[Update] = []  # These turns came before the first decision, and are yet to be shown.

    def on_mount(self) -> None:
        self.table.set_pace(self.app.stretch)
        if not self.table.room_control:
            # No bot may think before the first frame is drawn, or move before the guide has had its chance to open.
            self._awaits_first_frame = True
            self.table.hold(True)
        self.call_after_refresh(self._end_first_frame)
        first = self.table.sit(self._receive)
        self._latest = first.view
        # At a shared table the others would play on, so the opening is not spread out there.
        deal, *self._opening = opening.split(first) if self.glance and not self.table.room_control else [first]
        self._waiting += self._opening
        self._is_glancing = bool(self._opening)
        is_playing = bool(self.table.people) and not first.view["result"]
        self._is_reading = self._teaches and is_playing and guide.is_unread(first.view)
        self._show(deal)
        if self._is_reading:
            self.app.push_screen(GuideSheet(self.presenter.board.title, self.presenter.guide(), self._end_guide))
        else:
            self._start_opening()

    def _end_first_frame(self) -> None:
        self._awaits_first_frame = False
        self.table.start_practice(lambda: self.post_message(self.Practised()))
        self._hold_if_busy()

    def on_table_screen_practised(self) -> None:
        if self.is_active:
            self.draw()

    def _hold_if_busy(self) -> None:
        is_starting = self._awaits_first_frame or self._is_reading or bool(self._opening)
        self.table.hold(is_starting or self.presenter.picker.is_busy or not self.is_active)

    def _end_guide(self) -> None:
        guide.mark_read(self.view)
        self._is_reading = False
        self.draw()
        self._start_opening()

    def _start_opening(self) -> None:
        if self._opening:
            self.set_timer(self.glance * self.app.stretch or 0.01, self._play_on)

    def _receive(self, update: Update) -> None:
        self._received.append(update)
        self.post_message(self.Changed())

    def on_table_screen_changed(self) -> None:
        while self._received:
            update = self._received.popleft()
            self._waiting += changes.split(self._latest, update) if self.glance and not update.anew else [update]
            self._latest = update.view
        if not self._is_glancing:
            self._play_on()

    def _play_on(self) -> None:
        self._is_glancing = False
        while self._waiting and not self._is_glancing:
            update = self._waiting.popleft()
            del self._opening[:1]
            self._show(update)
            if not update.view["to_move"] and self._waiting:
                self._is_glancing = True
                self.set_timer(self.glance * self.app.stretch or 0.01, self._play_on)

    def _show(self, update: Update, *, keep_picks: bool = False) -> None:
        before = None if update.anew else (self.view, snapshot(self.canvas))
        self.presenter.update(update, keep_picks=keep_picks)
        if update.anew:
            self.cursor = self.cursor if keep_picks else Cursor()
            self.context = self._hovered = self.fault = None
        if any(
            (e["kind"] == "action" or e["kind"] == "offer") and e["seat"] == self.view["seat"] for e in update.events
        ):
            self.game_log.scroll_to_newest()
        result, was_over = self.presenter.result(), self._is_over
        self.fault, self._is_over = update.fault or self.fault, result is not None
        self.farewell = printable(result.summary) if result else None
        self.draw()
        if before is None:
            self.animator.stop()
        elif update.events and self.app.shows_motion and self.is_active:
            motions = partial(self.presenter.motions, before[0], update.view, update.events)
            self.animator.play(motions, before[1], self.app.stretch)
        if update.notice:
            self.open(_("Saving"), partial(pages.paragraph, update.notice))
        if update.fault:
            self._show_fault()
        elif not was_over:
            self._show_result()

    def _ask_for_keyboard(self) -> None:
        """The curtain falls first, since whoever answers will be looking at the screen."""
        self.table.hand_to(None)
        people = zip([*DIGITS, *"abcdefghij"], self.table.people, strict=False)
        answers = [Answer(key, self.view["names"][seat], partial(self.table.hand_to, seat)) for key, seat in people]
        self.app.push_screen(Menu(_("Who takes the keyboard?"), answers))

    def on_screen_suspend(self) -> None:
        self.animator.stop()
        self.table.hold(True)

    def draw(self) -> None:
        prompt, (width, height) = self.presenter.scene().prompt, self.app.size
        self.cursor.follow(prompt, self.view["game"], wide_zones.readable(self.presenter.board))
        hovered, most_offers = self.presenter.details(self._hovered) or self._text_at_cursor(), max(3, height // 2)
        prompt_for = partial(bars.prompt_area, prompt, self.cursor, hovered, width, most_offers)
        self.lay_out(self.cursor.marks, prompt_for, self._shortcuts())
        self._hold_if_busy()

    def _shortcuts(self) -> dict[str, str]:
        shortcuts = {"u": _("undo")} if self.table.allows_undo else {}
        shortcuts = {"~": _("sort")} | shortcuts if hand_order.can_sort(self.view) else shortcuts
        return shortcuts | {"!": _("hint"), "m": _("menu"), "?": _("help")}

    def _text_at_cursor(self) -> CardDetails | None:
        """A card's text may not fit on the table, but a player must be able to read it before picking the card."""
        target = self.cursor.target
        is_a_card = target and (target.kind == "card" or target in wide_zones.readable(self.presenter.board))
        card = self.presenter.details(target) if is_a_card else None
        return card if card and cards.look_of(card.face).text else None

    def on_canvas_hovered(self, message: Canvas.Hovered) -> None:
        if message.target != self._hovered:
            self._hovered = message.target
            self.draw()

    def click(self, target: Target) -> None:
        self.animator.stop()
        is_only_a_look = target.kind == "pile" and target not in self.cursor.marks
        if (is_only_a_look and not self.presenter.picker.trade.draft) or not self._pick(target):
            super().click(target)

    def _pick(self, target: Target | None) -> bool:
        option = self.presenter.picker.option_at(target)
        if option and not self.presenter.picker.trade.draft:
            self.cursor.target = option.target
        is_taken = self.presenter.pick(target)
        opens = {targets.RESULT: self._show_result, targets.FAULT: self._show_fault}
        opens[targets.CHANGE_PLAYER] = self._ask_for_keyboard
        if option and option.target in opens:
            opens[option.target]()
        return is_taken

    def press(self, key: str) -> None:
        self.animator.stop()
        self._hovered = None
        commands = {answer.key: answer.then for answer in self._commands()} | {"m": self._show_menu}
        if self._enter_number(key):
            pass
        elif key in commands:
            commands[key]()
        elif key in ARROWS:
            self.cursor.move(key, self.places)
            self.presenter.picker.notice = ""
        elif key in ("enter", " "):
            self._pick(self.cursor.target)
        elif key in ("escape", "backspace"):
            self.presenter.back(all_the_way=key == "escape")
        elif target := self.cursor.target_of(key):
            self._pick(target)
        elif key == "a" and not self.presenter.picker.trade.draft:
            self._pick(targets.ACCEPT)  # The offer that it was meant for may have just gone.
        else:
            super().press(key)
        # What a move has brought goes into the same frame as the key.
        self.on_table_screen_changed()

    def _enter_number(self, key: str) -> bool:
        """Returns False if the key is for no number. While one is asked for, only Tab moves the cursor."""
        if number := self.presenter.picker.number:
            steps = {"right": 1, "+": 1, "=": 1, "left": -1, "-": -1, "up": number.long_step, "down": -number.long_step}
            if key in steps:
                self.presenter.step(steps[key])
                return True
        return key in list(DIGITS) and not self.cursor.target_of(key) and self.presenter.type_digit(key)

    def _commands(self) -> list[Answer]:
        """The commands of the menu that also have a key at the table."""
        keyboard = [Answer("k", _("Pass the keyboard"), self._ask_for_keyboard)] * (len(self.table.people) > 1)
        return [
            Answer("u", _("Undo your last move"), self._undo),
            Answer("!", _("Hint: what a bot would do"), self._ask_for_hint),
            *keyboard,
            Answer("~", _("Sort your hand another way"), self._sort_hand),
            Answer("/", _("Look through the piles"), partial(super().press, "/")),
            Answer("i", _("The cards"), lambda: self.show_cards(self.cursor.target)),
            Answer("+", _("Faster bots"), partial(self._change_pace, 1)),
            Answer("-", _("Slower bots"), partial(self._change_pace, -1)),
            Answer("%", _("Motion on or off"), self._change_motion),
            Answer("?", _("How to play"), partial(super().press, "?")),
            Answer("q", _("Quit"), partial(self._leave, self.app.exit)),
        ]

    def _show_menu(self) -> None:
        *commands, quitting = (one for one in self._commands() if one.key != "u" or self.table.allows_undo)
        commands.append(Answer("c", _("Light or dark table"), self.app.change_look))
        commands += [Answer("l", _("Back to the lobby"), partial(self._leave, self.app.to_lobby))] * self.app.has_lobby
        self.app.push_screen(Menu(_("Menu"), [*commands, quitting]))

    def _remark(self, parts: list[Part]) -> None:
        self.presenter.picker.remark, self.presenter.picker.notice = parts, ""
        self.draw()

    def _refusable(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Refused as refusal:
            self.presenter.picker.notice = str(refusal)
            self.draw()

    def _sort_hand(self) -> None:
        self.presenter.sort_hand()
        self.draw()

    def _change_pace(self, by: int) -> None:
        name = self.app.change_pace(by)
        self.table.set_pace(self.app.stretch)
        self._remark(parts_of(_("The bots' pace: {pace}", pace=name)))

    def _change_motion(self) -> None:
        self.app.change_motion()
        self._remark(parts_of(_("Motion is on.") if self.app.likes_motion else _("Motion is off.")))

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
        def think(view: View) -> None:
            try:
                self.post_message(self.Advised(view, self.table.hint()))
            except Refused as refusal:
                self.post_message(self.Advised(view, refusal))

        if not self.presenter.picker.yours:
            self.presenter.picker.notice = _("It is not your move.")
            return
        self.presenter.await_hint()
        self.draw()
        threading.Thread(target=in_current_language(think), args=[self.view], daemon=True).start()

    def on_table_screen_advised(self, message: Advised) -> None:
        def advise() -> None:
            self.presenter.picker.remark = []
            if isinstance(move := message.answer, Refused):
                raise move
            self.presenter.advise(move)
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
        if result := self.presenter.result():
            page = partial(result_sheet, result, window_height=self.app.size.height)
            self.app.push_screen(Sheet(result.headline, page, answers, close=_("See the table")))

    def _again(self) -> list[Answer]:
        return [Answer("a", _("Play again"), partial(self._refusable, lambda: self.app.sit_at(self.table.rematch())))]

    def _replay(self) -> None:
        self.app.push_screen(ReplayScreen(self.table.replay()), lambda _result: self._show_result())

    def _show_fault(self) -> None:
        heading, page = _("The game file has a fault, so this move was not made"), self.fault or ""
        answers = [Answer("q", _("Quit"), self.app.exit)]
        self.app.push_screen(Sheet(heading, partial(pages.fault_sheet, page), answers, close=_("See the table")))
