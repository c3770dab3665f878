"""The position: all that changes in a game, as in `state/position.py` but with no log.

It lies in a few lists at fixed addresses. Whatever those point to is never changed, except to fill in a cache, so a
snapshot need copy only them.
"""

from __future__ import annotations

from typing import Any

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.state.tables import GAME, MEMORY, Action, Decision, Place, Trade, Trigger
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, Record, inline, is_within

# A revealed card has this bit in `SHOWN`, even once no viewer is left who knows it.
WAS_SHOWN = 1 << 40
# A clue has this for the answer `none`, and for the faces that it is not about. NONE could be taken for a number.
NO_ANSWER = -(1 << 61)
_MOST_PILES = limits.PILES + 2


class Frame(Record):
    block: int
    values: List[Any]  # The block takes as many of these as it has parameters.
    below: Frame | None


class Move(Record):
    action: Action | None  # This is None for a pass.
    values: List[Any]  # These are the mover, the parameters and the choices.
    is_anytime: bool


class Group(Record):
    """The legal moves of one action."""

    action: Action
    given: List[Any]  # These are the mover and the parameters.
    choices: List[Any]  # These are the choices of all the moves, one after another.
    count: int
    subset_size: int  # Unless this is 0, the moves are all the ways to pick so many of `choices`.
    is_distinct: bool  # The moves have been sorted, and interchangeable ones dropped.


class Pending(Record):
    decision: Decision
    values: List[Any]
    parameters: List[List[Any]]
    offered: List[List[Group] | None]  # This has each seat's moves, once they have been needed.
    sealed: List[Move]
    idle: int  # A decision made `secretly` waits for these seats, but does not ask them.


class Offer(Record):
    id: int
    maker: int
    partner: int
    give: List[int]
    want: List[int]
    to: int
    declined: int


class Market(Record):
    trade: Trade
    values: List[Any]
    centre: int
    traders: int
    offers_left: List[int]
    offers: List[Offer]
    stock: List[List[int] | None]  # This has each trader's goods, once they have been needed.


class Clue(Record):
    audience: int
    answers: List[Any]


class Position(Record):
    stack: Frame | None
    to_move: int  # While the game waits for these seats, either `pending` or `market` is set.
    pending: Pending | None
    market: Market | None
    active: int
    direction: int
    next_turn: int
    out: int  # These seats have been eliminated.
    opener: int  # This seat had the first turn.
    # The seed is kept in two halves, since a whole one could be mistaken for the address of a list.
    seed_high: int
    seed_low: int
    counter: int
    shuffles: int
    stage: int
    revision: int
    offers_made: int

    trigger: Trigger | None
    is_settled: bool
    ending: Trigger | None
    scores: List[int] | None  # This is set when the game is over.
    winners: int

    marks: int  # This counts the cards that have been revealed, and those that have clues.
    is_following: bool  # Unless this is set, no card is followed.
    followed_at: int
    chooser: int
    follows_every_card: bool


POSITION = MEMORY.record(Position)
PILES: List[List[int]] = MEMORY.list(List[int], _MOST_PILES)
PLACES = MEMORY.list(Place, _MOST_PILES)
ROWS: List[List[int]] = MEMORY.list(List[int], _MOST_PILES)
TRACKS: List[Any] = MEMORY.list(int, limits.TRACK_VALUES)
IS_TRIGGER_TRUE = MEMORY.list(bool, limits.WORDS)
WHERE = MEMORY.list(int, limits.CARDS)
OWNER = MEMORY.list(int, limits.CARDS)
# In a game that never turns or shows a card these four have no length, which saves copying them. They read as 0.
IS_FACE_UP = MEMORY.list(bool, limits.CARDS)
SHOWN = MEMORY.list(int, limits.CARDS)
FOLLOWED = MEMORY.list(int, limits.CARDS)
CLUES: List[List[Clue]] = MEMORY.list(List[Clue], limits.CARDS)

PARTS_WITH_LISTS: tuple[List[Any], ...] = (List(POSITION), PILES, ROWS, TRACKS, CLUES)
PARTS = (*PARTS_WITH_LISTS, PLACES, IS_TRIGGER_TRUE, WHERE, OWNER, IS_FACE_UP, SHOWN, FOLLOWED)


@inline
def pile_of(card: int) -> int:
    """It traps on `none`, and on a stand-in."""
    assert is_within(card, GAME.cards)
    return WHERE[card]


@inline
def has_clues(card: int) -> bool:
    return CLUES[card] != 0


@inline
def push(block: int, values: List[Any]) -> None:
    if block != NONE:
        POSITION.stack = Frame(block, values, POSITION.stack)
