"""Who sees which card. Views, events and samples all ask here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from cardlang.dsl.types import Type
from cardlang.interpreter.state.log_entries import SeenCard, SeenPile
from cardlang.interpreter.state.position import Position

_new = tuple.__new__  # This takes half the time of calling a named tuple.


def seen_by(s: Position, card: int, nesting: int = 0) -> int:
    """Returns who knows the face of this very card, and so may be told it when a text or an event names it."""
    shown = s.shown.get(card, 0)
    if shown and s.places[s.where[card]].is_shown_sorted and not s.follows_every_card:
        shown &= s.followed.get(card, 0)
    return seen_unaided(s, card, nesting) | shown


def listed_by(s: Position, card: int) -> int:
    """Returns whose view lists this card by its face. In a hand, it may only stand for some card with that face."""
    return seen_unaided(s, card) | s.shown.get(card, 0)


def seen_unaided(s: Position, card: int, nesting: int = 0) -> int:
    """Returns who sees the card without any `reveal` of it."""
    layout = s.program.layout
    if card >= len(s.where) or card in s.face_up:
        return layout.everyone
    pile = s.where[card]
    place = s.places[pile]
    seen = layout.everyone if place.top_visible and s.piles[pile][-1] == card else place.sight
    if place.host is not None and place.zone:
        owner = s.owner[place.host]
        if owner is not None and not place.top_visible:
            seen = layout.sight(place.zone, 1 << owner)
        # Cards may lie under each other in a circle, where nobody can reach them.
        seen &= seen_by(s, place.host, nesting + 1) if nesting < 50 else layout.referee
    return seen


def seen_card(s: Position, card: int) -> SeenCard:
    return _new(SeenCard, (s.program.layout.face_of[card], seen_by(s, card)))


def listed_card(s: Position, card: int) -> SeenCard:
    return _new(SeenCard, (s.program.layout.face_of[card], listed_by(s, card)))


def possible_faces(s: Position, card: int, viewer: int) -> frozenset[int] | None:
    """Returns the faces that fit this viewer's clues about the card, or None if they have had no clue."""
    face = s.program.layout.face_of[card]
    known = [clue.alike(face) for clue in s.clues.get(card, ()) if clue.audience & viewer == viewer]
    return frozenset(known[0].intersection(*known)) if known else None


def seen_alike(s: Position, pile: int) -> int | None:
    """Returns who sees the cards of this pile, or None if that may differ from card to card."""
    place = s.places[pile]
    return None if s.shown or s.face_up or place.top_visible or place.host is not None else place.sight


def spot(s: Position, pile: int) -> SeenPile:
    host = s.places[pile].host
    return _new(SeenPile, (pile, None if host is None else seen_card(s, host)))


def capture(s: Position, value: Any, of: Type, seen: Callable[[Position, int], SeenCard] = seen_card) -> Any:
    """Prepares a value for the log, by noting who can see its cards and piles at this moment."""
    if value is None:
        return None
    if of.inner:
        return [capture(s, item, of.inner, seen) for item in value]
    if of.sort == "card":
        return seen(s, value)
    return spot(s, value) if of.sort == "pile" else value


def as_listed(s: Position, pile: int, viewer: int) -> list[int]:
    """A pile's cards in the order of this viewer's view."""
    cards, place, layout = s.piles[pile], s.places[pile], s.program.layout
    if viewer == layout.referee or not place.is_shown_sorted:
        return list(cards)
    if place.host is None and place.sight & viewer:
        return sorted(cards, key=layout.rank_of.__getitem__)
    unseen = len(layout.rank_of)

    def rank(card: int) -> tuple[int, bool, list[int]]:
        is_listed = listed_by(s, card) & viewer
        if s.follows_every_card:
            return layout.rank_of[card] if is_listed else unseen, False, []
        # Cards that the viewer can tell apart never tie, or their places would show the true order.
        has_clues = card in s.clues and not stands_for_its_face(s, card, viewer)
        faces = possible_faces(s, card, viewer) if has_clues else None
        if is_listed:
            return layout.rank_of[card], card in s.face_up, sorted(faces or ())
        return unseen, faces is None, sorted(faces or ())

    return sorted(cards, key=rank)


def in_seat_order(s: Position, seat: int, cards: Iterable[int]) -> list[int]:
    """Sorts cards by pile, and within a pile as the seat's view does, which hides their true order."""
    wanted = set(cards)
    found: list[int] = []
    where, piles = s.where, set()
    for card in wanted:
        piles.add(where[card])
    for pile in sorted(piles):
        listed = as_listed(s, pile, 1 << seat) if s.places[pile].is_shown_sorted else s.piles[pile]
        found += listed if len(listed) == len(wanted) and len(piles) == 1 else filter(wanted.__contains__, listed)
    return found


def is_sorted_for(s: Position, card: int, viewer: int) -> bool:
    """Whether this viewer knows the card by its face alone, so that any copy beside it would do as well."""
    zone = s.places[s.where[card]].zone
    if zone is None:
        return True
    if zone.ordered or card in s.face_up or not listed_by(s, card) & viewer:
        return False
    return stands_for_its_face(s, card, viewer) or not (card in s.program.layout.hosts or card in s.clues)


def stands_for_its_face(s: Position, card: int, viewer: int) -> bool:
    """Whether the viewer's view lists the card only because they know that its hand holds such a face."""
    is_in_a_hand = s.places[s.where[card]].is_shown_sorted
    return is_in_a_hand and bool(s.shown.get(card, 0) & viewer) and not seen_unaided(s, card) & viewer
