"""Moves and shuffles cards, as `runtime/card_movement.py` does."""

from __future__ import annotations

from typing import cast

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.runtime.builtins import narrow_all
from cardlang.interpreter.backends.wasm.runtime.hand_knowledge import after_leaving, before_leaving, forget_reveals
from cardlang.interpreter.backends.wasm.runtime.seats import around
from cardlang.interpreter.backends.wasm.runtime.sight import piles_of
from cardlang.interpreter.backends.wasm.state.game_rng import shuffled
from cardlang.interpreter.backends.wasm.state.lists import (
    append,
    distinct,
    empty_list,
    joined,
    part,
    position,
    with_item,
)
from cardlang.interpreter.backends.wasm.state.position import (
    IS_FACE_UP,
    OWNER,
    PILES,
    PLACES,
    POSITION,
    ROWS,
    WHERE,
    pile_of,
)
from cardlang.interpreter.backends.wasm.state.steps import WORK, spend
from cardlang.interpreter.backends.wasm.state.tables import COUNTS, EMPTY, GAME, Place
from cardlang.interpreter.backends.wasm.state.values import has_card
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    allocate,
    export,
    inline,
    is_within,
    list_of,
    run_block,
    set_length,
)
from cardlang.interpreter.runtime.card_movement import (
    AS_CHOSEN,
    AS_REVEALED,
    BY_PLACE,
    FROM_THE_TOP,
    IN_PLAIN_VIEW,
    STEPS_FOR_A_PILE,
)
from cardlang.interpreter.state.layout import BOX

_HAND = 16  # In a pile no larger than this, asking whether a card is on top costs more than it saves.


@export
def move_card(card: int, target: int, to_bottom: bool, how: int) -> None:
    """Does the work of `move_cards` for one card, which is by far the commonest case."""
    if POSITION.marks:
        move_cards(list_of(card), target, to_bottom, how)
        return
    origin, place = pile_of(card), PLACES[target]
    pile = PILES[origin]
    assert place.holds is None or has_card(place.holds, card)
    spend(GAME.steps_to_move + STEPS_FOR_A_PILE + (len(pile) + len(PILES[target])) // 16)
    if len(pile) > _HAND and pile[len(pile) - 1] == card:
        PILES[origin] = part(pile, 0, len(pile) - 1)
    else:
        rest, count = allocate(len(pile) - 1), 0
        for other in pile:
            rest[count] = other
            count += other != card
        PILES[origin] = rest
    PILES[target] = joined(list_of(card), PILES[target]) if to_bottom else with_item(PILES[target], card)
    WHERE[card], POSITION.is_settled = target, False
    if place.owner != NONE:
        OWNER[card] = place.owner
    if len(PLACES[origin].when_empty):
        _fire_if_empty(list_of(origin), target)


@export
def move_cards(cards: List[int], target: int, to_bottom: bool, how: int) -> None:
    spend(len(cards) // 8)
    move_distinct_cards(distinct(cards), target, to_bottom, how)


@export
def move_distinct_cards(cards: List[int], target: int, to_bottom: bool, how: int) -> None:
    if len(cards):
        _fire_if_empty(transfer(cards, target, to_bottom, how), target)


@export
def move_pile(origin: int, target: int, to_bottom: bool) -> None:
    cards = PILES[origin]
    if POSITION.marks or GAME.has_when_empty:
        move_distinct_cards(cards, target, to_bottom, BY_PLACE)
    elif len(cards):
        spend(STEPS_FOR_A_PILE + len(cards) // 4)
        PILES[origin] = EMPTY
        _put(cards, target, to_bottom)


@export
def move_top(count: int, origin: int, target: int, to_bottom: bool, at_most: bool) -> None:
    assert count >= 0
    while count and not WORK.is_unwinding:
        pile = PILES[origin]
        if not len(pile):
            assert at_most
            return
        taking = 1 if origin == target else min(count, len(pile))
        count -= taking
        if taking == 1:
            move_card(pile[len(pile) - 1], target, to_bottom, FROM_THE_TOP)
        else:
            taken = part(pile, len(pile) - taking, taking) if to_bottom else _from_the_top(pile, 0, 1, taking)
            _fire_if_empty(transfer(taken, target, to_bottom, FROM_THE_TOP), target)


def _from_the_top(pile: List[int], skipped: int, stride: int, count: int) -> List[int]:
    made = allocate(count)
    for index in range(count):
        made[index] = pile[len(pile) - 1 - skipped - stride * index]
    return made


@export
def deal(count: int, origin: int, first_hand: int) -> None:
    assert count >= 0
    if POSITION.out:
        _deal_to_some(count, origin, first_hand, around(POSITION.active))
        return
    players, pile, first, direction = GAME.players, PILES[origin], POSITION.active, POSITION.direction
    is_simple = not is_within(origin - first_hand, players) and not PLACES[origin].is_top_visible
    if count and len(pile) >= count * players and is_simple:
        has_marks = POSITION.marks != 0
        if not has_marks:
            spend(players * (STEPS_FOR_A_PILE + len(pile) // 16))
            PILES[origin] = part(pile, 0, len(pile) - count * players)
        for turn in range(players):
            cards, hand = _from_the_top(pile, turn, players, count), first_hand + (first + turn * direction) % players
            if has_marks:
                transfer(cards, hand, False, BY_PLACE)
            else:
                _put(cards, hand, False)
        _fire_if_empty(list_of(origin), BOX)
        return
    for turn in range(count * players):
        move_top(1, origin, first_hand + (first + turn * direction) % players, False, False)
        if WORK.is_unwinding:
            return


def _deal_to_some(count: int, origin: int, first_hand: int, seats: List[int]) -> None:
    players, pile = len(seats), PILES[origin]
    is_simple = not position(seats, origin - first_hand) and not PLACES[origin].is_top_visible
    if count and players and len(pile) >= count * players and is_simple:
        for turn, seat in enumerate(seats):
            transfer(_from_the_top(pile, turn, players, count), first_hand + seat, False, BY_PLACE)
        _fire_if_empty(list_of(origin), BOX)
        return
    for turn in range(count * players):
        move_top(1, origin, first_hand + seats[turn % players], False, False)
        if WORK.is_unwinding:
            return


@export
def swap(first: int, second: int) -> None:
    if first != second:
        exchange(BY_PLACE, PILES[first], second, PILES[second], first)


def exchange(how: int, cards: List[int], target: int, others: List[int], other_target: int) -> None:
    origins = transfer(cards, target, False, how) if len(cards) else EMPTY
    other_origins = transfer(others, other_target, False, how) if len(others) else EMPTY
    _fire_if_empty(origins, target)
    if not WORK.is_unwinding:
        _fire_if_empty(other_origins, other_target)


def transfer(cards: List[int], target: int, to_bottom: bool, how: int) -> List[int]:
    """Moves distinct cards without running any trigger, and gives the piles that they left."""
    origins, groups = piles_of(cards), EMPTY
    if POSITION.marks:
        groups = by_pile(cards, origins)
        witnesses = GAME.everyone if how == AS_REVEALED else POSITION.chooser if how == AS_CHOSEN else 0
        for index, origin in enumerate(origins):
            before_leaving(origin, groups[index], witnesses)
    if len(cards) < GAME.cards:
        for card in cards:
            WHERE[card] = NONE
    for origin in origins:
        spend(STEPS_FOR_A_PILE + len(PILES[origin]) // 16)
        PILES[origin] = _still_there(PILES[origin]) if len(cards) < GAME.cards else EMPTY
    _put(cards, target, to_bottom)
    if POSITION.marks:
        for index, origin in enumerate(origins):
            after_leaving(origin, groups[index], GAME.everyone if how == IN_PLAIN_VIEW else 0)
        forget_reveals(cards)
    return origins


@inline
def _still_there(pile: List[int]) -> List[int]:
    rest, count = allocate(len(pile)), 0
    for card in pile:
        rest[count] = card
        count += WHERE[card] != NONE
    set_length(rest, count)
    return rest


def _put(cards: List[int], target: int, to_bottom: bool) -> None:
    """The cards have been taken out of their piles."""
    holds, owner, pile = PLACES[target].holds, PLACES[target].owner, PILES[target]
    spend(len(cards) * GAME.steps_to_move + len(pile) // 64)
    PILES[target] = cards if not len(pile) else joined(cards, pile) if to_bottom else joined(pile, cards)
    if holds is not None:
        narrow_all(cards, holds)
    if owner == NONE:
        for card in cards:
            WHERE[card] = target
    else:
        for card in cards:
            WHERE[card], OWNER[card] = target, owner
    POSITION.is_settled = False


def by_pile(cards: List[int], piles: List[int]) -> List[List[int]]:
    """The cards that lie in each of these piles."""
    if len(piles) == 1:
        return list_of(cards)
    spend(len(cards) * len(piles) // 64)
    groups = allocate(len(piles))
    for index, pile in enumerate(piles):
        group = empty_list(min(len(cards), len(PILES[pile])))
        for card in cards:
            if WHERE[card] == pile:
                append(group, card)
        groups[index] = group
    return groups


def _fire_if_empty(origins: List[int], target: int) -> None:
    if not GAME.has_when_empty:
        return
    emptied, rows = empty_list(len(origins)), empty_list(len(origins))
    for origin in origins:
        place = PLACES[origin]
        if len(place.when_empty) and _has_run_out(origin, target) and not position(rows, place.row):
            append(emptied, place)
            if place.row != NONE:
                append(rows, place.row)
    for place in cast(List[Place], emptied):
        for trigger in place.when_empty:
            spend(4)
            outer, POSITION.trigger = POSITION.trigger, trigger
            COUNTS.triggers[trigger.number] += 1
            WORK.depth += 1  # Python has a limit on recursion, which one trigger inside another would reach.
            assert WORK.depth <= GAME.call_depth
            run_block(trigger.body, list_of(place.owner))
            WORK.depth -= 1
            POSITION.trigger = outer
            if WORK.is_unwinding:
                return


def _has_run_out(origin: int, target: int) -> bool:
    piles = list_of(origin) if PLACES[origin].row == NONE else ROWS[PLACES[origin].row]
    spend(len(piles) // 8)
    is_empty = True
    for pile in piles:
        is_empty &= pile != target and not len(PILES[pile])
    return is_empty


@export
def shuffle(pile: int) -> None:
    cards, owner = shuffled(PILES[pile]), PLACES[pile].owner
    PILES[pile], POSITION.is_settled = cards, False
    POSITION.shuffles += 1
    spend(4 + len(cards) + len(IS_FACE_UP) // 16)
    for card in cards:
        OWNER[card], IS_FACE_UP[card] = owner, False
    if POSITION.marks:
        forget_reveals(cards)


@export
def new_pile(row: int) -> int:
    pile = len(PILES)
    assert pile <= limits.PILES
    spend(pile // 10)
    append(PILES, EMPTY)
    append(PLACES, GAME.row_places[row])
    ROWS[row], POSITION.is_settled = with_item(ROWS[row], pile), False
    return pile
