"""A number that is being typed or stepped, and is picked only when it is confirmed."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Item, Options
from cardlang.presenter.scene import NumberField

_WIDE = 20  # A range of more numbers than this also gets a long step.


def is_for_a_number(choice: Options) -> bool:
    return choice["type"] == "number" and not choice["several"]


class NumberEntry:
    """It starts at the lowest number that is allowed. The first digit that is typed takes that number's place."""

    def __init__(self, choice: Options) -> None:
        self.choice = choice
        self._items = {str(item["value"]): item for item in choice["items"] if item["value"] is not None}
        self._allowed: list[int] = sorted(item["value"] for item in self._items.values() if item["allowed"])
        self.lowest, self.highest = (self._allowed[0], self._allowed[-1]) if self._allowed else (0, 0)
        span = self.highest - self.lowest
        self.long_step: int = 10 ** max(1, len(str(span)) - 2) if span > _WIDE else 1
        self.text = str(self.lowest)
        self.is_typed = False

    @property
    def field(self) -> NumberField:
        return NumberField(self.text, self.lowest, self.highest, self.long_step)

    @property
    def item(self) -> Item | None:
        return self._items.get(self.text)

    @property
    def reason(self) -> str | None:
        """Why the number cannot be confirmed."""
        if self.item:
            return self.item["reason"]
        if self.text and self.lowest < int(self.text) < self.highest:
            return _("{n} is not one of the numbers that you can pick.", n=self.text)
        return _("Type a number from {lowest} to {highest}.", lowest=self.lowest, highest=self.highest)

    def set(self, number: int) -> None:
        self.text, self.is_typed = str(number), False

    def type(self, digit: str) -> None:
        """One digit more than any number has is kept, so that a slip is refused and not cut to a valid number."""
        typed = self.text if self.is_typed else ""
        if len(typed) <= max(len(str(self.lowest)), len(str(self.highest))):
            self.text, self.is_typed = str(int(typed + digit)), True

    def erase(self) -> bool:
        """Takes back a digit. Returns False if none was typed."""
        if not (self.is_typed and self.text):
            return False
        self.text = self.text[:-1]
        return True

    def step(self, by: int) -> None:
        """Goes on past the numbers that are not allowed, and stops at the ends."""
        goal = int(self.text or self.lowest - by) + by
        if by > 0:
            self.set(next((number for number in self._allowed if number >= goal), self.highest))
        else:
            self.set(next((number for number in reversed(self._allowed) if number <= goal), self.lowest))
