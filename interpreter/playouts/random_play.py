"""What a random player does. The WebAssembly back end does the same, so a seed gives both one game."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.dsl import types
from cardlang.interpreter.moves import legal_moves
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.runtime import trading
from cardlang.interpreter.state.pending import Group, Pending
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledAction, Values
from cardlang.interpreter.visibility.sight import in_seat_order

ANYTIME_ODDS = 20  # A random player takes one in so many chances of an `anytime` move.
# Each pair is how many cards a random offer gives, and how many it wants.
OFFER_SHAPES = ((1, 1), (1, 1), (1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (2, 2))
TRIES_AT_AN_OFFER = 5
WIDE_RANGE = 7  # An action with a choice among this many numbers would crowd out the others, as a raise does in poker.


def next_after(seat: int, waiting: Sequence[int]) -> int:
    """Where several may move, they take turns, so that an offer is answered before its maker gives up."""
    for other in waiting:
        if other > seat:
            return other
    return waiting[0]


def any_move(s: Position, seat: int, rng: BotRng) -> LegalMove | None:
    """Picks one of the legal moves, with all offers counting as one, or now and then an `anytime` move."""
    pending = s.pending
    if pending is None or seat not in pending.seats:
        return one_of(seat, legal_moves.groups(s, seat, True), rng)
    if anytime_move := occasional_anytime_move(s, seat, rng):
        return anytime_move
    groups = legal_moves.groups(s, seat, False)
    may_offer = pending.market and pending.market.offers_left[seat] > 0
    if may_offer and rng.below(_count(groups) + 1) == 0 and (offer := _any_offer(s, pending, seat, rng)):
        return offer
    return one_of(seat, groups, rng)


def occasional_anytime_move(s: Position, seat: int, rng: BotRng) -> LegalMove | None:
    if s.program.anytime and rng.below(ANYTIME_ODDS) == 0:
        return one_of(seat, legal_moves.anytime_groups(s, seat), rng)
    return None


def one_of(seat: int, groups: Sequence[Group], rng: BotRng) -> LegalMove | None:
    """Picks one move evenly. Where an action has a wide range of numbers, it first picks an action evenly."""
    if len(groups) > 1 and any(_is_wide(action, moves) for action, _, moves, _ in groups):
        possible = [group for group in groups if group[2]]
        groups = [possible[rng.below(len(possible))]] if len(possible) > 1 else possible
    index = rng.below(count) if (count := _count(groups)) else 0
    for action, params, moves, anytime in groups:
        if index < len(moves):
            return LegalMove(seat, action, params, moves[index], anytime)
        index -= len(moves)
    return None


def number_choices(action: CompiledAction) -> list[int]:
    return [place for place, slot in enumerate(action.slots) if slot.type == types.NUMBER]


def _is_wide(action: CompiledAction | None, moves: Sequence[Values]) -> bool:
    places = number_choices(action) if action and len(moves) >= WIDE_RANGE else []
    return any(len({move[place] for move in moves}) >= WIDE_RANGE for place in places)


def _count(groups: Sequence[Group]) -> int:
    return sum([len(moves) for _, _, moves, _ in groups])


def _any_offer(s: Position, pending: Pending, seat: int, rng: BotRng) -> LegalMove | None:
    """An offer that the rules allow, if a few tries find one."""
    assert pending.market
    goods, partners = in_seat_order(s, seat, trading.stock(s, pending, seat)), (None, *pending.market.partners(seat))
    action, faces = s.program.actions["offer"], trading.faces_in_trade(s)
    for _ in range(TRIES_AT_AN_OFFER if faces else 0):
        gives, wants = rng.pick(OFFER_SHAPES)
        want = tuple([s.program.layout.stand_in(rng.pick(faces)) for _ in range(wants)])
        terms = (rng.pick(partners), give := tuple(rng.some(goods, gives)), want)
        is_possible = len(partners) > 1 and (give or want) and wants <= len(s.where)
        if is_possible and (not action.definition.steps or action.moves.run(s, seat, *terms, None)):
            return LegalMove(seat, action, (), terms)
    return None
