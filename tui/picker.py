"""Builds a move one choice at a time, and says what is lit."""

from __future__ import annotations

import string
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from cardlang.dsl.values import words
from cardlang.table.protocol import Plain, Refused, Table, Update
from cardlang.tui.targets import Mark, Target, button, card_of, pile_of, seat_at

_ITEM_KEYS = "1234567890" + string.ascii_lowercase
RESERVED_KEYS = "qi"


class Option(NamedTuple):
    """Something that can be picked now, or that says why not."""

    target: Target
    label: str
    reason: str | None
    pick: Callable[[], None]
    key: str = ""
    explanation: str = ""


class Step(NamedTuple):
    choice: Plain
    items: list[Plain]  # what was picked
    by_hand: bool


def target_of(choice: Plain, item: Plain) -> Target:
    value = item["value"]
    if choice["type"] in ("card", "pile"):
        return card_of(value) if choice["type"] == "card" else pile_of(value)
    return (
        seat_at(value) if choice["type"] == "player" and value is not None else button((choice["choice"], repr(value)))
    )


class Picker:
    def __init__(self, table: Table, update: Update) -> None:
        self.table = table
        self.view = update.view
        self.yours = update.yours
        self.action: Plain | None = None
        self.steps: list[Step] = []
        self.choice: Plain | None = None
        self.picked: list[Plain] = []
        self.options: list[Option] = []
        self.extras: list[Option] = []  # buttons of the screen's own
        self.cursor: Target | None = None
        self.notice = ""
        self.restart()

    def refresh(self, update: Update) -> None:
        """Keeps what is picked so far, if others' moves have left it standing."""
        action, steps, picked, cursor = self.action, self.steps, self.picked, self.cursor
        own_move = any(event.get("seat") == self.view["seat"] and event["kind"] != "turn" for event in update.events)
        self.view, self.yours = update.view, update.yours
        self.restart()
        action = action and next((a for a in self._actions() if a["name"] == action["name"] and a["allowed"]), None)
        if action and not own_move:
            try:
                self.action, self.steps, self.picked = action, steps, picked
                self._ask()
                self.cursor = cursor if cursor in self.marks() else self.cursor
            except Refused:
                self.restart()

    def restart(self) -> None:
        self.action, self.steps, self.choice, self.picked, self.notice = None, [], None, [], ""
        only = self._only_action()
        try:
            if only and self.table.options(only["name"], {}, [])["choice"]:
                self.action = only
                self._advance()
                return
        except Refused:
            self.action, self.steps, self.choice = None, [], None
        self._offer()

    def _actions(self) -> list[Plain]:
        return [action for action in self.view["actions"] if self.yours or action["anytime"]]

    def _only_action(self) -> Plain | None:
        asked = [a for a in self._actions() if a["allowed"] and not a["anytime"] and a["name"] != "pass"]
        return asked[0] if len(asked) == 1 else None

    @property
    def instruction(self) -> str:
        if self.action is None or self.choice is None:
            return "Your move" if self.yours else ""
        choice, name = self.choice, words(self.action["name"]).capitalize()
        if not choice["several"]:
            return f"{name}: pick the {words(choice['choice'])}"
        amount = choice["min"] if choice["min"] == choice["max"] else f"{choice['min']} to {choice['max']}"
        return f"{name}: pick {amount} ({len(self.picked)} so far)"

    @property
    def explanation(self) -> str:
        pointed = next((option.explanation for option in self.options if option.target == self.cursor), "")
        return pointed or (self.action["description"] if self.action else "")

    def marks(self) -> dict[Target, Mark]:
        marks = {target_of(step.choice, item): Mark("picked") for step in self.steps for item in step.items}
        picked = [target_of(self.choice, item) for item in self.picked] if self.choice else []
        for option in self.options:
            state = "picked" if option.target in picked else "dim" if option.reason else "lit"
            marks[option.target] = Mark(state, option.key, option.target == self.cursor)
        return marks

    def press(self, key: str) -> bool:
        option = next((option for option in self.options if option.key == key), None)
        if option:
            self.point(option.target)
        return option is not None

    def point(self, target: Target | None) -> None:
        """Picks this, or says why it cannot be picked."""
        self.notice = ""
        option = self._option_at(target)
        try:
            if option is None:
                self._elsewhere(target)
            elif option.reason:
                self.cursor, self.notice = option.target, option.reason
            else:
                self.cursor = option.target
                option.pick()
        except Refused as refusal:
            self.restart()
            self.notice = str(refusal)

    def _option_at(self, target: Target | None) -> Option | None:
        """A card stands for its pile, where it is a pile that is wanted."""
        by_target = {option.target: option for option in self.options}
        if target and target not in by_target and target.kind == "card":
            target = Target("pile", target.key)
        return by_target.get(target) if target else None

    def _elsewhere(self, target: Target | None) -> None:
        for index, step in enumerate(self.steps):
            for item in step.choice["items"]:
                if target_of(step.choice, item) == target and not step.choice["several"]:
                    if item["allowed"]:
                        self.steps, self.choice, self.picked = self.steps[:index], step.choice, []
                        self._pick(item)
                    else:
                        self.notice = item["reason"]
                    return
        if self.choice:
            self.notice = f"That is not something to pick now. {self.instruction}."
        elif target and not self.view["result"]:
            self.notice = "Pick one of the buttons." if self.yours else "It is not your move."

    def back(self) -> None:
        self.notice = ""
        if self.picked:
            self.picked = []
        elif self.steps:
            self.steps = self.steps[:-1]
        else:
            self.restart()
            return
        try:
            self._ask()
        except Refused:
            self.restart()

    def _begin(self, action: Plain) -> None:
        self.action, self.steps, self.picked = action, [], []
        self._advance()

    def _chosen(self, *more: Step) -> dict[str, Any]:
        return {
            choice["choice"]: [item["value"] for item in items] if choice["several"] else items[0]["value"]
            for choice, items, _ in (*self.steps, *more)
        }

    def _advance(self) -> None:
        """Goes on to the next choice that leaves something to decide. The last choice is always the player's."""
        assert self.action
        name = self.action["name"]
        while (choice := self.table.options(name, self._chosen(), []))["choice"]:
            allowed = [item for item in choice["items"] if item["allowed"]]
            step = Step(choice, allowed, by_hand=False)
            if choice["several"] or len(allowed) != 1 or not self.table.options(name, self._chosen(step), [])["choice"]:
                self.choice, self.picked = choice, []
                self._offer()
                return
            self.steps = [*self.steps, step]
        self._submit()

    def _ask(self) -> None:
        assert self.action
        self.choice = self.table.options(self.action["name"], self._chosen(), [item["value"] for item in self.picked])
        values = [item["value"] for item in self.choice["items"]]
        if not self.choice["choice"] or any(item["value"] not in values for item in self.picked):
            raise Refused("The table has changed.")
        self._offer()

    def _submit(self) -> None:
        assert self.action
        self.table.submit(self.action["name"], self._chosen(), self.view["revision"])
        self.view, self.yours = self.view | {"actions": []}, False
        self.restart()

    def _pick(self, item: Plain) -> None:
        assert self.choice
        if not self.choice["several"]:
            self._settle([item])
            return
        kept = [other for other in self.picked if other["value"] != item["value"]]
        self.picked = kept if len(kept) < len(self.picked) else [*kept, item]
        cursor = self.cursor
        self._ask()
        self.cursor = button("done") if len(self.picked) == self.choice["max"] else cursor

    def _settle(self, items: list[Plain]) -> None:
        assert self.choice
        self.steps = [*self.steps, Step(self.choice, items, by_hand=True)]
        self._advance()

    def _offer(self) -> None:
        buttons = self._buttons()
        taken = RESERVED_KEYS + "".join(option.key for option in buttons)
        keys = (key for key in _ITEM_KEYS if key not in taken)
        items = []
        for item in self.choice["items"] if self.choice else []:
            assert self.choice
            is_picked = any(item["value"] == other["value"] for other in self.picked)
            reason = None if is_picked else item["reason"]
            if reason and len(self.picked) == self.choice["max"]:
                reason = f"You have picked {len(self.picked)} already. Pick one again to put it back."
            # In a choice of several, each item keeps its key while others are ruled in and out.
            key = next(keys, "") if not reason or self.choice["several"] else ""
            items.append(Option(target_of(self.choice, item), item["label"], reason, partial(self._pick, item), key))
        self.options = items + buttons
        wanted = [option for option in self.options if not option.reason and (self.yours or self.action or self.extras)]
        self.cursor = wanted[0].target if wanted else None

    def _buttons(self) -> list[Option]:
        buttons = []
        if self.choice and self.choice["several"]:
            reason = None if self.choice["complete"] else f"Not yet. {self.instruction}."
            buttons.append(Option(button("done"), "Done", reason, lambda: self._settle(self.picked)))
        for action in sorted(self._actions(), key=lambda action: action["anytime"]):
            if not self.action or action["name"] != self.action["name"]:
                label, begin = words(action["name"]).capitalize(), partial(self._begin, action)
                explanation = "" if action["name"] == "pass" else action["description"]
                buttons.append(Option(button(action["name"]), label, action["reason"], begin, "", explanation))
        if any(step.by_hand for step in self.steps) or (self.action and self.action != self._only_action()):
            buttons.append(Option(button("back"), "Back", None, self.back, "Esc"))
        return self._with_keys(buttons) + self.extras

    def _with_keys(self, buttons: list[Option]) -> list[Option]:
        """An action has the same key all game long: the first letter of its name that is still free."""
        keys = {"pass": "p"}
        for name in [action["name"] for action in self.view["game"]["actions"]] + ["done"]:
            free = (c for c in name.lower() + string.ascii_lowercase if c in string.ascii_lowercase)
            keys.setdefault(name, next((c for c in free if c not in [*keys.values(), *RESERVED_KEYS]), ""))
        return [option._replace(key=option.key or keys.get(str(option.target.key), "")) for option in buttons]
