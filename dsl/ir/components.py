"""Zones and tracks: the places where a game keeps its cards and its values."""

from __future__ import annotations

from typing import Any

from cardlang.dsl.record import Record
from cardlang.dsl.source import Span
from cardlang.dsl.types import Type
from cardlang.dsl.values import Face, Symbol


class Zone(Record):
    name: str
    label: str
    span: Span
    per: str | None  # "player", "team" or "card"
    host_type: str | None  # for a zone per card: the type of the cards that each have one
    sight: str
    ordered: bool
    uncounted: bool
    holds: str | None
    piles: int | None  # how many a row starts with; None if it is a single pile
    original: str | None = None  # the label as written, once `label` is translated
    width: int | None = None  # for a grid: how many of its piles lie side by side

    @property
    def shows_order(self) -> bool:
        """Whether views keep the cards in their true order. Otherwise they are shown sorted."""
        return self.ordered or self.sight in ("hidden", "top visible")


class Track(Record):
    name: str
    description: str | None
    span: Span
    per: str | None
    host_type: str | None
    type: Type
    initial: Any
    sight: str = "public"  # or "private", or "hidden"

    @property
    def is_secret(self) -> bool:
        return self.sight != "public"


def original_label(row: Symbol | Face | Zone) -> str:
    """The label before translation. Play uses this one, so that a game goes the same way in every language."""
    return row.label if row.original is None else row.original
