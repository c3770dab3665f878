"""Limits the work of loading, so that no file, whatever it says, can make it take long."""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.source import Span
from cardlang.dsl.syntax.nodes import Node

# A step is about the work of handling one item of a list.
REVISIT = 20
ROW = 40


class LimitExceeded(Exception):
    """A limit was exceeded. It is not a `GameError`, because loading collects those and goes on."""

    def __init__(self, span: Span | None, message: str, hint: str) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(span, message, hint)


class Budget:
    """Counts the steps of loading. The first visit to each node is free, and only repeated work is charged."""

    def __init__(self, shared: Budget | None = None, steps: int = limits.STEPS) -> None:
        """What is spent here is also spent from `shared`, which covers all the player counts."""
        self.left = steps
        self._shared = shared
        self._seen: set[Node] = set()
        self._rows = 0

    def spend(self, steps: int, span: Span) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitExceeded(
                span,
                f"This game takes more than {limits.STEPS:,} steps to work out before play.",
                "Use shorter lists and smaller tables, or go through them less often.",
            )
        if self._shared:
            self._shared.left -= steps
            if self._shared.left < 0:
                raise LimitExceeded(
                    span,
                    "This game takes too many steps to work out for all its player counts and scenarios together.",
                    "Use shorter lists and smaller tables, or check one count at a time with `--players`.",
                )

    def visit(self, node: Node, steps: int = REVISIT) -> None:
        if node in self._seen:
            self.spend(steps, node.span)
        else:
            self._seen.add(node)

    def add_rows(self, count: int, span: Span) -> None:
        """Charges for a table's rows. Enough for the largest deck allowed, and for its kinds, are free."""
        self._rows += count
        if self._rows > 2 * limits.CARDS:
            self.spend(count * ROW, span)
