"""Finds the table in a sheet: its headings, and the rows that are cards and not a title or a total."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

from cardlang.dsl.diagnostics import Diagnostic, fault
from cardlang.dsl.loading.spreadsheets.cells import lacks_result, number_in
from cardlang.dsl.loading.spreadsheets.names import name_of
from cardlang.dsl.loading.spreadsheets.sheet import Sheet, file_fault
from cardlang.dsl.source import Span

_COPIES = ("copies", "qty", "quantity", "count", "張數", "张数", "數量", "数量")
_WORDED_COPIES = re.compile(r"(?:(?:no|nr|num|number|total)_)?(?:of_)?copies(?:_(?:in|per)_(?:the_)?deck)?")
# The first of these that a sheet has is its `name` column.
_NAMES = ("name", "card_name", "名稱", "名称", "名字", "卡名", "牌名", "title", "card")
_TOTAL = re.compile(r"(?:(?:grand|sub)[ -]?)?totals?(?: cards)?|sum|[合總总小][計计]|[總总][數数和]", re.IGNORECASE)
_TOTAL_FORMULA = re.compile(r"=(?:SUM|SUBTOTAL|COUNT|AVERAGE)\w*\(", re.IGNORECASE)
_MOST_ABOVE = 20  # The headings are looked for in this many rows that are not empty.


class Layout:
    """`columns` has the place of each column by its name, and `rows` the place of each card.

    `remarks` has the heading of each column that `holds_remarks`, and `columns` leaves those out.
    """

    def __init__(self, sheet: Sheet, holds_remarks: Callable[[str, list[Span]], bool]) -> None:
        self.sheet = sheet
        self.warnings: list[Diagnostic] = []
        if not sheet.rows:
            raise file_fault(sheet.name, "is empty.", "Give it a row of headings, and a row for each card.")
        self.header = _header_row(sheet)
        headings = sheet.rows[self.header]
        below = [row for row in range(self.header + 1, len(sheet.rows)) if sheet.rows[row] not in ([], headings)]
        self.columns = self._named_columns(below)
        self.remarks = self._remarks(below, holds_remarks)
        self.columns = {name: column for name, column in self.columns.items() if name not in self.remarks}
        self._warn_of_missing_headings(below)
        self.rows = self._without_totals([row for row in below if self._filled(row)])
        if not self.rows:
            raise fault(sheet.row(self.header), "There are no cards under these headings.", "Add a row for each card.")
        self._check_formulas()
        self._warn_of_notes()

    def cells(self, column: str) -> list[Span]:
        return [self.sheet.cell(row, self.columns[column]) for row in self.rows]

    def _filled(self, row: int) -> dict[int, str]:
        return {column: text for column in self.columns.values() if (text := self.sheet.rows[row][column])}

    def _warn(self, span: Span, message: str, hint: str) -> None:
        self.warnings.append(Diagnostic(span, message, hint, "warning"))

    def _named_columns(self, below: list[int]) -> dict[str, int]:
        sheet = self.sheet
        names = {column: name_of(text) for column, text in enumerate(sheet.rows[self.header]) if text}
        has_copies = "copies" in names.values()
        worded = {
            name
            for column, name in names.items()
            if name in _NAMES and any(number_in(sheet.rows[row][column] or "0") is None for row in below)
        }
        renamed = {"owner": "owner_"} | ({} if has_copies else dict.fromkeys(_COPIES, "copies"))
        if not set(names.values()).intersection(_COPIES):
            renamed |= dict.fromkeys([*filter(_WORDED_COPIES.fullmatch, names.values())][:1], "copies")
        if "name" not in names.values():
            renamed |= dict.fromkeys([name for name in _NAMES if name in worded][:1], "name")
        columns: dict[str, int] = {}
        for column, written in names.items():
            name = renamed.get(written, written)
            if (first := columns.setdefault(name, column)) != column:
                other = sheet.cell(self.header, first)
                message = f"This heading and `{other.text}` would both be the column `{name}`."
                related = [(other, "The other heading is here.")]
                raise fault(sheet.cell(self.header, column), message, "Give one of them other words.", related)
        return columns

    def _remarks(self, below: list[int], holds_remarks: Callable[[str, list[Span]], bool]) -> dict[str, Span]:
        remarks = {
            name: self.sheet.cell(self.header, column)
            for name, column in self.columns.items()
            if holds_remarks(name, [self.sheet.cell(row, column) for row in below])
        }
        # If nothing else tells the cards apart, these are what the cards say.
        return remarks if self.columns.keys() - {"copies", *remarks} else {}

    def _check_formulas(self) -> None:
        rows, columns = {self.header, *self.rows}, set(self.columns.values())
        for row, column in self.sheet.uncalculated:
            if row in rows and column in columns:
                hint = "Open the file in a spreadsheet program and save it again, or type the value in its place."
                raise fault(self.sheet.cell(row, column), "This formula was saved without its result.", hint)

    def _warn_of_missing_headings(self, below: list[int]) -> None:
        for column, heading in enumerate(self.sheet.rows[self.header]):
            if not heading and (row := next((row for row in below if self.sheet.rows[row][column]), None)):
                hint = "Give it a heading. In a CSV file, a text with a comma in it needs quotation marks round it."
                self._warn(self.sheet.cell(row, column), "This column has no heading, so it is left out.", hint)

    def _without_totals(self, rows: list[int]) -> list[int]:
        cards: list[int] = []
        sums: Counter[int] = Counter()
        for row in rows:
            cells = self._filled(row)
            numbers = {column: number for column, text in cells.items() if (number := number_in(text)) is not None}
            formulas = list(filter(lacks_result, cells.values()))
            words = [text for text in cells.values() if any(map(str.isalpha, text)) and text not in formulas]
            adds_up = any(0 != number == sums[column] for column, number in numbers.items())
            adds_up |= any(map(_TOTAL_FORMULA.match, formulas))
            if len(words) == 1 and _TOTAL.fullmatch(words[0].rstrip(":： ")) and cards:
                if not adds_up and list(numbers.values()) != [len(cards)]:
                    hint = "If it is a card, give it another name. If not, delete the row."
                    self._warn(self.sheet.row(row), "This row looks like a total, so it is left out.", hint)
            elif not (row == rows[-1] and adds_up and not words and self._lacks_its_words(row, cards)):
                cards.append(row)
                sums.update(numbers)
        return cards

    def _lacks_its_words(self, row: int, cards: list[int]) -> bool:
        """Whether this row has nothing in a column in which every card has words."""
        rows = self.sheet.rows
        return len(cards) > 1 and any(
            not rows[row][column] and all(any(map(str.isalpha, rows[card][column])) for card in cards)
            for column in self.columns.values()
        )

    def _warn_of_notes(self) -> None:
        """A row with one cell is suspect if it lacks what every other card has."""
        filled = {row: self._filled(row).keys() for row in self.rows}
        full = [columns for columns in filled.values() if len(columns) > 1]
        usual = {column for column in self.columns.values() if len(full) > 1 and all(column in one for one in full)}
        for row, columns in filled.items():
            is_apart = not self.sheet.rows[row - 1] and row > self.rows[0]
            if len(columns) == 1 and usual - columns and (is_apart or len(usual) > 2 or "copies" in self.columns):
                hint = "If it is a note or a title, move it above the headings. If it is a card, fill in another cell."
                self._warn(self.sheet.cell(row, *columns), "This row has only one cell, and is read as a card.", hint)


def has_known_headings(sheet: Sheet) -> bool:
    return any(_has_known_heading(sheet.rows[row]) for row in _wide_rows(sheet))


def _has_known_heading(row: list[str]) -> bool:
    return any(name_of(text) in (*_NAMES, *_COPIES) for text in row if text and not text.endswith(":"))


def _wide_rows(sheet: Sheet) -> list[int]:
    """The rows near the top that are about as wide as the table, which a title is not."""
    widths = {row: sum(map(bool, cells)) for row, cells in enumerate(sheet.rows) if cells}
    top = list(widths)[:_MOST_ABOVE]
    widest = max(widths[row] for row in top)
    is_known = {row: _has_known_heading(sheet.rows[row]) for row in top}
    return [row for row in top if 2 * widths[row] > widest or (is_known[row] and 2 * widths[row] == widest)]


def _header_row(sheet: Sheet) -> int:
    wide = _wide_rows(sheet)
    numbers = {row: [text for text in sheet.rows[row] if number_in(text) is not None] for row in wide}
    known = [row for row in wide if _has_known_heading(sheet.rows[row]) and (row == wide[0] or not numbers[row])]
    # Without a known heading, the headings are the widest row above the first that has numbers in it.
    first_numbers = next((row for row in wide if numbers[row]), wide[-1])
    choices = known or [row for row in wide if row <= first_numbers and not numbers[row]]
    if not choices:
        hint = "Add a row above the cards that says what each column is, such as Name, Cost and Copies."
        raise fault(sheet.row(wide[0]), "The table starts without headings.", hint)
    if not known and not numbers[first_numbers]:
        return choices[0]
    return max(choices, key=lambda row: sum(map(bool, sheet.rows[row])))
