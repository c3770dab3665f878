"""Traces a failure in generated code to the game's own line, and says what it means."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from types import TracebackType
from typing import NamedTuple

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.builtin_record import IF_NONE, Fault
from cardlang.dsl.ir.expressions import Expr
from cardlang.dsl.source import Span
from cardlang.interpreter.state.faults import too_deep

GENERATED_FILE = "<cardlang rules>"
OWN_FAULT = "cardlang itself went wrong while playing this line."


class FaultSite(NamedTuple):
    """A range of columns in a generated line, and what a failure there means. A message's second line is its hint."""

    start: int
    end: int
    span: Span
    message: str  # empty if all that can fail here is a none
    if_missing: str = ""  # for a card that lacks what is read


class Call(NamedTuple):
    """A generated function that was running, and where it had got to."""

    function: int | None  # its number; None for a lambda or a comprehension inside one
    site: FaultSite | None


class LineTable:
    def __init__(self) -> None:
        self.lines: list[tuple[Span | None, list[FaultSite]]] = []
        self.operands: dict[Span, Sequence[Expr]] = {}  # the values that a fault at each place may speak of

    def calls(self, error: Exception) -> list[Call]:
        """Returns the generated functions that were running when the error was raised, outermost first."""
        found = []
        traceback = error.__traceback__
        while traceback:
            code = traceback.tb_frame.f_code
            if code.co_filename == GENERATED_FILE:
                found.append(
                    Call(int(code.co_name[1:]) if code.co_name.startswith("f") else None, self._site(traceback))
                )
            traceback = traceback.tb_next
        return found

    def _site(self, traceback: TracebackType) -> FaultSite | None:
        span, sites = self.lines[traceback.tb_lineno - 1]
        if sites:
            positions = traceback.tb_frame.f_code.co_positions()
            _, _, start, end = next(itertools.islice(positions, traceback.tb_lasti // 2, None))
            for site in sites:  # innermost first
                if start is not None and end is not None and site.start <= start and end <= site.end:
                    return site
        return span and FaultSite(0, 0, span, "")


def diagnose(error: Exception, site: FaultSite | None) -> Diagnostic | None:
    """Turns an error from generated code into a diagnostic. Returns None if no rule was running."""
    if isinstance(error, RecursionError) and site:
        error = too_deep()
    if isinstance(error, Fault):
        return Diagnostic(error.span or (site and site.span), error.message, error.hint)
    if site is None:
        return None
    lacking = isinstance(error, LookupError) and not is_about_none(error)
    if words := (lacking and site.if_missing) or site.message:
        message, _, hint = words.partition("\n")
        return Diagnostic(site.span, message, hint)
    if is_about_none(error):
        return Diagnostic(site.span, f"Something that `{site.span.text}` needs is none.", IF_NONE)
    hint = f"Please send this file to cardlang's makers, with these words: {type(error).__name__}."
    return Diagnostic(site.span, OWN_FAULT, hint)


def is_about_none(error: BaseException) -> bool:
    """The interpreter's own functions raise a bare TypeError for a none."""
    if isinstance(error, KeyError):
        return error.args == (None,)
    return isinstance(error, TypeError) and (not error.args or "NoneType" in str(error))
