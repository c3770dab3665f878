"""Watches a game for which rules refuse moves, and which cards matter."""

from __future__ import annotations

from typing import cast

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.playouts.distinct_moves import cards_in
from cardlang.interpreter.backends.wasm.playouts.moves import answers, is_allowed
from cardlang.interpreter.backends.wasm.runtime.decisions import may_pass, offered
from cardlang.interpreter.backends.wasm.runtime.trading import partners, stock
from cardlang.interpreter.backends.wasm.state.position import (
    IS_FACE_UP,
    PILES,
    PLACES,
    POSITION,
    SHOWN,
    WHERE,
    Market,
    Move,
)
from cardlang.interpreter.backends.wasm.state.steps import WORK, renew_steps
from cardlang.interpreter.backends.wasm.state.tables import COUNTS, EMPTY, GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, export, list_of, run_block, set_length

# This holds where the cards lay at the last move. It is empty before the first.
_WERE_IN = MEMORY.list(int, limits.CARDS)


def clear_counts() -> None:
    set_length(_WERE_IN, 0)
    for counts in cast(List[List[int]], COUNTS):
        for index in range(len(counts)):
            counts[index] = 0


@export
def watch(move: Move) -> None:
    """Call this before each move, and `note_cards` after the last."""
    note_cards()
    if move.action is not None:
        for slot, shape in enumerate(move.action.shapes):
            for card in cards_in(move.values[slot], shape):
                if card != NONE:
                    COUNTS.is_chosen[GAME.face_of[card]], COUNTS.is_in_play[GAME.face_of[card]] = True, True
    if len(COUNTS.refusals):
        for rule in range(len(COUNTS.refusals)):
            COUNTS.is_refusing[rule] = False
        _try_moves(move.values[0])
        for rule, is_refusing in enumerate(COUNTS.is_refusing):
            COUNTS.refusals[rule] += is_refusing
    renew_steps()


@export
def note_cards() -> None:
    WORK.spent += len(WHERE) // 2
    for card, pile in enumerate(WHERE):
        if len(_WERE_IN):
            is_in_play = pile != _WERE_IN[card]
        else:
            is_on_top = PLACES[pile].is_top_visible and PILES[pile][len(PILES[pile]) - 1] == card
            is_in_play = is_on_top or PLACES[pile].sight % (1 << GAME.players) != 0
        COUNTS.is_in_play[GAME.face_of[card]] |= is_in_play | IS_FACE_UP[card] | (SHOWN[card] != 0)
        _WERE_IN[card] = pile
    set_length(_WERE_IN, len(WHERE))


def _try_moves(seat: int) -> None:
    pending, market = POSITION.pending, POSITION.market
    for action in GAME.anytime:
        is_allowed(action, list_of(seat))
    if pending is not None and POSITION.to_move >> seat & 1:
        for group in offered(pending, seat):
            is_allowed(group.action, group.given)
        if pending.decision.is_optional and not may_pass(pending, seat):
            for index, block in enumerate(GAME.on_pass):
                if not run_block(block, list_of(seat)):
                    COUNTS.is_refusing[GAME.on_pass_rules[index]] = True
    elif market is not None and POSITION.to_move >> seat & 1:
        answers(seat)
        if market.offers_left[seat] and GAME.offer.has_tests:
            _try_offers(market, seat)


def _try_offers(market: Market, seat: int) -> None:
    """Offers are too many to try, so a gift, a request and a swap with each partner stand for them."""
    goods, faces = stock(market, seat), market.trade.faces
    give, want = list_of(goods[0]) if len(goods) else EMPTY, list_of(GAME.cards + faces[0]) if len(faces) else EMPTY
    for partner in range(GAME.players):
        if partners(market, seat) >> partner & 1:
            if len(give):
                is_allowed(GAME.offer, list_of(seat, partner, give, EMPTY))
            if len(want):
                is_allowed(GAME.offer, list_of(seat, partner, EMPTY, want))
            if len(give) and len(want):
                is_allowed(GAME.offer, list_of(seat, partner, give, want))
