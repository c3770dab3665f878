"""The data of the log's entries. Each card in an entry comes with the viewers who could see it at the time."""

from __future__ import annotations

from typing import Any, NamedTuple

from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.statements import Routine


class SeenCard(NamedTuple):
    """A card at one moment: its face, and who could see it."""

    face: int
    seen: int


class SeenPile(NamedTuple):
    """A pile at one moment, with the card that it belongs to, if any."""

    pile: int
    host: SeenCard | None


class Moved(NamedTuple):
    origin: SeenPile
    target: SeenPile
    cards: list[SeenCard]
    places: list[int] | None  # the cards' indexes in the origin, if everyone could tell them
    to_bottom: bool
    deducible: bool  # everyone can work out their faces, seen or not
    mingled: bool  # they arrived among cards from other piles
    sealed: bool  # they were chosen at once, and had not moved since
    is_told: bool  # a `tell` line speaks for this move


class Flipped(NamedTuple):
    pile: SeenPile
    faces: list[int]
    places: list[int] | None  # where they lie, if the pile shows that
    up: bool


class Revealed(NamedTuple):
    pile: SeenPile
    cards: list[SeenCard]
    audience: int


class Changed(NamedTuple):
    track: Track
    holder: int | None
    host: SeenCard | None
    before: Any
    after: Any
    cause: Routine | None


class TrackRevealed(NamedTuple):
    track: Track
    holder: int | None
    value: Any
    audience: int


class Restricted(NamedTuple):
    """An entry of which those outside its audience learn nothing, not even that it is there."""

    audience: int
    kind: str
    data: Any
    is_remembered: bool = True  # If not, a later entry of `PileContents` tells a viewer's memory what came of it.


class PileContents(NamedTuple):
    """A pile after moves made `secretly` may have changed it."""

    pile: int
    cards: list[SeenCard]
    is_shown_sorted: bool
