"""Who sees which card. Views, events and samples all ask here."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from cardlang.dsl.types import Type
from cardlang.interpreter.position import Position

_new = tuple.__new__  # which takes half the time of calling a named tuple


class Glimpse(NamedTuple):
    """A card at one moment: its face, and who could see it."""

    face: int
    seen: int


class Spot(NamedTuple):
    """A pile at one moment, with the card that it belongs to, if any."""

    pile: int
    host: Glimpse | None


def seen_by(s: Position, card: int, nesting: int = 0) -> int:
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
    return seen | s.shown.get(card, 0)


def glimpse(s: Position, card: int) -> Glimpse:
    return _new(Glimpse, (s.program.layout.face_of[card], seen_by(s, card)))


def seen_alike(s: Position, pile: int) -> int | None:
    """Who sees the cards of this pile, if that is sure to be the same for all of them."""
    place = s.places[pile]
    return None if s.shown or s.face_up or place.top_visible or place.host is not None else place.sight


def spot(s: Position, pile: int) -> Spot:
    host = s.places[pile].host
    return _new(Spot, (pile, None if host is None else glimpse(s, host)))


def capture(s: Position, value: Any, of: Type) -> Any:
    """A value for the log, with its cards and piles as they could be seen at this moment."""
    if value is None:
        return None
    if of.inner:
        return [capture(s, item, of.inner) for item in value]
    if of.sort == "card":
        return glimpse(s, value)
    return spot(s, value) if of.sort == "pile" else value


def as_listed(s: Position, pile: int, viewer: int) -> list[int]:
    """A pile's cards in the order of this viewer's view."""
    cards, place, layout = s.piles[pile], s.places[pile], s.program.layout
    if viewer == layout.referee or not place.is_shown_sorted:
        return list(cards)
    if place.host is None and place.sight & viewer:
        return sorted(cards, key=layout.rank_of.__getitem__)
    unseen = len(layout.rank_of)
    return sorted(cards, key=lambda card: layout.rank_of[card] if seen_by(s, card) & viewer else unseen)


def in_seat_order(s: Position, seat: int, cards: Iterable[int]) -> list[int]:
    """By pile, and within one as the seat's view lists them, which tells nothing of the true order."""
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
    is_marked = card in s.program.layout.hosts or card in s.face_up or card in s.clues
    return not zone.ordered and not is_marked and bool(seen_by(s, card) & viewer)
