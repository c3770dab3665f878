"""Warns of a column that seems to say how many cards there are, which only `copies` does."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.loading.spreadsheets.cells import copies_in
from cardlang.dsl.loading.spreadsheets.sheet import Sheet
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n

_QUANTITY = re.compile(
    r"((card|deck|total|print|copy)?"
    r"(qty|qnty|quant|quantity|quantities|count|cnt|amount|amt|copy|copys|copies|freq|frequency)((of)?(cards|copies))?"
    r"|(n|no|nr|num|number|total|howmany|of)(of)?(cards|copies)|howmany|duplicates)"
    r"((in|per)(the|each)?(deck|box|game|set)|toprint)?"
    r"|(n|no|nr|num|number|cards|total)?((in|per)(the|each)?(deck|box)|toprint)"
    r"|(卡牌|卡片|牌)?([張张份枚][數数]|[數数]量)"
)


def quantity_columns(declarations: list[n.Node]) -> Iterator[Diagnostic]:
    """A column that some line reads is not reported, since it has a meaning of its own."""
    tables = [node for node in declarations if isinstance(node, d.Cards)]
    counted = {
        table.name.text for table in tables if any(d.column_name(c) == "copies" for c in table.table.rows[0].cells)
    }
    read = {part.name.text for part in n.walk(declarations) if isinstance(part, n.Attribute | n.Named)}
    read |= {part.text for part in n.walk([table.label for table in tables]) if isinstance(part, n.Name)}
    read |= {part.column.text for part in n.walk(declarations) if isinstance(part, n.RevealColumn)}
    for table in tables:
        header, *rows = table.table.rows
        for place, cell in enumerate(header.cells):
            name = d.column_name(cell)
            if table.name.text in counted or name in read or not _is_quantity(name):
                continue
            if seems_to_be_copies(name, [row.cells[place] for row in rows]):
                is_heading = isinstance(cell.span.source, Sheet)
                yield _heading_warning(cell) if is_heading else _warning(cell, "Call the column `copies`.")
                counted.add(table.name.text)
    card_types = {table.name.text for table in tables}
    for node in declarations:
        if not isinstance(node, d.AddColumn) or node.table.text not in card_types:
            continue
        if node.name.text not in read and _is_quantity(node.name.text):
            yield _warning(node.name, f"Write `set {node.table.text}.copies = {node.default.span.text}`.")


def seems_to_be_copies(name: str, cells: list[n.Node]) -> bool:
    return _is_quantity(name) and all(map(_may_be_copies, cells))


def _may_be_copies(cell: n.Node) -> bool:
    if isinstance(cell.span.source, Sheet):
        return copies_in(cell.span.text) is not None
    return not isinstance(cell, d.Each | n.String) and cell.span.text not in ("yes", "no")


def _heading_warning(heading: n.Node) -> Diagnostic:
    message = f"`{heading.span.text}` is not read as the number of copies, so each row is one card."
    return Diagnostic(heading.span, message, "If it is that number, change the heading to `Copies`.", "warning")


def _is_quantity(name: str) -> bool:
    return bool(_QUANTITY.fullmatch(name.casefold().replace("_", "")))


def _warning(name: n.Node, hint: str) -> Diagnostic:
    message = f"`{name.span.text}` does not say how many cards there are: only `copies` does, and no line reads this."
    return Diagnostic(name.span, message, hint, "warning")
