"""The spreadsheet of `cardlang new --cards`: reads it, and finds it a place where the new game can reach it."""

from __future__ import annotations

import filecmp
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from cardlang.cli.new_pictures import find_pictures
from cardlang.dsl import limits, types
from cardlang.dsl.diagnostics import GameError, RequestError, counted, listing, refusal
from cardlang.dsl.loading.spreadsheets.reading import SeveralSheets, read_bytes, read_sheet, type_name_of
from cardlang.dsl.loading.spreadsheets.remarks import KEEP_HINT
from cardlang.dsl.loading.spreadsheets.sheet import Sheet
from cardlang.dsl.loading.spreadsheets.tables import table_of
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax.error_recovery import TokenBudget
from cardlang.dsl.templates.spreadsheet_game import card_count, picture_names


class Spreadsheet:
    """`place` is where the game will read it: the file itself if that is in the game's folder, or else a copy."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.path = path
        self.notes: list[str] = []
        name = type_name_of(path.stem)
        self.card_type = name if path.stem.isalpha() and name.isascii() and name not in types.BUILT_IN else "Card"
        try:
            self.table, _warnings, self._remarks = table_of(self._sheet(), {}, TokenBudget())
        except GameError as error:
            raise RequestError(*error.diagnostics) from None
        _check_size(path, self.table)
        self.pictures = find_pictures(picture_names(self.table), folder, path.parent)
        real, folder = path.resolve(), folder.resolve()
        self.place = real if real.is_relative_to(folder) and real.suffix == path.suffix else _beside(path, folder)
        self.reference = self.place.relative_to(folder).as_posix()

    def summary(self) -> Iterator[str]:
        """What was read, so that a heading that was misunderstood shows at once."""
        header, *rows = self.table.rows
        headings = {d.column_name(cell): cell.span.text for cell in header.cells}
        copies = headings.pop("copies", None)
        sorts, cards = counted(len(rows), "sort"), counted(card_count(self.table), "card")
        yield f"{self.path} has {sorts} of card, and {cards} in all."
        if copies:
            yield f"The column `{copies}` gives the copies of each."
        else:
            yield "No column gives the copies, so there is one of each. For more, head a column `Copies`."
        yield f"The rules can read {listing(list(headings), 'and')}."
        for heading in self._remarks.values():
            yield f"The column `{heading.text}` is left out, as private remarks. {KEEP_HINT}"
        yield from self.notes
        yield from self.pictures.notes

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Makes the copy, if one is needed, and removes it again if the block fails."""
        if self.place != self.path.resolve():
            self.notes.append(
                f"The game reads {self.reference} in its own folder, a copy of {self.path}. Edit the copy."
            )
        is_made = False
        try:
            if not self.place.exists():
                with self.place.open("xb") as copy:
                    is_made = True
                    copy.write(read_bytes(self.path))
            yield
        except (OSError, GameError) as error:
            if is_made:
                self.place.unlink()
            if isinstance(error, OSError):
                raise refusal(f"{self.place} cannot be made: {error.strerror}.", "Try another folder.") from None
            raise

    def _sheet(self) -> Sheet:
        try:
            return read_sheet(self.path, self.card_type)
        except SeveralSheets as several:
            self.card_type = type_name_of(several.titles[0])
            other = f'cards {type_name_of(several.titles[1])} from "{self.path.name}"'
            self.notes.append(f"It uses the sheet {several.titles[0]}. To add the next one, write: {other}")
            return read_sheet(self.path, self.card_type)


def _beside(path: Path, folder: Path) -> Path:
    """A name in the folder that is free, or that has the same contents already."""
    places = (folder / (path.name if number == 1 else f"{path.stem}-{number}{path.suffix}") for number in count(1))
    return next(
        place
        for place in places
        if not os.path.lexists(place)
        or (not place.is_symlink() and os.access(place, os.R_OK) and filecmp.cmp(path, place, shallow=False))
    )


def _check_size(path: Path, table: d.Table) -> None:
    if list(map(d.column_name, table.rows[0].cells)) == ["copies"]:
        raise refusal(f"{path} says only how many cards there are.", "Add a column, such as Name.")
    if not 0 < card_count(table) <= limits.CARDS:
        message = f"{path} makes {card_count(table):,} cards, but a game needs 1 to {limits.CARDS:,}."
        raise refusal(message, "Change the numbers of copies.")
