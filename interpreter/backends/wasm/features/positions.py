"""The features of a position, as one seat knows it."""

from __future__ import annotations

from typing import cast

from cardlang.interpreter.backends.wasm.features.card_sets import (
    TABLE,
    count_related,
    fill_views,
    piles_in,
    sees_all,
    subject_of,
)
from cardlang.interpreter.backends.wasm.features.evidence import (
    EVIDENCE,
    LAST_ACT,
    PLAYED,
    fact,
    subject_of_symbol,
)
from cardlang.interpreter.backends.wasm.features.inputs import add, add_number, bucket, mixed
from cardlang.interpreter.backends.wasm.features.measures import MOST_MEASURES, is_in_use, measured_for
from cardlang.interpreter.backends.wasm.features.schema import (
    EVERYONE,
    FLAG,
    LIST,
    NUMBER,
    OWNER_ONLY,
    PLAYER,
    SCHEMA,
    SYMBOL,
    TOP_ONLY,
    Subject,
    Track,
    Zone,
)
from cardlang.interpreter.backends.wasm.runtime.seats import following, remaining_seats
from cardlang.interpreter.backends.wasm.state.position import IS_FACE_UP, PILES, POSITION, TRACKS
from cardlang.interpreter.backends.wasm.state.tables import GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, count_bits, inline

MOST_PILES, MOST_CARDS = 12, 20  # Only so many piles of a row, and cards of a pile, are described one by one.
_FRONT = 5  # So many places at the front of a hand that is kept in order are told apart.
READINGS = MEMORY.list(int, MOST_MEASURES)  # This has the value of each measure in the position last described.


@inline
def seats_from(seat: int, other: int) -> int:
    return NONE if other == NONE else other - seat + GAME.players * (other < seat)


@inline
def next_seat(seat: int) -> int:
    if POSITION.out and remaining_seats():
        return following(seat)
    return (seat + POSITION.direction + GAME.players) % GAME.players


def describe_position(seat: int, is_owner: bool) -> None:
    """Unless `is_owner` is set, it describes only what the others know of the seat. It fills the views too."""
    fill_views(seat, is_owner, EVIDENCE, PLAYED)
    rival = next_seat(seat)
    add(1, seats_from(seat, POSITION.active) * 4 + 2 * is_owner + (POSITION.to_move >> seat & 1))
    if POSITION.out:
        add(3, 2 * count_bits(remaining_seats()) + (POSITION.out >> seat & 1))
    for offset in range(min(GAME.players, 4)):
        add(mixed(2, offset), fact((seat + GAME.players - offset) % GAME.players, LAST_ACT))
    for zone in SCHEMA.zones:
        describe_zone(zone, seat, sees_all(zone, is_owner))
        if not zone.is_shared and not zone.is_row and rival != seat:
            add(zone.key + 1000, bucket(len(PILES[zone.slots[rival]])))
    last = NONE
    for track in SCHEMA.tracks:
        if track.is_private and not is_owner:
            continue
        describe_track(track.key, track, seat, seat)
        if not track.is_shared:
            if not track.is_private:
                describe_track(track.key + 1000, track, rival, seat)
            if track.sort == NUMBER:
                if last != NONE:
                    add(track.key + 2000, bucket(TRACKS[track.slots[seat]] - TRACKS[last]))
                last = track.slots[seat]
    for measure in SCHEMA.seat_measures:
        if is_in_use(measure) and (measure.known_to == EVERYONE or (measure.known_to == OWNER_ONLY and is_owner)):
            READINGS[measure.number] = measured_for(measure, seat)
            add_number(measure.key, READINGS[measure.number])


@inline
def describe_track(key: int, track: Track, holder: int, seat: int) -> None:
    value = TRACKS[track.slots[holder]]
    if track.sort == NUMBER:
        add_number(key, value)
    elif track.sort == SYMBOL:
        subject = subject_of_symbol(value)
        add(key, 0 if subject is None else subject.key)
    else:
        add(key, seats_from(seat, value) if track.sort == PLAYER else value if track.sort == FLAG else 0)
        if track.sort == LIST:
            add(key + 1, bucket(len(cast(List[int], value))))


def describe_zone(zone: Zone, seat: int, is_seen: bool) -> None:
    if zone.is_row:
        _describe_row(zone, seat, is_seen)
        return
    cards = PILES[zone.slots[seat]]
    add_number(zone.key, len(cards))
    if zone.sight == TOP_ONLY and len(cards):
        add(zone.key + 100, subject_of(cards[len(cards) - 1]).key)
    for place, card in enumerate(cards):
        if len(cards) <= MOST_CARDS and (is_seen or IS_FACE_UP[card]):
            subject = subject_of(card)
            add(zone.key + 200, subject.key)
            _describe_fit(zone.key, subject, min(place, _FRONT) if zone.shows_order else 0)


@inline
def _describe_fit(key: int, subject: Subject, place: int) -> None:
    """How a card goes with the seat's cards on the table, and with named values such as trumps."""
    if SCHEMA.has_table and SCHEMA.words and len(subject.attributes):
        add(key + 300, place * 4 + min(count_related(subject, 0, TABLE), 1))
    for slot in SCHEMA.watched_tracks:
        named = subject_of_symbol(TRACKS[slot])
        if named is not None and shares_an_attribute(named, subject):
            add(key + 400, subject.numbers[0] if len(subject.numbers) else 0)


@inline
def shares_an_attribute(one: Subject, other: Subject) -> bool:
    shares = False
    for column, attribute in enumerate(one.attributes):
        shares |= attribute != NONE and attribute == other.attributes[column]
    return shares


def _describe_row(zone: Zone, seat: int, is_seen: bool) -> None:
    piles, fewest = piles_in(zone, seat), 1 << 20
    for pile in piles:
        cards = PILES[pile]
        fewest = min(fewest, len(cards))
        if len(piles) <= MOST_PILES or zone.sight == TOP_ONLY:
            top = cards[len(cards) - 1] if len(cards) else NONE
            is_known = top != NONE and (is_seen or zone.sight == TOP_ONLY or IS_FACE_UP[top])
            add(mixed(zone.key, subject_of(top).key if is_known else 0), bucket(len(cards)))
    add_number(zone.key, len(piles))
    add(zone.key + 100, bucket(fewest))
