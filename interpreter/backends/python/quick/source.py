"""Steps are paid in bulk: once where a function or a round of a loop begins, for the most that it could take."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardlang.dsl.source import Span
from cardlang.interpreter.backends.python.source import Body, Source
from cardlang.interpreter.lowering.core import Failure
from cardlang.interpreter.state.program import Program

_MOST_PAID_AHEAD = 20_000  # for one list; beyond that its real length is looked at


class QuickBody(Body):
    def __init__(self, source: QuickSource) -> None:
        super().__init__()
        self._source = source
        self._bills: dict[int, tuple[int, int]] = {}  # by the line that they precede: the depth, and the steps
        self._open_bill = 1

    def line(self, text: str, span: Span | None = None) -> None:
        super().line(text, span)
        self._settle()

    def charge(self, steps: int, span: Span | None = None) -> None:
        self._source.owed += steps
        self._settle()

    def begin_round(self) -> None:
        """What follows, to the end of its block, pays each time that it runs."""
        self._open_bill = len(self.lines)
        self._bills[self._open_bill] = (self._depth, 0)

    def _settle(self) -> None:
        depth, steps = self._bills.get(self._open_bill, (1, 0))
        self._bills[self._open_bill] = (depth, steps + self._source.take_owed())

    @contextmanager
    def under(self, head: str, span: Span | None = None) -> Iterator[None]:
        outer = self._open_bill
        with super().under(head, span):
            yield
        self._open_bill = outer

    def finished(self) -> list[tuple[str, Span | None]]:
        lines = self.lines[:]
        for at, (depth, steps) in sorted(self._bills.items(), reverse=True):
            if steps:
                bill = (f"s.steps -= {steps}", "if s.steps < 0: exhausted()")
                lines[at:at] = [(" " * depth + text, None) for text in bill]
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
        """Pays for a list that is known to be short."""
        if longest is None or longest * each > _MOST_PAID_AHEAD:
            return False
        self.owed += longest * each + 1
        return True

    def paid_for(self, items: str, longest: int | None, each: int) -> str:
        return items if self.paid_ahead(longest, each) else f"spend(s, {items}, {each})"
