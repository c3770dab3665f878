"""Makes a line that is half typed into one that reads, so that the checker can say what is known there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax.error_recovery import Allowance, parse, pieces
from cardlang.dsl.syntax.parser import Reader
from cardlang.dsl.syntax.tokens import lay_out

CURSOR = "at_the_cursor"
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ENDINGS = ["", " to x", " from x to x", " = 1", " times", " must x", ' "x"', " then 1 else 1", " else 1", " face up"]
_ENDINGS += [" of x", " in x", ' on x "x"', " |"]


class Unfinished:
    """A file with the word at the cursor, which lies from `start` to `end`, taken out."""

    def __init__(self, source: Source, start: int, end: int) -> None:
        self._source = source
        self._pieces = list(pieces(source))
        text = source.text
        self.first_word, self._piece = next(pair for pair in reversed(self._pieces) if pair[1].start <= start)
        line_start, line_end = text.rfind("\n", 0, start) + 1, max(text.find("\n", end), end)
        self.line = text[line_start:start]  # up to the word
        self._above, self._rest = text[self._piece.start : line_start], text[end:line_end]
        self._below = text[line_end : self._piece.end]
        self._closers = _unclosed(self._above + self.line)

    @property
    def is_in_words(self) -> bool:
        """In a comment or a text, where names mean nothing."""
        return self._closers[:1] in ('"', "#")

    def may_follow(self) -> set[str] | None:
        """What the grammar allows at the cursor; None if there is a fault before it."""
        above = self._above if self.line else ""
        source = Source("", above + self.line + CURSOR + self._closers)
        with suppress(GameError):
            tokens = lay_out(Span(source, 0, len(source.text)), {}, limits.WORDS)
            if before := [place for place, token in enumerate(tokens) if token.text == CURSOR]:
                return Reader(source, str).what_may_follow(tokens[: before[0]])
        return None

    def mended(self) -> str | None:
        """The file with `CURSOR` for the word, and without the scenarios that have no bearing on it."""
        for piece in self._attempts():
            if not parse(Source("", piece), str, Allowance()).faults:
                kept = [(span, word) for word, span in self._pieces if word != "scenario" or span == self._piece]
                text = self._source.text
                return "".join(piece if span == self._piece else text[span.start : span.end] for span, _word in kept)
        return None

    def _attempts(self) -> Iterator[str]:
        head = self._above + self.line + CURSOR
        margin = self.line[: len(self.line) - len(self.line.lstrip())]
        yield head + self._rest + self._below + "\n"
        for below in (self._below, ""):
            for ending in _ENDINGS:
                for body in ("", ":", f":\n{margin}  stop"):
                    yield f"{head}{self._closers}{ending}{body}{below}\n"
            for ending in (" then 1 else 1", " else 1"):
                yield f"{head}{ending}{self._closers}{below}\n"


def _unclosed(text: str) -> str:
    """What would close all that is open at its end, innermost first. A comment counts as open."""
    waiting: list[str] = []
    for piece in re.finditer(r'\\.|[][(){}"#\n]', text):
        sign, inside = piece[0], waiting[-1] if waiting else ""
        if sign == "\n":
            del waiting[next((place for place, one in enumerate(waiting) if one in '"#'), len(waiting)) :]
        elif inside == "#":
            pass
        elif sign == inside:
            waiting.pop()
        elif sign == "{" or (inside != '"' and sign in '(["#'):
            waiting.append(_CLOSERS.get(sign, sign))
    return "".join(reversed(waiting))
