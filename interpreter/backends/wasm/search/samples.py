"""Makes the position a sample: one that the plan's seat cannot tell from the real one. See `sampling/sampler.py`."""

from __future__ import annotations

from typing import Any, cast

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.playouts.bot_rng import STREAMS, below, next_word
from cardlang.interpreter.backends.wasm.playouts.moves import count_of
from cardlang.interpreter.backends.wasm.runtime.decisions import offered
from cardlang.interpreter.backends.wasm.runtime.seats import remaining_seats, seat_set
from cardlang.interpreter.backends.wasm.runtime.sight import seen_by
from cardlang.interpreter.backends.wasm.search.dealing import successors, true_order
from cardlang.interpreter.backends.wasm.search.hosts import hand_over, heirs, new_slots, permute
from cardlang.interpreter.backends.wasm.search.sample_plan import (
    HOLE,
    HOLE_INDEXES,
    HOSTED_PILE,
    NAMED_CARD,
    OPEN_OFFER,
    Plan,
)
from cardlang.interpreter.backends.wasm.search.streams import DEALING
from cardlang.interpreter.backends.wasm.search.work_limits import is_call_over
from cardlang.interpreter.backends.wasm.state.game_rng import set_seed
from cardlang.interpreter.backends.wasm.state.heap import collect_if_due, restore
from cardlang.interpreter.backends.wasm.state.lists import append, copy_of, empty_list, filled, picked, position
from cardlang.interpreter.backends.wasm.state.position import (
    CLUES,
    FOLLOWED,
    OWNER,
    PILES,
    POSITION,
    SHOWN,
    TRACKS,
    WHERE,
    Market,
    Offer,
    Pending,
)
from cardlang.interpreter.backends.wasm.state.steps import WORK, renew_steps, spend
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME, MEMORY
from cardlang.interpreter.backends.wasm.state.values import is_list
from cardlang.interpreter.backends.wasm.subset.language import (
    List,
    Record,
    allocate,
    copy_words,
    export,
    inline,
    run_block,
)
from cardlang.interpreter.sampling.sampler import MOST_DEALS

# These say what fills the holes of a template in the latest sample.
_SUCCESSOR = MEMORY.list(int, limits.CARDS)
_NAMED = MEMORY.list(int, limits.CARDS)
_NEW_PILE = MEMORY.list(int, PILES.capacity)
_SEED_BITS = 53


class Draw(Record):
    """Which sample is wanted. With the same plan, these two fields give the same sample again."""

    seed: int
    deals: int  # This many deals have been rejected. A deal that traps counts as rejected.


DRAW = MEMORY.record(Draw)


@export
def draw_sample(plan: Plan) -> bool:
    """It returns False if it must be called again, as it must after a trap, for as long as `can_draw` says so."""
    while True:
        DRAW.deals += 1
        STREAMS[DEALING] = DRAW.seed + (DRAW.deals << _SEED_BITS)
        _deal(plan)
        is_accepted = not can_draw() or not _is_stuck(plan.seat)
        renew_steps()
        collect_if_due()
        if is_accepted:
            DRAW.deals -= 1
            return True
        if is_call_over():
            return False


@inline
def can_draw() -> bool:
    return DRAW.deals < MOST_DEALS


@export
def filled_in(template: int) -> Any:
    """A value of the base, such as a move, as it is in the latest sample. The position must be that sample."""
    if template < HOLE:
        return template
    if is_list(template - HOLE):
        made = copy_of(cast(List[int], template - HOLE))
        for index, item in enumerate(made):
            if item >= HOLE:
                made[index] = filled_in(item)
        return made
    index = template % HOLE_INDEXES
    if template >= OPEN_OFFER:
        assert POSITION.market is not None
        return POSITION.market.offers[index]
    return (_NEW_PILE if template >= HOSTED_PILE else _NAMED if template >= NAMED_CARD else _SUCCESSOR)[index]


def _deal(plan: Plan) -> None:
    _store(_SUCCESSOR, successors(plan, DEALING))
    _store(_NAMED, _SUCCESSOR)
    orders = allocate(len(plan.sorted_piles))
    for index, pile in enumerate(plan.sorted_piles):
        orders[index] = true_order(pile, DEALING)
        _mingle(pile.mingled, orders[index])
    heir = EMPTY
    if len(plan.host_groups):
        heir = heirs(plan, _NAMED)
        _store(_NEW_PILE, new_slots(plan.hosted_piles, heir, plan.piles))
    restore(filled_in(plan.base))
    WORK.spent += GAME.cards + (len(PILES) + len(TRACKS)) // 4
    _replace_cards(plan, orders)
    if len(plan.host_groups):
        hand_over(plan, heir, _NEW_PILE)
    set_seed(next_word(DEALING))
    if len(plan.secret_slots):
        values = plan.secret_values[below(DEALING, len(plan.secret_values))]
        for index, slot in enumerate(plan.secret_slots):
            TRACKS[slot] = values[index]
    if POSITION.market is not None:
        _point_offers_at_their_faces(POSITION.market, plan.seat)
    if POSITION.pending is not None:
        _unseal_choices(POSITION.pending, plan.seat)


@inline
def _store(target: List[int], items: List[int]) -> None:
    copy_words(target, items, len(items) + 1)


def _mingle(mingled: List[int], order: List[int]) -> None:
    """A track or a name that holds one of these cards must not give away whether it has a known face."""
    is_mingled, count = filled(GAME.cards if len(mingled) else 0, False), 0
    for card in mingled:
        is_mingled[card] = True
    for card in order:
        if count < len(mingled) and is_mingled[card]:
            _NAMED[mingled[count]], count = _SUCCESSOR[card], count + 1


def _replace_cards(plan: Plan, orders: List[List[int]]) -> None:
    for hidden in plan.hidden:
        PILES[hidden.pile] = picked(_SUCCESSOR, PILES[hidden.pile])
    for index, pile in enumerate(plan.sorted_piles):
        PILES[pile.pile] = picked(_SUCCESSOR, orders[index])
    for facts in _FACTS_OF_A_PLACE:
        permute(facts, _SUCCESSOR)


_FACTS_OF_A_PLACE: tuple[List[Any], ...] = (WHERE, OWNER, SHOWN, FOLLOWED, CLUES)


def _point_offers_at_their_faces(market: Market, seat: int) -> None:
    """The market is made anew in any case, since its cache must not be filled in within the plan."""
    offers = empty_list(len(market.offers))
    for offer in market.offers:
        give = empty_list(len(offer.give))
        for card in offer.give:
            append(give, card if seen_by(_SUCCESSOR[card]) >> seat & 1 else _unseen_copy(card, seat, give))
        append(offers, Offer(offer.id, offer.maker, offer.partner, give, offer.want, offer.to, offer.declined))
    stock = filled(GAME.players, None)
    POSITION.market = Market(
        market.trade, market.values, market.centre, market.traders, market.offers_left, offers, stock
    )


def _unseen_copy(card: int, seat: int, taken: List[int]) -> int:
    """A card with the same face, in the pile where this one lay."""
    pile = PILES[WHERE[_SUCCESSOR[card]]]
    spend(len(pile) // 8)
    for other in pile:
        if GAME.face_of[other] == GAME.face_of[card] and not seen_by(other) >> seat & 1 and not position(taken, other):
            return other
    raise LookupError


def _unseal_choices(pending: Pending, seat: int) -> None:
    """The others must choose again. The decision is made anew in any case, to keep its cache out of the plan."""
    sealed = empty_list(len(pending.sealed))
    for move in pending.sealed:
        if move.values[0] == seat:
            append(sealed, move)
        else:
            POSITION.to_move |= 1 << move.values[0]
    idle = pending.idle & 1 << seat | _not_asked(pending) & ~(1 << seat)
    unlisted = filled(GAME.players, None)
    POSITION.pending = Pending(pending.decision, pending.values, pending.parameters, unlisted, sealed, idle)


def _not_asked(pending: Pending) -> int:
    """The seats that a secret decision would not ask, with the cards and values of this sample."""
    if not pending.decision.is_secret:
        return 0
    return remaining_seats() & ~seat_set(run_block(pending.decision.who, pending.values))


def _is_stuck(seat: int) -> bool:
    """Whether another player must move and, with the cards just dealt to them, cannot; or the seat is wrongly asked."""
    pending = POSITION.pending
    if pending is not None and pending.decision.is_secret:
        return _not_asked(pending) != pending.idle
    if pending is not None and not pending.decision.is_optional:
        for other in range(GAME.players):
            if other != seat and POSITION.to_move >> other & 1 and not count_of(offered(pending, other)):
                return True
    return False
