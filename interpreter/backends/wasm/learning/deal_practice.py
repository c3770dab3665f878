"""Learns what half a deal is worth, by making one, playing on for a little, and asking the critic."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.learning.critic import SCALES, own_outlook
from cardlang.interpreter.backends.wasm.learning.deal_values import deal_layer, trader_layer
from cardlang.interpreter.backends.wasm.learning.network import bookmark, forget_since, output, train, train_base
from cardlang.interpreter.backends.wasm.learning.playouts import drop, go_back, make_policy_move, new_checkpoint
from cardlang.interpreter.backends.wasm.learning.quick_trades import close_trading
from cardlang.interpreter.backends.wasm.playouts.bot_rng import STREAMS, below, next_word, some
from cardlang.interpreter.backends.wasm.runtime.card_movement import transfer
from cardlang.interpreter.backends.wasm.runtime.trading import destination, stock
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list, position
from cardlang.interpreter.backends.wasm.state.position import PILES, PLACES, POSITION, WHERE, Market
from cardlang.interpreter.backends.wasm.state.steps import WORK, renew_steps
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, square_root
from cardlang.interpreter.runtime.card_movement import BY_CHOICE
from cardlang.interpreter.state.layout import BOX

# Each pair of hexadecimal digits is how many cards half a deal gives, and how many it gets.
_SHAPES = 0x01_01_10_10_11_02_20_11
_LUCK = 2  # This stream is set back for each playout, so that all meet the same luck.
_DEALS_AT_A_TRADE = 3
_HORIZON = 14  # After a deal, play goes on for this many moves, or until the next trade.
_RATE = 0.006


def practise_deals(stream: int) -> None:
    """It leaves the position as it was."""
    market = POSITION.market
    assert market is not None
    trader = market.centre if market.centre != NONE and below(stream, 4) == 0 else below(stream, GAME.players)
    if not market.traders >> trader & 1 or not len(market.trade.faces):
        return
    before, luck = new_checkpoint(), next_word(stream)
    without_a_deal = _outlook_afterwards(trader, luck)
    for _ in range(_DEALS_AT_A_TRADE):
        go_back(before)
        _practise_one(trader, without_a_deal, luck, stream)
    go_back(before)
    drop(before)


def _practise_one(trader: int, without_a_deal: float, luck: int, stream: int) -> None:
    market, shape = POSITION.market, _SHAPES >> 8 * below(stream, 8)
    assert market is not None
    gives, gets = some(stream, stock(market, trader), shape >> 4 & 15), empty_list(2)
    for _ in range(shape & 15):
        like = gets[0] if len(gets) and below(stream, 2) else _some_face(market, trader, stream)
        card = _spare_card(market, trader, GAME.face_of[like], gets)
        if card != NONE:
            append(gets, card)
    if not len(gives) + len(gets):
        return
    # The same deal teaches what the trader makes of it, and what the others can guess that they do.
    mark, own_base = bookmark(), trader_layer(trader, True)
    own = deal_layer(own_base, trader, True, gives, gets)
    guessed_base = trader_layer(trader, False)
    guessed = deal_layer(guessed_base, trader, False, gives, gets)
    _hand_over(market, trader, gives, gets)
    gain = _outlook_afterwards(trader, luck) - without_a_deal
    SCALES.deals += 1
    mean_square = SCALES.deal * SCALES.deal
    SCALES.deal = square_root(mean_square + (gain * gain + 1e-9 - mean_square) / min(SCALES.deals + 1, 1000))
    _learn(own_base, own, gain)
    _learn(guessed_base, guessed, gain)
    forget_since(mark)


def _hand_over(market: Market, trader: int, gives: List[int], gets: List[int]) -> None:
    if len(gets):
        transfer(gets, destination(market, trader), False, BY_CHOICE)
    if len(gives):
        transfer(gives, BOX, False, BY_CHOICE)


def outlook_after_a_deal(trader: int, gives: List[int], faces_got: List[int], luck: int) -> float:
    """Only the trader's half of the deal is made, and then the trade is closed. It traps if a card is not to be had."""
    market, gets = POSITION.market, empty_list(len(faces_got))
    assert market is not None
    for card in faces_got:
        append(gets, _spare_card(market, trader, GAME.face_of[card], gets))
        assert gets[len(gets) - 1] != NONE
    _hand_over(market, trader, gives, gets)
    return _outlook_afterwards(trader, luck)


def _learn(base: int, layer: int, gain: float) -> None:
    train(layer, (gain - output(layer)) / SCALES.deal, _RATE * SCALES.deal)
    train_base(base, _RATE * SCALES.deal)


def _some_face(market: Market, trader: int, stream: int) -> int:
    """A card of a face to get. Half of the time it is one that the trader has, since most deals are about those."""
    for _ in range(16 * below(stream, 2)):
        card = below(stream, GAME.cards)
        place = PLACES[WHERE[card]]
        if place.owner == trader and place.sight >> trader & 1 and position(market.trade.faces, GAME.face_of[card]):
            return card
    return GAME.cards + market.trade.faces[below(stream, len(market.trade.faces))]


def _spare_card(market: Market, trader: int, face: int, taken: List[int]) -> int:
    """It is best taken from where it will not be missed, and worst from a pile that is drawn from."""
    WORK.spent += GAME.cards // 4
    best, lowest, goods = NONE, 6, stock(market, trader)
    for card, pile in enumerate(WHERE):
        place = PLACES[pile]
        if GAME.face_of[card] == face and place.owner != trader and not position(taken, card):
            rank = 2 if place.owner == NONE and not place.is_top_visible else int(place.sight >> place.owner & 1)
            rank += 3 * (len(PILES[pile]) == 1)
            if rank < lowest and not position(goods, card):
                best, lowest = card, rank
    return best


def _outlook_afterwards(trader: int, luck: int) -> float:
    STREAMS[_LUCK] = luck
    renew_steps()
    close_trading()
    for _ in range(_HORIZON):
        if POSITION.to_move and POSITION.market is None:
            make_policy_move(_LUCK)
    return own_outlook(trader)
