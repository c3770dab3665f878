"""Asks for a move, one choice at a time."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Action, Item, Options, View
from cardlang.plain.console import Asker, Back, labelled, say
from cardlang.plain.table_text import TableText
from cardlang.presenter.move_builder import MoveBuilder
from cardlang.presenter.narration import Narrator
from cardlang.presenter.sentences import text_of
from cardlang.table.interface import Refused, Table


class MovePrompts:
    def __init__(self, table: Table, view: View, asker: Asker) -> None:
        self.table = table
        self.view = view
        self.asker = asker
        self.narrator = Narrator(view)
        self.table_text = TableText(view)

    def make(self, action: Action) -> None:
        self.finish(MoveBuilder(self.table, self.view, action))

    def finish(self, builder: MoveBuilder) -> None:
        """Asks for the rest of a move, and makes it. It makes none if the player backs out."""
        while True:
            try:
                if builder.choice:
                    self._ask(builder, builder.choice)
                elif not builder.needs_confirmation or self._is_confirmed(builder):
                    self.table.submit(builder.name, builder.chosen(), self.view["revision"])
                    return
                else:
                    return
            except Back:
                if not builder.back():
                    return

    def labels(self, choice: Options, items: Sequence[Item]) -> list[str]:
        return [self.table_text.item(choice, item) for item in items]

    def say_so_far(self, choice: Options, picked: Sequence[Item]) -> None:
        if picked:
            names = (self.table_text.item(choice, item, in_full=False) for item in picked)
            say(labelled(_("Picked so far"), _(", ").join(names)))

    def _is_confirmed(self, builder: MoveBuilder) -> bool:
        preview = text_of(self.narrator.preview(builder.preview))
        say(labelled(_("This will happen"), preview) if preview else builder.action["description"])
        return self.asker.agrees(builder.instruction)

    def _ask(self, builder: MoveBuilder, choice: Options) -> None:
        left = [item for item in choice["items"] if not builder.is_picked(item)]
        items = [item for item in left if item["allowed"]]
        if not items and not choice["complete"]:
            raise Refused(_("The table has changed."))
        if not items:
            builder.finish_choice(builder.picked)
            return
        for step in builder.steps:
            if not step.by_hand and step.items and step.choice["type"] != "offer" and not builder.picked:
                self.say_so_far(step.choice, step.items)
        self.say_so_far(choice, builder.picked)
        self._say_refused(choice, [item for item in left if not item["allowed"]])
        if choice["several"]:
            self._ask_several(builder, choice, items)
        else:
            builder.pick(items[self.asker.one(builder.instruction, self.labels(choice, items))])

    def _ask_several(self, builder: MoveBuilder, choice: Options, items: list[Item]) -> None:
        # To pick nothing may be a move that changes nothing, so it is never the first choice.
        first = [_("Done")] if choice["complete"] and builder.picked else []
        last = [_("None of them")] if choice["complete"] and not builder.picked else []
        labels = [*first, *self.labels(choice, items), *last]
        numbers = [number - len(first) for number in self.asker.numbers(builder.instruction, labels, several=True)]
        wanted = [items[number] for number in dict.fromkeys(numbers) if 0 <= number < len(items)]
        if len(builder.picked) + len(wanted) > choice["max"]:
            say(_("That is too many."))
            return
        if refused := builder.pick_all(wanted):
            self._say_refused(choice, [refused])
        elif builder.choice and builder.choice["complete"] and (len(numbers) > 1 or not wanted):
            builder.finish_choice(builder.picked)

    def _say_refused(self, choice: Options, items: list[Item]) -> None:
        for reason in dict.fromkeys(item["reason"] for item in items):
            alike = [item["value"] for item in items if item["reason"] == reason]
            names = dict.fromkeys(text_of(self.narrator.choice(value, choice["type"])) for value in alike)
            say(not_now(_(", ").join(names), reason))


def not_now(what: str, reason: str | None) -> str:
    return _("Not now: {what}. {reason}", what=what, reason=reason)
