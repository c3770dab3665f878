"""What can go wrong in play, and how a fault in generated code is traced to the game's own line."""

from __future__ import annotations

import itertools
from types import TracebackType
from typing import NamedTuple

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.source import Span

GENERATED_FILE = "<cardlang rules>"
TOO_DEEP = f"Phases or defines call each other more than {limits.CALL_DEPTH} deep here."


class RuleError(Exception):
    """A fault in the game file that showed in play. The text names its line."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic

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


class Fault(Exception):
    """A rule error whose place is still to be found from the traceback. It never names a card, which may be secret."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


# In generated code, which is fully typed, these can only mean `none`, an empty list and the like.
CAUGHT = (Fault, TypeError, LookupError, ValueError, ZeroDivisionError, RecursionError)


class Mark(NamedTuple):
    """A stretch of one generated line, and what a failure there means."""

    start: int
    end: int
    span: Span
    message: str
    if_missing: str = ""  # for a card that lacks what is read


class LineTable:
    def __init__(self) -> None:
        self.lines: list[tuple[Span | None, list[Mark]]] = []

    def explain(self, error: Exception) -> Exception:
        """The rule error behind an exception; or the exception itself, if no rule was running."""
        found: Mark | None = None
        traceback = error.__traceback__
        while traceback:
            if traceback.tb_frame.f_code.co_filename == GENERATED_FILE:
                found = self._mark(traceback) or found
            traceback = traceback.tb_next
        if isinstance(error, Fault):
            return RuleError(Diagnostic(found.span if found else None, error.message, error.hint))
        if found is None:
            return error
        if isinstance(error, RecursionError):
            return RuleError(Diagnostic(found.span, TOO_DEEP))
        lacking = isinstance(error, LookupError) and error.args != (None,)
        return RuleError(Diagnostic(found.span, (lacking and found.if_missing) or found.message))

    def _mark(self, traceback: TracebackType) -> Mark | None:
        span, marks = self.lines[traceback.tb_lineno - 1]
        positions = traceback.tb_frame.f_code.co_positions()
        _, _, start, end = next(itertools.islice(positions, traceback.tb_lasti // 2, None))
        if start is not None and end is not None:
            for mark in marks:  # innermost first
                if mark.start <= start and end <= mark.end:
                    return mark
        return span and Mark(0, 0, span, "Something that this line needs is none.")
