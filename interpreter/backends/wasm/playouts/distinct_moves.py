"""Sorts the moves of an action as their seat sees them, and lists interchangeable ones once.

The result is that of `distinct` in `moves/legal_moves.py`.
"""

from __future__ import annotations

from typing import Any, cast

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.runtime.builtins import different
from cardlang.interpreter.backends.wasm.runtime.sight import (
    first_of_each_face,
    in_seat_order,
    is_seen_sorted,
    is_sorted_for,
)
from cardlang.interpreter.backends.wasm.runtime.subsets import subsets
from cardlang.interpreter.backends.wasm.state.lists import (
    append,
    distinct,
    empty_list,
    first_places,
    joined,
    order_of,
    part,
    picked,
    sorted_by,
)
from cardlang.interpreter.backends.wasm.state.position import IS_FACE_UP, PLACES, WHERE, Group, has_clues
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.backends.wasm.state.tables import (
    EMPTY,
    GAME,
    MEMORY,
    NO_CARD,
    ONE_CARD,
    SEVERAL_CARDS,
    Action,
)
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    allocate,
    export,
    inline,
    list_of,
    set_heap_top,
    set_length,
)
from cardlang.interpreter.backends.wasm.wat import WORD

_FEW_CARDS = 32
# While moves are sorted, this holds what each of their cards is replaced by.
_KEY_OF = MEMORY.list(int, limits.CARDS)


def make_distinct(group: Group) -> None:
    group.is_distinct = True
    if group.subset_size:
        if not GAME.has_copies or different(picked(GAME.face_of, group.choices)):
            return
        group.choices, group.subset_size = subsets(group.choices, group.subset_size, group.subset_size), 0
    group.choices = distinct_choices(group.action, group.given[0], group.choices)
    group.count = len(group.choices) // group.action.width


@export
def distinct_choices(action: Action, seat: int, choices: List[Any]) -> List[Any]:
    """There must be at least one move."""
    if action.picks_from_a_pile:
        pile = WHERE[choices[0]]
        if is_seen_sorted(pile, 1 << seat):
            if GAME.has_few_plain_faces:
                return first_of_each_face(choices)
            if len(choices) <= _FEW_CARDS:
                return _one_of_each_face(choices)
        elif PLACES[pile].is_ordered:
            return choices
    return _sorted_and_merged(action, seat, choices)


def _one_of_each_face(cards: List[int]) -> List[int]:
    """This is for a few cards of one pile that the seat sees sorted, given in their true order."""
    keys, made, rank_of = allocate(len(cards)), allocate(len(cards)), GAME.rank_of
    for index, card in enumerate(cards):
        keys[index] = rank_of[card] * _FEW_CARDS + index
    # Counting the smaller keys takes more work than sorting does, but has no jump that the processor can guess wrong.
    for index, key in enumerate(keys):
        place = 0
        for other in keys:
            place += other < key
        made[place] = cards[index]
    if not GAME.has_copies:
        return made
    count, last = 0, NONE
    for card in made:
        is_plain = not (IS_FACE_UP[card] | GAME.is_host[card] | has_clues(card))
        made[count] = card
        count += (rank_of[card] != last) | (not is_plain)
        last = rank_of[card] if is_plain else last
    set_length(made, count)
    return made


def _sorted_and_merged(action: Action, seat: int, choices: List[Any]) -> List[Any]:
    size = action.width
    shapes = part(action.shapes, len(action.shapes) - size, size)
    WORK.spent += 8 * len(choices)
    cards = in_seat_order(seat, _cards_among(choices, shapes))
    for place, card in enumerate(cards):
        _KEY_OF[card] = place
    keys = allocate(len(choices) // size)
    for move in range(len(keys)):
        keys[move] = _with_keys_for_cards(choices, move * size, shapes)
    order = order_of(keys)
    if _key_alike_cards_alike(cards, 1 << seat):
        order = _without_repeats(order, choices, shapes)
    made = empty_list(len(order) * size)
    for move in order:
        for index in range(move * size, (move + 1) * size):
            append(made, choices[index])
    return made


def _cards_among(choices: List[Any], shapes: List[int]) -> List[int]:
    """The distinct cards that some moves hold."""
    # The list grows at the top of the heap, where nothing else is allocated meanwhile.
    cards = empty_list(0)
    for slot, shape in enumerate(shapes):
        index = slot
        while shape != NO_CARD and index < len(choices):
            if shape == ONE_CARD:
                append(cards, choices[index])
            else:
                for card in cast(List[int], choices[index]):
                    append(cards, card)
            index += len(shapes)
    set_heap_top(cards + WORD * (len(cards) + 1))
    return distinct(cards)


@inline
def cards_in(value: Any, shape: int) -> List[int]:
    return cast(List[int], value) if shape == SEVERAL_CARDS else list_of(value) if shape == ONE_CARD else EMPTY


def _with_keys_for_cards(choices: List[Any], start: int, shapes: List[int]) -> Any:
    made = part(choices, start, len(shapes))
    for slot, shape in enumerate(shapes):
        if shape == ONE_CARD:
            made[slot] = _KEY_OF[made[slot]]
        elif shape == SEVERAL_CARDS:
            keys = picked(_KEY_OF, made[slot])
            made[slot] = keys if _is_sorted(keys) else sorted_by(keys, keys)
    return made if len(shapes) > 1 else made[0]


@inline
def _is_sorted(keys: List[int]) -> bool:
    is_sorted = True
    for index in range(1, len(keys)):
        is_sorted &= keys[index - 1] <= keys[index]
    return is_sorted


def _key_alike_cards_alike(cards: List[int], viewer: int) -> bool:
    """Gives interchangeable cards one key. It returns False, and does nothing, if no two cards have the same face."""
    if not GAME.has_copies or different(picked(GAME.face_of, cards)):
        return False
    kinds = allocate(len(cards))
    for index, card in enumerate(cards):
        is_plain = is_sorted_for(card, viewer)
        kinds[index] = GAME.cards + GAME.face_of[card] + len(GAME.type_of) * WHERE[card] if is_plain else card
    for index, first in enumerate(first_places(kinds)):
        _KEY_OF[cards[index]] = first
    return True


def _without_repeats(order: List[int], choices: List[Any], shapes: List[int]) -> List[int]:
    size, with_cards, likenesses = len(shapes), 0, allocate(len(order))
    for shape in shapes:
        with_cards += shape != NO_CARD
    for place, move in enumerate(order):
        likenesses[place] = _with_keys_for_cards(choices, move * size, shapes)
        if with_cards > 1:
            # To pick one card twice is not the same as to pick two copies.
            cards = EMPTY
            for slot, shape in enumerate(shapes):
                cards = joined(cards, cards_in(choices[move * size + slot], shape))
            likenesses[place] = list_of(likenesses[place], len(distinct(cards)))
    kept = empty_list(len(order))
    for place, first in enumerate(first_places(likenesses)):
        if first == place:
            append(kept, order[place])
    return kept
