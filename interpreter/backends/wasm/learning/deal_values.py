"""What half a deal is worth to a trader: losing some cards, and getting others.

A card that the judging seat cannot see, and each card that is to be got, may be a stand-in for its face.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.card_sets import (
    TABLE,
    add_relations,
    count_related,
    piles_in,
    sees_all,
    subject_of,
)
from cardlang.interpreter.backends.wasm.features.inputs import FEATURES, add, mixed
from cardlang.interpreter.backends.wasm.features.positions import describe_position
from cardlang.interpreter.backends.wasm.features.schema import OWNER_ONLY, SCHEMA, Subject
from cardlang.interpreter.backends.wasm.learning.network import bookmark, forget_since, layer_since, output
from cardlang.interpreter.backends.wasm.runtime.scoring import with_partners
from cardlang.interpreter.backends.wasm.state.lists import position
from cardlang.interpreter.backends.wasm.state.position import PILES, PLACES, WHERE
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, count_bits, inline

_NETWORK, _GIVEN, _GOT = 13, 1 << 30, 1 << 31
LEAST_GAIN = 0.02  # In units of the usual worth of half a deal, a deal must gain more than this.
_ENVY = 0.5  # A rival's gain counts only in part, since that rival could often get it from someone else.


def trader_layer(trader: int, is_owner: bool) -> int:
    """The base for this trader's deals. It is good until the views are next filled."""
    start = len(FEATURES)
    describe_position(trader, is_owner)
    return layer_since(_NETWORK, start, NONE)


def deal_layer(base: int, trader: int, is_owner: bool, gives: List[int], gets: List[int]) -> int:
    start = len(FEATURES)
    add(10, min(len(gives), 7) * 8 + min(len(gets), 7))
    for index, card in enumerate(gives):
        _describe(_GIVEN, subject_of(card), gives, index)
        place = PLACES[WHERE[card]] if card < GAME.cards else None
        if place is not None and (is_owner or place.sight == GAME.everyone):
            at = 0 if place.is_shown_sorted else min(position(PILES[WHERE[card]], card), 7)
            add(mixed(_GIVEN, place.zone_key), at * 2 + _fits(subject_of(card)))
            if not _fits(subject_of(card)) and at < 2:
                _describe_what_it_displaces(_GIVEN + at, trader, is_owner)
        else:
            add(_GIVEN + 1, _fits(subject_of(card)))
    for index, card in enumerate(gets):
        _describe(_GOT, subject_of(card), gets, index)
        if not _fits(subject_of(card)):
            _describe_what_it_displaces(_GOT, trader, is_owner)
        if is_owner:
            add(_GOT + 1, _first_in_hand(trader, GAME.face_of[card]) * 2 + _fits(subject_of(card)))
    return layer_since(_NETWORK, start, base)


@inline
def _fits(subject: Subject) -> bool:
    return SCHEMA.words != 0 and len(subject.attributes) != 0 and count_related(subject, 0, TABLE) != 0


def _describe(key: int, subject: Subject, cards: List[int], index: int) -> None:
    copies = 0
    for earlier in range(index):
        copies += subject_of(cards[earlier]) == subject
    on_table = count_related(subject, 0, TABLE) if SCHEMA.words and len(subject.attributes) else 0
    add(mixed(key, subject.key), min(on_table + copies, 12) * 2 + (on_table != 0))
    add(key + 2, min(copies, 3) * 2 + (on_table != 0))
    add_relations(mixed(key, on_table != 0), subject)


def _describe_what_it_displaces(key: int, trader: int, is_owner: bool) -> None:
    """A card that goes with nothing on the table may need a pile to itself, so the worst pile there matters most."""
    for zone in SCHEMA.zones:
        if zone.is_row and not zone.is_shared and sees_all(zone, is_owner):
            fewest, smallest = 1 << 20, 0
            for pile in piles_in(zone, trader):
                cards = PILES[pile]
                if len(cards) < fewest:
                    fewest, smallest = len(cards), subject_of(cards[0]).key if len(cards) else 0
            add(key + zone.key, min(fewest, 8))
            add(mixed(key + zone.key, smallest), min(fewest, 8))


def _first_in_hand(trader: int, face: int) -> int:
    """How soon the face comes up in a hand that is kept in order."""
    for zone in SCHEMA.zones:
        if zone.sight == OWNER_ONLY and zone.shows_order and not zone.is_row:
            for place, card in enumerate(PILES[zone.slots[trader]]):
                if GAME.face_of[card] == face:
                    return min(place, 6)
    return NONE


def deal_value(base: int, trader: int, is_owner: bool, gives: List[int], gets: List[int]) -> float:
    if not len(gives) + len(gets):
        return 0.0
    mark = bookmark()
    value = output(deal_layer(base, trader, is_owner, gives, gets))
    forget_since(mark)
    return value


@inline
def advantage(trader: int, gain: float, other: int, their_gain: float) -> float:
    """A rival's gain counts against a trader, the more so the fewer rivals there are. A partner's counts for them."""
    side = with_partners(1 << trader)
    if side >> other & 1:
        return gain + their_gain
    return gain - _ENVY * max(their_gain, 0.0) / max(GAME.players - count_bits(side), 2)
