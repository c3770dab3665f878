"""Who sees which card, as in `visibility/sight.py`. It decides the order of the moves, and what can be traded."""

from __future__ import annotations

from typing import Any

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.state.lists import append, distinct, empty_list, picked, sorted_by
from cardlang.interpreter.backends.wasm.state.position import (
    CLUES,
    FOLLOWED,
    IS_FACE_UP,
    OWNER,
    PILES,
    PLACES,
    POSITION,
    SHOWN,
    WAS_SHOWN,
    WHERE,
    Clue,
    has_clues,
    pile_of,
)
from cardlang.interpreter.backends.wasm.state.steps import WORK, spend
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME, MEMORY
from cardlang.interpreter.backends.wasm.state.values import compare
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    allocate,
    count_bits,
    export,
    inline,
    list_of,
    lowest_bit,
)
from cardlang.interpreter.state.layout import BOX

_DEEPEST_HOST = 50
_PILE_SHIFT, _RANK_SHIFT = 44, 20
# This holds a number for each card of the piles at hand, by which the cards sort as a viewer sees them.
_VIEW_KEYS = MEMORY.list(int, limits.CARDS)
_FIRST_OF_RANK = MEMORY.list(int, 64)


@inline
def seen_by(card: int) -> int:
    return _seen_by(card, 0)


def _seen_by(card: int, nesting: int) -> int:
    shown = SHOWN[card] & ~WAS_SHOWN
    if shown and is_a_hand(WHERE[card]):
        shown &= FOLLOWED[card]
    return seen_unaided(card, nesting) | shown


@inline
def is_a_hand(pile: int) -> bool:
    return PLACES[pile].is_shown_sorted and not POSITION.follows_every_card


def seen_unaided(card: int, nesting: int) -> int:
    if IS_FACE_UP[card]:
        return GAME.everyone
    place, pile = PLACES[WHERE[card]], PILES[WHERE[card]]
    seen = GAME.everyone if place.is_top_visible and pile[len(pile) - 1] == card else place.sight
    if place.host != NONE:
        if OWNER[place.host] != NONE and not place.is_top_visible:
            seen = place.sight_by_owner[OWNER[place.host]]
        seen &= _seen_by(place.host, nesting + 1) if nesting < _DEEPEST_HOST else GAME.referee
    return seen


@inline
def _is_listed(card: int, viewer: int) -> bool:
    return bool((seen_unaided(card, 0) | SHOWN[card]) & viewer)


def _stands_for_its_face(card: int, viewer: int) -> bool:
    is_shown = PLACES[WHERE[card]].is_shown_sorted and SHOWN[card] & viewer != 0
    return is_shown and not seen_unaided(card, 0) & viewer


def is_sorted_for(card: int, viewer: int) -> bool:
    if WHERE[card] == BOX:
        return True
    if PLACES[WHERE[card]].is_ordered or IS_FACE_UP[card] or not _is_listed(card, viewer):
        return False
    return not (GAME.is_host[card] or has_clues(card)) or _stands_for_its_face(card, viewer)


def faces_fitting(card: int, clues: List[Clue], viewer: int) -> List[int] | None:
    """The faces that would have got the same answers as this card. It is None if the viewer heard none of the clues."""
    own, has_heard, faces = GAME.face_of[card], False, empty_list(len(GAME.type_of))
    WORK.spent += len(GAME.type_of) * len(clues) // 8
    for face in range(len(GAME.type_of)):
        fits = True
        for clue in clues:
            if clue.audience & viewer:
                has_heard, fits = True, fits and compare(clue.answers[face], clue.answers[own]) == 0
        if fits:
            append(faces, face)
    return faces if has_heard else None


def possible_faces(card: int, viewer: int) -> List[int] | None:
    return faces_fitting(card, CLUES[card], viewer) if has_clues(card) else None


@inline
def is_seen_sorted(pile: int, viewer: int) -> bool:
    """Whether the viewer sees all of the pile, in the order of its faces."""
    return PLACES[pile].is_shown_sorted and PLACES[pile].host == NONE and PLACES[pile].sight & viewer != 0


@inline
def first_of_each_face(cards: List[int]) -> List[int]:
    """The result is in the order of a hand. This is only for a game that `has_few_plain_faces`."""
    ranks, rank_of = 0, GAME.rank_of
    for index in range(len(cards) - 1, -1, -1):
        card = cards[index]
        rank = rank_of[card]
        ranks, _FIRST_OF_RANK[rank] = ranks | 1 << rank, card
    made = allocate(count_bits(ranks))
    for index in range(len(made)):
        made[index], ranks = _FIRST_OF_RANK[lowest_bit(ranks)], ranks & ranks - 1
    return made


def in_seat_order(seat: int, cards: List[int]) -> List[int]:
    """The cards must be distinct."""
    for card in cards:
        pile_of(card)
        _VIEW_KEYS[card] = NONE
    keys = allocate(len(cards))
    for index, card in enumerate(cards):
        if _VIEW_KEYS[card] == NONE:
            _set_view_keys(WHERE[card], 1 << seat)
        keys[index] = _VIEW_KEYS[card]
    return sorted_by(cards, keys)


@export
def in_view_order(seat: int, cards: List[int]) -> List[int]:
    piles = piles_of(cards)
    for pile in piles:
        spend((3 + len(PILES[pile])) * GAME.steps_to_see)
    if len(piles) == 1 and GAME.has_few_plain_faces and not GAME.has_copies and is_seen_sorted(piles[0], 1 << seat):
        return first_of_each_face(cards)
    return in_seat_order(seat, cards)


def piles_of(cards: List[int]) -> List[int]:
    """The piles that hold these cards, in order."""
    if len(PILES) > 64:
        for card in cards:
            pile_of(card)
        piles = distinct(picked(WHERE, cards))
        return sorted_by(piles, piles)
    found = 0
    for card in cards:
        found |= 1 << pile_of(card)
    piles = allocate(count_bits(found))
    for index in range(len(piles)):
        piles[index], found = lowest_bit(found), found & found - 1
    return piles


def _set_view_keys(pile: int, viewer: int) -> None:
    cards, place = PILES[pile], PLACES[pile]
    is_ranked = is_seen_sorted(pile, viewer)
    WORK.spent += len(cards) // 8
    if place.is_shown_sorted and not is_ranked:
        WORK.spent += 2 * len(cards)
        keys = allocate(len(cards))
        for index, card in enumerate(cards):
            keys[index] = _key_in_a_hand(card, viewer)
        cards = sorted_by(cards, keys)
    for index, card in enumerate(cards):
        _VIEW_KEYS[card] = pile << _PILE_SHIFT | GAME.rank_of[card] * is_ranked << _RANK_SHIFT | index


def _key_in_a_hand(card: int, viewer: int) -> List[Any]:
    is_listed = _is_listed(card, viewer)
    rank = GAME.rank_of[card] if is_listed else len(GAME.rank_of)
    if POSITION.follows_every_card:
        return list_of(rank)
    faces = None if _stands_for_its_face(card, viewer) else possible_faces(card, viewer)
    return list_of(rank, IS_FACE_UP[card] if is_listed else faces is None, EMPTY if faces is None else faces)
