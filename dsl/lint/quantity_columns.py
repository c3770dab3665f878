"""Warns of a column that seems to say how many cards there are, which only `copies` does."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n

_QUANTITY = re.compile(
    r"(card|deck|total)?(qty|qnty|quant|quantity|quantities|count|cnt|amount|amt|copy|copys|copies|freq|frequency)"
    r"|(n|no|num|number)(of)?(cards|copies)|howmany|duplicates|[張张份][數数]|[數数]量|枚[數数]"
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
            if not any(isinstance(row.cells[place], d.Each | n.String) for row in rows):
                yield _warning(cell, "Call the column `copies`.")
                counted.add(table.name.text)
    card_types = {table.name.text for table in tables}
    for node in declarations:
        if not isinstance(node, d.AddColumn) or node.table.text not in card_types:
            continue
        if node.name.text not in read and _is_quantity(node.name.text):
            yield _warning(node.name, f"Write `set {node.table.text}.copies = {node.default.span.text}`.")


def _is_quantity(name: str) -> bool:
    return bool(_QUANTITY.fullmatch(name.casefold().replace("_", "")))


def _warning(name: n.Node, hint: str) -> Diagnostic:
    message = f"`{name.span.text}` does not say how many cards there are: only `copies` does, and no line reads this."
    return Diagnostic(name.span, message, hint, "warning")
