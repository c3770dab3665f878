"""The course of a `trade`: offers, passes and deals."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

from cardlang.dsl import limits
from cardlang.interpreter.runtime import card_movement, control_flow
from cardlang.interpreter.state.pending import Market, Offer, Pending
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Cards, CompiledTrade, Values
from cardlang.interpreter.state.step_budget import spend
from cardlang.interpreter.visibility.sight import seen_by


def open_market(s: Position, trade: CompiledTrade, values: Values) -> None:
    if control_flow.fire_trigger(s, trade.again.run, values):
        return
    centre, traders, limit = trade.terms.run(s, *values)
    seats = tuple(sorted({*traders, *([] if centre is None else [centre])}))
    s.asked_at = s.revision
    s.record("trading", True)
    market = Market(centre, seats, (limit,) * s.program.rules.players)
    resume_market(s, Pending(trade, values, seats, (), {}, market=market))


def resume_market(s: Position, pending: Pending) -> None:
    market = pending.market
    assert market
    if s.out:
        market = _without_those_out(s, market)
        pending = pending._replace(seats=tuple([seat for seat in pending.seats if seat in market.traders]))
    held: dict[int, set[int]] = {}
    for offer in market.offers:
        if offer.maker not in held:
            held[offer.maker] = set(goods(s, pending, offer.maker))
        if not held[offer.maker].issuperset(offer.give):
            market = market.without(offer)
            s.record("lapse", offer)
    wait_for(s, tuple.__new__(Pending, (*pending[:-1], {})), pending.seats, market)


def _without_those_out(s: Position, market: Market) -> Market:
    """Nobody trades once the player who is a party to every deal is out."""
    is_over = market.centre is not None and s.out >> market.centre & 1
    traders = () if is_over else control_flow.still_in(s, market.traders)
    kept = []
    for offer in market.offers:
        to, declined = control_flow.still_in(s, offer.to), control_flow.still_in(s, offer.declined)
        if offer.maker in traders and len(declined) < len(to):
            kept.append(offer._replace(to=to, declined=declined))
        else:
            s.record("lapse", offer)
    return Market(market.centre, traders, market.offers_left, tuple(kept))


def wait_for(s: Position, pending: Pending, seats: tuple[int, ...], market: Market) -> None:
    if seats:
        s.pending = tuple.__new__(
            Pending, (pending.source, pending.values, seats, (), {}, (), market, 0, pending.stock)
        )
    else:
        s.record("trading", False)
        control_flow.push(s, pending.source.after, pending.values)


def goods(s: Position, pending: Pending, seat: int) -> Cards:
    """Returns the cards that a trader may give. One that they cannot see is left out, as a trade would show it."""
    assert isinstance(pending.source, CompiledTrade)
    found, viewer, where, places = [], 1 << seat, s.where, s.places
    for card in dict.fromkeys(spend(s, pending.source.goods.run(s, *pending.values, seat))):
        if card is not None:
            place = places[where[card]]
            if (place.sight & viewer and place.host is None) or seen_by(s, card) & viewer:
                found.append(card)
    return tuple(found)


def stock(s: Position, pending: Pending, seat: int) -> Cards:
    """Returns a trader's `goods`, which are cached for as long as nothing happens but offers and passes."""
    if pending.stock is None:
        return goods(s, pending, seat)
    if seat not in pending.stock:
        pending.stock[seat] = goods(s, pending, seat)
    return pending.stock[seat]


def needs(s: Position, offer: Offer, held: Cards) -> list[tuple[int, int, list[int]]]:
    """Returns each face that an offer wants, how many of it, and which of the held cards have it."""
    face_of = s.program.layout.face_of
    wanted = [face_of[card] for card in offer.want]
    return [(face, wanted.count(face), [c for c in held if face_of[c] == face]) for face in dict.fromkeys(wanted)]


def answers(s: Position, offer: Offer, held: Cards) -> list[Values]:
    """Returns each way to accept an offer with these cards, before the game's rules on `accept` are applied."""
    if not offer.want:
        return [(offer, ())]
    face_of = s.program.layout.face_of
    first = face_of[offer.want[0]]
    singles: list[Values] = []
    for card in held:
        if face_of[card] == first:
            singles.append((offer, (card,)))
    if not singles or len(offer.want) == 1:
        return singles
    parts = needs(s, offer, held)
    ways: list[Iterator[Cards]] = [itertools.combinations(cards, wanted) for _, wanted, cards in parts]
    if math.prod([math.comb(len(cards), wanted) for _, wanted, cards in parts]) > limits.LIST_LENGTH:
        # A player's offer must not be able to stall the game, so a huge one gets the likeliest answers.
        ways = [itertools.islice(way, 2) for way in ways]
    batches = itertools.islice(itertools.product(*ways), limits.LIST_LENGTH)
    return [(offer, tuple(itertools.chain(*batch))) for batch in batches]


def faces_in_trade(s: Position) -> list[int]:
    """Returns the faces that an offer can ask for. They follow from `holds` alone, so they reveal no hand."""
    assert s.pending and isinstance(s.pending.source, CompiledTrade)
    return s.pending.source.faces


def make_offer(s: Position, seat: int, partner: int | None, give: Cards, want: Cards) -> None:
    pending, market = _take_pending(s)
    s.offers_made += 1
    offer = Offer(s.offers_made, seat, partner, give, want, market.partners(seat) if partner is None else (partner,))
    left = list(market.offers_left)
    left[seat] -= 1
    seats = tuple(sorted({*pending.seats, seat, *offer.to}))
    s.record("offer", offer)
    market = Market(market.centre, market.traders, tuple(left), (*market.offers, offer))
    _continue_trade(s, pending, seats, market, "offer", (seat, partner, give, want))


def accept(s: Position, seat: int, offer: Offer, give: Cards) -> None:
    pending, market = _take_pending(s)
    s.record("deal", (seat, offer))
    _continue_trade(s, pending, market.traders, market.without(offer), "accept", (seat, offer, give))


def close_deal(s: Position, seat: int, offer: Offer, give: Cards) -> None:
    frame = s.stack
    while frame and frame[0] is not resume_market:
        frame = frame[2]
    assert frame
    pending = frame[1][0]
    mine, theirs = (pending.source.destination.run(s, *pending.values, trader) for trader in (seat, offer.maker))
    card_movement.exchange(s, card_movement.IN_PLAIN_VIEW, (offer.give, mine), (give, theirs))


def withdraw(s: Position, seat: int, offer: Offer) -> None:
    pending, market = _take_pending(s)
    s.record("withdraw", offer)
    _continue_trade(s, pending, pending.seats, market.without(offer), "withdraw", (seat, offer))


def decline(s: Position, seat: int, only: Offer | None) -> None:
    """A pass declines every offer to this trader. With `only`, the trader turns down that one and stays in."""
    pending, market = _take_pending(s)
    kept = []
    for offer in market.offers:
        if seat in offer.to and seat not in offer.declined and (only is None or only.id == offer.id):
            offer = Offer(*offer[:-1], (*offer.declined, seat))
            s.record("decline", (seat, offer))
        if not offer.declined or len(offer.declined) < len(offer.to):
            kept.append(offer)
    seats = pending.seats
    if only is None:
        s.record("pass", seat)
        place = seats.index(seat)
        seats = seats[:place] + seats[place + 1 :]
    wait_for(s, pending, seats, market.with_offers(kept) if market.offers else market)


def _take_pending(s: Position) -> tuple[Pending, Market]:
    pending, s.pending = s.pending, None
    assert pending and pending.market
    return pending, pending.market


def _continue_trade(
    s: Position, pending: Pending, seats: tuple[int, ...], market: Market, name: str, values: Values
) -> None:
    action = s.program.actions[name]
    if not action.definition.effect.body and (s.settled or not s.program.when_true):
        wait_for(s, pending, seats, market)  # Nothing can change, so no offer can lapse.
        return
    pending = Pending(pending.source, pending.values, seats, (), {}, (), market)
    s.stack = (action.effect.run, values, (control_flow.check_triggers, (), (resume_market, (pending,), s.stack)))
