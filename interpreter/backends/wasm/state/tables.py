"""The facts of one game that never change in play. `translation/tables.py` fills them in.

A block is the number of a function in the table. A set of seats or viewers is a bit mask, as in the Python back end.
"""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.backends.wasm.subset.language import List, Memory, Record

MEMORY = Memory()
EMPTY: List[Any] = MEMORY.list(int, 0)
# These say what one of a move's values holds.
NO_CARD, ONE_CARD, SEVERAL_CARDS = range(3)


class Trigger(Record):
    number: int  # This is the place among the game's triggers of the first one with this name.
    condition: int
    body: int


class Place(Record):
    """The facts about a pile."""

    zone_key: int  # A bot's features know the zone by this.
    owner: int
    host: int
    sight: int
    sight_by_owner: List[int]  # For a pile under a card, this gives the sight for each owner of that card.
    is_top_visible: bool
    is_shown_sorted: bool
    is_ordered: bool
    holds: List[int] | None  # This is a set of cards.
    row: int
    when_empty: List[Trigger]


class Action(Record):
    number: int
    effect: int
    moves: int  # Given the mover and the parameters, this block lists the choices of all moves, one after another.
    width: int  # A move has this many choices.
    shapes: List[int]  # This says what the mover, each parameter and each choice holds.
    chooses_cards: bool
    number_choices: List[int]  # These are the places, among its choices, of those that are one number.
    picks_from_a_pile: bool  # Its one choice is a card of one pile, and its moves are listed in that pile's order.
    picks_subsets: bool  # It has one choice and no test, so `moves` gives just the items, the least and the most.
    has_tests: bool
    has_effects: bool
    is_free: bool


class Decision(Record):
    actions: List[Action]
    parameters: int  # This block gives a list for each action. It is NONE if no action takes any.
    is_optional: bool  # It says `may`.
    is_sealed: bool
    is_secret: bool
    who: int  # For a secret one, this block gives the players who are asked.
    zones_changed: List[int]  # These are the keys of the zones whose cards its secret moves may move.
    has_otherwise: bool
    after_move: int
    on_pass: int


class Trade(Record):
    arity: int  # `goods` and `destination` take this many values in scope, and then a trader.
    goods: int
    destination: int
    faces: List[int]
    after: int


class Criterion(Record):
    value: int
    sign: int  # This is 1 if more is better, and otherwise -1.
    is_the_teams: bool


class Game(Record):
    players: int
    teams: List[int] | None
    everyone: int
    referee: int
    cards: int
    face_of: List[int]  # This list and the next have an item for each card, and then for each stand-in.
    rank_of: List[int]
    type_of: List[int]  # This has a number for the type of each face.
    is_host: List[bool]
    has_copies: bool  # Some cards have the same face.
    has_few_plain_faces: bool  # There are at most 64 faces, and nothing ever tells two copies apart.
    row_places: List[Place]
    steps_to_see: int
    steps_to_move: int
    steps_to_check_triggers: int
    call_depth: int

    unstarted: List[List[Any]]  # This is the snapshot from which a game starts.
    setup: int
    main: int
    finish: int
    before_turn: List[int]
    after_turn: List[int]
    when_true: List[Trigger]
    has_when_empty: bool
    anytime: List[Action]
    on_pass: List[int]  # Each of these blocks must give yes for a player to pass.
    on_pass_rules: List[int]  # For each of those blocks, this is the number of its rule.
    offer: Action
    accept: Action
    withdraw: Action
    goal: List[Criterion]


class Counts(Record):
    """What has happened in a game. These lists are changed in place, and are no part of a position."""

    moves: List[int]  # This counts the moves of each action, and lastly the passes.
    triggers: List[int]
    is_refusing: List[bool]  # Listing moves sets the flag of each named rule that rules one out.
    refusals: List[int]
    is_in_play: List[bool]  # This list and the next have an item for each face.
    is_chosen: List[bool]


GAME = MEMORY.record(Game)
COUNTS = MEMORY.record(Counts)
