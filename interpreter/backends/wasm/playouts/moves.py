"""Lists the legal moves of a seat, in the order of `moves/legal_moves.py`, and makes one."""

from __future__ import annotations

from typing import Any, cast

from cardlang.interpreter.backends.wasm.playouts.distinct_moves import make_distinct
from cardlang.interpreter.backends.wasm.runtime.control_flow import proceed, stop_waiting
from cardlang.interpreter.backends.wasm.runtime.decisions import answer, ask_again, begin, group_of, may_pass, offered
from cardlang.interpreter.backends.wasm.runtime.subsets import nth_subset
from cardlang.interpreter.backends.wasm.runtime.trading import make_trading_move, resume_market, stock, ways_to_accept
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list, joined, with_item
from cardlang.interpreter.backends.wasm.state.position import POSITION, Group, Market, Move, Pending, push
from cardlang.interpreter.backends.wasm.state.steps import renew_steps
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME, Action
from cardlang.interpreter.backends.wasm.subset.language import List, allocate, export, inline, list_of, run_block


@inline
def can_pass(seat: int) -> bool:
    return POSITION.to_move >> seat & 1 == 1 and (POSITION.pending is None or may_pass(POSITION.pending, seat))


@inline
def answers(seat: int) -> List[Group]:
    """The seat's moves, apart from a pass, offers and `anytime` moves."""
    if POSITION.market is not None:
        return _answers_to_offers(POSITION.market, seat) if len(POSITION.market.offers) else EMPTY
    if POSITION.pending is None or not POSITION.to_move >> seat & 1:
        return EMPTY
    groups = POSITION.pending.offered[seat]
    return _listed_afresh(POSITION.pending, seat) if groups is None else _made_distinct(groups)


def _listed_afresh(pending: Pending, seat: int) -> List[Group]:
    return _made_distinct(offered(pending, seat))


@inline
def _made_distinct(groups: List[Group]) -> List[Group]:
    for group in groups:
        if not group.is_distinct:
            make_distinct(group)
    return groups


def anytime_groups(seat: int) -> List[Group]:
    pending = POSITION.pending
    if POSITION.scores is not None or POSITION.out >> seat & 1 or (pending is not None and pending.decision.is_sealed):
        return EMPTY
    asked = pending.decision.actions if pending is not None and POSITION.to_move >> seat & 1 else EMPTY
    groups, mover = empty_list(len(GAME.anytime)), list_of(seat)
    for action in GAME.anytime:
        is_asked = False
        for other in asked:
            is_asked |= other == action
        if not is_asked:
            append(groups, group_of(action, mover))
    return _made_distinct(groups)


def _answers_to_offers(market: Market, seat: int) -> List[Group]:
    """There is always a group for `accept` and one for `withdraw`, either of which may be empty."""
    accepted, withdrawn, mover = EMPTY, EMPTY, list_of(seat)
    for offer in market.offers:
        if offer.maker == seat:
            if is_allowed(GAME.withdraw, list_of(seat, offer)):
                withdrawn = with_item(withdrawn, offer)
        elif (offer.to & POSITION.to_move) >> seat & 1:
            ways = ways_to_accept(offer, stock(market, seat))
            more = empty_list(2 * len(ways))
            for give in ways:
                if is_allowed(GAME.accept, list_of(seat, offer, give)):
                    append(more, offer)
                    append(more, give)
            accepted = joined(accepted, more)
    accepts = Group(GAME.accept, mover, accepted, len(accepted) // 2, 0, len(accepted) <= 2)
    return _made_distinct(list_of(accepts, Group(GAME.withdraw, mover, withdrawn, len(withdrawn), 0, True)))


@inline
def is_allowed(action: Action, values: List[Any]) -> bool:
    """The rules on trading take a whole move as their parameters."""
    return not action.has_tests or len(cast(List[Any], run_block(action.moves, values))) != 0


@inline
def count_of(groups: List[Group]) -> int:
    count = 0
    for group in groups:
        count += group.count
    return count


@inline
def nth_move(groups: List[Group], seat: int, number: int, is_anytime: bool) -> Move:
    """The move after the last of the groups is a pass."""
    for group in groups:
        if number < group.count:
            given, size = group.given, group.action.width
            if group.subset_size:
                values = with_item(given, nth_subset(group.choices, group.subset_size, group.count, number))
            else:
                values = allocate(len(given) + size)
                for index, value in enumerate(given):
                    values[index] = value
                for index in range(size):
                    values[len(given) + index] = group.choices[number * size + index]
            return Move(group.action, values, is_anytime)
        number -= group.count
    return Move(None, list_of(seat), False)


@export
def make_move(move: Move) -> None:
    """Makes a legal move, and plays on to the next decision. It may collect garbage."""
    pending, market = POSITION.pending, POSITION.market
    POSITION.revision += 1
    if move.is_anytime and move.action is not None:
        waiting = list_of(market if pending is None else pending, POSITION.to_move)
        push(resume_market if pending is None else ask_again, waiting)
        stop_waiting()
        begin(move.action, move.values)
    elif pending is not None:
        answer(pending, move)
    else:
        assert market is not None
        make_trading_move(market, move)
    proceed()
    renew_steps()


@export
def legal_moves(seat: int) -> List[Move]:
    groups, anytime = answers(seat), anytime_groups(seat)
    count = count_of(groups) + can_pass(seat)
    made = allocate(count + count_of(anytime))
    for number in range(len(made)):
        is_anytime = number >= count
        made[number] = nth_move(anytime if is_anytime else groups, seat, number - count * is_anytime, is_anytime)
    renew_steps()
    return made
