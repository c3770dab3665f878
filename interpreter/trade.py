"""The course of a `trade`: offers, passes and deals."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.interpreter import flow, zones
from cardlang.interpreter.budget import spend
from cardlang.interpreter.compiled import Bazaar, Pending, Values
from cardlang.interpreter.position import Cards, Position
from cardlang.interpreter.sight import seen_by


class Offer(NamedTuple):
    id: int
    maker: int
    partner: int | None
    give: Cards
    want: Cards  # stand-ins for faces
    declined: tuple[int, ...] = ()


class Market(NamedTuple):
    centre: int | None
    traders: tuple[int, ...]
    offers_left: tuple[int, ...]  # by seat
    offers: tuple[Offer, ...] = ()

    def partners(self, seat: int) -> tuple[int, ...]:
        if seat not in self.traders:
            return ()
        if self.centre is None or self.centre == seat:
            return tuple(trader for trader in self.traders if trader != seat)
        return (self.centre,)

    def addressed(self, offer: Offer) -> tuple[int, ...]:
        return self.partners(offer.maker) if offer.partner is None else (offer.partner,)

    def without(self, offer: Offer) -> Market:
        return self._replace(offers=tuple(other for other in self.offers if other.id != offer.id))


def open_market(s: Position, bazaar: Bazaar, values: Values) -> None:
    if flow.fire_trigger(s, bazaar.again.run, values):
        return
    centre, traders, limit = bazaar.terms.run(s, *values)
    seats = tuple(sorted({*traders, *([] if centre is None else [centre])}))
    s.asked_at = s.revision
    s.record("trading", True)
    market = Market(centre, seats, (limit,) * s.program.rules.players)
    resume_market(s, Pending(bazaar, values, seats, (), {}, market=market))


def resume_market(s: Position, pending: Pending) -> None:
    market = _market(pending)
    for offer in market.offers:
        if not set(offer.give) <= set(goods(s, pending, offer.maker)):
            market = market.without(offer)
            s.record("lapse", offer)
    if pending.seats:
        s.pending = pending._replace(market=market)
    else:
        s.record("trading", False)
        flow.push(s, pending.source.after, pending.values)


def goods(s: Position, pending: Pending, seat: int) -> Cards:
    """What a trader may give. A card that they cannot see is left out, since trading it would show it."""
    assert isinstance(pending.source, Bazaar)
    cards = dict.fromkeys(spend(s, pending.source.goods.run(s, *pending.values, seat)))
    return tuple(card for card in cards if card is not None and seen_by(s, card) >> seat & 1)


def faces_in_trade(s: Position) -> list[int]:
    """Those worth asking for. It follows from the zones' `holds` alone, so it tells nothing of any hand."""
    assert s.pending and isinstance(s.pending.source, Bazaar)
    return sorted(s.pending.source.faces, key=s.program.layout.face_rank.__getitem__)


def open_offers(s: Position) -> tuple[Offer, ...]:
    return s.pending.market.offers if s.pending and s.pending.market else ()


def latest_offer(s: Position, maker: int) -> Offer | None:
    for offer in reversed(open_offers(s)):
        if offer.maker == maker:
            return offer
    return None


def make_offer(s: Position, seat: int, partner: int | None, give: Cards, want: Cards) -> None:
    pending, market = _taken(s)
    s.offers_made += 1
    offer = Offer(s.offers_made, seat, partner, give, want)
    left = tuple(number - (trader == seat) for trader, number in enumerate(market.offers_left))
    seats = tuple(sorted({*pending.seats, seat, *market.addressed(offer)}))
    s.record("offer", offer)
    market = market._replace(offers=(*market.offers, offer), offers_left=left)
    _carry_on(s, pending._replace(seats=seats, market=market), "offer", (seat, partner, give, want))


def accept(s: Position, seat: int, offer: Offer, give: Cards) -> None:
    pending, market = _taken(s)
    s.record("deal", (seat, offer))
    _carry_on(s, pending._replace(seats=market.traders, market=market.without(offer)), "accept", (seat, offer, give))


def close_deal(s: Position, seat: int, offer: Offer, give: Cards) -> None:
    frame = s.stack
    while frame and frame[0] is not resume_market:
        frame = frame[2]
    assert frame
    pending = frame[1][0]
    mine, theirs = (pending.source.basket.run(s, *pending.values, trader) for trader in (seat, offer.maker))
    zones.exchange(s, (offer.give, mine), (give, theirs))


def withdraw(s: Position, seat: int, offer: Offer) -> None:
    pending, market = _taken(s)
    s.record("withdraw", offer)
    _carry_on(s, pending._replace(market=market.without(offer)), "withdraw", (seat, offer))


def decline(s: Position, seat: int, only: Offer | None) -> None:
    """A pass declines every offer to this trader. With `only`, the trader turns down that one and stays in."""
    pending, market = _taken(s)
    kept = []
    for offer in market.offers:
        if seat in market.addressed(offer) and seat not in offer.declined and (only is None or only.id == offer.id):
            offer = offer._replace(declined=(*offer.declined, seat))
            s.record("decline", (seat, offer))
        if not offer.declined or len(offer.declined) < len(market.addressed(offer)):
            kept.append(offer)
    seats = pending.seats
    if only is None:
        s.record("pass", seat)
        seats = tuple(trader for trader in seats if trader != seat)
    s.stack = (resume_market, (pending._replace(seats=seats, market=market._replace(offers=tuple(kept))),), s.stack)


def _market(pending: Pending) -> Market:
    assert pending.market
    return pending.market


def _taken(s: Position) -> tuple[Pending, Market]:
    pending, s.pending = s.pending, None
    assert pending
    return pending, _market(pending)


def _carry_on(s: Position, pending: Pending, action: str, values: Values) -> None:
    s.stack = (flow.look_at_triggers, (), (resume_market, (pending,), s.stack))
    s.stack = (s.program.verbs[action].effect.run, values, s.stack)
