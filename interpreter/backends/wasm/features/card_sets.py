"""The cards that a seat sees, sorted into a few *views*, such as its hand, so that a move can be compared with each.

A set of cards has a short run of bits for each face, which fills from the low end with the number of copies.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.inputs import add, mixed
from cardlang.interpreter.backends.wasm.features.schema import EVERYONE, OWNER_ONLY, SCHEMA, TOP_ONLY, Subject, Zone
from cardlang.interpreter.backends.wasm.state.position import IS_FACE_UP, PILES, ROWS
from cardlang.interpreter.backends.wasm.state.tables import GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, count_bits, inline, list_of

HAND, TABLE, RIVALS, UNSEEN, FIRST_SHARED = range(5)
MOST_VIEWS, MOST_WORDS = 8, 4
BITS_IN_A_WORD = 56  # With more, a set could be mistaken for the address of a list.
VIEWS = MEMORY.list(int, MOST_VIEWS * MOST_WORDS)
_LARGEST_COUNT = 9


@inline
def subject_of(card: int) -> Subject:
    return SCHEMA.subjects[GAME.face_of[card]]


@inline
def include(words: List[int], start: int, subject: Subject) -> None:
    word = words[start + subject.word]
    words[start + subject.word] = word | (word + subject.first_bit) & subject.bits


@inline
def exclude(words: List[int], start: int, subject: Subject) -> None:
    word = words[start + subject.word]
    words[start + subject.word] = word & ~subject.bits | (word & subject.bits) >> 1 & subject.bits


@inline
def piles_in(zone: Zone, holder: int) -> List[int]:
    return ROWS[zone.slots[holder]] if zone.is_row else list_of(zone.slots[holder])


@inline
def sees_all(zone: Zone, is_owner: bool) -> bool:
    return zone.sight == EVERYONE or (zone.sight == OWNER_ONLY and is_owner)


def fill_views(seat: int, is_owner: bool, played: List[int], played_at: int) -> None:
    """Unless `is_owner` is set, the views hold only what the others see of the seat's position."""
    words = SCHEMA.words
    for index in range(SCHEMA.views * MOST_WORDS):
        VIEWS[index] = 0
    for zone in SCHEMA.zones:
        if zone.view != NONE:
            _fill(zone, seat, zone.view, is_owner)
        for other in range(GAME.players if zone.sight == EVERYONE and not zone.is_shared else 0):
            if zone.slots[other] != zone.slots[seat]:
                _fill(zone, other, RIVALS, False)
    for word in range(words):
        seen = played[played_at + word]
        for view in range(SCHEMA.views):
            seen |= VIEWS[view * MOST_WORDS + word]
        VIEWS[UNSEEN * MOST_WORDS + word] = ~seen


@inline
def _fill(zone: Zone, holder: int, view: int, is_owner: bool) -> None:
    start = view * MOST_WORDS
    for pile in piles_in(zone, holder):
        cards = PILES[pile]
        if sees_all(zone, is_owner):
            for card in cards:
                include(VIEWS, start, subject_of(card))
        elif len(IS_FACE_UP) or zone.sight == TOP_ONLY:
            for place in range(0 if len(IS_FACE_UP) else max(len(cards) - 1, 0), len(cards)):
                if IS_FACE_UP[cards[place]] or (zone.sight == TOP_ONLY and place == len(cards) - 1):
                    include(VIEWS, start, subject_of(cards[place]))


@inline
def count_related(subject: Subject, relation: int, view: int) -> int:
    """The first relations are "has the same attribute" for each column in turn."""
    words, count = SCHEMA.words, 0
    for word in range(words):
        count += count_bits(VIEWS[view * MOST_WORDS + word] & subject.related[relation * words + word])
    return count


def add_relations(key: int, subject: Subject) -> None:
    """How many cards of each view are of the subject's suit, of its rank, higher in its suit, and so on."""
    for view in range(SCHEMA.views if SCHEMA.words else 0):
        cards = 0
        for word in range(SCHEMA.words):
            cards |= VIEWS[view * MOST_WORDS + word]
        if cards:
            in_view = mixed(key, 50 + view)
            for relation in range(len(subject.related) // SCHEMA.words):
                add(in_view, relation * 16 + min(count_related(subject, relation, view), _LARGEST_COUNT))
