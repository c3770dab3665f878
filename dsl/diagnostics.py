"""Errors and warnings as data, their form in a terminal, and helpers for wording them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from cardlang.dsl.source import Span, printable

EXCERPT_WIDTH = 160
EXCERPT_LINE = re.compile(r"(?P<margin>  (?:(?P<number>\d+)| +) \| )(?P<code>.*)")  # It matches what `excerpt` writes.


class Diagnostic(NamedTuple):
    span: Span | None
    message: str
    hint: str = ""
    severity: str = "error"
    related: tuple[tuple[Span, str], ...] = ()  # These are other places, each with a note on its relevance.
    notes: tuple[str, ...] = ()

    def render(self) -> str:
        place = f"{self.span.place}: " if self.span else ""
        lines = [f"{place}{self.severity}: {self.message}"]
        if self.span:
            lines += excerpt(self.span)
        for span, text in self.related:
            lines += [f"  {span.place}: {text}", *excerpt(span)]
        lines += [f"  {text}" for text in (self.hint, *self.notes) if text]
        return "\n".join(map(printable, lines))

    def to_dict(self) -> dict[str, Any]:
        return {
            "severity": self.severity,
            **_place(self.span),
            "message": self.message,
            "hint": self.hint or None,
            "related": [{**_place(span), "message": text} for span, text in self.related],
            "notes": list(self.notes),
        }


def _place(span: Span | None) -> dict[str, Any]:
    column = span and span.source.column_of(span)
    return {"file": span and span.source.name, "line": span and span.line, "column": column}


class GameError(Exception):
    """A game cannot be loaded. The text names each fault's place and cause."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(diagnostic.render() for diagnostic in self.diagnostics)


class RequestError(GameError):
    """The files are correct, but they do not offer what was asked for: a name, a player count or a setting."""


def fault(span: Span | None, message: str, hint: str = "", related: Iterable[tuple[Span, str]] = ()) -> GameError:
    return GameError(Diagnostic(span, message, hint, related=tuple(related)))


def refusal(message: str, hint: str = "") -> RequestError:
    return RequestError(Diagnostic(None, message, hint))


def distinct(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorts diagnostics into file order, and drops those that repeat because a file was read twice."""
    by_text = {diagnostic.render(): diagnostic for diagnostic in diagnostics}
    return sorted(by_text.values(), key=lambda d: (d.span.source.name, d.span.start) if d.span else ("", 0))


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    from difflib import get_close_matches

    by_folded = {candidate.casefold(): candidate for candidate in sorted(known) if candidate != name}
    close = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.7)
    if not close:
        return otherwise
    case = " Capital and small letters are not the same." if close[0] == name.casefold() else ""
    return f"Did you mean `{by_folded[close[0]]}`?{case}"


def listing(items: Sequence[str], joiner: str = "or") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def excerpt(span: Span) -> list[str]:
    line = span.line_text.replace("\t", " ")
    skipped = max(0, span.column - EXCERPT_WIDTH * 3 // 4)
    line, start = line[skipped : skipped + EXCERPT_WIDTH], span.column - 1 - skipped
    marked = line[start : start + span.end - span.start]
    number = str(span.line)
    caret = " " * text_width(line[:start]) + "^" * max(1, text_width(marked))
    return [f"  {number} | {line}", f"  {' ' * len(number)} | {caret}"]


def text_width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
