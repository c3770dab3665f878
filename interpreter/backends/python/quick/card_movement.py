"""Shortcuts by which quick code moves cards. They keep no log, and their callers have mostly paid their steps.

Each falls back on `runtime/card_movement.py` if a card has been revealed, has a clue, or must be checked by `holds`.
"""

from __future__ import annotations

from cardlang.interpreter.runtime.card_movement import (
    BY_PUBLIC_RULE,
    STEPS_FOR_A_PILE,
    fire_if_empty,
    move_cards,
    move_pile,
    place_cards,
)
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Cards
from cardlang.interpreter.state.step_budget import spend_steps


def move_card(s: Position, card: int, target: int, how: int) -> None:
    """Moves one card to the top of a pile. The caller has paid `most_steps_to_move`."""
    piles, origin, place = s.piles, s.where[card], s.places[target]
    if s.shown or s.clues or (place.holds is not None and card not in place.holds):
        move_cards(s, (card,), target, False, how)
        return
    rest = [*piles[origin]]
    rest.remove(card)
    piles[origin] = tuple(rest)
    piles[target] += (card,)
    s.where[card] = target
    if place.owner is not None:
        s.owner[card] = place.owner
    s.settled = False
    if not rest:
        fire_if_empty(s, [origin], target)


def move_all(s: Position, origin: int, target: int) -> None:
    """Moves all the cards of one pile to the top of another."""
    cards = s.piles[origin]
    if not cards or s.shown or s.clues or s.places[target].holds is not None:
        move_pile(s, origin, target, False)
        return
    s.piles[origin] = ()
    place_cards(s, cards, target, False)
    if s.program.when_empty:
        fire_if_empty(s, [origin], target)


def move_few(s: Position, cards: Cards, target: int, how: int) -> None:
    """Moves a short list of cards, which is quickest if they are distinct and lie in one pile."""
    if not cards or s.shown or s.clues or s.program.when_empty or s.places[target].holds is not None:
        move_cards(s, cards, target, False, how)
        return
    origin = s.where[cards[0]]
    rest = [*s.piles[origin]]
    try:
        for card in cards:
            rest.remove(card)
    except ValueError:  # A card is repeated, or lies in another pile.
        move_cards(s, cards, target, False, how)
        return
    s.piles[origin] = tuple(rest)
    place_cards(s, cards, target, False)


def gather(s: Position, cards: Cards, target: int) -> None:
    """Moves every card in the game to one pile."""
    place = s.places[target]
    if s.shown or s.clues or s.program.when_empty or place.holds is not None or place.owner is not None:
        move_cards(s, cards, target, False, BY_PUBLIC_RULE)
        return
    spend_steps(s, len(cards) * (s.program.layout.steps_to_move + 1) + len(s.piles) * STEPS_FOR_A_PILE)
    s.piles[:] = [()] * len(s.piles)
    s.piles[target] = cards
    s.where[:] = [target] * len(cards)
    s.settled = False
