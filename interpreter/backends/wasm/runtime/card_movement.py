"""Moves and shuffles cards, as `runtime/card_movement.py` does."""

from __future__ import annotations

from typing import cast

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.runtime.hand_knowledge import after_leaving, before_leaving, forget_reveals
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
    if pile[len(pile) - 1] == card:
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
    if len(cards):
        spend(len(cards) // 8)
        _fire_if_empty(transfer(distinct(cards), target, to_bottom, how), target)


@export
def move_pile(origin: int, target: int, to_bottom: bool) -> None:
    if len(PILES[origin]):
        _fire_if_empty(transfer(PILES[origin], target, to_bottom, BY_PLACE), target)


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
    players, pile, first, direction = GAME.players, PILES[origin], POSITION.active, POSITION.direction
    is_simple = not is_within(origin - first_hand, players) and not PLACES[origin].is_top_visible
    if count and len(pile) >= count * players and is_simple:
        for turn in range(players):
            hand = first_hand + (first + turn * direction) % players
            transfer(_from_the_top(pile, turn, players, count), hand, False, BY_PLACE)
        _fire_if_empty(list_of(origin), BOX)
        return
    for turn in range(count * players):
        move_top(1, origin, first_hand + (first + turn * direction) % players, False, False)
        if WORK.is_unwinding:
            return


def exchange(cards: List[int], target: int, others: List[int], other_target: int) -> None:
    origins = transfer(cards, target, False, IN_PLAIN_VIEW) if len(cards) else EMPTY
    other_origins = transfer(others, other_target, False, IN_PLAIN_VIEW) if len(others) else EMPTY
    _fire_if_empty(origins, target)
    if not WORK.is_unwinding:
        _fire_if_empty(other_origins, other_target)


def transfer(cards: List[int], target: int, to_bottom: bool, how: int) -> List[int]:
    """Moves distinct cards without running any trigger, and gives the piles that they left."""
    origins, place, groups = piles_of(cards), PLACES[target], EMPTY
    spend(len(cards) * GAME.steps_to_move + len(PILES[target]) // 64)
    if POSITION.marks:
        groups = by_pile(cards, origins)
        witnesses = GAME.everyone if how == AS_REVEALED else POSITION.chooser if how == AS_CHOSEN else 0
        for index, origin in enumerate(origins):
            before_leaving(origin, groups[index], witnesses)
    for card in cards:
        assert place.holds is None or has_card(place.holds, card)
        WHERE[card] = NONE
    for origin in origins:
        spend(STEPS_FOR_A_PILE + len(PILES[origin]) // 16)
        rest, count = allocate(len(PILES[origin])), 0
        for card in PILES[origin]:
            rest[count] = card
            count += WHERE[card] != NONE
        set_length(rest, count)
        PILES[origin] = rest
    PILES[target] = joined(cards, PILES[target]) if to_bottom else joined(PILES[target], cards)
    for card in cards:
        WHERE[card] = target
        if place.owner != NONE:
            OWNER[card] = place.owner
    POSITION.is_settled = False
    if POSITION.marks:
        for index, origin in enumerate(origins):
            after_leaving(origin, groups[index], GAME.everyone if how == IN_PLAIN_VIEW else 0)
        forget_reveals(cards)
    return origins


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
            assert WORK.depth <= limits.CALL_DEPTH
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
