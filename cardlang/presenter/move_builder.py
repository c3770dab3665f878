"""One move in the making: its choices so far, and what may come next."""

from __future__ import annotations

from typing import Any, NamedTuple

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.sentences import label_of
from cardlang.table.interface import Plain, Refused, Table


class Step(NamedTuple):
    choice: Plain
    items: list[Plain]  # what was picked
    by_hand: bool


class Builder:
    """With no `choice` left, the move is complete, and `foreseen` holds what it would do."""

    def __init__(self, table: Table, view: Plain, action: Plain, given: list[Step] | None = None) -> None:
        self.table = table
        self.action = action
        self.name: str = action["name"]
        self.view = view
        self.steps = given or []
        self.choice: Plain | None = None
        self.picked: list[Plain] = []
        self.foreseen: list[Plain] = []
        self._fixed = len(self.steps)
        self._advance()

    def chosen(self, *more: Step) -> dict[str, Any]:
        return {
            choice["choice"]: [item["value"] for item in items] if choice["several"] else items[0]["value"]
            for choice, items, _by_hand in (*self.steps, *more)
        }

    @property
    def instruction(self) -> str:
        choice, name = self.choice, label_of(self.view, self.name).capitalize()
        if choice is None:
            return _("{action}?", action=name)
        if not choice["several"]:
            return _("{action}: pick the {choice}", action=name, choice=label_of(self.view, choice["choice"]))
        amount = choice["min"] if choice["min"] == choice["max"] else f"{choice['min']}–{choice['max']}"
        return _("{action}: pick {amount} ({n} so far)", action=name, amount=amount, n=len(self.picked))

    @property
    def needs_a_yes(self) -> bool:
        """Whether it takes more cards than were picked; or is, like resigning, one key to an unseen end."""
        if self.action.get("anytime") and not self.steps and not self.foreseen:
            return True
        moves = (
            event for event in self.foreseen if event["kind"] == "move" and event["from"]["owner"] == self.view["seat"]
        )
        picked = sum(len(step.items) for step in self.steps if step.choice["type"] == "card")
        return sum(len(event["cards"]) for event in moves) > picked

    def pick(self, item: Plain) -> None:
        assert self.choice
        if not self.choice["several"]:
            self.settle([item])
            return
        kept = [other for other in self.picked if other["value"] != item["value"]]
        self.picked = kept if len(kept) < len(self.picked) else [*kept, item]
        self.ask()
        if self.choice["complete"] and self.picked and (self.name == "accept" or self.choice["max"] == 1):
            self.settle(self.picked)

    def settle(self, items: list[Plain]) -> None:
        assert self.choice
        self.steps = [*self.steps, Step(self.choice, items, by_hand=True)]
        self._advance()

    def back(self) -> bool:
        """False if there is nothing to take back."""
        if self.picked:
            self.picked = []
        elif any(step.by_hand for step in self.steps):
            self.steps = self.steps[: max(n for n, step in enumerate(self.steps) if step.by_hand)]
        else:
            return False
        self.ask()
        return True

    def ask(self) -> None:
        """Raises `Refused` if what is picked no longer stands."""
        choice = self.table.options(self.name, self.chosen(), [item["value"] for item in self.picked])
        values = [item["value"] for item in choice["items"]]
        if any(item["value"] not in values for item in self.picked):
            raise Refused(_("The table has changed."))
        self.choice = choice if choice["choice"] else None
        self.foreseen = [] if self.choice or self.name == "pass" else self.table.preview(self.name, self.chosen())

    def _advance(self) -> None:
        """Skips the choices that leave nothing to decide, but never so as to make the move by itself."""
        self.picked = []
        self.ask()
        while choice := self.choice:
            allowed = [item for item in choice["items"] if item["allowed"]]
            step = Step(choice, allowed, by_hand=False)
            if len(allowed) != choice["max"] or choice["min"] != choice["max"]:
                return
            if not self._fixed and not self.table.options(self.name, self.chosen(step), [])["choice"]:
                return
            self.steps = [*self.steps, step]
            self.ask()
