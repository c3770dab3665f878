"""Completes a half-typed line so that it parses, which lets the checker say what is known at the cursor."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.source import Source
from cardlang.dsl.syntax.error_recovery import TokenBudget, parse, split_declarations
from cardlang.dsl.syntax.parser import Parser
from cardlang.dsl.syntax.tokens import CLOSERS, tokenize_file

CURSOR = "at_the_cursor"
_ENDINGS = ["", " to x", " from x to x", " = 1", " times", " must x", ' "x"', " then 1 else 1", " else 1", " face up"]
_ENDINGS += [" of x", " in x", ' on x "x"', " |", " with x"]


class PartialLine:
    """A file with the word at the cursor, which lies from `start` to `end`, taken out."""

    def __init__(self, source: Source, start: int, end: int) -> None:
        self._source = source
        self._declarations = list(split_declarations(source))
        text = source.text
        self.first_word, self._declaration = next(
            pair for pair in reversed(self._declarations) if pair[1].start <= start
        )
        line_start, line_end = text.rfind("\n", 0, start) + 1, max(text.find("\n", end), end)
        self.line = text[line_start:start]  # This is the line up to the word at the cursor.
        self._above, self._rest = text[self._declaration.start : line_start], text[end:line_end]
        self._below = text[line_end : self._declaration.end]
        self._closers = _unclosed(self._above + self.line)

    @property
    def is_in_string_or_comment(self) -> bool:
        """Whether the cursor is in a comment or a string, where there is nothing to complete."""
        return self._closers[:1] in ('"', "#")

    def may_follow(self) -> set[str] | None:
        """What the grammar allows at the cursor; None if there is a fault before it."""
        above = self._above if self.line else ""
        source = Source("", above + self.line + CURSOR + self._closers)
        with suppress(GameError):
            tokens = tokenize_file(source)
            if before := [index for index, token in enumerate(tokens) if token.text == CURSOR]:
                return Parser(source, str).expected_after(tokens[: before[0]])
        return None

    def repaired(self) -> str | None:
        """The file, made to parse, with `CURSOR` for the word and without other scenarios. None if that fails."""
        for declaration in self._attempts():
            if not parse(Source("", declaration), str, TokenBudget()).faults:
                kept = [
                    (span, word) for word, span in self._declarations if word != "scenario" or span == self._declaration
                ]
                text = self._source.text
                return "".join(
                    declaration if span == self._declaration else text[span.start : span.end] for span, _word in kept
                )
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
    """The characters that would close all that is open at the end of the text, innermost first. A comment is `#`."""
    stack: list[str] = []
    for declaration in re.finditer(r'\\.|[][(){}"#\n]', text):
        sign, inside = declaration[0], stack[-1] if stack else ""
        if sign == "\n":
            del stack[next((index for index, one in enumerate(stack) if one in '"#'), len(stack)) :]
        elif inside == "#":
            pass
        elif sign == inside:
            stack.pop()
        elif sign == "{" or (inside != '"' and sign in '(["#'):
            stack.append(CLOSERS.get(sign, sign))
    return "".join(reversed(stack))
