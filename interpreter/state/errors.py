"""The errors that play raises to its callers."""

from __future__ import annotations

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.builtin_record import Fault
from cardlang.interpreter.state.position import Position


class RuleError(Exception):
    """A fault in the game file that showed in play. The text names its line, and is fit for every player to read."""

    def __init__(self, diagnostic: Diagnostic, position: Position | None = None, in_full: str | None = None) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic
        self._position = position  # This is the position as the fault left it, for the author's tools.
        self._in_full = in_full or diagnostic.message  # Only the author may read this message.

    @property
    def line(self) -> int | None:
        return self.diagnostic.span.line if self.diagnostic.span else None

    def __str__(self) -> str:
        return self.diagnostic.render()


class IllegalMove(Exception):
    """A move that the rules refuse. `rule` names the rule behind `reason`, if one is."""

    def __init__(self, reason: str, rule: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule


# Generated code is type-checked, so these errors mean a fault in the game, such as a `none` or an empty list.
CAUGHT = (Fault, TypeError, LookupError, ValueError, ZeroDivisionError, RecursionError)
