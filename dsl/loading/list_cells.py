"""Hints for a table cell that holds a whole list, where the author probably meant `each`, for a row per item."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.diagnostics import Diagnostic, GameError
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n


def with_list_cell(error: GameError, cell: n.Node | None) -> GameError:
    """Returns the error with a pointer to the cell whose list caused it."""
    if cell is None or not error.diagnostics:
        return error
    first, *rest = error.diagnostics
    hint = each_hint(cell)
    if isinstance(cell, n.ListOf):
        # A list in square brackets may well be meant.
        hint = f"{first.hint} {hint}"
    related = (*first.related, (cell.span, "This cell puts the whole list in one row."))
    return GameError(first._replace(hint=hint, related=related), *rest)


def each_hint(cell: n.Node) -> str:
    return f"For one row with each of the values, write `each {cell.span.text}` in the cell."


def bare_ranges(table: d.Table) -> Iterator[Diagnostic]:
    for cell in (cell for row in table.rows[1:] for cell in row.cells):
        if isinstance(cell, n.Binary) and cell.operator == "to" and not _is_bracketed(cell):
            hint = f"{each_hint(cell)} If you mean the list, put it in round brackets."
            yield Diagnostic(cell.span, "This makes one row that holds the whole list of numbers.", hint, "warning")


def _is_bracketed(cell: n.Node) -> bool:
    text, span = cell.span.source.text, cell.span
    written = text[text.rfind("|", 0, span.start) + 1 : text.find("|", span.end)].strip()
    return written.startswith("(") and written.endswith(")")
