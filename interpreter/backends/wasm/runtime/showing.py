"""Turns and reveals cards, and gives clues about them."""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.backends.wasm.runtime.card_movement import by_pile
from cardlang.interpreter.backends.wasm.runtime.hand_knowledge import before_clue, before_showing, follow
from cardlang.interpreter.backends.wasm.runtime.seats import seat_set
from cardlang.interpreter.backends.wasm.runtime.sight import piles_of
from cardlang.interpreter.backends.wasm.state.lists import append, distinct, empty_list, filled, position, with_item
from cardlang.interpreter.backends.wasm.state.position import (
    CLUES,
    IS_FACE_UP,
    NO_ANSWER,
    PILES,
    POSITION,
    SHOWN,
    WAS_SHOWN,
    Clue,
    has_clues,
    pile_of,
)
from cardlang.interpreter.backends.wasm.state.steps import spend
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, export
from cardlang.interpreter.runtime.card_movement import STEPS_FOR_A_PILE


def _audience_of(seats: List[int] | None) -> int:
    if seats is None:
        return GAME.everyone
    spend(len(seats))
    return seat_set(seats) | GAME.referee


@export
def turn(cards: List[int], is_up: bool) -> None:
    spend(len(cards) * GAME.steps_to_move + len(IS_FACE_UP) // 16)
    turned = empty_list(len(cards))
    for card in distinct(cards):
        pile_of(card)
        if IS_FACE_UP[card] != is_up:
            append(turned, card)
    piles = piles_of(turned)
    for index, group in enumerate(by_pile(turned, piles)):
        spend(STEPS_FOR_A_PILE + len(PILES[piles[index]]) // 16)
        if is_up and POSITION.marks:
            before_showing(piles[index], group, GAME.everyone)
    for card in turned:
        IS_FACE_UP[card] = is_up
    POSITION.is_settled = False


@export
def reveal(cards: List[int], seats: List[int] | None) -> None:
    spend(len(cards) * GAME.steps_to_move + POSITION.marks)
    audience, cards = _audience_of(seats), distinct(cards)
    piles = piles_of(cards)
    for index, group in enumerate(by_pile(cards, piles)):
        spend(STEPS_FOR_A_PILE)
        before_showing(piles[index], group, audience)
        follow(piles[index], group, audience)
    for card in cards:
        POSITION.marks += SHOWN[card] == 0
        SHOWN[card] |= audience | WAS_SHOWN


@export
def stand_ins_to_ask(cards: List[int]) -> List[int]:
    """A stand-in for each face of the types of these cards. A clue's question is put to all of them."""
    faces = len(GAME.type_of)
    spend(faces * (1 + len(cards) // 4) + POSITION.marks + GAME.players)
    types, stand_ins = empty_list(len(cards)), empty_list(faces)
    for card in cards:
        pile_of(card)
        append(types, GAME.type_of[GAME.face_of[card]])
    types = distinct(types)
    for face, card_type in enumerate(GAME.type_of):
        if position(types, card_type):
            append(stand_ins, GAME.cards + face)
    return stand_ins


@export
def give_clue(
    cards: List[int], seats: List[int] | None, asked: List[int], answers: List[Any], may_be_none: bool
) -> None:
    clue = Clue(_audience_of(seats), filled(len(GAME.type_of), NO_ANSWER))
    for index, stand_in in enumerate(asked):
        clue.answers[stand_in - GAME.cards] = NO_ANSWER if may_be_none and answers[index] == NONE else answers[index]
    cards = distinct(cards)
    piles = piles_of(cards)
    for index, group in enumerate(by_pile(cards, piles)):
        before_clue(piles[index], group, clue)
    for card in cards:
        if not has_clues(card):
            POSITION.marks, CLUES[card] = POSITION.marks + 1, EMPTY
        spend(len(CLUES[card]) * len(GAME.type_of) // 64)
        if not position(CLUES[card], clue):
            CLUES[card] = with_item(CLUES[card], clue)
