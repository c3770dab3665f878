"""The record that describes a built-in function or an operator, and what its evaluation may use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY
from enum import Flag, auto
from typing import Any, NamedTuple, Protocol, TypeVar

from cardlang.dsl import limits
from cardlang.dsl.record import Record
from cardlang.dsl.source import Span
from cardlang.dsl.types import Type, list_of

T = TypeVar("T")

# In a signature, LIST is a list of any type, and ITEM is the type of that list's items.
ITEM = Type("item")
LIST = list_of(ITEM)
IF_NONE = "An empty pile has no top card, and a track can be none until it is set. Ask `if … is not none` first."
IS_NONE = "`{0}` is none here.\n" + IF_NONE
IS_EMPTY = "`{0}` is empty here, so `{whole}` has no value.\nAsk `if {0} is not empty` first."


class Reads(Flag):
    """What a value depends on, apart from the values that it is worked out from."""

    NOTHING = 0
    LIST_ORDER = auto()  # the order of its list, which a zone may not show
    LAYOUT = auto()  # facts that never change in play, such as the number of players
    TURNS = auto()  # the active player, the direction of play, or who is out
    ROWS = auto()  # how many piles a row has
    TRACKS = auto()
    CARDS = auto()  # where cards lie, whose they are, or which way up; any of this may be secret
    LUCK = auto()
    PROGRESS = auto()  # the pending decision or the result, which only a scenario may ask about


class Cost(NamedTuple):
    """What one evaluation takes from the step budget."""

    units: int = 4  # adding two numbers takes one unit, and `step_costs.py` turns units into steps
    scans: tuple[int, ...] = ()  # the arguments for which, if they are lists, it pays a step an item
    builds: bool = False  # it pays a step for each item of its result
    meters_itself: bool = False  # `evaluate` calls `spend`, since the cost must be paid before the work is done


class GameState(Protocol):
    """The part of a position that an evaluation may read."""

    active: int
    direction: int
    out: int
    owner: list[int | None]
    face_up: frozenset[int]

    @property
    def players(self) -> int: ...

    def draw(self, items: Sequence[T]) -> T: ...

    def spend(self, steps: int, *, subsets: int = 0) -> None: ...


class Builtin(Record):
    """All that is known of one built-in. The checker, the warnings, the rule sheet and the back ends all ask here.

    `evaluate` takes the arguments, with a LIST before any other. If it `needs_state`, the `GameState` comes first.
    If the result is an ITEM, a last argument says whether a missing item gives none, rather than being a fault.
    """

    name: str
    params: dict[str, Type]
    result: Type
    evaluate: Callable[..., Any]
    _: KW_ONLY
    reads: Reads
    cost: Cost
    # This is the rule sheet's wording, with {0} for the first argument and {1} for the second, or for what follows
    # `by`. It is None if the sheet has several templates for the built-in, or if only a scenario can use it.
    wording: str | None
    # What to tell the author if `evaluate` fails with an error of Python's: a message, and on a second line a hint.
    # It is None if `evaluate` cannot fail, and empty if it fails only with a `Fault` or on a none.
    failure: str | None = None
    defaults: tuple[int, ...] = ()  # the default values of the last parameters
    needs_order: bool = False  # its list must hold numbers, named values or lists of them

    @property
    def needs_state(self) -> bool:
        return bool(self.reads & ~Reads.LIST_ORDER) or self.cost.meters_itself


class Fault(Exception):
    """A rule error, before it has been traced to a line. Its message never names a card.

    A message that holds a number from play needs a `discreet` form too, since the number may come from a hidden card.
    """

    def __init__(self, message: str, hint: str, span: Span | None = None, *, discreet: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.span = span
        self.discreet = discreet


def present(value: T | None) -> T:
    """Returns a value that must not be `none`. The bare TypeError is reported as a `none` in the game file."""
    if value is None:
        raise TypeError
    return value


def bounded(number: int) -> int:
    if not -limits.NUMBER <= number <= limits.NUMBER:
        message = f"Numbers go up to {limits.NUMBER:,}, and this one is past that."
        raise Fault(message, "Is it growing in a loop? `min(…)` can hold it down.")
    return number


def check_length(length: int) -> None:
    if length > limits.LIST_LENGTH:
        message = f"A list may hold at most {limits.LIST_LENGTH:,} items, and this one would hold more."
        raise Fault(message, "Use a shorter range, or `reset` a list that keeps growing.")
