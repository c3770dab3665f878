"""Asks for a move, one choice at a time."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.dsl.i18n.messages import _
from cardlang.plain import table_text
from cardlang.plain.console import Asker, labelled, say
from cardlang.presenter.move_builder import Builder, Step
from cardlang.presenter.narration import Narrator
from cardlang.presenter.sentences import parts_of, text_of
from cardlang.table.interface import Plain, Refused, Table


class Back(Exception):
    """The last pick is to be taken back."""


class Mover:
    def __init__(self, table: Table, view: Plain, asker: Asker) -> None:
        self.table = table
        self.view = view
        self.asker = asker
        self.narrator = Narrator(view)

    def make(self, action: Plain, given: list[Step] | None = None) -> None:
        """Returns with no move made if the player backs out."""
        builder = Builder(self.table, self.view, action, given)
        while True:
            try:
                if builder.choice:
                    self._ask(builder, builder.choice)
                elif not builder.needs_a_yes or self._is_meant(builder):
                    self.table.submit(builder.name, builder.chosen(), self.view["revision"])
                    return
                else:
                    return
            except Back:
                if not builder.back():
                    return

    def labels(self, choice: Plain, items: Sequence[Plain]) -> list[str]:
        return [table_text.item(self.narrator, choice, item) for item in items]

    def say_so_far(self, choice: Plain, picked: Sequence[Plain]) -> None:
        if picked:
            say(labelled(_("Picked so far"), _(", ").join(self.labels(choice, picked))))

    def _is_meant(self, builder: Builder) -> bool:
        foretold = text_of(self.narrator.foretell(builder.foreseen))
        say(labelled(_("This will happen"), foretold) if foretold else builder.action["description"])
        return self.asker.agrees(builder.instruction)

    def _ask(self, builder: Builder, choice: Plain) -> None:
        picked = [item["value"] for item in builder.picked]
        left = [item for item in choice["items"] if item["value"] not in picked]
        items = [item for item in left if item["allowed"]]
        if not items and not choice["complete"]:
            raise Refused(_("The table has changed."))
        if not items:
            builder.settle(builder.picked)
            return
        for step in builder.steps:
            if not step.by_hand and step.items and step.choice["type"] != "offer" and not picked:
                self.say_so_far(step.choice, step.items)
        self.say_so_far(choice, builder.picked)
        self._say_refused(choice, [item for item in left if not item["allowed"]])
        if choice["several"]:
            self._ask_several(builder, choice, items)
        else:
            builder.pick(items[self.asker.one(builder.instruction, self.labels(choice, items))])

    def _ask_several(self, builder: Builder, choice: Plain, items: list[Plain]) -> None:
        # To pick nothing may be a move that changes nothing, so it is never the first choice.
        first = [_("Done")] if choice["complete"] and builder.picked else []
        last = [_("None of them")] if choice["complete"] and not builder.picked else []
        labels = [*first, *self.labels(choice, items), *last]
        numbers = [number - len(first) for number in self.asker.numbers(builder.instruction, labels, several=True)]
        wanted = [items[number] for number in dict.fromkeys(numbers) if 0 <= number < len(items)]
        if len(builder.picked) + len(wanted) > choice["max"]:
            say(_("That is too many."))
            return
        before = builder.picked
        for item in wanted:
            assert builder.choice
            now = next(other for other in builder.choice["items"] if other["value"] == item["value"])
            if not now["allowed"]:
                self._say_refused(choice, [now])
                builder.picked = before
                builder.ask()
                return
            builder.picked = [*builder.picked, item]
            builder.ask()
        if builder.choice and builder.choice["complete"] and (len(numbers) > 1 or not wanted):
            builder.settle(builder.picked)

    def _say_refused(self, choice: Plain, items: list[Plain]) -> None:
        for reason in dict.fromkeys(item["reason"] for item in items):
            alike = [item["value"] for item in items if item["reason"] == reason]
            names = dict.fromkeys(text_of(parts_of(self.narrator.choice(value, choice["type"]))) for value in alike)
            say(not_now(_(", ").join(names), reason))


def not_now(what: str, reason: str) -> str:
    return _("Not now: {what}. {reason}", what=what, reason=reason)
