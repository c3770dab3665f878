"""The built-ins that are written as signs or after a dot, and the conversions that the checker puts in by itself."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from cardlang.dsl.i18n.messages import N_
from cardlang.dsl.ir.builtin_record import (
    IF_NONE,
    IS_NONE,
    ITEM,
    LIST,
    Builtin,
    Cost,
    Fault,
    Reads,
    bounded,
    check_length,
    present,
)
from cardlang.dsl.types import CARD, CARDS, FLAG, NUMBER, OFFER, PILE, PLAYER, SCALE, Type, list_of
from cardlang.dsl.values import Scale

T = TypeVar("T")
_NUMBERS = {"left": NUMBER, "right": NUMBER}
_BY_ZERO = "This divides by zero.\nAsk `if {1} != 0` first."


def _arithmetic(
    sign: str, evaluate: Callable[[int, int], int], units: int, wording: str, failure: str | None = None
) -> Builtin:
    return Builtin(
        sign, _NUMBERS, NUMBER, evaluate, reads=Reads.NOTHING, cost=Cost(units), wording=wording, failure=failure
    )


def _comparison(sign: str, evaluate: Callable[[Any, Any], bool], failure: str | None = None) -> Builtin:
    params, cost = {"left": ITEM, "right": ITEM}, Cost(1, scans=(0,))
    return Builtin(sign, params, FLAG, evaluate, reads=Reads.NOTHING, cost=cost, wording=None, failure=failure)


def _offer_part(name: str, result: Type, field: str, wording: str) -> Builtin:
    evaluate = operator.attrgetter(field)
    return Builtin(name, {"offer": OFFER}, result, evaluate, reads=Reads.NOTHING, cost=Cost(), wording=wording)


def _range(low: int, high: int) -> tuple[int, ...]:
    check_length(high - low + 1)
    return tuple(range(low, high + 1))


def _join(first: tuple[T, ...], second: tuple[T, ...]) -> tuple[T, ...]:
    check_length(len(first) + len(second))
    return first + second


def _without(items: Sequence[T], others: Sequence[T]) -> tuple[T, ...]:
    unwanted = set(others)
    return tuple([item for item in items if item not in unwanted])


def _from_the_end(items: Sequence[T], count: int, at_most: bool, is_reversed: bool) -> tuple[T, ...]:
    if count < 0:
        raise Fault("This would move fewer than 0 cards.", "`max(0, …)` keeps a number from going below zero.")
    if count > len(items) and not at_most:
        raise Fault("This list has too few cards to take so many from.", "Write `move at most …`.")
    taken = tuple(items)[max(len(items) - count, 0) :]
    return taken[::-1] if is_reversed else taken


def _only(cards: Sequence[int]) -> int | None:
    if len(cards) > 1:
        raise ValueError
    return cards[0] if cards else None


ADD = _arithmetic("+", operator.add, 1, N_("{0} plus {1}"))
SUBTRACT = _arithmetic("-", operator.sub, 1, N_("{0} minus {1}"))
MULTIPLY = _arithmetic("*", lambda left, right: bounded(left * right), 4, N_("{0} times {1}"), "")
DIVIDE = _arithmetic("/", operator.floordiv, 4, N_("{0} divided by {1}, rounded down,"), _BY_ZERO)
MOD = _arithmetic("mod", operator.mod, 4, N_("the remainder of {0} divided by {1}"), _BY_ZERO)
ARITHMETIC = {record.name: record for record in (ADD, SUBTRACT, MULTIPLY, DIVIDE, MOD)}

EQUAL = _comparison("==", operator.eq)
UNEQUAL = _comparison("!=", operator.ne)
ORDERINGS = {
    sign: _comparison(sign, evaluate, "One side of this is none, or holds none.\n" + IF_NONE)
    for sign, evaluate in {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}.items()
}
COMPARISONS = {"==": EQUAL, "!=": UNEQUAL, **ORDERINGS}

OFFER_PARTS = {
    "owner": _offer_part("owner", PLAYER, "maker", N_("the maker of {0}")),
    "partner": _offer_part("partner", PLAYER, "partner", N_("the player that {0} is made to")),
    "give": _offer_part("give", CARDS, "give", N_("the cards given in {0}")),
    "want": _offer_part("want", CARDS, "want", N_("the cards asked for in {0}")),
}

# The formatter would give every argument of every record a line of its own.
# fmt: off
NEGATIVE = Builtin(
    "-", {"number": NUMBER}, NUMBER, operator.neg,
    reads=Reads.NOTHING, cost=Cost(), wording=N_("minus {0}"),
)
NOT = Builtin("not", {"fact": FLAG}, FLAG, operator.not_, reads=Reads.NOTHING, cost=Cost(1), wording=None)
IS_EMPTY = Builtin("is empty", {"list": LIST}, FLAG, operator.not_, reads=Reads.NOTHING, cost=Cost(1), wording=None)
IN = Builtin(
    "in", {"item": ITEM, "list": LIST}, FLAG, lambda item, items: item in items,
    reads=Reads.NOTHING, cost=Cost(scans=(1,)), wording=None,
)
RANGE = Builtin(
    "to", _NUMBERS, list_of(NUMBER), _range,
    reads=Reads.NOTHING, cost=Cost(builds=True), wording=N_("the numbers from {0} to {1}"), failure="",
)
JOIN = Builtin(
    "+", {"left": LIST, "right": LIST}, LIST, _join,
    reads=Reads.NOTHING, cost=Cost(builds=True), wording=N_("{0} and {1}"), failure="",
)
WITHOUT = Builtin(
    "-", {"left": LIST, "right": LIST}, LIST, _without,
    reads=Reads.NOTHING, cost=Cost(scans=(0, 1)), wording=N_("{0} without {1}"),
)
SCALE_AT = Builtin(
    "at", {"scale": SCALE, "number": NUMBER}, NUMBER, Scale.at,
    reads=Reads.NOTHING, cost=Cost(16), wording=None,
)
ACTIVE = Builtin(
    "active", {}, PLAYER, lambda s: s.active,
    reads=Reads.TURNS, cost=Cost(), wording=N_("the active player"),
)
FACE_UP = Builtin(
    "is face up", {"card": CARD}, FLAG, lambda s, card: present(card) in s.face_up,
    reads=Reads.CARDS, cost=Cost(), wording=None, failure=IS_NONE,
)
CARD_OWNER = Builtin(
    "owner", {"card": CARD}, PLAYER, lambda s, card: s.owner[card],
    reads=Reads.CARDS, cost=Cost(), wording=N_("whoever last held {0}"),
    failure="`{0}` is none here, or only a face that is wanted, so it has no owner.\n" + IF_NONE,
)
PILE_OWNER = Builtin(
    "owner", {"pile": PILE}, PLAYER, lambda s, pile: s.places[pile].owner,
    reads=Reads.LAYOUT, cost=Cost(), wording=None,
)

# These are the cards that `move N from LIST` takes.
FROM_THE_END = Builtin(
    "from the end", {"list": LIST, "count": NUMBER, "at most": FLAG, "reversed": FLAG}, LIST, _from_the_end,
    reads=Reads.LIST_ORDER, cost=Cost(builds=True), wording=N_("the last {1} of {0}"), failure="",
)
# This converts one card or player to a list, where a list is wanted.
ONE = Builtin(
    "one", {"item": ITEM}, LIST, lambda item: (present(item),),
    reads=Reads.NOTHING, cost=Cost(), wording="{0}", failure=IS_NONE,
)
# This converts a pattern that may match several cards to a card, where one card is wanted.
ONLY = Builtin(
    "only", {"pattern": CARDS}, CARD, _only,
    reads=Reads.NOTHING, cost=Cost(), wording="{0}",
    failure="One card is needed here, but `{0}` matches several.\nPick one with `first(…)`.",
)
# `sorted` uses this key when there is no `by`. It is the cards' order in a hand.
CARD_ORDER = Builtin(
    "card order", {"card": CARD}, NUMBER, lambda s, card: s.program.layout.rank_of[card],
    reads=Reads.LAYOUT, cost=Cost(), wording="{0}", failure=IS_NONE,
)
# In a scenario, a pattern stands for one matching card, and one that is out of the box if there is any.
FIRST_IN_PLAY = Builtin(
    "first in play", {"pattern": CARDS}, CARD, lambda s, cards: min(cards, key=lambda card: not s.where[card]),
    reads=Reads.PROGRESS, cost=Cost(scans=(0,)), wording=None,
    failure="`{0}` matches no card.\nCompare it with the table of cards.",
)
# In a scenario, a player stands for the last offer that they made.
LATEST_OFFER = Builtin(
    "latest offer", {"maker": PLAYER}, OFFER,
    lambda s, maker: next((offer for offer in reversed(s.open_offers) if offer.maker == maker), None),
    reads=Reads.PROGRESS, cost=Cost(), wording=None,
)
# fmt: on
