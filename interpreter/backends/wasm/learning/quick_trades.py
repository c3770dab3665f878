"""Stands in for bargaining in practice and in playouts: it goes straight to the deals that suit both sides."""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.learning.critic import SCALES
from cardlang.interpreter.backends.wasm.learning.deal_values import LEAST_GAIN, advantage, deal_value, trader_layer
from cardlang.interpreter.backends.wasm.learning.network import bookmark, forget_since
from cardlang.interpreter.backends.wasm.playouts.moves import is_allowed, make_move
from cardlang.interpreter.backends.wasm.runtime.control_flow import proceed, stop_waiting
from cardlang.interpreter.backends.wasm.runtime.trading import partners, stock
from cardlang.interpreter.backends.wasm.state.position import POSITION, Market, Move, push
from cardlang.interpreter.backends.wasm.state.steps import WORK, renew_steps
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import NONE, inline, list_of

_MOST_DEALS = 4
_MOST_GOODS = 12
_MOST_FACES = 64
# For each trader, these have one card of each face among their goods, and what it is worth to give it.
_GOODS = MEMORY.list(int, limits.PLAYERS * _MOST_GOODS)
_LOSSES = MEMORY.list(float, limits.PLAYERS * _MOST_GOODS)
_COUNTS = MEMORY.list(int, limits.PLAYERS)
# For each trader and face, this has what it is worth to get one. Faces beyond the most share their places.
_GAINS = MEMORY.list(float, limits.PLAYERS * _MOST_FACES)
_BEST = MEMORY.list(int, 4)  # These are the maker, the partner, and the card of each or NONE.


def settle_trade() -> None:
    market = POSITION.market
    assert market is not None
    changed = market.traders
    for _ in range(_MOST_DEALS):
        market = POSITION.market
        if market is None:
            return
        _value_goods(market, changed)
        if not _find_best_deal(market) or not _make_best_deal(market):
            break
        changed = 1 << _BEST[0] | 1 << _BEST[1]
    if POSITION.market is not None:
        close_trading()


def close_trading() -> None:
    """Drops the open offers and plays on, as if every trader had passed. It counts as one move."""
    market = POSITION.market
    assert market is not None
    POSITION.revision += 1
    stop_waiting()
    push(market.trade.after, market.values)
    proceed()
    renew_steps()


def _value_goods(market: Market, traders: int) -> None:
    for trader in range(GAME.players):
        if traders >> trader & 1:
            mark = bookmark()
            base, at, count, listed = trader_layer(trader, True), trader * _MOST_GOODS, 0, 0
            for card in stock(market, trader):
                if count < _MOST_GOODS and not listed >> GAME.face_of[card] & 1:
                    _GOODS[at + count], _LOSSES[at + count] = card, deal_value(base, trader, True, list_of(card), EMPTY)
                    count, listed = count + 1, listed | 1 << GAME.face_of[card]
            _COUNTS[trader], on_offer = count, 0
            for other in range(GAME.players):
                for card in stock(market, other) if partners(market, trader) >> other & 1 else EMPTY:
                    if not on_offer >> GAME.face_of[card] & 1:
                        on_offer |= 1 << GAME.face_of[card]
                        _GAINS[_place(trader, card)] = deal_value(base, trader, True, EMPTY, list_of(card))
            forget_since(mark)
    renew_steps()


@inline
def _place(trader: int, card: int) -> int:
    return trader * _MOST_FACES + GAME.face_of[card] % _MOST_FACES


def _find_best_deal(market: Market) -> bool:
    least = LEAST_GAIN * SCALES.deal
    best = least
    for maker in range(GAME.players):
        others = partners(market, maker) if market.traders >> maker & 1 and market.offers_left[maker] > 0 else 0
        for partner in range(GAME.players):
            if not others >> partner & 1:
                continue
            WORK.spent += _COUNTS[maker] * _COUNTS[partner]
            for mine in range(maker * _MOST_GOODS, maker * _MOST_GOODS + _COUNTS[maker]):
                first = partner * _MOST_GOODS
                # Each swap is looked at from one side only. The place before the first stands for a gift.
                for theirs in range(first - 1, first + _COUNTS[partner] * (maker < partner)):
                    own, other = _LOSSES[mine], _GAINS[_place(partner, _GOODS[mine])]
                    if theirs >= first:
                        own, other = own + _GAINS[_place(maker, _GOODS[theirs])], other + _LOSSES[theirs]
                    if own > least and other > least:
                        worth = min(advantage(maker, own, partner, other), advantage(partner, other, maker, own))
                        wanted = _GOODS[theirs] if theirs >= first else NONE
                        if worth > best and (wanted == NONE or GAME.face_of[wanted] != GAME.face_of[_GOODS[mine]]):
                            best, _BEST[0], _BEST[1], _BEST[2], _BEST[3] = worth, maker, partner, _GOODS[mine], wanted
    return best > least


def _make_best_deal(market: Market) -> bool:
    """It returns False if a rule refuses the deal."""
    maker, partner, wanted = _BEST[0], _BEST[1], _BEST[3]
    want = EMPTY if wanted == NONE else list_of(GAME.cards + GAME.face_of[wanted])
    values, number = list_of(maker, partner, list_of(_BEST[2]), want), POSITION.offers_made + 1
    if not is_allowed(GAME.offer, values):
        return False
    make_move(Move(GAME.offer, values, False))
    after = POSITION.market
    if after is None or not len(after.offers) or after.offers[len(after.offers) - 1].id != number:
        return False
    values = list_of(partner, after.offers[len(after.offers) - 1], EMPTY if wanted == NONE else list_of(wanted))
    if not is_allowed(GAME.accept, values):
        return False
    make_move(Move(GAME.accept, values, False))
    return True
