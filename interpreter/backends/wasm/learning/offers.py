"""Finds the offers that promise most: what a bot would gain by each, times the chance that it is taken."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.card_sets import subject_of
from cardlang.interpreter.backends.wasm.features.evidence import (
    FACES_ASKED_FOR,
    FACES_OFFERED,
    OFFERS_MADE,
    face_bits,
    fact,
    has_refused,
    seems_to_lack,
)
from cardlang.interpreter.backends.wasm.features.moves import is_seen
from cardlang.interpreter.backends.wasm.features.schema import SCHEMA
from cardlang.interpreter.backends.wasm.learning.arithmetic import exp, logistic
from cardlang.interpreter.backends.wasm.learning.critic import SCALES
from cardlang.interpreter.backends.wasm.learning.deal_values import LEAST_GAIN, advantage, deal_value, trader_layer
from cardlang.interpreter.backends.wasm.playouts.moves import is_allowed
from cardlang.interpreter.backends.wasm.runtime.sight import in_seat_order
from cardlang.interpreter.backends.wasm.runtime.trading import partners, stock
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list, filled, order_of, position
from cardlang.interpreter.backends.wasm.state.position import PILES, PLACES, WHERE, Market, Move
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    Record,
    allocate,
    count_bits,
    inline,
    list_of,
)

# These limits keep anyone from being buried in offers. The trader whom all deals go through has twice the first two.
_OFFERS_IN_A_TRADE, _OPEN_AT_ONCE, _MOST_OPEN_TO_ONE_SEAT = 3, 1, 3
_MOST_SINGLES, _MOST_PAIRED = 10, 4  # So many cards are weighed on each side, and the best so many also in pairs.
MOST_OFFERS, _MOST_REFUSED_BY_RULES = 5, 6
# These three are in units of the usual worth of half a deal.
_LEAST_KEENNESS = -0.05  # No offer is made that seems worse than this for the other side.
_DOUBT = 0.2  # What the other side makes of an offer is known only to about this.
_WORTH_BEGGING = 0.2


class Proposal(Record):
    """A move that would make a deal, or might."""

    move: Move
    gain: float  # This is the seat's own gain from the deal.
    envy: float  # This is what the other side's gain counts against it.
    chance: float


class _Terms(Record):
    """The lots that a seat might give and want, with what each is worth to it."""

    gives: List[List[int]]
    wants: List[List[int]]
    losses: List[float]
    gains: List[float]
    # For each pair of lots, these have a place for an offer to each partner, and then for one to all of them.
    chances: List[float]
    worths: List[float]


def may_offer(market: Market, seat: int) -> bool:
    share, standing, received = 1 + (market.centre == seat), 0, 0
    for offer in market.offers:
        standing += offer.maker == seat
        received |= offer.partner == seat
    allowance = _OFFERS_IN_A_TRADE * share + received
    return market.offers_left[seat] > 0 and standing < _OPEN_AT_ONCE * share and fact(seat, OFFERS_MADE) < allowance


def add_offers(found: List[Proposal], market: Market, seat: int) -> None:
    base = trader_layer(seat, True)
    gives = _lots(base, seat, _spare_goods(market, seat), True)
    wants = _lots(base, seat, _faces_to_ask_for(market, seat), False)
    losses, gains = _values(base, seat, True, gives, True), _values(base, seat, True, wants, False)
    places = len(gives) * len(wants) * (GAME.players + 1)
    terms, addressees = (
        _Terms(gives, wants, losses, gains, filled(places, 0), filled(places, 0)),
        _addressees(market, seat),
    )
    for partner in range(GAME.players):
        if addressees >> partner & 1:
            _weigh_for(terms, market, seat, partner)
    _add_the_best(found, terms, market, seat)


def _weigh_for(terms: _Terms, market: Market, seat: int, partner: int) -> None:
    base, goods = trader_layer(partner, False), goods_on_show(market, partner, seat)
    their_gains = _values(base, partner, False, terms.gives, False)
    for column, want in enumerate(terms.wants):
        cards = as_held(want, goods)
        held, their_loss = _chance_of_holding(partner, cards), deal_value(base, partner, False, cards, EMPTY)
        for row, give in enumerate(terms.gives):
            own, theirs = terms.losses[row] + terms.gains[column], their_gains[row] + their_loss
            worth, keenness = advantage(seat, own, partner, theirs), advantage(partner, theirs, seat, own) / SCALES.deal
            if worth <= 0 or held == 0 or keenness < _LEAST_KEENNESS or _overlap(give, want):
                continue
            # It asks for a gift only of what the other would be glad to be rid of, and everyone can see.
            is_polite = len(give) != 0 or (
                keenness > 0 and own >= _WORTH_BEGGING * SCALES.deal and lie_in_the_open(cards)
            )
            if is_polite and not has_refused(partner, seat, give, want):
                _enter(terms, row * len(terms.wants) + column, partner, held * logistic(keenness / _DOUBT), worth)


def _enter(terms: _Terms, pair: int, partner: int, chance: float, worth: float) -> None:
    to_one, to_all = pair * (GAME.players + 1) + partner, pair * (GAME.players + 1) + GAME.players
    terms.chances[to_one], terms.worths[to_one] = chance, worth
    of_being_first = chance * (1 - terms.chances[to_all])
    terms.chances[to_all] += of_being_first
    terms.worths[to_all] += (worth - terms.worths[to_all]) * of_being_first / terms.chances[to_all]


def _add_the_best(found: List[Proposal], terms: _Terms, market: Market, seat: int) -> None:
    base, room, width = trader_layer(seat, True), len(found) + MOST_OFFERS, GAME.players + 1
    for _ in range(MOST_OFFERS + _MOST_REFUSED_BY_RULES):
        best = _most_promising(market, seat, terms.chances, terms.worths)
        if best == NONE or len(found) == room:
            return
        row, column, partner = best // width // len(terms.wants), best // width % len(terms.wants), best % width
        give, want, apart = terms.gives[row], terms.wants[column], terms.losses[row] + terms.gains[column]
        values = list_of(seat, partner if partner < GAME.players else NONE, give, want)
        # The two sides of a deal may be worth less together than apart.
        gain = min(deal_value(base, seat, True, give, want), apart)
        if gain > LEAST_GAIN * SCALES.deal and is_allowed(GAME.offer, values):
            move = Move(GAME.offer, values, False)
            append(found, Proposal(move, gain, apart - terms.worths[best], terms.chances[best]))
            for to_another in range(best - partner, best - partner + width):
                terms.chances[to_another] = 0.0
        terms.chances[best] = 0.0


def _most_promising(market: Market, seat: int, chances: List[float], worths: List[float]) -> int:
    best, highest = NONE, LEAST_GAIN * SCALES.deal
    for index, chance in enumerate(chances):
        is_to_all = index % (GAME.players + 1) == GAME.players
        if worths[index] * chance > highest and (not is_to_all or _suits_all(market, seat, chances, index)):
            best, highest = index, worths[index] * chance
    return best


def _suits_all(market: Market, seat: int, chances: List[float], index: int) -> bool:
    """An offer goes to everyone only if it could be made to each of them."""
    others, suits = partners(market, seat), True
    for partner in range(GAME.players):
        suits &= not others >> partner & 1 or chances[index - GAME.players + partner] > 0
    return suits and count_bits(others) > 1


def _addressees(market: Market, seat: int) -> int:
    free = partners(market, seat)
    for partner in range(GAME.players):
        waiting = 0
        for offer in market.offers:
            waiting += (offer.to & ~offer.declined) >> partner & 1
        free &= ~((waiting >= _MOST_OPEN_TO_ONE_SEAT) << partner)
    return free


def _spare_goods(market: Market, seat: int) -> List[int]:
    """In one trade, a bot never both offers a face and asks for it, which would look muddled."""
    goods = in_seat_order(seat, stock(market, seat))
    spare = empty_list(len(goods))
    for card in goods:
        is_ruled_out = fact(seat, FACES_ASKED_FOR) & face_bits(list_of(card)) != 0
        for offer in market.offers:
            is_ruled_out |= offer.maker == seat and position(offer.give, card) != 0
        if not is_ruled_out:
            append(spare, card)
    return spare


def _faces_to_ask_for(market: Market, seat: int) -> List[int]:
    """Each face is listed twice, so that two of it can be asked for."""
    faces = market.trade.faces
    stand_ins = empty_list(2 * len(faces))
    for face in faces:
        is_ruled_out = fact(seat, FACES_OFFERED) & face_bits(list_of(GAME.cards + face)) != 0
        for offer in market.offers:
            is_ruled_out |= offer.maker == seat and position(offer.want, GAME.cards + face) != 0
        for _ in range(0 if is_ruled_out else 1 + (SCHEMA.subjects[face].copies > 1)):
            append(stand_ins, GAME.cards + face)
    return stand_ins


def _lots(base: int, seat: int, cards: List[int], is_given: bool) -> List[List[int]]:
    """No card, each of the best cards alone, and the very best in pairs."""
    keys = allocate(len(cards))
    for index, card in enumerate(cards):
        one = list_of(card)
        value = deal_value(base, seat, True, one if is_given else EMPTY, EMPTY if is_given else one)
        keys[index] = -round(1000 * value / SCALES.deal)
    order, lots = order_of(keys), empty_list(1 + _MOST_SINGLES + _MOST_PAIRED * _MOST_PAIRED)
    append(lots, EMPTY)
    for place, index in enumerate(order):
        is_new = len(lots) <= _MOST_SINGLES
        for earlier in range(place * is_new):
            is_new &= GAME.face_of[cards[order[earlier]]] != GAME.face_of[cards[index]]
        if is_new:
            append(lots, list_of(cards[index]))
    for second in range(min(len(order), _MOST_PAIRED)):
        for first in range(second):
            append(lots, list_of(cards[order[first]], cards[order[second]]))
    return lots


def _values(base: int, trader: int, is_owner: bool, lots: List[List[int]], is_given: bool) -> List[float]:
    values: List[float] = allocate(len(lots))
    for index, lot in enumerate(lots):
        values[index] = deal_value(base, trader, is_owner, lot if is_given else EMPTY, EMPTY if is_given else lot)
    return values


def goods_on_show(market: Market, trader: int, seat: int) -> List[int]:
    """The trader's goods that the seat sees, and those that the trader has named in an offer."""
    goods = stock(market, trader)
    shown = empty_list(len(goods))
    for card in goods:
        is_named = False
        for offer in market.offers:
            is_named |= position(offer.give, card) != 0
        if is_named or is_seen(card, seat):
            append(shown, card)
    return shown


def as_held(want: List[int], goods: List[int]) -> List[int]:
    """Puts one of the goods in the place of each stand-in that has its face."""
    cards = empty_list(len(want))
    for stand_in in want:
        found = stand_in
        for card in goods:
            if found == stand_in and GAME.face_of[card] == GAME.face_of[stand_in] and not position(cards, card):
                found = card
        append(cards, found)
    return cards


def lie_in_the_open(cards: List[int]) -> bool:
    found = True
    for card in cards:
        found &= card < GAME.cards and PLACES[WHERE[card]].sight == GAME.everyone
    return found


def _chance_of_holding(trader: int, cards: List[int]) -> float:
    size, chance = 0, 1.0
    for pile in SCHEMA.hands[trader]:
        size += len(PILES[pile])
    for index, card in enumerate(cards):
        if card >= GAME.cards:
            expected = size * subject_of(card).copies / GAME.cards
            is_second = index != 0 and cards[0] == card
            chance *= 0.0 if seems_to_lack(trader, subject_of(card)) else (1 - exp(-expected)) / (1 + is_second)
    return chance


@inline
def _overlap(give: List[int], want: List[int]) -> bool:
    overlap = not len(give) + len(want)
    for card in give:
        overlap |= position(want, GAME.cards + GAME.face_of[card]) != 0
    return overlap
