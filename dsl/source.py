"""The text of a game file, and places in it."""

from __future__ import annotations

import unicodedata
from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from cardlang.dsl.typography import plain


class Source:
    """One file's text, with plain newlines, quotes and signs."""

    def __init__(self, name: str, text: str, path: Path | None = None) -> None:
        self.name = name
        self.path = path
        self.translations: dict[str, str] | None = None  # by language; None while they are to be looked for beside it
        text = plain(text)
        self.text = text if text.endswith("\n") else text + "\n"

    @property
    def identity(self) -> Hashable:
        """Sources with the same are alike in every way."""
        translations = None if self.translations is None else tuple(self.translations.items())
        return self.name, self.path, self.text, translations


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def line_text(self) -> str:
        text = self.source.text
        end = text.find("\n", self.start)
        return text[self.start - self.column + 1 : end if end >= 0 else len(text)]

    @property
    def text(self) -> str:
        """What is written here, on one line."""
        return " ".join(self.source.text[self.start : self.end].split())

    @property
    def place(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


def is_control(character: str) -> bool:
    """Whether a terminal would obey this character instead of showing it."""
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or "\u202a" <= character <= "\u202e"
        or "\u2066" <= character <= "\u2069"
    )


def printable(text: str) -> str:
    return "".join("\ufffd" if is_control(character) else character for character in text)
