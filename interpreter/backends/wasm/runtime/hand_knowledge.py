"""What a viewer knows of a hand. `visibility/hand_knowledge.py` explains marks, and what it is to follow a card."""

from __future__ import annotations

from typing import Any, cast

from cardlang.interpreter.backends.wasm.runtime.builtins import without
from cardlang.interpreter.backends.wasm.runtime.sight import faces_fitting, is_a_hand, possible_faces, seen_unaided
from cardlang.interpreter.backends.wasm.state.lists import append, distinct, empty_list, first_places, joined, position
from cardlang.interpreter.backends.wasm.state.position import (
    CLUES,
    FOLLOWED,
    IS_FACE_UP,
    PILES,
    PLACES,
    POSITION,
    SHOWN,
    Clue,
    has_clues,
    pile_of,
)
from cardlang.interpreter.backends.wasm.state.steps import spend
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import List, allocate, export, list_of


@export
def note_choice(seat: int, lots: List[List[int]]) -> None:
    """The caller has checked that some card has a mark."""
    _stop_following()
    for cards in lots:
        for card in cards:
            pile_of(card)
            FOLLOWED[card] = 1 << seat
    POSITION.is_following, POSITION.followed_at, POSITION.chooser = True, POSITION.revision, 1 << seat


def before_showing(pile: int, cards: List[int], audience: int) -> None:
    """The audience is about to see the faces of these cards."""
    _begin_showing()
    viewers = _viewers_with_marks(pile, PILES[pile], audience)
    while viewers:
        _drop_marks(PILES[pile], viewers & -viewers, cards, _faces(cards))
        viewers &= viewers - 1


def before_clue(pile: int, cards: List[int], clue: Clue) -> None:
    _begin_showing()
    hand = PILES[pile]
    viewers = _viewers_with_marks(pile, hand, clue.audience)
    others = clue.audience & ~viewers
    while viewers:
        viewer, unknown = viewers & -viewers, empty_list(len(hand))
        told, possible = empty_list(len(cards)), empty_list(len(cards))
        for card in hand:
            if len(cards) < len(hand) or not SHOWN[card] & viewer:
                append(unknown, card)
        for card in cards:
            if len(cards) < len(hand) or not SHOWN[card] & viewer:
                append(told, card)
                append(possible, faces_fitting(card, list_of(clue), viewer))
        _drop_marks(unknown, viewer, told, possible)
        follow(pile, told, viewer)
        viewers &= viewers - 1
    follow(pile, cards, others)


def before_leaving(pile: int, cards: List[int], witnesses: int) -> None:
    if not POSITION.is_following or not is_a_hand(pile):
        return
    if len(cards) == len(PILES[pile]):
        witnesses = GAME.everyone
    for card in cards:
        witnesses &= FOLLOWED[card]
    for card in PILES[pile]:
        FOLLOWED[card] &= witnesses


def after_leaving(pile: int, cards: List[int], witnesses: int) -> None:
    if not len(PILES[pile]) or not is_a_hand(pile):
        return
    before = distinct(joined(cards, PILES[pile]))
    viewers = _viewers_with_marks(pile, before, GAME.everyone)
    while viewers:
        viewer, possible = viewers & -viewers, _faces(cards)
        for index, card in enumerate(cards):
            if not (witnesses | seen_unaided(card, 0)) & viewer:
                possible[index] = None
        _drop_marks(before, viewer, cards, possible)
        viewers &= viewers - 1


def follow(pile: int, cards: List[int], viewers: int) -> None:
    if is_a_hand(pile):
        POSITION.is_following = True
        for card in cards:
            FOLLOWED[card] |= viewers


def forget_reveals(cards: List[int]) -> None:
    spend(POSITION.marks // 4)
    for card in cards:
        POSITION.marks -= (SHOWN[card] != 0) + has_clues(card)
        SHOWN[card], CLUES[card], FOLLOWED[card] = 0, cast(List[Clue], 0), 0
    if not POSITION.marks:
        _stop_following()


def forget_after_secret_moves(zone_keys: List[int]) -> None:
    """Nobody may learn which cards of these zones have moved, or who has chosen any."""
    for pile in range(len(PILES) if POSITION.marks else 0):
        if position(zone_keys, PLACES[pile].zone_key):
            forget_reveals(PILES[pile])
    _stop_following()
    POSITION.followed_at, POSITION.chooser = POSITION.revision, 0


def _stop_following() -> None:
    if POSITION.is_following:
        POSITION.is_following = False
        spend(len(FOLLOWED) // 64)
        for card in range(len(FOLLOWED)):
            FOLLOWED[card] = 0


def _begin_showing() -> None:
    if POSITION.followed_at != POSITION.revision:
        _stop_following()
        POSITION.followed_at = POSITION.revision


def _faces(cards: List[int]) -> List[List[int] | None]:
    made = allocate(len(cards))
    for index, card in enumerate(cards):
        made[index] = list_of(GAME.face_of[card])
    return made


def _viewers_with_marks(pile: int, cards: List[int], among: int) -> int:
    if not POSITION.marks or not is_a_hand(pile):
        return 0
    spend(len(cards) // 4)
    viewers = 0
    for card in cards:
        viewers |= SHOWN[card]
        if has_clues(card):
            for clue in CLUES[card]:
                viewers |= clue.audience
    return viewers & among & ~PLACES[pile].sight


def _drop_marks(hand: List[int], viewer: int, singled_out: List[int], possible: List[List[int] | None]) -> None:
    """`possible` has the faces that each card that is singled out could have, or None if it could have any."""
    spend(len(hand) + len(hand) * len(singled_out) // 64 + POSITION.marks // 16)
    outcomes, marked, sorts = empty_list(len(singled_out)), empty_list(len(hand)), empty_list(len(hand))
    # The cards that are singled out come first, since their own marks must be among those that go.
    for is_later in range(2):
        for card in hand:
            place = position(singled_out, card)
            if (place == 0) != is_later or IS_FACE_UP[card] or FOLLOWED[card] & viewer:
                continue
            if place:
                append(outcomes, possible[place - 1])
            if has_clues(card):
                spend(len(CLUES[card]) * len(GAME.type_of) // 8)
            is_shown = SHOWN[card] & viewer != 0
            faces = list_of(GAME.face_of[card]) if is_shown else possible_faces(card, viewer)
            if faces is not None:
                append(marked, card)
                append(sorts, list_of(is_shown, faces))
    to_drop = allocate(len(marked))
    for index, first in enumerate(first_places(sorts)):
        if first == index:
            to_drop[first] = _overlapping(cast(List[Any], sorts[first])[1], outcomes)
        if to_drop[first]:
            to_drop[first] -= 1
            _drop_marks_of(marked[index], viewer)


def _overlapping(faces: List[int], outcomes: List[List[int] | None]) -> int:
    count = 0
    for possible in outcomes:
        spend(1 if possible is None else 1 + (len(faces) + len(possible)) // 16)
        count += possible is None or len(without(faces, possible)) < len(faces)
    return count


def _drop_marks_of(card: int, viewer: int) -> None:
    SHOWN[card] &= ~viewer
    if has_clues(card):
        kept = empty_list(len(CLUES[card]))
        for clue in CLUES[card]:
            append(kept, Clue(clue.audience & ~viewer, clue.answers))
        CLUES[card] = kept
