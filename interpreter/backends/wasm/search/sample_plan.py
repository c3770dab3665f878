"""What samples are dealt from: all that one seat knows. `wasm/sample_plans.py` encodes it.

A plan starts from a *base*, which is itself a sample, so the real hidden cards never enter the machine. A card in a
plan is a card of the base, and stands for the place where it lies there.

A *template* is a value with *holes* wherever it points at something that differs from sample to sample.
"""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.backends.wasm.state.tables import MEMORY
from cardlang.interpreter.backends.wasm.subset.language import List, Record

# A hole is one of these plus a card, a pile, or the index of an open offer. A list with holes is HOLE plus its address.
HOLE = 1 << 61
HOLE_INDEXES = 1 << 32
PLACED_CARD, NAMED_CARD, HOSTED_PILE, OPEN_OFFER = (HOLE + kind * HOLE_INDEXES for kind in range(4))
# A plan lies here, outside the heap, so it outlasts collections and traps. Nothing in it is ever changed.
PLAN_SPACE = MEMORY.list(int, 1 << 22)


class HiddenPile(Record):
    pile: int
    cards: List[int]  # The seat cannot see these.
    tokens: List[int]  # For each of them, this has a face that the seat remembers, or else `~n` for the nth pool.
    is_unordered: bool  # The seat does not know which token goes with which card.


class SortedPile(Record):
    """A pile that the seat sees sorted, without knowing its true order."""

    pile: int
    cards: List[int]  # Cards that look alike are next to each other here, and keep this order in a sample.
    looks: List[int]  # For each card, this is the index of the first that looks like it.
    mingled: List[int]  # A name for one of these cards does not tell the seat which of them it is.


class Hosted(Record):
    """The piles, rows or track slots of a zone or a track that is declared per card."""

    hosts: List[int]
    slots: List[int]


class Plan(Record):
    seat: int
    base: int  # This is the template of a snapshot.
    hidden: List[HiddenPile]
    pools: List[List[int]]  # Each is the faces of some cards that the seat cannot tell apart.
    wanted: List[List[bool] | None]  # For each card, this says which faces can lie in its place, unless all can.
    unseen: List[int]  # These are all the hidden cards, by face.
    first_unseen: List[int]  # This gives the index at which each face starts in `unseen`.
    sorted_piles: List[SortedPile]
    host_groups: List[List[int]]  # The cards of one group may hand their zones and tracks to each other.
    piles: int
    hosted_piles: List[Hosted]
    hosted_rows: List[Hosted]
    hosted_tracks: List[Hosted]
    secret_slots: List[int]  # The seat cannot work out the values of these tracks.
    secret_values: List[List[Any]]  # Each of these has a value for every one of them.
