"""Says what is lit, and turns picks into moves."""

from __future__ import annotations

import math
import string
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cardlang.dsl.i18n.messages import _
from cardlang.presenter import trade_picker
from cardlang.presenter.sentences import label_of
from cardlang.presenter.targets import Mark, Target, button, faces_at
from cardlang.table.interface import Plain, Refused, Table, Update
from cardlang.tui.builder import Builder, Step, target_of
from cardlang.tui.keys import DIGITS, RESERVED_KEYS, Option, initials

_DONE, _BACK = button("done"), button("back")
_REFUSAL_STAYS = 3  # seconds


class MovePicker:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.view: Plain = {}
        self.yours = False
        self.desk = trade_picker.TradePicker(table, self._begin_accepting)
        self.builder: Builder | None = None
        self.options: list[Option] = []
        self.extras: list[Option] = []  # buttons of the screen's own
        self.cursor: Target | None = None
        self.notice = ""
        self.remark: list[Plain] = []  # such as a hint; it stays until the table changes
        self._advised: Plain | None = None
        self._refused_at = -math.inf
        self._is_own_idea = False  # the player began this move, rather than being asked for it

    def refresh(self, update: Update) -> None:
        """Keeps what is picked so far, if others' moves have left it standing."""
        was_yours, cursor, was_accepting = self.yours, self.cursor, self.builder and self.builder.name == "accept"
        self.view, self.yours = update.view, update.yours
        self.desk.refresh(update)
        # The move that beat the player's own comes at the same moment, and must not wipe out the reason.
        self.notice = self.notice if time.monotonic() < self._refused_at + _REFUSAL_STAYS else ""
        self.remark, self._advised = [], None
        try:
            if self.builder and self.builder.name in [a["name"] for a in self.view["actions"] if a["allowed"]]:
                self.builder.ask()
            else:
                self.builder = None
        except Refused:
            self.builder = None
        if was_accepting and not self.builder:
            self.notice, self._refused_at = _("Too late: that offer is no longer open."), time.monotonic()
        is_going_on = self.builder or self.desk.draft
        self._lay_out()
        if is_going_on and was_yours == self.yours and cursor in self.marks():
            self.cursor = cursor

    def advise(self, move: Plain, words: list[Plain]) -> None:
        """The cursor then goes to each part of this move in turn, so that Enter follows the advice."""
        self._advised, self.remark, self.notice = move, words, ""
        self.cursor = self._advised_target() or self.cursor

    def _advised_target(self) -> Target | None:
        move, builder = self._advised, self.builder
        if move is None or self.desk.draft:
            return None
        wanted = [button(move["action"])]
        if builder and builder.name == move["action"]:
            value = builder.choice and move["args"].get(builder.choice["choice"])
            values = value if isinstance(value, list) else [value]
            items = [item for item in builder.choice["items"] if item["value"] in values] if builder.choice else []
            picked = [item["value"] for item in builder.picked]
            wanted = [target_of(builder.choice or {}, item) for item in items if item["value"] not in picked] + [_DONE]
        elif move["action"] == "accept":
            wanted = [trade_picker.offer_target({"id": move["args"]["offer"]})]
            wanted = (
                [button("accept")]
                if self.desk.selected and [trade_picker.offer_target(self.desk.selected)] == wanted
                else wanted
            )
        return next((target for target in wanted if any(option.target == target for option in self.options)), None)

    def _actions(self) -> list[Plain]:
        """Those that are buttons. In a trade, the desk has the rest."""
        is_asked = self.yours and not self.view["trade"]
        return [action for action in self.view["actions"] if is_asked or action["anytime"]]

    @property
    def instruction(self) -> str:
        if self.builder:
            return self.builder.instruction
        return _("Your move") if self.yours and not self.desk.is_open else ""

    @property
    def explanation(self) -> str:
        pointed = next((option.explanation for option in self.options if option.target == self.cursor), "")
        return pointed or (self.builder.action["description"] if self.builder else "")

    def marks(self) -> dict[Target, Mark]:
        steps = self.builder.steps if self.builder else []
        marks = {target_of(step.choice, item): Mark("picked") for step in steps for item in step.items}
        for option in self.options:
            state = "picked" if option.picked else "dim" if option.reason else "lit"
            marks[option.target] = Mark(state, option.key, option.target == self.cursor)
        return marks

    def press(self, key: str) -> None:
        option = next((option for option in self.options if option.key == key), None)
        if option:
            self.point(option.target)
        elif key == "a" and not self.desk.draft:
            self._do(self.desk.check_in_time, self.cursor)

    def point(self, target: Target | None) -> bool:
        """Picks this, or says why it cannot be picked. False if it has nothing to do with any move."""
        self.notice = ""
        by_target = {option.target: option for option in self.options}
        # A card stands for its pile, where it is a pile that is wanted.
        option = target and (by_target.get(target) or by_target.get(Target("pile", target.key)))
        if option and option.reason:
            self.notice = option.reason
            self.cursor = self.cursor if self.desk.draft else option.target
        elif option:
            self._do(option.pick, option.target)
        elif target and (start := self._move_that_begins_with(target)):
            self._do(start, target)
            return True
        elif self.builder or self.desk.draft:
            self._do(partial(self._elsewhere, target), self.cursor)
        return bool(option or self.builder or self.desk.draft)

    def _move_that_begins_with(self, target: Target) -> Callable[[], None] | None:
        """A click on a card needs no button first, if only one action could take it."""
        if self.builder or self.desk.draft or not self.yours or target.kind == "button":
            return None
        found = []
        for action in self._actions():
            with suppress(Refused):
                choice = self.table.options(action["name"], {}, [])
                items = [item for item in choice["items"] if item["allowed"] and not action["anytime"]]
                found += [(action, item) for item in items if target_of(choice, item) == target]
        return partial(self._begin_with, found[0][0], target) if len(found) == 1 else None

    def _begin_with(self, action: Plain, target: Target) -> None:
        self._begin(action)
        if (builder := self.builder) and (choice := builder.choice):
            for item in [item for item in choice["items"] if target_of(choice, item) == target][:1]:
                self._then_send(partial(builder.pick, item))

    def _elsewhere(self, target: Target | None) -> None:
        if self.builder:
            if not self.builder.repick(target):
                raise Refused(_("That is not something to pick now. {instruction}.", instruction=self.instruction))
            self._send_if_ready()
        elif faces := faces_at(self.view, target):
            self.desk.add_want(faces[-1])

    def back(self, all_the_way: bool = True) -> None:
        self.notice = ""
        self._do(partial(self._back, all_the_way), None)

    def _back(self, all_the_way: bool) -> None:
        if self.builder and not self.builder.back():
            self.builder = None
        elif not self.builder:
            (self.desk.cancel if all_the_way else self.desk.undo)()

    def _do(self, change: Callable[[], None], at: Target | None) -> None:
        builder, cursor, was_drafting = self.builder, self.cursor, self.desk.draft
        steps = builder and builder.steps
        try:
            change()
        except Refused as refusal:
            self.notice, self._refused_at = str(refusal), time.monotonic()
        self._lay_out()
        if was_drafting and self.desk.draft:
            self.cursor = cursor
        elif builder and builder is self.builder and builder.steps is steps and builder.choice:
            self.cursor = _DONE if len(builder.picked) == builder.choice["max"] else at or self.cursor
        self.cursor = self._advised_target() or self.cursor

    def _begin(self, action: Plain, given: list[Step] | None = None) -> None:
        self.builder, self._is_own_idea = Builder(self.table, self.view, action, given), True
        self._send_if_ready()

    def _begin_accepting(self, offer: Plain) -> None:
        self.desk.check_in_time()
        self.table.options("accept", {"offer": offer["id"]}, [])  # which says so, if another has been quicker
        choice = self.table.options("accept", {}, [])
        action = {"name": "accept", "description": _("Pick which of your cards go")}
        self._begin(action, [Step(choice, [{"value": offer["id"]}], by_hand=False)])

    def _then_send(self, change: Callable[[], None]) -> None:
        change()
        self._send_if_ready()

    def _send_if_ready(self) -> None:
        if self.builder and not self.builder.choice and not self.builder.needs_a_yes:
            self._send()

    def _send(self) -> None:
        builder, self.builder = self.builder, None
        assert builder
        self.table.submit(builder.name, builder.chosen(), self.view["revision"])
        self.view, self.yours = self.view | {"actions": []}, False

    def _lay_out(self) -> None:
        if not self.builder:
            self._begin_if_obvious()
        if self.builder:
            self.options = self._building(self.builder)
        elif self.desk.is_open:
            self.options = self.desk.options() + ([] if self.desk.draft else self._action_buttons() + self.extras)
        else:
            self.options = self._action_buttons() + self.extras
        self.cursor = self._first_cursor()

    @property
    def is_busy(self) -> bool:
        return bool(self.desk.draft or (self.builder and self._is_own_idea))

    def _begin_if_obvious(self) -> None:
        """Where only one of the actions asked for has anything to pick, that is lit at once."""
        asked = [a for a in self._actions() if a["allowed"] and not a["anytime"] and a["name"] != "pass"]
        try:
            asked = [action for action in asked if self.table.options(action["name"], {}, [])["choice"]]
            if len(asked) == 1:
                self.builder, self._is_own_idea = Builder(self.table, self.view, asked[0]), False
        except Refused:
            self.builder = None

    def _first_cursor(self) -> Target | None:
        if self.desk.draft and not self.builder:
            return trade_picker.SEND
        if self.desk.is_open and not self.builder:
            # Never on Accept, which an offer that has only just come would put under the player's finger.
            return button("offer") if self.yours else None
        wanted = [option.target for option in self.options if not option.reason]
        if self.builder and self.builder.choice and self.builder.choice["type"] == "pile":
            # Where a card most likely goes: on its like, or else in an empty place.
            held = [
                item["value"]["face"]
                for step in self.builder.steps
                if step.choice["type"] == "card"
                for item in step.items
            ]
            tops = {target: faces_at(self.view, target)[-1:] for target in wanted if target.kind == "pile"}
            wanted = [t for t in tops if held and tops[t] == held[:1]] + [t for t in tops if not tops[t]] + wanted
        extras = [option.target for option in self.extras]
        return next(iter(wanted if self.yours or self.builder else extras), None)

    def _building(self, builder: Builder) -> list[Option]:
        choice = builder.choice
        can_go_back = self._is_own_idea or any(step.by_hand for step in builder.steps)
        back = [Option(_BACK, _("Back"), None, self.back, "Esc")] * can_go_back
        if choice is None:
            return [Option(_DONE, _("Yes"), None, self._send, "y"), *back]
        buttons = [] if self._is_own_idea else self._action_buttons()
        if choice["several"]:
            reason = None if choice["complete"] else _("Not yet. {instruction}.", instruction=self.instruction)
            done = partial(self._then_send, lambda: builder.settle(builder.picked))
            key = initials(["done"], "".join(option.key for option in buttons))[0]
            buttons.insert(0, Option(_DONE, _("Done"), reason, done, key))
        taken = RESERVED_KEYS + "".join(option.key for option in buttons)
        keys = (key for key in DIGITS + string.ascii_lowercase if key not in taken + "l")
        labels = [item["label"] for item in choice["items"]]
        # Among numbers, a digit picks that very number.
        is_numbered = choice["type"] not in ("card", "pile") and any(label.isdecimal() for label in labels)
        keys = (key for key in keys if not (is_numbered and key in DIGITS))
        items = []
        for item in choice["items"]:
            is_picked = any(item["value"] == other["value"] for other in builder.picked)
            reason = None if is_picked else item["reason"]
            if reason and len(builder.picked) == choice["max"]:
                reason = _("You have picked {n} already. Pick one again to put it back.", n=len(builder.picked))
            # Piles, and the items of a choice of several, keep their keys while others are ruled in and out.
            key = ""
            if not reason or choice["several"] or choice["type"] == "pile":
                is_its_own_key = is_numbered and item["label"] in list(DIGITS) and labels.count(item["label"]) == 1
                key = item["label"] if is_its_own_key else next(keys, "")
            pick = partial(self._then_send, partial(builder.pick, item))
            items.append(Option(target_of(choice, item), item["label"], reason, pick, key, picked=is_picked))
        return items + buttons + back

    def _action_buttons(self) -> list[Option]:
        """An action has the same key all game long, and never the l, which looks like a 1."""
        declared = sorted(self.view["game"]["actions"], key=lambda action: not action["anytime"])
        asides = [action["name"] for action in declared if action["anytime"]]
        keys = dict(zip(asides, initials(asides, "pl" + trade_picker.KEYS), strict=True))
        others = [action["name"] for action in declared if not action["anytime"]]
        keys |= dict(zip(others, initials(others, "pl" + "".join(keys.values())), strict=True)) | {"pass": "p"}
        return [
            Option(
                button(action["name"]),
                _("Pass") if action["name"] == "pass" else label_of(self.view, action["name"]).capitalize(),
                action["reason"],
                partial(self._begin, action),
                keys[action["name"]],
                "" if action["name"] == "pass" else action["description"],
            )
            for action in sorted(self._actions(), key=lambda action: action["anytime"])
            if not self.builder or action["name"] != self.builder.name
        ]
