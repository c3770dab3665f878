"""Tells a person who waits for the bots' practice how far it is, in two lines at most."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from cardlang.plain import console
from cardlang.presenter.aids import practice
from cardlang.table.interface import Table

_HALF = 50


class PracticeProgress:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._is_waiting = False
        self._halves_told: set[bool] = set()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        self._is_waiting = True
        try:
            self.tell()
            yield
        finally:
            self._is_waiting = False

    def tell(self) -> None:
        """A pipe is told nothing, so that its output does not depend on the cache or on the computer's speed."""
        percent = self._table.practice_percent
        if self._is_waiting and percent is not None and (percent >= _HALF) not in self._halves_told:
            self._halves_told.add(percent >= _HALF)
            if console.is_typed():
                console.say(practice.worded(percent))
