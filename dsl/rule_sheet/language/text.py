"""Cuts a game file's texts to length, and makes sentences of phrases."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.i18n.phrasebook import listing
from cardlang.dsl.rule_sheet.blocks import BOLD
from cardlang.dsl.source import printable
from cardlang.dsl.values import upper_first

# A file can name one long text or list thousands of times, so each mention is cut short.
LONGEST_NAME = 80
LONGEST_TEXT = 600
LONGEST_LIST = 60


def clipped(text: str, most: int = LONGEST_TEXT) -> str:
    text = text if len(text) <= most else text[:most] + "…"
    return text if text.isprintable() else printable(text)


def series(items: Sequence[str], joiner: str = "and") -> str:
    if len(items) > LONGEST_LIST:
        items = [*items[:LONGEST_LIST], _("{number} others", number=f"{len(items) - LONGEST_LIST:,}")]
    return listing(items, joiner)


def english_series(items: Sequence[str], joiner: str = "and") -> str:
    """A list for authors, whose texts stay in English."""
    with messages.using(messages.ENGLISH):
        return series(items, joiner)


def capital(text: str) -> str:
    start = int(text.startswith(BOLD))
    return text[:start] + upper_first(text[start:])


def sentence(text: str) -> str:
    text = capital(text.rstrip(", "))
    return text if text.rstrip("”)）").endswith((*".!?:。！？…",)) else text + "."
