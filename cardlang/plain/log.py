"""Tells each viewer what they have not yet read."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from cardlang.interpreter.views.schema import Event
from cardlang.presenter.narration import Narrator
from cardlang.table.interface import Remark, Update

EVENTS_RECALLED = 40


class Log:
    def __init__(self, first: Update, people: Sequence[int]) -> None:
        self._people = people
        self._view = first.view
        self._events: list[Event] = list(first.events)
        self._remarks: dict[tuple[int, int], Remark] = dict(first.remarks)
        self._narrator: Narrator | None = None
        # Of a game that is resumed, only the last moments are told again.
        recalled = first.events[-EVENTS_RECALLED:] if first.view["revision"] else []
        start = recalled[0]["revision"] if recalled else 0
        # This has each viewer's first unread revision. Viewers get different events, so their indexes do not compare.
        self._read: dict[int | None, int] = dict.fromkeys([None, *people], start)

    def hear(self, update: Update) -> None:
        self._view = update.view
        if update.anew:
            self._events, self._remarks, self._narrator = [], {}, None
            end = _revision_after(update.events)
            self._read = {viewer: min(read, end) for viewer, read in self._read.items()}
        self._events += update.events
        self._remarks |= update.remarks

    def unread(self) -> list[str]:
        viewer = self._view["seat"]
        start = self._read[viewer]
        if viewer is None and self._people:
            start = max(start, min(self._read[seat] for seat in self._people))
        start = bisect_left(self._events, start, key=lambda event: event["revision"])
        if self._narrator is None:
            self._narrator = Narrator(self._view)
            self._narrator.remarks = self._remarks
            self._narrator.skip(self._events[:start])
        self._narrator.tell(self._events[start:])
        self._read[viewer] = _revision_after(self._events)
        return self._narrator.take()


def _revision_after(events: list[Event]) -> int:
    return events[-1]["revision"] + 1 if events else 0
