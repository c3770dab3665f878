"""Turns each `cards … from` line of a file into the `cards` table that it stands for."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from cardlang.dsl import limits
from cardlang.dsl.diagnostics import Diagnostic, GameError, fault
from cardlang.dsl.loading.spreadsheets.columns import Kinds, read_column
from cardlang.dsl.loading.spreadsheets.layout import Layout
from cardlang.dsl.loading.spreadsheets.names import name_of
from cardlang.dsl.loading.spreadsheets.remarks import holds_remarks
from cardlang.dsl.loading.spreadsheets.sheet import Sheet, file_fault
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.syntax.error_recovery import TokenBudget
from cardlang.dsl.values import words

_MOST_WARNINGS = 10
_ABBREVIATION = re.compile(r"(?<![^\W_])[A-Z]{2,3}(?![^\W_])")


class SheetTable(NamedTuple):
    table: d.Table
    warnings: list[Diagnostic]
    remarks: dict[str, Span]  # the heading of each column that is left out, by its name


class SheetTables:
    """The spreadsheets of one file, in the order of their lines. `in_scope` has the lines that may declare kinds."""

    def __init__(self, read: Callable[[d.CardsFrom], Sheet], in_scope: list[n.Node], budget: TokenBudget) -> None:
        self.sheets: list[Sheet] = []
        self.warnings: list[Diagnostic] = []
        self.remarks: dict[str, Span] = {}
        self._read = read
        self._in_scope = in_scope
        self._budget = budget

    def filled_in(self, nodes: list[n.Node]) -> list[n.Node]:
        """Parsed trees are cached and shared, so this makes new nodes and changes none."""
        return list(map(self._filled_in, nodes))

    def _filled_in(self, node: n.Node) -> n.Node:
        match node:
            case d.CardsFrom():
                return d.Cards(node.span, node.name, node.label, self._table(node, self._columns_of(node.name.text)))
            case d.Replace(declaration=d.CardsFrom() as line):
                return d.Replace(node.span, d.Cards(line.span, line.name, line.label, self._table(line, ())))
            case d.ConditionalChanges():
                changes = self.filled_in(node.changes)
                otherwise = node.otherwise and self.filled_in(node.otherwise)
                return d.ConditionalChanges(node.span, node.condition, changes, otherwise)
        return node

    def _columns_of(self, card_type: str) -> set[str]:
        """The columns that the card type has already, which a spreadsheet that adds rows must keep."""
        columns: set[str] = set()
        for node in d.top_level(self._in_scope):
            if isinstance(node, d.Cards) and node.name.text == card_type:
                columns.update(map(d.column_name, node.table.rows[0].cells))
            elif isinstance(node, d.AddColumn) and node.table.text == card_type:
                columns.add(node.name.text)
        return columns

    def _table(self, node: d.CardsFrom, kept: Collection[str]) -> d.Table:
        try:
            self.sheets.append(sheet := self._read(node))
            table, warnings, remarks = table_of(sheet, self._kinds, self._budget, kept)
        except GameError as error:
            placed = (one._replace(span=one.span or node.file.span) for one in error.diagnostics)
            raise GameError(*placed) from None
        self.warnings += warnings[:_MOST_WARNINGS]
        self.remarks |= remarks
        return table

    @cached_property
    def _kinds(self) -> Kinds:
        kinds: dict[str, dict[str, str]] = {}
        for kind in (node for node in d.top_level(self._in_scope) if isinstance(node, d.Kind)):
            public = [name for name in d.introduced_names(kind) if not name.text.startswith("_")]
            values = kinds.setdefault(kind.name.text, {})
            values |= dict(_labels(kind)) | {name_of(name.text): name.text for name in public}
        return kinds


def table_of(sheet: Sheet, kinds: Kinds, budget: TokenBudget, kept: Collection[str] = ()) -> SheetTable:
    """The columns in `kept` are never taken for private remarks."""
    layout = Layout(sheet, lambda name, cells: name not in kept and holds_remarks(name, cells, kinds))
    if len(layout.rows) > limits.CARDS:
        message = f"A table may hold at most {limits.CARDS:,} rows."
        raise fault(sheet.row(layout.rows[limits.CARDS]), message, "Use fewer. A `copies` column repeats a row.")
    budget.left -= len(layout.columns) * (1 + len(layout.rows))
    if budget.left < 0:
        message = f"has too many cells: a game may hold at most {limits.WORDS:,} cells, words and signs in all."
        raise file_fault(sheet.name, message, "Delete the columns that the game does not need.")
    columns, errors = [], list[Diagnostic]()
    for name in layout.columns:
        try:
            columns.append(read_column(name, layout.cells(name), kinds))
        except GameError as error:
            errors += error.diagnostics
    if errors:
        raise GameError(*errors[:_MOST_WARNINGS])
    headings: list[n.Node] = [n.Name(sheet.cell(layout.header, at), name) for name, at in layout.columns.items()]
    rows = [d.Row(sheet.row(row), [column.cells[at] for column in columns]) for at, row in enumerate(layout.rows)]
    header = d.Row(sheet.row(layout.header), headings)
    warnings = [*(warning for column in columns for warning in column.warnings), *layout.warnings]
    return SheetTable(d.Table(header.span, [header, *rows]), warnings, layout.remarks)


def spellings_in(items: list[n.Node]) -> Iterator[tuple[str, str]]:
    """The columns whose headings have an abbreviation such as `VP`, each in words that keep its capitals."""
    for node in d.top_level(items):
        for cell in node.table.rows[0].cells if isinstance(node, d.Cards) else ():
            if isinstance(cell, n.Name) and isinstance(cell.span.source, Sheet):
                capitals = {word.lower(): word for word in _ABBREVIATION.findall(cell.span.text)}
                spelling = " ".join(capitals.get(word, word) for word in words(cell.text).split())
                if spelling != words(cell.text):
                    yield cell.text, spelling


def _labels(kind: d.Kind) -> Iterator[tuple[str, str]]:
    """The name that each label in a kind's table reads as, with the value that has the label."""
    header, *rows = kind.values.rows if isinstance(kind.values, d.Table) else [d.Row(kind.span, [])]
    for row in rows:
        match dict(zip((cell.span.text for cell in header.cells), row.cells, strict=False)):
            case {"name": n.Name(text=name), "label": n.String(parts=[str(label)])}:
                yield name_of(label), name
