"""Stands in for bargaining, which no playout does."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.runtime.card_movement import transfer
from cardlang.interpreter.backends.wasm.runtime.control_flow import proceed, stop_waiting
from cardlang.interpreter.backends.wasm.runtime.trading import destination, stock
from cardlang.interpreter.backends.wasm.state.lists import filled
from cardlang.interpreter.backends.wasm.state.position import PILES, PLACES, POSITION, WHERE, push
from cardlang.interpreter.backends.wasm.state.steps import renew_steps, spend
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, list_of
from cardlang.interpreter.runtime.card_movement import BY_CHOICE
from cardlang.interpreter.state.layout import BOX


def close_trading() -> None:
    """Drops the open offers and plays on, as if every trader had passed. It counts as one move."""
    market = POSITION.market
    assert market is not None
    POSITION.revision += 1
    stop_waiting()
    push(market.trade.after, market.values)
    proceed()
    renew_steps()


def make_half_a_deal(trader: int, gives: List[int], gets: List[int]) -> None:
    """The trader loses the cards `gives`, and gets a card of each face in `gets`."""
    market = POSITION.market
    assert market is not None
    target, is_own = destination(market, trader), filled(GAME.cards, False)
    for card in stock(market, trader):
        is_own[card] = True
    for face in gets:
        card = _spare_card(face, trader, is_own)
        transfer(list_of(card), target, False, BY_CHOICE)
        is_own[card] = True
    if len(gives):
        transfer(gives, BOX, False, BY_CHOICE)
    renew_steps()


def _spare_card(face: int, trader: int, is_own: List[bool]) -> int:
    """Another player's card is preferred, so that the deck stays as it is. With no spare card, this traps."""
    spend(GAME.cards // 8)
    best, lowest = NONE, 0
    for card, pile in enumerate(WHERE):
        if GAME.face_of[card] == face and not is_own[card] and PLACES[pile].owner != trader:
            rank = pile + len(PILES) * (PLACES[pile].owner == NONE)
            if best == NONE or rank < lowest:
                best, lowest = card, rank
    assert best != NONE
    return best
