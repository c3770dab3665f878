"""The text of a game file, and places in it."""

from __future__ import annotations

import unicodedata
from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from cardlang.dsl.typography import normalise


class Source:
    """One file's text, with its newlines, quotes and signs normalised."""

    def __init__(self, name: str, text: str, path: Path | None = None) -> None:
        self.name = name
        self.path = path
        self.translations: dict[str, str] | None = None  # YAML by language, or None to look beside the file.
        text = normalise(text)
        self.text = text if text.endswith("\n") else text + "\n"

    @property
    def identity(self) -> Hashable:
        """A key for caches: two sources with the same identity are interchangeable."""
        translations = None if self.translations is None else tuple(self.translations.items())
        return self.name, self.path, self.text, translations

    def column_of(self, span: Span) -> int:
        """The column that is reported for a span."""
        return span.column

    def position_of(self, span: Span) -> str:
        return f"line {span.line}"

    def place_of(self, span: Span) -> str:
        return f"{self.name}:{span.line}:{span.column}"


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def line_start(self) -> int:
        return self.source.text.rfind("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.line_start + 1

    @property
    def line_text(self) -> str:
        text = self.source.text
        end = text.find("\n", self.start)
        return text[self.line_start : end if end >= 0 else len(text)]

    @property
    def text(self) -> str:
        """The text of the span, joined into one line."""
        return " ".join(self.source.text[self.start : self.end].split())

    @property
    def place(self) -> str:
        return self.source.place_of(self)


def is_control(character: str) -> bool:
    """Whether a terminal would obey this character instead of showing it."""
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or "\u202a" <= character <= "\u202e"
        or "\u2066" <= character <= "\u2069"
    )


def printable(text: str) -> str:
    return "".join("\ufffd" if is_control(character) else character for character in text)
