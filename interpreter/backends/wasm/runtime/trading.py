"""The course of a `trade`, as in `runtime/trading.py`."""

from __future__ import annotations

from typing import Any, cast

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.runtime.builtins import without
from cardlang.interpreter.backends.wasm.runtime.card_movement import exchange
from cardlang.interpreter.backends.wasm.runtime.control_flow import stop_waiting
from cardlang.interpreter.backends.wasm.runtime.decisions import begin
from cardlang.interpreter.backends.wasm.runtime.seats import seat_set
from cardlang.interpreter.backends.wasm.runtime.sight import seen_by
from cardlang.interpreter.backends.wasm.runtime.subsets import subsets
from cardlang.interpreter.backends.wasm.state.lists import (
    append,
    copy_of,
    distinct,
    empty_list,
    filled,
    joined,
    part,
    position,
    with_item,
)
from cardlang.interpreter.backends.wasm.state.position import POSITION, Market, Move, Offer, pile_of, push
from cardlang.interpreter.backends.wasm.state.steps import spend
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME, MEMORY, Trade
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, export, inline, list_of, run_block
from cardlang.interpreter.runtime.card_movement import IN_PLAIN_VIEW


@export
def open_market(trade: Trade, values: List[Any], terms: List[Any]) -> None:
    centre: int = terms[0]
    traders = _still_trading(seat_set(terms[1]) | (0 if centre == NONE else 1 << centre), centre)
    offers_left, stock = filled(GAME.players, terms[2]), filled(GAME.players, None)
    _wait_for(Market(trade, part(values, 0, trade.arity), centre, traders, offers_left, EMPTY, stock), traders)


@MEMORY.block
def resume_market(values: List[Any]) -> None:
    """It takes the market, and the seats that are to move."""
    market = _with_offers(values[0], EMPTY)
    offers, market.stock = cast(Market, values[0]).offers, filled(GAME.players, None)
    kept = empty_list(len(offers))
    traders = _still_trading(market.traders, market.centre)
    for offer in offers:
        to, declined = offer.to & traders, offer.declined & traders
        is_open = not POSITION.out or (traders >> offer.maker & 1 == 1 and to != declined)
        if is_open and not len(without(offer.give, stock(market, offer.maker))):
            append(kept, Offer(offer.id, offer.maker, offer.partner, offer.give, offer.want, to, declined))
    market.offers, market.traders = kept, traders
    _wait_for(market, values[1] & traders)


def _still_trading(traders: int, centre: int) -> int:
    return 0 if centre != NONE and POSITION.out >> centre & 1 else traders & ~POSITION.out


@inline
def _with_offers(market: Market, offers: List[Offer]) -> Market:
    return Market(market.trade, market.values, market.centre, market.traders, market.offers_left, offers, market.stock)


def _without_offer(market: Market, gone: Offer) -> Market:
    kept = empty_list(len(market.offers))
    for offer in market.offers:
        if offer.id != gone.id:
            append(kept, offer)
    return _with_offers(market, kept)


def _wait_for(market: Market, seats: int) -> None:
    POSITION.market, POSITION.to_move = market if seats else None, seats
    if not seats:
        push(market.trade.after, market.values)


@inline
def partners(market: Market, seat: int) -> int:
    is_free = market.centre == NONE or market.centre == seat
    return market.traders & ~(1 << seat) if is_free else 1 << market.centre


def stock(market: Market, seat: int) -> List[int]:
    """The cards that a trader may give."""
    found = market.stock[seat]
    if found is None:
        cards: List[int] = run_block(market.trade.goods, with_item(market.values, seat))
        spend(len(cards) + 1)
        found = empty_list(len(cards))
        for card in distinct(cards):
            if card != NONE and pile_of(card) >= 0 and seen_by(card) >> seat & 1:
                append(found, card)
        market.stock[seat] = found
    return found


def destination(market: Market, seat: int) -> int:
    return int(run_block(market.trade.destination, with_item(market.values, seat)))


def ways_to_accept(offer: Offer, held: List[int]) -> List[List[int]]:
    """Each lot of the held cards that has the faces that the offer wants. It traps on a huge number of them."""
    ways = list_of(EMPTY)
    for index, wanted in enumerate(offer.want):
        if position(offer.want, wanted) <= index:
            continue
        copies, fitting = 0, empty_list(len(held))
        for other in offer.want:
            copies += other == wanted
        for card in held:
            if GAME.face_of[card] == GAME.face_of[wanted]:
                append(fitting, card)
        if len(fitting) < copies:
            return EMPTY
        lots, before = subsets(fitting, copies, copies), cast(List[List[int]], ways)
        assert len(before) * len(lots) <= limits.LIST_LENGTH
        ways = empty_list(len(before) * len(lots))
        for cards in before:
            for lot in lots:
                append(ways, joined(cards, lot))
    return ways


def make_trading_move(market: Market, move: Move) -> None:
    action, values, seats = move.action, move.values, POSITION.to_move
    if action is None:
        _decline(market, values[0])
        return
    if action == GAME.offer:
        market = _with_new_offer(market, values[0], values[1], values[2], values[3])
        seats |= 1 << values[0] | market.offers[len(market.offers) - 1].to
    else:
        market = _without_offer(market, values[1])
        seats = market.traders if action == GAME.accept else seats
    if not action.has_effects and (POSITION.is_settled or not len(GAME.when_true)):
        _wait_for(market, seats)
    else:
        stop_waiting()
        push(resume_market, list_of(market, seats))
        begin(action, values)


def _with_new_offer(market: Market, seat: int, partner: int, give: List[int], want: List[int]) -> Market:
    POSITION.offers_made += 1
    to = partners(market, seat) if partner == NONE else 1 << partner
    offer = Offer(POSITION.offers_made, seat, partner, give, want, to, 0)
    market = _with_offers(market, with_item(market.offers, offer))
    market.offers_left = copy_of(market.offers_left)
    market.offers_left[seat] -= 1
    return market


def _decline(market: Market, seat: int) -> None:
    if len(market.offers):
        kept = empty_list(len(market.offers))
        for offer in market.offers:
            declined = offer.declined | offer.to & 1 << seat
            if not declined or declined != offer.to:
                append(kept, Offer(offer.id, offer.maker, offer.partner, offer.give, offer.want, offer.to, declined))
        market = _with_offers(market, kept)
    _wait_for(market, POSITION.to_move & ~(1 << seat))


@export
def close_deal(seat: int, offer: Offer, give: List[int]) -> None:
    frame = POSITION.stack
    while frame is not None and frame.block != resume_market:
        frame = frame.below
    assert frame is not None
    mine, theirs = destination(frame.values[0], seat), destination(frame.values[0], offer.maker)
    exchange(IN_PLAIN_VIEW, offer.give, mine, give, theirs)
