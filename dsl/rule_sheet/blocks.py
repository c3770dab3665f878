"""The headings, lists, tables and paragraphs that a sheet is made of before it is printed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

# No game file can hold these, so its text can never turn into emphasis.
BOLD, PLAIN = "\x02", "\x03"


class Heading(NamedTuple):
    level: int
    text: str


class Item(NamedTuple):
    text: str
    under: Sequence[Item] = ()
    numbered: bool = False  # whether the items under it are numbered


class Items(NamedTuple):
    items: Sequence[Item]
    numbered: bool = False


class Grid(NamedTuple):
    header: list[str]
    rows: list[list[str]]


Block: TypeAlias = Heading | Items | Grid | str


def bold(text: str) -> str:
    return f"{BOLD}{text}{PLAIN}"


def entry(title: str, text: str) -> str:
    """A title in bold with its text. If the text starts with the title, that is not said twice."""
    if re.match(re.escape(title) + "(?![a-z'])", text, re.IGNORECASE):
        return bold(text[: len(title)]) + text[len(title) :]
    return f"{bold(title)}. {text}"


def section(title: str, blocks: Sequence[Block], level: int = 2) -> list[Block]:
    """A heading with its blocks, or nothing if they are all empty."""
    filled = [block for block in blocks if (block.items if isinstance(block, Items) else block)]
    return [Heading(level, title), *filled] if filled else []
