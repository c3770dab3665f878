"""Finds the spreadsheet that a game file names, and reads its cells."""

from __future__ import annotations

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import GameError, fault, listing, suggest
from cardlang.dsl.loading.spreadsheets.csv_file import SAVE_AGAIN, read_csv
from cardlang.dsl.loading.spreadsheets.layout import has_known_headings
from cardlang.dsl.loading.spreadsheets.names import name_of
from cardlang.dsl.loading.spreadsheets.sheet import Sheet, file_fault, too_large
from cardlang.dsl.values import upper_first

SUFFIXES = (".csv", ".tsv", ".xlsx")
_INSIDE = "Put the spreadsheet in the game's folder or below it, and give its path from there."


def path_of(reference: str, folder: Path) -> Path:
    """A game that is passed on must not be able to read other files of the machine that it runs on."""
    written = PureWindowsPath(reference)  # It understands both sorts of slash, and drives.
    if written.anchor or reference.startswith("~/"):
        raise fault(None, "A spreadsheet's path starts from the game's folder, so it cannot be absolute.", _INSIDE)
    if ".." in written.parts:
        raise fault(None, "A spreadsheet's path cannot have `..` in it.", _INSIDE)
    path = folder
    for part in written.parts:
        # Some systems store a file's name with its accents apart from their letters.
        apart = path / unicodedata.normalize("NFD", part)
        path = apart if os.path.lexists(apart) and not os.path.lexists(path / part) else path / part
        if os.path.islink(path) or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            raise file_fault(str(path), "is a symbolic link, which a game may not follow.", _INSIDE)
    return path


def read_sheet(path: Path, card_type: str) -> Sheet:
    """In a workbook with several tables of cards, the card type's name picks the sheet."""
    data = read_bytes(path)
    if path.suffix.lower() != ".xlsx":
        return read_csv(data, path)
    from cardlang.dsl.loading.spreadsheets.xlsx_file import workbook_of  # openpyxl is slow to import.

    workbook = workbook_of(data, path)
    if not workbook.sheets:
        return Sheet(str(path), [], path)
    if named := [title for title in workbook.sheets if type_name_of(title).lower() == type_name_of(card_type).lower()]:
        return workbook.sheets[named[0]]
    titles = [title for title, sheet in workbook.sheets.items() if has_known_headings(sheet)] or list(workbook.sheets)
    if len(titles) > 1:
        raise SeveralSheets(str(path), titles, card_type)
    return workbook.sheets[titles[0]]


class SeveralSheets(GameError):
    def __init__(self, name: str, titles: list[str], card_type: str) -> None:
        sheets = listing([f"`{title}`" for title in titles[:10]], "and")
        message = f"has the sheets {sheets}, and nothing says which of them holds the {card_type} cards."
        hint = f"Call that sheet `{card_type}`, or name the card type after it, as in `{type_name_of(titles[0])}`."
        super().__init__(*file_fault(name, message, hint).diagnostics)
        self.titles = titles


def type_name_of(title: str) -> str:
    """The card type that a title stands for: `Magic items` is `MagicItem`."""
    singular = re.sub(r"(?<=..[^aeiou])ies$", "y", name_of(title))
    singular = re.sub(r"(?<=..[^isu])s$", "", re.sub(r"(?<=ss|ch|sh|ro|.x)es$", "", singular))
    return "".join(map(upper_first, singular.split("_")))


def read_bytes(path: Path) -> bytes:
    name = str(path)
    if os.path.isfile(path) or path.suffix == ".numbers":
        if path.suffix.lower() not in SUFFIXES:
            raise file_fault(name, "is not a .csv, .tsv or .xlsx file, so it cannot be read.", SAVE_AGAIN)
    elif os.path.lexists(path):
        raise file_fault(name, "is not a file.", "Name a .csv or .xlsx file.")
    else:
        beside = []
        with suppress(OSError, ValueError):
            beside = [one.name for one in path.parent.iterdir() if one.suffix.lower() in SUFFIXES]
        raise fault(None, f"There is no spreadsheet called {name}.", suggest(path.name, beside, _INSIDE))
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise file_fault(name, f"cannot be read: {error.strerror}.", "Check that you may open it.") from None
    if len(data) > limits.FILE_BYTES:
        raise too_large(name)
    return data
