"""What a random player does. The `random` bot and playouts both ask here, so a seed gives both the same game."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor
from typing import TypeAlias

from cardlang.interpreter.moves import legal_moves
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.runtime import trading
from cardlang.interpreter.state.pending import Group, Pending
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Cards, CompiledAction, Values
from cardlang.interpreter.visibility.sight import in_seat_order

ANYTIME_CHANCE = 1 / 20
# Each pair is how many cards a random offer gives, and how many it wants.
_OFFER_SHAPES = [(1, 1), (1, 1), (1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (2, 2)]
_TRIES_AT_AN_OFFER = range(5)

# This plain tuple has the fields of a `LegalMove`, and is quicker to create.
Chosen: TypeAlias = tuple[int, CompiledAction | None, Values, Values, bool]


def next_after(seat: int, waiting: Sequence[int]) -> int:
    """Where several may move, they take turns, so that an offer is answered before its maker gives up."""
    for other in waiting:
        if other > seat:
            return other
    return waiting[0]


def any_move(s: Position, seat: int, rng: BotRng) -> Chosen | None:
    """Picks evenly among the legal moves, with all offers counting as one, or now and then an `anytime` move."""
    pending = s.pending
    if pending is None or seat not in pending.seats:
        return one_of(seat, legal_moves.groups(s, seat, True), rng)
    if s.program.anytime and rng.fraction() < ANYTIME_CHANCE and (anytime_move := any_anytime_move(s, seat, rng)):
        return anytime_move
    return any_answer(s, pending, seat, rng)


def any_answer(s: Position, pending: Pending, seat: int, rng: BotRng) -> Chosen | None:
    groups = s.listed if s.listed_for == seat and not s.program.anytime else legal_moves.groups(s, seat, False)
    count, may_offer = _count(groups), pending.market and pending.market.offers_left[seat] > 0
    if may_offer and rng.fraction() * (count + 1) < 1 and (offer := _any_offer(s, pending, seat, rng)):
        return offer
    return _nth(seat, groups, floor(rng.fraction() * count)) if count else None


def stops_for_anytime_move(s: Position, seat: int) -> bool:
    """Whether this seat or a waiting one gets to make an `anytime` move before quick code answers for the seat."""
    if not s.makes_anytime_moves:
        return False
    bystander = s.revision % len(s.rng)
    if bystander != seat and s.rng[bystander]() < ANYTIME_CHANCE:
        s.anytime_seat = bystander
    elif s.rng[seat]() < ANYTIME_CHANCE:
        s.anytime_seat = s.last_asked = seat
    return s.anytime_seat is not None


def any_anytime_move(s: Position, seat: int, rng: BotRng) -> Chosen | None:
    return one_of(seat, legal_moves.anytime_groups(s, seat), rng)


def one_of(seat: int, groups: Sequence[Group], rng: BotRng) -> Chosen | None:
    """Picks one move evenly. Quick code that answers its own decision must draw its random numbers the same way."""
    count = _count(groups)
    return _nth(seat, groups, floor(rng.fraction() * count)) if count else None


def _nth(seat: int, groups: Sequence[Group], index: int) -> Chosen:
    for action, params, picks, anytime in groups:
        count = len(picks)
        if index < count:
            return (
                seat,
                action,
                params,
                (picks[index],) if action and action.has_unwrapped_choice else picks[index],
                anytime,
            )
        index -= count
    raise IndexError


def _count(groups: Sequence[Group]) -> int:
    count = 0
    for group in groups:
        count += len(group[2])
    return count


def _any_offer(s: Position, pending: Pending, seat: int, rng: BotRng) -> Chosen | None:
    assert pending.market
    goods = in_seat_order(s, seat, trading.stock(s, pending, seat))
    terms = any_terms(s, seat, (None, *pending.market.partners(seat)), goods, rng)
    return None if terms is None else (seat, s.program.actions["offer"], (), terms, False)


def any_terms(s: Position, seat: int, partners: Sequence[int | None], goods: list[int], rng: BotRng) -> Values | None:
    """The choices of an offer that the rules allow, if a few tries find one."""
    action, faces, draw, cards = s.program.actions["offer"], trading.faces_in_trade(s), rng.fraction, len(s.where)
    for _ in _TRIES_AT_AN_OFFER if faces else ():
        gives, wants = _OFFER_SHAPES[floor(draw() * len(_OFFER_SHAPES))]
        want: Cards = ()
        while len(want) < wants:
            want += (cards + faces[floor(draw() * len(faces))],)  # This number stands for any card of the face.
        terms = (partners[floor(draw() * len(partners))], give := tuple(rng.some(goods, gives)), want)
        is_possible = len(partners) > 1 and (give or want) and wants <= cards
        if is_possible and (not action.definition.steps or action.moves.run(s, seat, *terms, None)):
            return terms
    return None
