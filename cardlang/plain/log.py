"""Tells each viewer what they have not yet read."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.presenter.narration import Narrator
from cardlang.table.interface import Plain, Update

EVENTS_RECALLED = 40


class Teller(Narrator):
    def take(self) -> list[str]:
        """The lines so far. Once printed they cannot be rewritten, so later passes get a line of their own."""
        lines, self.lines, self._passers = self.lines, [], []
        return [line.text for line in lines]


class Log:
    def __init__(self, first: Update, people: Sequence[int]) -> None:
        self._people = people
        self._view = first.view
        self._events: list[Plain] = list(first.events)
        self._skipped = 0  # events that came before these
        self._teller: Teller | None = None
        # Of a game that is resumed, only the last moments are told again.
        start = max(0, len(first.events) - EVENTS_RECALLED) if first.view["revision"] else 0
        self._read: dict[int | None, int] = dict.fromkeys([None, *people], start)

    def hear(self, update: Update) -> None:
        self._view = update.view
        if update.anew:
            self._events, self._teller = [], None
            self._skipped = update.events[0]["index"] if update.events else 0
            end = self._skipped + len(update.events)
            self._read = {viewer: min(read, end) for viewer, read in self._read.items()}
        self._events += update.events

    def unread(self) -> list[str]:
        viewer = self._view["seat"]
        start = self._read[viewer]
        if viewer is None and self._people:
            start = max(start, min(self._read[seat] for seat in self._people))
        start = max(0, start - self._skipped)
        if self._teller is None:
            # It is told what went before, to know whether a trade is under way.
            self._teller = Teller(self._view)
            self._teller.tell([event for event in self._events[:start] if event["kind"] == "trading"])
        self._teller.tell(self._events[start:])
        self._read[viewer] = self._skipped + len(self._events)
        return self._teller.take()
