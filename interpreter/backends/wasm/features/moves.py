"""The features of a move: what it picks, how that compares with what is in view, and what it would change."""

from __future__ import annotations

from typing import cast

from cardlang.interpreter.backends.wasm.features.card_sets import HAND, add_relations, count_related, subject_of
from cardlang.interpreter.backends.wasm.features.evidence import (
    CHOSEN,
    FIRST_WATCHED,
    Scene,
    note_on,
    subject_of_symbol,
    watched_subject,
)
from cardlang.interpreter.backends.wasm.features.inputs import add, add_amount, add_number, bucket, mixed, squeezed
from cardlang.interpreter.backends.wasm.features.measures import is_in_use, measured, measured_for
from cardlang.interpreter.backends.wasm.features.positions import describe_track, next_seat, seats_from
from cardlang.interpreter.backends.wasm.features.schema import (
    CARD,
    CARDS,
    EVERYONE,
    PILE,
    PLAYER,
    SCHEMA,
    SYMBOL,
    THE_SEAT,
    Subject,
    is_numeric,
)
from cardlang.interpreter.backends.wasm.runtime.scoring import with_partners
from cardlang.interpreter.backends.wasm.runtime.sight import possible_faces, seen_by, seen_unaided
from cardlang.interpreter.backends.wasm.state.lists import position
from cardlang.interpreter.backends.wasm.state.position import PILES, PLACES, SHOWN, WHERE, Move
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, inline, is_within, list_of

_MOST_DESCRIBED = 4  # Of a larger choice of cards, only the faces are described.


@inline
def is_seen(card: int, seat: int) -> bool:
    if not is_within(card, GAME.cards):
        return False
    place = PLACES[WHERE[card]]
    return (place.host == NONE and place.sight >> seat & 1 == 1) or seen_by(card) >> seat & 1 == 1


def describe_move(move: Move, sorts: List[int], scene: Scene) -> bool:
    """Says whether the mover sees every card that the move picks."""
    seat: int = move.values[0]
    sees_all, player = True, NONE
    earlier: Subject | None = None
    for slot in range(1, len(sorts)):
        key, value, sort = mixed(7, slot), move.values[slot], sorts[slot]
        subject: Subject | None = None
        if sort == CARD and is_seen(value, seat):
            subject = subject_of(value)
            describe_card(key, value, seat, scene)
        elif sort == CARD:
            sees_all = False
            _describe_unseen_card(key, value, seat)
        elif sort == CARDS:
            sees_all &= _describe_cards(key, value, seat, scene)
        elif sort == PILE:
            subject = _describe_pile(key, value, seat)
        elif sort == SYMBOL:
            subject = subject_of_symbol(value)
            if subject is not None:
                describe_subject(key, subject, seat, scene)
        elif sort == PLAYER:
            player = value
            _describe_player(key, value, seat)
        elif is_numeric(sort):
            add_number(key, value)
        if subject is not None:
            if earlier is not None:
                _compare(key + 1, earlier, subject)
            for attribute in subject.attributes:
                if player != NONE and attribute != NONE:
                    add(key + 2, note_on(CHOSEN, player, attribute))
            earlier = subject
    # An action that picks nothing, such as taking the top discard, may well be about a card on show.
    for index in range(len(scene.leads) if len(sorts) == 1 else 0):
        if scene.leads[index] != NONE:
            describe_subject(SCHEMA.watched_keys[index], SCHEMA.subjects[scene.leads[index]], seat, scene)
    return sees_all


def describe_card(key: int, card: int, seat: int, scene: Scene) -> None:
    describe_subject(key, subject_of(card), seat, scene)
    pile = PLACES[WHERE[card]]
    place = position(PILES[WHERE[card]], card) if not pile.is_shown_sorted else 0
    add(mixed(key + 3, pile.zone_key), min(place, 7) * 2 + (pile.owner == seat))


def describe_subject(key: int, subject: Subject, seat: int, scene: Scene) -> None:
    add(key, subject.key)
    for column, attribute in enumerate(subject.attributes):
        if attribute != NONE:
            add(key + 4, SCHEMA.attribute_keys[attribute])
            _describe_notes(mixed(key + 5, column), column, attribute, seat, len(subject.numbers) == 0)
    for index, number in enumerate(subject.numbers):
        if number != NONE:
            add_amount(key + SCHEMA.ordered_keys[index], number / 8 - 1)
    add_relations(key, subject)
    for index, watched in enumerate(SCHEMA.watched_keys):
        led = watched_subject(scene, index)
        if led is not None:
            _compare(key + watched, led, subject)


@inline
def _describe_notes(key: int, column: int, attribute: int, seat: int, is_named_value: bool) -> None:
    """What the others last did about this attribute."""
    other = seat
    for offset in range(1, min(GAME.players, 4)):
        other = next_seat(other)
        note = note_on(CHOSEN, other, attribute) if is_named_value or GAME.players == 2 else 0
        if note:
            add(key, note)
        for index in range(len(SCHEMA.watched_piles) if column < SCHEMA.coarse_columns else 0):
            note = note_on(FIRST_WATCHED + index, other, attribute)
            if note:
                add(mixed(key + SCHEMA.watched_keys[index], offset), note)


def _compare(key: int, one: Subject, other: Subject) -> None:
    same = 0
    for column, attribute in enumerate(one.attributes):
        same = same * 2 + (attribute != NONE and attribute == other.attributes[column])
    if len(one.numbers) and len(other.numbers) and one.numbers[0] != NONE and other.numbers[0] != NONE:
        add(key + 1, same * 8 + max(-2, min(other.numbers[0] - one.numbers[0], 2)))
    add(key, same)


def _describe_unseen_card(key: int, card: int, seat: int) -> None:
    faces = possible_faces(card, 1 << seat) if is_within(card, GAME.cards) else None
    add(key + 6, NONE if faces is None else bucket(len(faces)))
    if faces is not None:
        for face in faces:
            add_amount(mixed(key, SCHEMA.subjects[face].key), 1 / len(faces))


def _describe_cards(key: int, cards: List[int], seat: int, scene: Scene) -> bool:
    add_number(key + 7, len(cards))
    for card in cards:
        if not is_seen(card, seat):
            return False
    for card in cards:
        subject = subject_of(card)
        if len(cards) > _MOST_DESCRIBED:
            add(key, subject.key)
            continue
        describe_subject(key, subject, seat, scene)
        for column in range(len(subject.attributes) if SCHEMA.words else 0):
            alike = 0
            for other in cards:
                alike += subject_of(other).attributes[column] == subject.attributes[column]
            add(mixed(key + 8, column), min(count_related(subject, column, HAND) - alike, 4) * 8 + alike)
    return True


def _describe_pile(key: int, pile: int, seat: int) -> Subject | None:
    """It gives the top card's face, if that can be seen."""
    cards, place = PILES[pile], PLACES[pile]
    is_known = len(cards) != 0 and not place.is_shown_sorted and is_seen(cards[len(cards) - 1], seat)
    top = subject_of(cards[len(cards) - 1]) if is_known else None
    add(key + place.zone_key, seats_from(seat, place.owner))
    add_number(key, len(cards))
    if top is not None:
        add(mixed(key, top.key), bucket(len(cards)))
        add_relations(key, top)
    return top


def _describe_player(key: int, player: int, seat: int) -> None:
    if player == NONE:
        return
    add(key, seats_from(seat, player) * 2 + (with_partners(1 << seat) >> player & 1))
    for zone in SCHEMA.zones:
        if not zone.is_shared and not zone.is_row:
            add_number(key + zone.key, len(PILES[zone.slots[player]]))
            if zone.sight != EVERYONE and player != seat and len(PILES[zone.slots[player]]) <= _MOST_DESCRIBED:
                _describe_shown_cards(key + zone.key + 100, zone.slots[player], zone.slots[seat], seat)
    for track in SCHEMA.tracks:
        if not track.is_shared and not track.is_private:
            describe_track(key + track.key, track, player, seat)


def _describe_shown_cards(key: int, pile: int, own_pile: int, seat: int) -> None:
    """The faces that the seat has been shown in another's pile, and whether it has their like, as an ally would."""
    for card in PILES[pile]:
        if SHOWN[card] >> seat & 1 and not seen_unaided(card, 0) >> seat & 1:
            alike = 0
            for own in PILES[own_pile]:
                alike += GAME.face_of[own] == GAME.face_of[card] and is_seen(own, seat)
            add(key, subject_of(card).key)
            add(key + 1, min(alike, 1))


def measure_choices(move: Move, sorts: List[int]) -> None:
    """Applies the game's formulas to what the move picks, as far as the mover sees it."""
    for slot in range(1, len(sorts)):
        key, value = mixed(8, slot), move.values[slot]
        if sorts[slot] == CARD and is_seen(value, move.values[0]):
            for measure in SCHEMA.card_measures:
                is_of_its_type = measure.argument == NONE or measure.argument == GAME.type_of[GAME.face_of[value]]
                if is_of_its_type and is_in_use(measure):
                    add_number(key + measure.key, measured(measure, list_of(value)))
            if GAME.is_host[value]:
                _describe_hosted(key, value, move, sorts)
        elif sorts[slot] == PILE and PLACES[value].sight >> move.values[0] & 1:
            for measure in SCHEMA.pile_measures:
                if is_in_use(measure):
                    add_number(key + measure.key, measured(measure, list_of(value)))
        elif sorts[slot] == PLAYER and value != NONE:
            for measure in SCHEMA.seat_measures:
                is_of_a_player = measure.argument == THE_SEAT and measure != SCHEMA.hint
                if is_of_a_player and measure.known_to == EVERYONE and is_in_use(measure):
                    add_number(key + measure.key, measured_for(measure, value))
        elif sorts[slot] == CARDS:
            total = 0
            for card in cast(List[int], value):
                total += subject_of(card).size if is_seen(card, move.values[0]) else 0
            add_number(key, total)


def _describe_hosted(key: int, host: int, move: Move, sorts: List[int]) -> None:
    """The cards that lie under a card, and how far their sum is from that card's own number."""
    for zone in SCHEMA.hosted_zones:
        if zone.slots[host] != NONE and zone.sight == EVERYONE:
            cards, total = PILES[zone.slots[host]], 0
            for card in cards:
                total += subject_of(card).size
            add(key + zone.key, bucket(len(cards)))
            add(key + zone.key + 100, max(-4, min(subject_of(host).size - total, 16)))
            add_amount(key + zone.key, squeezed(subject_of(host).size - total))
            for slot, sort in enumerate(sorts):
                if sort == CARD and move.values[slot] != host:
                    _describe_room(
                        key + zone.key + 200, subject_of(host).size - total, move.values[slot], move.values[0]
                    )


def _describe_room(key: int, room: int, card: int, seat: int) -> None:
    """The chances that a card which the seat cannot see is smaller than the room, fits it exactly, or is larger."""
    faces = possible_faces(card, 1 << seat) if is_within(card, GAME.cards) and not is_seen(card, seat) else None
    if faces is not None:
        for face in faces:
            add_amount(key + max(-1, min(room - SCHEMA.subjects[face].size, 3)), 1 / len(faces))
