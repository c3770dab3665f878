"""Learns from the evidence which cards a player is likely to hold.

A deal is taken to be as likely as the product of one weight for each hidden card, which depends on its pile and face.
That weight also depends on the card's *company*, such as others of its rank in the pile, since players collect.
The network gives the logarithm of that weight. It learns by telling the true places of two cards from swapped ones.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.card_sets import MOST_WORDS, include, subject_of
from cardlang.interpreter.backends.wasm.features.evidence import (
    CARDS_GAINED,
    CHOSEN,
    EARLIER_ACT,
    EVIDENCE,
    FIRST_WATCHED,
    LAST_ACT,
    PLAYED,
    REFUSED,
    Scene,
    current_scene,
    fact,
    note_on,
    watched_subject,
)
from cardlang.interpreter.backends.wasm.features.inputs import FEATURES, add, add_amount, bucket, mixed
from cardlang.interpreter.backends.wasm.features.positions import describe_track, shares_an_attribute
from cardlang.interpreter.backends.wasm.features.schema import EVERYONE, SCHEMA, Subject
from cardlang.interpreter.backends.wasm.learning.arithmetic import exp, logistic
from cardlang.interpreter.backends.wasm.learning.network import (
    bookmark,
    forget_since,
    layer_since,
    output,
    train,
    train_base,
)
from cardlang.interpreter.backends.wasm.playouts.bot_rng import below
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list, filled
from cardlang.interpreter.backends.wasm.state.position import PILES, PLACES, WHERE
from cardlang.interpreter.backends.wasm.state.tables import GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, count_bits, inline, lowest_bit, set_length

_RATE = 0.15
_MOST_WEIGHTS = 1 << 14
# For each pile, this says where the weights of its faces start, or NONE if they are all 1.
WEIGHTS_AT = MEMORY.list(int, PILES.capacity)
_FACE_WEIGHTS = MEMORY.list(float, _MOST_WEIGHTS)
# For each pile with weights, this has a factor for each relation and each number of cards that stand in it.
_COUNTS, _MOST_RELATIONS = 4, 10
_COMPANY_WEIGHTS = MEMORY.list(float, _MOST_WEIGHTS)
_TELLING = MEMORY.list(int, PILES.capacity)  # This has a bit for each relation whose factors differ enough to count.
_LEAST_TELLING = 1.5


@inline
def _is_held(pile: int) -> bool:
    """Whether the pile is a player's, and is hidden from the others."""
    place = PLACES[pile]
    return place.owner != NONE and place.sight != GAME.everyone and not place.is_top_visible and place.row == NONE


def weigh_faces() -> None:
    """Fills in the lists above for the present evidence."""
    scene, faces, used = current_scene(), len(GAME.type_of), 0
    set_length(WEIGHTS_AT, len(PILES))
    room = max(faces, _COUNTS * _MOST_RELATIONS)
    for pile in range(len(PILES)):
        WEIGHTS_AT[pile] = NONE
        if _is_held(pile) and len(PILES[pile]) and used + room <= _MOST_WEIGHTS:
            mark = bookmark()
            base, WEIGHTS_AT[pile] = _holder_layer(pile), used
            for face in range(faces):
                _FACE_WEIGHTS[used + face] = exp(output(_face_layer(pile, SCHEMA.subjects[face], base, scene)))
            _weigh_company(pile, used)
            used += room
            forget_since(mark)


def _weigh_company(pile: int, at: int) -> None:
    _TELLING[pile] = 0
    for relation in range(_relations()):
        least, most = 1e9, 0.0
        for count in range(_COUNTS):
            weight = exp(output(_company_layer(pile, relation, count)))
            _COMPANY_WEIGHTS[at + relation * _COUNTS + count] = weight
            least, most = min(least, weight), max(most, weight)
        _TELLING[pile] |= (most > least * _LEAST_TELLING) << relation


@inline
def weight_of(face: int, pile: int, sets: List[int], start: int) -> float:
    """The set of the other cards in the pile starts at this index of `sets`."""
    at = WEIGHTS_AT[pile]
    if at == NONE:
        return 1.0
    weight, relations = _FACE_WEIGHTS[at + face], _TELLING[pile]
    while relations:
        count = _count_company(SCHEMA.subjects[face], lowest_bit(relations), sets, start)
        weight *= _COMPANY_WEIGHTS[at + lowest_bit(relations) * _COUNTS + count]
        relations &= relations - 1
    return weight


@inline
def _relations() -> int:
    return min(len(SCHEMA.subjects[0].related) // SCHEMA.words, _MOST_RELATIONS) if SCHEMA.words else 0


@inline
def _count_company(subject: Subject, relation: int, sets: List[int], start: int) -> int:
    count = 0
    for word in range(SCHEMA.words):
        count += count_bits(sets[start + word] & subject.related[relation * SCHEMA.words + word])
    return min(count, _COUNTS - 1)


def _company_layer(pile: int, relation: int, count: int) -> int:
    start = len(FEATURES)
    add(1, count)
    add(mixed(2, count), _experience(pile))
    return layer_since(mixed(PLACES[pile].zone_key, relation + 1), start, NONE)


@inline
def _experience(pile: int) -> int:
    """How many cards the pile's owner has had to choose among, roughly."""
    return bucket(fact(PLACES[pile].owner, CARDS_GAINED))


def practise_beliefs(stream: int) -> None:
    zone = SCHEMA.zones[below(stream, len(SCHEMA.zones))] if len(SCHEMA.zones) else None
    if zone is None or zone.is_shared or zone.is_row or zone.sight == EVERYONE:
        return
    pile = zone.slots[below(stream, GAME.players)]
    if not len(PILES[pile]) or not _is_held(pile):
        return
    card = PILES[pile][below(stream, len(PILES[pile]))]
    for _ in range(0 if _is_accounted_for(subject_of(card)) else 4):
        other = below(stream, GAME.cards)
        place = PLACES[WHERE[other]]
        is_alike = GAME.face_of[other] == GAME.face_of[card]
        is_hidden = WHERE[other] != pile and place.sight != GAME.everyone and not place.is_top_visible
        is_of_its_type = GAME.type_of[GAME.face_of[other]] == GAME.type_of[GAME.face_of[card]]
        if is_hidden and is_of_its_type and not is_alike and not _is_accounted_for(subject_of(other)):
            _learn_from(card, other)
            return


@inline
def _is_accounted_for(subject: Subject) -> bool:
    return subject.copies == 1 and EVIDENCE[PLAYED + subject.word] & subject.bits != 0


def _learn_from(card: int, other: int) -> None:
    mark, scene, layers = bookmark(), current_scene(), empty_list(2 * (3 + 2 * _MOST_RELATIONS))
    margin = _compare_in_its_pile(card, other, scene, layers)
    first_pile = len(layers)
    if _is_held(WHERE[other]):
        margin += _compare_in_its_pile(other, card, scene, layers)
    error = logistic(-margin)
    for start in range(1 + (len(layers) > first_pile)):
        at = start * first_pile
        for pair in range(at + 1, at + first_pile, 2):
            if layers[pair] != NONE:
                train(layers[pair], error, _RATE)
                train(layers[pair + 1], -error, _RATE)
            train_base(layers[at] if pair == at + 1 else NONE, _RATE)
    forget_since(mark)


def _compare_in_its_pile(card: int, other: int, scene: Scene, layers: List[int]) -> float:
    """How much likelier the card is there than the other. It appends a base, and then pairs of layers for the two."""
    pile, company = WHERE[card], filled(MOST_WORDS, 0)
    for neighbour in PILES[pile]:
        if neighbour != card:
            include(company, 0, subject_of(neighbour))
    base, first = _holder_layer(pile), len(layers) + 1
    append(layers, base)
    append(layers, _face_layer(pile, subject_of(card), base, scene))
    append(layers, _face_layer(pile, subject_of(other), base, scene))
    for relation in range(_relations()):
        true = _count_company(subject_of(card), relation, company, 0)
        swapped = _count_company(subject_of(other), relation, company, 0)
        append(layers, NONE if true == swapped else _company_layer(pile, relation, true))
        append(layers, NONE if true == swapped else _company_layer(pile, relation, swapped))
    margin = 0.0
    for pair in range(first, len(layers), 2):
        margin += 0.0 if layers[pair] == NONE else output(layers[pair]) - output(layers[pair + 1])
    return margin


def _holder_layer(pile: int) -> int:
    start, seat = len(FEATURES), PLACES[pile].owner
    add(1, fact(seat, LAST_ACT))
    add(2, min(len(PILES[pile]), 16))
    for track in SCHEMA.tracks:
        if not track.is_shared and not track.is_private:
            describe_track(track.key, track, seat, seat)
    return layer_since(PLACES[pile].zone_key, start, NONE)


def _face_layer(pile: int, subject: Subject, base: int, scene: Scene) -> int:
    start, seat = len(FEATURES), PLACES[pile].owner
    acts = mixed(fact(seat, LAST_ACT), fact(seat, EARLIER_ACT))
    add(3, subject.key)
    add(mixed(acts, 4), subject.key if len(GAME.type_of) <= 16 else 0)
    if len(subject.numbers) and subject.numbers[0] != NONE:
        add_amount(5, subject.numbers[0] / 8 - 1)
        add_amount(mixed(7, _experience(pile)), subject.numbers[0] / 8 - 1)
    for column, attribute in enumerate(subject.attributes):
        for source in range(0 if attribute == NONE else FIRST_WATCHED + len(SCHEMA.watched_keys)):
            note = 0 if source == REFUSED else note_on(source, seat, attribute)
            if note:
                add(mixed(6 if source == CHOSEN else SCHEMA.watched_keys[source - FIRST_WATCHED], column), note)
    for index, key in enumerate(SCHEMA.watched_keys):
        led = watched_subject(scene, index)
        if led is not None and shares_an_attribute(led, subject):
            add(key + 100, min(len(PILES[pile]), 5))
    return layer_since(PLACES[pile].zone_key, start, base)
