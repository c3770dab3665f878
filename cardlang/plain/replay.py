"""Steps through a game that has been played."""

from __future__ import annotations

from functools import partial

from cardlang.dsl.i18n.messages import _
from cardlang.plain import console, reference, table_text
from cardlang.plain.console import Asker, EndOfInput, Entry, Quit, say
from cardlang.presenter.narration import Narrator
from cardlang.table.interface import Refused, Replay, Viewer


class ReplayPrompts:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.moves = 0
        self.viewer: Viewer = replay.people[0] if len(replay.people) == 1 else None
        self.update = replay.at(0, self.viewer)
        self.asker = Asker(reference.words(lambda: self.update.view))

    def run(self) -> None:
        say(*table_text.title(self.update.view), *self._told(since=0))
        has_answered = False
        while True:
            try:
                self.asker.do(_("Move {n} of {total}", n=self.moves, total=self.replay.length), self._entries())
            except Refused as refusal:
                say(str(refusal))
            except EndOfInput:
                if not has_answered and not console.is_typed():
                    self._to_the_end()
                raise
            has_answered = True

    def _entries(self) -> list[Entry]:
        """Each entry keeps its number all the way through."""
        return [
            Entry(_("Next"), self._next) if self.moves < self.replay.length else Entry(_("Leave"), _leave),
            Entry(_("Back"), lambda: self._show(max(0, self.moves - 1), self.viewer)),
            Entry(_("Go to a move"), self._go_to),
            Entry(_("Change whose view it is"), self._change_viewer),
            Entry(_("Show all cards"), partial(self._show, self.moves, "all")),
            Entry(_("Tell the rest of the game"), self._to_the_end),
        ]

    def _told(self, since: int) -> list[str]:
        narrator, events = Narrator(self.update.view), self.update.events
        narrator.skip([event for event in events if event["index"] < since])
        narrator.tell([event for event in events if event["index"] >= since])
        return [*narrator.take(), *table_text.result(self.update.view)]

    def _next(self) -> None:
        """Goes past the moves of which there is nothing to tell."""
        lines: list[str] = []
        while not lines and self.moves < self.replay.length:
            since = self.update.events[-1]["index"] + 1 if self.update.events else 0
            self.update = self.replay.at(self.moves + 1, self.viewer)
            self.moves += 1
            lines = self._told(since)
        say(*lines)

    def _to_the_end(self) -> None:
        while self.moves < self.replay.length:
            self._next()

    def _show(self, moves: int, viewer: Viewer) -> None:
        self.update = self.replay.at(moves, viewer)
        self.moves, self.viewer = moves, viewer
        view = self.update.view
        say(*reference.whole_table(view), *table_text.result(view))

    def _go_to(self) -> None:
        numbers = console.numbers_in(console.read(_("Which move, from 0 to {n}?", n=self.replay.length)))
        if len(numbers) != 1 or numbers[0] > self.replay.length:
            raise Refused(_("There is no such move."))
        self._show(numbers[0], self.viewer)

    def _change_viewer(self) -> None:
        names = self.update.view["names"]
        number = self.asker.one(_("Whose view?"), [*names, _("A spectator's")])
        self._show(self.moves, number if number < len(names) else None)


def _leave() -> None:
    raise Quit
