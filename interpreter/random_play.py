"""What a random player does. The `random` bot and playouts both ask here, so a seed gives both the same game."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor
from typing import TypeAlias

from cardlang.interpreter import listing, trade
from cardlang.interpreter.compiled import Pending, Values, Verb
from cardlang.interpreter.dice import Dice
from cardlang.interpreter.listing import Group
from cardlang.interpreter.position import Position
from cardlang.interpreter.sight import in_seat_order

ASIDE_CHANCE = 1 / 20
# How many cards a random offer gives, and how many it wants.
_OFFER_SHAPES = [(1, 1), (1, 1), (1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (2, 2)]
_TRIES_AT_AN_OFFER = 5

# The fields of an `Intent`.
Chosen: TypeAlias = tuple[int, Verb | None, Values, Values, bool]


def next_after(seat: int, waiting: Sequence[int]) -> int:
    """Where several may move, they take turns, so that an offer is answered before its maker gives up."""
    for other in waiting:
        if other > seat:
            return other
    return waiting[0]


def any_move(s: Position, seat: int, dice: Dice) -> Chosen | None:
    """Evenly among the legal moves, with an offer counting as one; now and then an `anytime` move instead."""
    pending = s.pending
    if pending is None or seat not in pending.seats:
        return one_of(seat, listing.groups(s, seat, True), dice)
    if s.program.anytime and dice.fraction() < ASIDE_CHANCE and (aside := any_aside(s, seat, dice)):
        return aside
    groups = s.listed if s.listed_for == seat and not s.program.anytime else listing.groups(s, seat, False)
    count, may_offer = _count(groups), pending.market and pending.market.offers_left[seat] > 0
    if may_offer and dice.fraction() * (count + 1) < 1 and (offer := _any_offer(s, pending, seat, dice)):
        return offer
    return _nth(seat, groups, floor(dice.fraction() * count)) if count else None


def any_aside(s: Position, seat: int, dice: Dice) -> Chosen | None:
    return one_of(seat, listing.asides(s, seat), dice)


def one_of(seat: int, groups: Sequence[Group], dice: Dice) -> Chosen | None:
    """Quick code that answers its own decision throws the dice just as this does."""
    count = _count(groups)
    return _nth(seat, groups, floor(dice.fraction() * count)) if count else None


def _nth(seat: int, groups: Sequence[Group], index: int) -> Chosen:
    for verb, params, picks, anytime in groups:
        count = len(picks)
        if index < count:
            return seat, verb, params, (picks[index],) if verb and verb.is_bare else picks[index], anytime
        index -= count
    raise IndexError


def _count(groups: Sequence[Group]) -> int:
    count = 0
    for group in groups:
        count += len(group[2])
    return count


def _any_offer(s: Position, pending: Pending, seat: int, dice: Dice) -> Chosen | None:
    assert pending.market
    verb, stand_in, faces = s.program.verbs["offer"], s.program.layout.stand_in, trade.faces_in_trade(s)
    partners = (None, *pending.market.partners(seat))
    goods = in_seat_order(s, seat, trade.stock(s, pending, seat))
    for _ in range(_TRIES_AT_AN_OFFER if faces else 0):
        gives, wants = dice.pick(_OFFER_SHAPES)
        want = tuple([stand_in(dice.pick(faces)) for _ in range(wants)])
        choices = (dice.pick(partners), give := tuple(dice.some(goods, gives)), want)
        is_possible = len(partners) > 1 and (give or want) and len(want) <= len(s.where)
        if is_possible and verb.moves.run(s, seat, *choices, None):
            return seat, verb, (), choices, False
    return None
