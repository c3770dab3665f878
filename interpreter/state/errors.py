"""What can go wrong in play, and how a fault in generated code is traced to the game's own line."""

from __future__ import annotations

import itertools
from types import TracebackType
from typing import TYPE_CHECKING, NamedTuple

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.rules import Expr
from cardlang.dsl.source import Span

if TYPE_CHECKING:
    from cardlang.interpreter.state.position import Position

GENERATED_FILE = "<cardlang rules>"
OWN_FAULT = "cardlang itself went wrong while playing this line."
IF_NONE = "An empty pile has no top card, and a track can be none until it is set. Ask `if … is not none` first."


class RuleError(Exception):
    """A fault in the game file that showed in play. The text names its line, and is fit for every player to read."""

    def __init__(self, diagnostic: Diagnostic, position: Position | None = None, in_full: str | None = None) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic
        self._position = position  # as the fault left it, for the author's tools
        self._in_full = in_full or diagnostic.message  # the message with its secrets, likewise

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
    """A rule error on its way out. Without `span`, the traceback gives its place. It never names a card.

    A message that holds a number from play needs a `discreet` form too, since the number may come from a hidden card.
    """

    def __init__(self, message: str, hint: str, span: Span | None = None, *, discreet: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.span = span
        self.discreet = discreet


class Overrun(Fault):
    """Too much work or text. Unlike other faults, it is not passed over in a figure or a description."""


class OutOfSteps(Overrun):
    """The steps between two decisions are used up."""


def too_many_ways(what: str) -> Overrun:
    return Overrun(
        f"There are too many combinations to try here: {what} took up the {limits.STEPS:,} steps that a move may take.",
        "Narrow the lists with `where`, pick fewer at a time, or split the choices between two actions.",
    )


def too_deep() -> Fault:
    return Fault(
        f"Phases or defines call each other more than {limits.CALL_DEPTH} deep here.",
        "Give them a case in which they stop, or use `repeat` for something that goes on for long.",
    )


# In generated code, which is fully typed, these can only mean `none`, an empty list and the like.
CAUGHT = (Fault, TypeError, LookupError, ValueError, ZeroDivisionError, RecursionError)


class Mark(NamedTuple):
    """A stretch of one generated line, and what a failure there means: a message, and on a second line its hint."""

    start: int
    end: int
    span: Span
    message: str  # empty if all that can fail here is a none
    if_missing: str = ""  # for a card that lacks what is read


class Call(NamedTuple):
    """A generated function that was running, and where it had got to."""

    function: str
    mark: Mark | None


class LineTable:
    def __init__(self) -> None:
        self.lines: list[tuple[Span | None, list[Mark]]] = []
        self.operands: dict[Span, tuple[Expr, ...]] = {}  # the values that a fault at each place may speak of

    def calls(self, error: Exception) -> list[Call]:
        """Outermost first."""
        found = []
        traceback = error.__traceback__
        while traceback:
            code = traceback.tb_frame.f_code
            if code.co_filename == GENERATED_FILE:
                found.append(Call(code.co_name, self._mark(traceback)))
            traceback = traceback.tb_next
        return found

    def _mark(self, traceback: TracebackType) -> Mark | None:
        span, marks = self.lines[traceback.tb_lineno - 1]
        if marks:
            positions = traceback.tb_frame.f_code.co_positions()
            _, _, start, end = next(itertools.islice(positions, traceback.tb_lasti // 2, None))
            for mark in marks:  # innermost first
                if start is not None and end is not None and mark.start <= start and end <= mark.end:
                    return mark
        return span and Mark(0, 0, span, "")


def diagnose(error: Exception, mark: Mark | None) -> Diagnostic | None:
    """None if no rule was running."""
    if isinstance(error, RecursionError) and mark:
        error = too_deep()
    if isinstance(error, Fault):
        return Diagnostic(error.span or (mark and mark.span), error.message, error.hint)
    if mark is None:
        return None
    lacking = isinstance(error, LookupError) and not is_about_none(error)
    if words := (lacking and mark.if_missing) or mark.message:
        message, _, hint = words.partition("\n")
        return Diagnostic(mark.span, message, hint)
    if is_about_none(error):
        return Diagnostic(mark.span, f"Something that `{mark.span.text}` needs is none.", IF_NONE)
    hint = f"Please send this file to cardlang's makers, with these words: {type(error).__name__}."
    return Diagnostic(mark.span, OWN_FAULT, hint)


def is_about_none(error: BaseException) -> bool:
    """The interpreter's own functions raise a bare TypeError for a none."""
    if isinstance(error, KeyError):
        return error.args == (None,)
    return isinstance(error, TypeError) and (not error.args or "NoneType" in str(error))
