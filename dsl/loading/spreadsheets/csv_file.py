"""Reads a CSV file, whose cells may be separated by commas, semicolons or tabs."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from cardlang.dsl.loading.spreadsheets.sheet import Sheet, file_fault

SAVE_AGAIN = 'In your spreadsheet program, save or export it as "CSV UTF-8" or as .xlsx.'
_DELIMITERS = "\t;,"  # A tie goes to the one that is least likely to be a part of a text.
_ROWS_SAMPLED = 200


def read_csv(data: bytes, path: Path) -> Sheet:
    name = str(path)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise file_fault(name, f"is not saved as UTF-8, so its line {line} cannot be read.", SAVE_AGAIN) from None
    if "\0" in text:
        raise file_fault(name, "is not saved as UTF-8.", SAVE_AGAIN)
    return Sheet(name, rows_of(name, text, max(_DELIMITERS, key=lambda one: _fit(text, one))), path)


def rows_of(name: str, text: str, delimiter: str = ",") -> Iterator[list[str]]:
    # With an empty line at the end, a quotation mark that is left open in the last row also spans lines.
    lines = [*io.StringIO(text, newline=""), "\n"]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    done = start = 0
    try:
        for row in reader:
            if reader.line_num > start + 1:
                # A stray quotation mark would swallow the rows below it, so a row of several lines is read strictly.
                own = (re.sub(rf'" +(?=[{delimiter}\r\n]|$)', '"', line) for line in lines[start : reader.line_num])
                next(csv.reader(own, delimiter=delimiter, skipinitialspace=True, strict=True))
            yield row
            done, start = done + 1, reader.line_num
    except csv.Error:
        message = f"has a cell in row {done + 1} that is too long, or whose opening quotation mark is never closed."
        raise file_fault(name, message, 'Close it. Inside a quoted cell, write a quotation mark twice: "".') from None


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows this delimiter cuts into the same number of cells, and that number."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        widths.update(len(row) for row in islice(filter(None, rows), _ROWS_SAMPLED) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
