"""Prints a sheet for a terminal, or as Markdown."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence

from cardlang.dsl.rule_sheet.blocks import BOLD, PLAIN, Block, Grid, Heading, Item, Items, bold
from cardlang.dsl.rule_sheet.language.vocabulary import grammar
from cardlang.dsl.source import is_control

NARROWEST = 20
NARROWEST_COLUMN = 10
_GAP = "  "
# This matches Markdown's markup, and also what some viewers turn into links, emoji or formulas.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")


def for_terminal(blocks: Sequence[Block], width: int, *, styled: bool) -> str:
    parts = []
    for block in blocks:
        match block:
            case Heading(level, text):
                lines = wrapped(bold(text), width)
                lines.append("═─·"[level - 1] * max(map(columns, lines)))
            case Items(items, numbered):
                lines = list(_listed(items, numbered, "", width))
            case Grid():
                lines = _tabled(block, width)
            case _:
                lines = wrapped(block, width)
        parts.append("\n".join(line.rstrip() for line in lines))
    on, off = ("\x1b[1m", "\x1b[0m") if styled else ("", "")
    return "\n\n".join(parts).replace(BOLD, on).replace(PLAIN, off)


def as_markdown(blocks: Sequence[Block]) -> str:
    parts = []
    for block in blocks:
        match block:
            case Heading(level, text):
                parts.append(f"{'#' * level} {_escaped(text)}")
            case Items(items, numbered):
                parts.append("\n".join(_markdown_list(items, numbered, "")))
            case Grid(header, rows):
                cells = [[_escaped(cell) for cell in row] for row in [header, *rows]]
                cells.insert(1, ["---"] * len(header))
                parts.append("\n".join(f"| {' | '.join(row)} |" for row in cells))
            case _:
                parts.append(_escaped(block))
    return "\n\n".join(parts)


def columns(text: str) -> int:
    """The width of the text in terminal columns."""
    if text.isascii():
        return len(text) - text.count(BOLD) - text.count(PLAIN)
    return sum(
        0 if unicodedata.category(c) in ("Mn", "Me", "Cf", "Cc") else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def typeset(text: str) -> str:
    # An aside ends with a comma, which is dropped where other punctuation follows.
    text = grammar().typeset(re.sub(r",+(?=[,.:;)”])", "", " ".join(text.split())).replace(" ,", ","))
    if text.replace(BOLD, "").replace(PLAIN, "").isprintable():
        return text
    return "".join("\ufffd" if c not in (BOLD, PLAIN) and is_control(c) else c for c in text)


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", typeset(text))
    return _LIST_MARK.sub(r"\1\\\2", text).replace(BOLD, "**").replace(PLAIN, "**")


def _markdown_list(items: Sequence[Item], numbered: bool, margin: str) -> Iterator[str]:
    for number, item in enumerate(items, 1):
        mark = f"{number}. " if numbered and len(items) > 1 else "- "
        yield margin + mark + _escaped(item.text)
        yield from _markdown_list(item.under, item.numbered, margin + " " * len(mark))


def _listed(items: Sequence[Item], numbered: bool, margin: str, width: int) -> Iterator[str]:
    for number, item in enumerate(items, 1):
        mark = f"{number:>{len(str(len(items)))}}. " if numbered and len(items) > 1 else "• "
        inner = margin + " " * len(mark)
        for place, line in enumerate(wrapped(item.text, max(NARROWEST, width - len(inner)))):
            yield (inner if place else margin + mark) + line
        yield from _listed(item.under, item.numbered, inner, width)


def wrapped(text: str, width: int) -> list[str]:
    lines, used = [""], 0
    for word in typeset(text).split(" "):
        parts = grammar().unbreakable(word)
        # A part that is too long for any line breaks anywhere.
        pieces = [piece for part in parts for piece in ([part] if columns(part) <= width else part)]
        for place, piece in enumerate(pieces):
            space, size = " " if used and not place else "", columns(piece)
            if used and size and used + len(space) + size > width:
                lines.append("")
                space, used = "", 0
            lines[-1] += space + piece
            used += len(space) + size
    for place in range(len(lines) - 1):
        if lines[place].rfind(BOLD) > lines[place].rfind(PLAIN):
            lines[place] += PLAIN
            lines[place + 1] = BOLD + lines[place + 1]
    return lines


def _tabled(grid: Grid, width: int) -> list[str]:
    rows = [[bold(cell) for cell in grid.header], *grid.rows]
    widths = [max(1, *(columns(typeset(cell)) for cell in column)) for column in zip(*rows, strict=True)]
    room = width - len(_GAP) * (len(widths) - 1)
    fitting = (most for most in range(width, NARROWEST_COLUMN - 1, -1) if sum(min(most, w) for w in widths) <= room)
    if not (most := next(fitting, 0)):
        records = ["; ".join(f"{a}: {b}" for a, b in zip(grid.header, row, strict=True) if b) for row in grid.rows]
        return list(_listed([Item(record) for record in records], False, "", width))
    widths = [min(most, own) for own in widths]
    lines = []
    for row in rows:
        cells = [wrapped(cell, own) for cell, own in zip(row, widths, strict=True)]
        for depth in range(max(map(len, cells))):
            pieces = [cell[depth] if depth < len(cell) else "" for cell in cells]
            lines.append(_GAP.join(p + " " * (own - columns(p)) for p, own in zip(pieces, widths, strict=True)))
        if row is rows[0]:
            lines.append(_GAP.join("─" * own for own in widths))
    return lines
