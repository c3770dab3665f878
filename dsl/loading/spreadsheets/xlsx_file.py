"""Reads the sheets of an .xlsx workbook, with each cell as text."""

from __future__ import annotations

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.loading.spreadsheets.csv_file import SAVE_AGAIN
from cardlang.dsl.loading.spreadsheets.sheet import Sheet, file_fault
from cardlang.dsl.source import printable

_EXCEL_ROWS = 1_048_576
_MERGED = re.compile(rb"""<(?:\w{1,20}:)?mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")


@lru_cache(maxsize=4)
def workbook_of(data: bytes, path: Path) -> Workbook:
    """An editor loads a game again at each keystroke, and a game may name one workbook for each of its card types."""
    return Workbook(data, path)


class Workbook:
    """`sheets` has the visible sheets that are not empty, by title."""

    def __init__(self, data: bytes, path: Path) -> None:
        self.sheets: dict[str, Sheet] = {}
        self._name = str(path)
        self._bytes_left = limits.UNPACKED_BYTES
        self._cells_left = 4 * _EXCEL_ROWS  # Empty ones count too, since a few bytes can claim any number of them.
        try:
            with warnings.catch_warnings(action="ignore"):  # They are about styles and charts that openpyxl skips.
                self._read(data, path)
        except GameError:
            raise
        except Exception:  # openpyxl has no exception of its own for a damaged file.
            message = "cannot be read as an .xlsx file. It may be damaged, have a password, or be of another sort."
            raise file_fault(self._name, message, SAVE_AGAIN) from None

    def _read(self, data: bytes, path: Path) -> None:
        # zipfile never unpacks more than these sizes, so they cannot lie.
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.UNPACKED_BYTES:
            raise self._unpacks_too_far()
        # openpyxl gives either the formulas or their results, and both are needed to see that a result is missing.
        results, formulas = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
            for only in (True, False)
        )
        for result, formula in zip(results.worksheets, formulas.worksheets, strict=True):
            if result.sheet_state == "visible":
                uncalculated: list[tuple[int, int]] = []
                sheet = Sheet(self._name, self._rows(result, formula, uncalculated), path)
                sheet.uncalculated = uncalculated
                if sheet.rows:
                    self.sheets[printable(result.title)] = sheet

    def _rows(self, results: Any, formulas: Any, uncalculated: list[tuple[int, int]]) -> Iterator[list[str]]:
        merged = self._merged_downwards(results)
        above: list[str] = []
        # The size that a file claims may be far too large, or too small.
        results.reset_dimensions()
        formulas.reset_dimensions()
        for number, (cells, written) in enumerate(islice(zip(results.rows, formulas.rows, strict=True), _EXCEL_ROWS)):
            self._spend(1 + len(cells))
            row = [_text(cell.value) for cell in cells] if cells else []
            for column, cell in enumerate(written):
                # A formula whose result is an empty text has the type "str".
                if cell.data_type == "f" and cells[column].value is None and cells[column].data_type != "str":
                    row[column] = cell.value if isinstance(cell.value, str) else "="
                    uncalculated.append((number, column))
            if any(row):
                for column in (column for column, text in enumerate(above) if text and (number, column) in merged):
                    row += [""] * (column + 1 - len(row))
                    row[column] = above[column]
                above = row
            yield row

    def _merged_downwards(self, worksheet: Any) -> set[tuple[int, int]]:
        """The row and column of each cell that is merged with the one above it, and so has its value."""
        with worksheet._get_source() as part:  # noqa: SLF001 - A read-only sheet does not tell what is merged.
            xml = part.read()
        # Many sheets can share one part of the archive.
        self._bytes_left -= len(xml)
        if self._bytes_left < 0:
            raise self._unpacks_too_far()
        merged = set()
        for found in _MERGED.findall(xml):
            left, top, _right, bottom = (edge or 0 for edge in range_boundaries(found.decode()))
            rows = range(top, min(bottom, 2 * limits.CARDS))
            self._spend(10 * len(rows))
            merged |= {(row, left - 1) for row in rows}
        return merged

    def _spend(self, cells: int) -> None:
        self._cells_left -= cells
        if self._cells_left < 0:
            message = "has millions of cells, most likely empty ones that were formatted or merged."
            raise file_fault(self._name, message, "Copy only the table of cards into a new file.")

    def _unpacks_too_far(self) -> GameError:
        message = f"is too large: it unpacks to more than {limits.UNPACKED_BYTES:,} bytes."
        return file_fault(self._name, message, "Copy only the table of cards into a new file.")


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "TRUE" if value else "FALSE"
        case float():
            # Excel shows 15 digits, which hides the error in a result such as 0.1 * 30.
            return f"{value:.15g}"
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case str():
            return unescape(value)
    return str(value)
