"""A move in the making, whose choices can be pointed at."""

from __future__ import annotations

from cardlang.presenter import move_builder
from cardlang.presenter.move_builder import Step
from cardlang.presenter.targets import Target, button, card_of, pile_of, seat_at
from cardlang.table.interface import Plain, Refused

__all__ = ["Builder", "Step", "target_of"]


def target_of(choice: Plain, item: Plain) -> Target:
    value, sort = item["value"], choice["type"]
    if sort in ("card", "pile"):
        return card_of(value) if sort == "card" else pile_of(value)
    return seat_at(value) if sort == "player" else button((choice["choice"], value))


class Builder(move_builder.Builder):
    def repick(self, target: Target | None) -> bool:
        """Goes back to the earlier choice that this belongs to, if there is one."""
        for index, step in enumerate(self.steps):
            for item in [] if step.choice["several"] or index < self._fixed else step.choice["items"]:
                if target_of(step.choice, item) == target:
                    if not item["allowed"]:
                        raise Refused(item["reason"])
                    self.steps, self.choice = self.steps[:index], step.choice
                    self.settle([item])
                    return True
        return False
