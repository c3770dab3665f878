"""How a bot bargains: it takes the best offer that does it good, or else makes the offer that promises most.

It reads only what its seat knows, and draws no random numbers, so asking again never gets a different answer.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.card_sets import subject_of
from cardlang.interpreter.backends.wasm.features.evidence import (
    FACES_ASKED_FOR,
    FACES_OFFERED,
    OFFERS_MADE,
    catch_up,
    current_scene,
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
from cardlang.interpreter.backends.wasm.learning.network import bookmark, forget_since
from cardlang.interpreter.backends.wasm.playouts.moves import answers, is_allowed, nth_move
from cardlang.interpreter.backends.wasm.runtime.sight import in_seat_order
from cardlang.interpreter.backends.wasm.runtime.trading import partners, stock
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list, filled, order_of, position
from cardlang.interpreter.backends.wasm.state.position import PILES, PLACES, POSITION, WHERE, Market, Move, Offer
from cardlang.interpreter.backends.wasm.state.steps import renew_steps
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
_MOST_ACCEPTANCES, _MOST_OFFERS = 24, 5
_MOST_REFUSED_BY_RULES = 6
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


def bargain(seat: int) -> Move:
    """What the policy alone does."""
    found = proposals(seat)
    best, highest = Move(None, list_of(seat), False), 0.0
    for proposal in found:
        promise = (proposal.gain - proposal.envy - LEAST_GAIN * SCALES.deal) * proposal.chance
        # A deal in hand comes before any offer.
        if promise > highest and (proposal.move.action != GAME.offer or best.action != GAME.accept):
            best, highest = proposal.move, promise
    return best


def proposals(seat: int) -> List[Proposal]:
    """The best ways to accept an offer, and then the best offers. If an offer must be withdrawn, that is all."""
    market, mark, found = POSITION.market, bookmark(), empty_list(_MOST_ACCEPTANCES + _MOST_OFFERS)
    assert market is not None
    catch_up(current_scene())
    withdrawal = _withdrawal(seat)
    if withdrawal is not None:
        append(found, Proposal(withdrawal, SCALES.deal, 0.0, 1.0))
    else:
        _add_acceptances(found, seat)
        if _may_offer(market, seat):
            _add_offers(found, market, seat)
    forget_since(mark)
    renew_steps()
    return found


def _withdrawal(seat: int) -> Move | None:
    """Takes back an offer that other deals have made a bad one, or that asks for what nobody seems to have any more."""
    groups = answers(seat)
    for number in range(groups[1].count if len(groups) else 0):
        move = nth_move(groups, seat, groups[0].count + number, False)
        offer: Offer = move.values[1]
        if deal_value(trader_layer(seat, True), seat, True, offer.give, offer.want) <= 0 or _is_stale(offer, seat):
            return move
    return None


def _is_stale(offer: Offer, seat: int) -> bool:
    market, is_stale = POSITION.market, not len(offer.give)
    assert market is not None
    for partner in range(GAME.players * is_stale):
        if offer.to >> partner & 1:
            is_stale &= not _lie_in_the_open(_as_held(offer.want, _goods_on_show(market, partner, seat)))
    return is_stale


def _lie_in_the_open(cards: List[int]) -> bool:
    found = True
    for card in cards:
        found &= card < GAME.cards and PLACES[WHERE[card]].sight == GAME.everyone
    return found


def _add_acceptances(found: List[Proposal], seat: int) -> None:
    groups = answers(seat)
    for number in range(min(groups[0].count, _MOST_ACCEPTANCES) if len(groups) else 0):
        move, mark, envy = nth_move(groups, seat, number, False), bookmark(), 0.0
        offer: Offer = move.values[1]
        give: List[int] = move.values[2]
        gain = deal_value(trader_layer(seat, True), seat, True, give, offer.give)
        # The giver's gain from a gift is ignored, since to refuse a useful gift would look like a bug.
        if len(give):
            theirs = deal_value(trader_layer(offer.maker, False), offer.maker, False, offer.give, give)
            envy = -advantage(seat, 0.0, offer.maker, theirs)
        append(found, Proposal(move, gain, envy, 1.0))
        forget_since(mark)


def _may_offer(market: Market, seat: int) -> bool:
    share, standing, received = 1 + (market.centre == seat), 0, 0
    for offer in market.offers:
        standing += offer.maker == seat
        received |= offer.partner == seat
    allowance = _OFFERS_IN_A_TRADE * share + received
    return market.offers_left[seat] > 0 and standing < _OPEN_AT_ONCE * share and fact(seat, OFFERS_MADE) < allowance


def _add_offers(found: List[Proposal], market: Market, seat: int) -> None:
    base = trader_layer(seat, True)
    gives = _lots(base, seat, _spare_goods(market, seat), True)
    wants = _lots(base, seat, _faces_to_ask_for(market, seat), False)
    own_losses, own_gains = _values(base, seat, True, gives, True), _values(base, seat, True, wants, False)
    players, pairs = GAME.players, len(gives) * len(wants)
    # For each pair of lots, these have a place for an offer to each partner, and then for one to all of them.
    chances: List[float] = filled(pairs * (players + 1), 0)
    worths: List[float] = filled(pairs * (players + 1), 0)
    addressees = _addressees(market, seat)
    for partner in range(players):
        if not addressees >> partner & 1:
            continue
        theirs, goods = trader_layer(partner, False), _goods_on_show(market, partner, seat)
        their_gains = _values(theirs, partner, False, gives, False)
        for column, want in enumerate(wants):
            cards = _as_held(want, goods)
            held, their_loss = _chance_of_holding(partner, cards), deal_value(theirs, partner, False, cards, EMPTY)
            for row, give in enumerate(gives):
                own, other = own_losses[row] + own_gains[column], their_gains[row] + their_loss
                worth, at = advantage(seat, own, partner, other), (row * len(wants) + column) * (players + 1)
                if worth <= 0 or held == 0 or _overlap(give, want):
                    continue
                keenness = advantage(partner, other, seat, own) / SCALES.deal
                if keenness < _LEAST_KEENNESS or has_refused(partner, seat, give, want):
                    continue
                # It asks for a gift only of what the other would be glad to be rid of, and everyone can see.
                if not len(give) and (
                    keenness <= 0 or own < _WORTH_BEGGING * SCALES.deal or not _lie_in_the_open(cards)
                ):
                    continue
                chance = held * logistic(keenness / _DOUBT)
                chances[at + partner], worths[at + partner] = chance, worth
                first = chance * (1 - chances[at + players])
                chances[at + players] += first
                worths[at + players] += (worth - worths[at + players]) * first / chances[at + players]
    base, room = trader_layer(seat, True), len(found) + _MOST_OFFERS
    for _ in range(_MOST_OFFERS + _MOST_REFUSED_BY_RULES):
        best = _most_promising(market, seat, chances, worths)
        if best == NONE or len(found) == room:
            return
        row, column, partner = (
            best // (players + 1) // len(wants),
            best // (players + 1) % len(wants),
            best % (players + 1),
        )
        values = list_of(seat, partner if partner < players else NONE, gives[row], wants[column])
        # The two sides of a deal may be worth less together than apart.
        gain = deal_value(base, seat, True, gives[row], wants[column])
        if gain > LEAST_GAIN * SCALES.deal and is_allowed(GAME.offer, values):
            envy = own_losses[row] + own_gains[column] - worths[best]
            append(found, Proposal(Move(GAME.offer, values, False), gain, envy, chances[best]))
            for alike in range(best - partner, best - partner + players + 1):
                chances[alike] = 0.0
        chances[best] = 0.0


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


def _goods_on_show(market: Market, trader: int, seat: int) -> List[int]:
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


def _as_held(want: List[int], goods: List[int]) -> List[int]:
    """Puts one of the goods in the place of each stand-in that has its face."""
    cards = empty_list(len(want))
    for stand_in in want:
        found = stand_in
        for card in goods:
            if found == stand_in and GAME.face_of[card] == GAME.face_of[stand_in] and not position(cards, card):
                found = card
        append(cards, found)
    return cards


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
