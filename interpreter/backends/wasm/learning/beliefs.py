"""Learns from the evidence which cards a player is likely to hold.

A deal is taken to be as likely as the product of one weight for each hidden card, which depends on its pile and face.
The network gives the logarithm of that weight. It learns by telling the true places of two cards from swapped ones.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.card_sets import subject_of
from cardlang.interpreter.backends.wasm.features.evidence import (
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
from cardlang.interpreter.backends.wasm.features.inputs import FEATURES, add, add_amount, mixed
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
from cardlang.interpreter.backends.wasm.state.position import PILES, PLACES, WHERE
from cardlang.interpreter.backends.wasm.state.tables import GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import NONE, inline, set_length

_RATE = 0.15
_MOST_WEIGHTS = 1 << 14
# For each pile, this says where the weights of its faces start, or NONE if they are all 1.
WEIGHTS_AT = MEMORY.list(int, PILES.capacity)
FACE_WEIGHTS = MEMORY.list(float, _MOST_WEIGHTS)


@inline
def _is_held(pile: int) -> bool:
    """Whether the pile is a player's, and is hidden from the others."""
    place = PLACES[pile]
    return place.owner != NONE and place.sight != GAME.everyone and not place.is_top_visible and place.row == NONE


def weigh_faces() -> None:
    """Fills in the lists above for the present evidence."""
    scene, faces, used = current_scene(), len(GAME.type_of), 0
    set_length(WEIGHTS_AT, len(PILES))
    for pile in range(len(PILES)):
        WEIGHTS_AT[pile] = NONE
        if _is_held(pile) and len(PILES[pile]) and used + faces <= _MOST_WEIGHTS:
            mark = bookmark()
            base, WEIGHTS_AT[pile] = _holder_layer(pile), used
            for face in range(faces):
                FACE_WEIGHTS[used + face] = exp(output(_face_layer(pile, SCHEMA.subjects[face], base, scene)))
            used += faces
            forget_since(mark)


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
    mark, scene, first, second = bookmark(), current_scene(), WHERE[card], WHERE[other]
    base = _holder_layer(first)
    true, swapped = (
        _face_layer(first, subject_of(card), base, scene),
        _face_layer(first, subject_of(other), base, scene),
    )
    margin, other_base, other_true, other_swapped = output(true) - output(swapped), NONE, NONE, NONE
    if _is_held(second):
        other_base = _holder_layer(second)
        other_true = _face_layer(second, subject_of(other), other_base, scene)
        other_swapped = _face_layer(second, subject_of(card), other_base, scene)
        margin += output(other_true) - output(other_swapped)
    error = logistic(-margin)
    _train_pair(base, true, swapped, error)
    if other_base != NONE:
        _train_pair(other_base, other_true, other_swapped, error)
    forget_since(mark)


def _train_pair(base: int, true: int, swapped: int, error: float) -> None:
    train(true, error, _RATE)
    train(swapped, -error, _RATE)
    train_base(base, _RATE)


def _holder_layer(pile: int) -> int:
    start, seat = len(FEATURES), PLACES[pile].owner
    add(1, fact(seat, LAST_ACT))
    add(2, min(len(PILES[pile]), 16))
    for track in SCHEMA.tracks:
        if not track.is_shared:
            describe_track(track.key, track, seat, seat)
    return layer_since(PLACES[pile].zone_key, start, NONE)


def _face_layer(pile: int, subject: Subject, base: int, scene: Scene) -> int:
    start, seat = len(FEATURES), PLACES[pile].owner
    acts = mixed(fact(seat, LAST_ACT), fact(seat, EARLIER_ACT))
    add(3, subject.key)
    add(mixed(acts, 4), subject.key if len(GAME.type_of) <= 16 else 0)
    if len(subject.numbers) and subject.numbers[0] != NONE:
        add_amount(5, subject.numbers[0] / 8 - 1)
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
