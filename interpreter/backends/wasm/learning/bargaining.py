"""How a bot bargains: it takes the best offer that does it good, or else makes the offer that promises most.

It reads only what its seat knows, and draws no random numbers, so asking again never gets a different answer.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.evidence import (
    catch_up,
    current_scene,
)
from cardlang.interpreter.backends.wasm.learning.critic import SCALES
from cardlang.interpreter.backends.wasm.learning.deal_values import LEAST_GAIN, advantage, deal_value, trader_layer
from cardlang.interpreter.backends.wasm.learning.network import bookmark, forget_since
from cardlang.interpreter.backends.wasm.learning.offers import (
    MOST_OFFERS,
    Proposal,
    add_offers,
    as_held,
    goods_on_show,
    lie_in_the_open,
    may_offer,
)
from cardlang.interpreter.backends.wasm.playouts.moves import answers, nth_move
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list
from cardlang.interpreter.backends.wasm.state.position import POSITION, Move, Offer
from cardlang.interpreter.backends.wasm.state.steps import renew_steps
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import (
    List,
    list_of,
)

_MOST_ACCEPTANCES = 24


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
    market, mark, found = POSITION.market, bookmark(), empty_list(_MOST_ACCEPTANCES + MOST_OFFERS)
    assert market is not None
    catch_up(current_scene())
    withdrawal = _withdrawal(seat)
    if withdrawal is not None:
        append(found, Proposal(withdrawal, SCALES.deal, 0.0, 1.0))
    else:
        _add_acceptances(found, seat)
        if may_offer(market, seat):
            add_offers(found, market, seat)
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
            is_stale &= not lie_in_the_open(as_held(offer.want, goods_on_show(market, partner, seat)))
    return is_stale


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
