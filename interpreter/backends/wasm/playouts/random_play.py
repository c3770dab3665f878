"""What a random player does. It draws its numbers just as `playouts/random_play.py` does."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.playouts.bot_rng import below, some
from cardlang.interpreter.backends.wasm.playouts.moves import (
    answers,
    anytime_groups,
    can_pass,
    count_of,
    is_allowed,
    nth_move,
)
from cardlang.interpreter.backends.wasm.runtime.sight import in_seat_order
from cardlang.interpreter.backends.wasm.runtime.trading import partners, stock
from cardlang.interpreter.backends.wasm.state.heap import HEAP
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list, position
from cardlang.interpreter.backends.wasm.state.position import POSITION, Group, Market, Move
from cardlang.interpreter.backends.wasm.state.steps import STEPS_IN_A_CALL, WORK, renew_steps
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    allocate,
    count_bits,
    export,
    heap_top,
    inline,
    list_of,
    lowest_bit,
)
from cardlang.interpreter.playouts.random_play import ANYTIME_ODDS, OFFER_SHAPES, TRIES_AT_AN_OFFER, WIDE_RANGE

# Each pair of hexadecimal digits, from the right, is how many cards an offer gives and how many it wants.
_SHAPES = sum((gives << 4 | wants) << 8 * place for place, (gives, wants) in enumerate(OFFER_SHAPES))


@inline
def next_after(seat: int, waiting: int) -> int:
    later = waiting & -1 << seat + 1
    return lowest_bit(later if later else waiting)


@inline
def any_move(seat: int, stream: int) -> Move:
    """The seat must be one that is to move."""
    move = occasional_anytime_move(seat, stream)
    if move is not None:
        return move
    groups, market = answers(seat), POSITION.market
    count = count_of(groups) + can_pass(seat)
    if market is not None and market.offers_left[seat] > 0 and below(stream, count + 1) == 0:
        move = _any_offer(market, seat, stream)
        if move is not None:
            return move
    assert count
    return nth_move(groups, seat, _any_number(groups, count, stream), False)


@inline
def _any_number(groups: List[Group], count: int, stream: int) -> int:
    """The number of one of `count` moves. Any that is in no group is the pass."""
    if count > WIDE_RANGE:
        for group in groups:
            if len(group.action.number_choices) and group.count < count and _is_wide(group):
                return _of_any_action(groups, count, stream)
    return below(stream, count)


def _is_wide(group: Group) -> bool:
    for place in group.action.number_choices:
        numbers = empty_list(WIDE_RANGE)
        for move in range(group.count):
            number = group.choices[move * group.action.width + place]
            if not position(numbers, number):
                append(numbers, number)
                if len(numbers) == WIDE_RANGE:
                    return True
    return False


def _of_any_action(groups: List[Group], count: int, stream: int) -> int:
    actions, first = count - count_of(groups), 0
    for group in groups:
        actions += group.count != 0
    left = below(stream, actions)
    for group in groups:
        left -= group.count != 0
        if left < 0:
            return first + below(stream, group.count)
        first += group.count
    return first + below(stream, 1)


@export
def begin_random_move(seat: int, count: int) -> int:
    """Picks the number of a move for the game's own code, which then makes it."""
    POSITION.revision += 1
    WORK.last_asked = seat
    renew_steps()
    if heap_top() > HEAP.due_at or WORK.spent > STEPS_IN_A_CALL:
        WORK.random_until = 0
    return below(seat, count)


@inline
def occasional_anytime_move(seat: int, stream: int) -> Move | None:
    return _any_anytime_move(seat, stream) if len(GAME.anytime) and below(stream, ANYTIME_ODDS) == 0 else None


def _any_anytime_move(seat: int, stream: int) -> Move | None:
    groups = anytime_groups(seat)
    count = count_of(groups)
    return nth_move(groups, seat, _any_number(groups, count, stream), True) if count else None


def _any_offer(market: Market, seat: int, stream: int) -> Move | None:
    goods, faces, others = in_seat_order(seat, stock(market, seat)), market.trade.faces, partners(market, seat)
    for _ in range(TRIES_AT_AN_OFFER if len(faces) else 0):
        shape = _SHAPES >> 8 * below(stream, len(OFFER_SHAPES))
        want = allocate(shape & 15)
        for index in range(len(want)):
            want[index] = GAME.cards + faces[below(stream, len(faces))]
        partner = _nth_seat(others, below(stream, count_bits(others) + 1))
        give = some(stream, goods, shape >> 4 & 15)
        values = list_of(seat, partner, give, want)
        if others and len(give) + len(want) and len(want) <= GAME.cards and is_allowed(GAME.offer, values):
            return Move(GAME.offer, values, False)
    return None


def _nth_seat(seats: int, number: int) -> int:
    """It counts from 1, and gives `none` for 0."""
    for _ in range(number - 1):
        seats &= seats - 1
    return lowest_bit(seats) if number else NONE
