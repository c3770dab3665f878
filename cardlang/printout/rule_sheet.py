"""Writes a rule sheet as HTML."""

from __future__ import annotations

import html
from collections.abc import Sequence

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.rule_sheet.blocks import BOLD, PLAIN, Block, Grid, Heading, Item, Items, bold
from cardlang.dsl.rule_sheet.printing import columns, typeset

# In characters: a line of the page's columns, and the least room in which a table's long cells can still be read.
_LINE, _NARROWEST_WRAPPED = 58, 22


def as_html(blocks: Sequence[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading(level, text):
            return _element(f"h{level}", text)
        case Items(items, numbered):
            return _list(items, numbered)
        case Grid(header, rows) if not _fits(block):
            return _list([_record(header, row) for row in rows], numbered=False)
        case Grid(header, rows):
            body = "".join(_row("td", row) for row in rows)
            return f"<table><thead>{_row('th', header)}</thead><tbody>{body}</tbody></table>"
        case _:
            return _element("p", block)


def _fits(grid: Grid) -> bool:
    """A heading may wrap at any space."""
    widths = (max(map(columns, [*name.split(), *cells])) for name, *cells in zip(grid.header, *grid.rows, strict=True))
    return sum(min(width, _NARROWEST_WRAPPED) + 2 for width in widths) <= _LINE


def _record(header: Sequence[str], row: Sequence[str]) -> Item:
    facts = [
        _("{what}: {which}", what=name, which=cell) for name, cell in zip(header[1:], row[1:], strict=True) if cell
    ]
    return Item(" · ".join([bold(row[0]), *facts]))


def _list(items: Sequence[Item], numbered: bool) -> str:
    if not items:
        return ""
    tag = "ol" if numbered and len(items) > 1 else "ul"
    # Each item has its own number, so that a list can go on over the page.
    entries = (
        f'<li value="{number}">{_element("p", item.text)}{_list(item.under, item.numbered)}</li>'
        for number, item in enumerate(items, 1)
    )
    return f"<{tag}>{''.join(entries)}</{tag}>"


def _row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(_element(tag, cell) for cell in cells)}</tr>"


def _element(tag: str, text: str) -> str:
    content = html.escape(typeset(text)).replace(BOLD, "<b>").replace(PLAIN, "</b>")
    return f"<{tag}>{content}</{tag}>"
