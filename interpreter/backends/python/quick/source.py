"""Collects quick code. Each function, and each round of a loop, begins by subtracting its worst-case steps."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardlang.dsl.source import Span
from cardlang.interpreter.backends.python.source import Body, Source
from cardlang.interpreter.lowering.core import Failure
from cardlang.interpreter.state.program import Program

_MOST_PAID_AHEAD = 20_000  # A list that could cost more than this is charged by its real length.


class QuickBody(Body):
    def __init__(self, source: QuickSource) -> None:
        super().__init__()
        self._source = source
        self._charges: dict[int, tuple[int, int]] = {}  # by the line that they precede: the depth, and the steps
        self._open_charge = 1

    def line(self, text: str, span: Span | None = None) -> None:
        super().line(text, span)
        self._add_owed()

    def charge(self, steps: int, span: Span | None = None) -> None:
        self._source.owed += steps
        self._add_owed()

    def begin_round(self) -> None:
        """Starts a new charge, which the rest of the indented block pays each time that it runs."""
        self._open_charge = len(self.lines)
        self._charges[self._open_charge] = (self._depth, 0)

    def _add_owed(self) -> None:
        depth, steps = self._charges.get(self._open_charge, (1, 0))
        self._charges[self._open_charge] = (depth, steps + self._source.take_owed())

    @contextmanager
    def under(self, head: str, span: Span | None = None) -> Iterator[None]:
        outer = self._open_charge
        with super().under(head, span):
            yield
        self._open_charge = outer

    def finished(self) -> list[tuple[str, Span | None]]:
        lines = self.lines[:]
        for at, (depth, steps) in sorted(self._charges.items(), reverse=True):
            if steps:
                charge = (f"s.steps -= {steps}", "if s.steps < 0: raise_out_of_steps()")
                lines[at:at] = [(" " * depth + text, None) for text in charge]
        return lines


class QuickSource(Source):
    def __init__(self, program: Program, helpers: dict[str, Any]) -> None:
        super().__init__(program, helpers)
        self.owed = 0  # steps for code that has been made, but is not yet in a line

    def new_body(self) -> Body:
        return QuickBody(self)

    def mark(self, text: str, failure: Failure) -> str:
        return text

    def take_owed(self) -> int:
        owed, self.owed = self.owed, 0
        return owed

    def paid_ahead(self, longest: int | None, each: int) -> bool:
        """Adds a list's worst-case cost to the steps owed, if it is known to be short. Returns whether it did."""
        if longest is None or longest * each > _MOST_PAID_AHEAD:
            return False
        self.owed += longest * each + 1
        return True

    def paid_for(self, items: str, longest: int | None, each: int) -> str:
        return items if self.paid_ahead(longest, each) else f"spend(s, {items}, {each})"
