"""A spreadsheet's cells as a `Source`, so that a diagnostic can point to one as it does to a word of a game file."""

from __future__ import annotations

import csv
import io
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.source import Source, Span, printable

_BETWEEN_CELLS = " | "
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_MOST_ROWS = 2 * limits.CARDS  # This leaves room for a title, and an empty row after every card.


class Sheet(Source):
    """Its text has a line for each row. Rows and columns are counted from 0, and shown as a spreadsheet shows them."""

    def __init__(self, name: str, rows: Iterable[Sequence[str]], path: Path | None = None) -> None:
        super().__init__(name, "", path)
        self.rows = _within_limits(name, rows)
        self.uncalculated: list[tuple[int, int]] = []  # the row and column of each formula saved without its result
        self.width = max(map(len, self.rows), default=0)
        if self.width * sum(map(bool, self.rows)) > limits.FILE_BYTES:
            raise too_large(name)
        self.rows = [row and row + [""] * (self.width - len(row)) for row in self.rows]
        lines = list(map(_BETWEEN_CELLS.join, self.rows))
        # The text is not normalised, since the signs in a cell are the author's own.
        self.text = "\n".join(lines) + "\n"
        self._starts = [
            list(accumulate((len(cell) + len(_BETWEEN_CELLS) for cell in row[:-1]), initial=start))
            for row, start in zip(self.rows, accumulate((len(line) + 1 for line in lines), initial=0), strict=False)
        ]

    def cell(self, row: int, column: int) -> Span:
        start = self._starts[row][column]
        return Span(self, start, start + len(self.rows[row][column]))

    def row(self, row: int) -> Span:
        return Span(self, self._starts[row][0], self.cell(row, self.width - 1).end)

    def column_of(self, span: Span) -> int:
        return bisect_right(self._starts[span.line - 1], span.start) if self.rows else 1

    def position_of(self, span: Span) -> str:
        return f"row {span.line}, column {column_letters(self.column_of(span) - 1)}"

    def place_of(self, span: Span) -> str:
        return f"{self.name}, {self.position_of(span)}"

    def as_csv(self) -> str:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(map(_trimmed, self.rows))
        return text.getvalue()


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def file_fault(name: str, message: str, hint: str) -> GameError:
    """A fault of the whole file. It has no place, so it is later given that of the line which names the file."""
    return fault(None, f"{name} {message}", hint)


def too_large(name: str) -> GameError:
    message = f"is too large: a spreadsheet may hold at most {limits.FILE_BYTES:,} bytes."
    return file_fault(name, message, "Copy only the table of cards into a new file, without pictures.")


def _within_limits(name: str, rows: Iterable[Sequence[str]]) -> list[list[str]]:
    """The tidied rows, without the empty ones at the end. It stops reading as soon as there is too much."""
    kept: list[list[str]] = []
    size = 0
    for number, row in enumerate(rows):
        if not any(row):
            continue
        size += sum(map(len, row))
        if size > limits.FILE_BYTES:
            raise too_large(name)
        if cells := _trimmed([cell and _tidied(cell) for cell in row]):
            if number >= _MOST_ROWS:
                message = f"has something in row {number + 1:,}, but a spreadsheet may use at most {_MOST_ROWS:,} rows."
                raise file_fault(name, message, f"Delete it. A game may have at most {limits.CARDS:,} cards.")
            if max(map(len, cells)) > limits.TEXT:
                message = f"has a cell of more than {limits.TEXT:,} characters in row {number + 1:,}."
                raise file_fault(name, message, "Shorten it.")
            size += len(cells)
            kept += [[] for _ in range(number - len(kept))] + [cells]
    if size > limits.FILE_BYTES:
        raise too_large(name)
    return kept


def _tidied(cell: str) -> str:
    """A cell's text on one line, as every text of a game is."""
    return printable(" ".join(unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).split()))


def _trimmed(row: list[str]) -> list[str]:
    return row[: next((end for end in range(len(row), 0, -1) if row[end - 1]), 0)]
