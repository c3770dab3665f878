"""What the features of one game are drawn from. `translation/schema.py` fills it in.

A *column* here is one of the few by which cards are compared, and an *attribute* is one value of one column.
A *subject* is a face, or a named value such as a suit: anything that has attributes.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.language import List, Record, inline

# These are the sorts of values.
NUMBER, FLAG, OTHER, PLAYER, SYMBOL, CARD, CARDS, PILE, LIST = range(9)
# These say who sees into a zone, or can work out a measure.
NOBODY, OWNER_ONLY, TOP_ONLY, EVERYONE = range(4)
# These say what a measure of a seat's position is given.
NOTHING, THE_SEAT, CARDS_OF_ZONE, EACH_PILE, A_GAUGE = range(5)


class Subject(Record):
    key: int
    attributes: List[int]  # This has one for each column, or NONE.
    numbers: List[int]  # For each ordered column, this has a place in its order, or NONE.
    # These three place a face in a set of cards. See `card_sets.py`.
    word: int
    first_bit: int
    bits: int
    related: List[int]  # For each relation, this has the words of the set of cards that stand in it to this subject.
    copies: int
    size: int  # This is the value of the first column that holds a number, or else 0.


class Zone(Record):
    key: int
    slots: List[int]  # This gives the pile or row of each seat, or of each card for a zone per card.
    is_row: bool
    is_shared: bool
    sight: int
    shows_order: bool
    view: int  # The cards that can be seen here go into this view.


class Track(Record):
    key: int
    slots: List[int]
    sort: int
    is_shared: bool
    is_private: bool


class Measure(Record):
    """One of the game's own formulas that gives a number or a flag: the goal, the hint, a gauge or a define."""

    key: int
    number: int
    block: int
    known_to: int
    argument: int  # For a measure of a card, this is the type of card that it takes, or NONE for any.
    zone: Zone | None


class ActionSchema(Record):
    key: int
    sorts: List[int]  # This has the sort of the mover, of each parameter and of each choice.
    is_shown: List[bool]  # For each choice, this says whether everyone learns it.


class Schema(Record):
    subjects: List[Subject]  # The faces come first, and then the named values.
    attribute_keys: List[int]
    coarse_columns: int  # The first so many columns have only a few values.
    ordered_keys: List[int]
    words: int  # A set of cards takes this many.
    views: int
    zones: List[Zone]
    hosted_zones: List[Zone]
    tracks: List[Track]
    actions: List[ActionSchema]
    seat_measures: List[Measure]
    card_measures: List[Measure]
    pile_measures: List[Measure]
    score: Measure | None
    hint: Measure | None
    finish: Measure | None  # This is the final scoring, if there is any and it asks nothing of the players.
    # These three are the parts of the position that `Watched` lists.
    hands: List[List[int]]
    watched_piles: List[int]
    watched_tracks: List[int]
    watched_keys: List[int]
    has_table: bool  # Each player has a public zone.
    has_own_decks: bool  # Cards come back into play from a hidden zone that a player has.
    can_all_lose: bool
    names_winners: bool  # Someone can win otherwise than by the best score.


SCHEMA = MEMORY.record(Schema)


@inline
def is_numeric(sort: int) -> bool:
    return sort <= FLAG
