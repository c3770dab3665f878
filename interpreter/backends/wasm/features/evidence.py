"""What all players remember of the moves since the last shuffle. It is built from public observations alone.

Its main part is a table of *notes*. For each player and attribute, such as a suit, a note tells the last thing that
the player did about it: chose it, was asked for it, or did or did not match it when it was led.
"""

from __future__ import annotations

from typing import Any, cast

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.features.card_sets import BITS_IN_A_WORD, MOST_WORDS, include, subject_of
from cardlang.interpreter.backends.wasm.features.inputs import bucket, mixed
from cardlang.interpreter.backends.wasm.features.schema import (
    CARD,
    CARDS,
    PLAYER,
    SCHEMA,
    SYMBOL,
    Subject,
    is_numeric,
)
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list, part
from cardlang.interpreter.backends.wasm.state.position import PILES, PLACES, POSITION, TRACKS, Move, Offer
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME, MEMORY, Action
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    Record,
    allocate,
    export,
    inline,
    set_length,
    unsigned_shift,
)

MOST_ATTRIBUTES = 256
_MOST_SOURCES = 7
_REMEMBERED_REFUSALS = 48
# These are places in `EVIDENCE`. The facts of each seat come next, and then the notes.
_SHUFFLES, _REFUSALS_SO_FAR, PLAYED = range(3)
_REFUSALS = PLAYED + MOST_WORDS
_SEATS = _REFUSALS + _REMEMBERED_REFUSALS
# These are the facts of a seat.
_HAND_SIZE, CARDS_GAINED, LAST_ACT, EARLIER_ACT, ANYTIME_MOVES = range(5)
OFFERS_MADE, FACES_OFFERED, FACES_ASKED_FOR, _FACTS = range(5, 9)
_FACTS_OF_A_TRADE = (OFFERS_MADE, FACES_OFFERED, FACES_ASKED_FOR)
# These are the sources of notes. One for each watched pile and track follows.
CHOSEN, REFUSED, FIRST_WATCHED = range(3)
_AGE_BITS = 20
EVIDENCE = MEMORY.list(int, _SEATS + limits.PLAYERS * (_FACTS + _MOST_SOURCES * MOST_ATTRIBUTES))


class Scene(Record):
    shuffles: int
    hand_sizes: List[int]
    leads: List[int]
    symbols: List[int]


class Observation(Record):
    """See `state/observation.py`."""

    seat: int
    action: Action | None
    passed: Action | None
    choices: List[Any]
    scene: Scene
    is_anytime: bool
    refused: List[Offer]
    ends_trade: bool


@export
def clear_evidence() -> None:
    sources = FIRST_WATCHED + len(SCHEMA.watched_keys)
    set_length(EVIDENCE, _SEATS + GAME.players * (_FACTS + sources * len(SCHEMA.attribute_keys)))
    for index in range(len(EVIDENCE)):
        EVIDENCE[index] = 0


@inline
def fact(seat: int, which: int) -> int:
    return EVIDENCE[_SEATS + seat * _FACTS + which]


@inline
def _set_fact(seat: int, which: int, value: int) -> None:
    EVIDENCE[_SEATS + seat * _FACTS + which] = value


@inline
def _place_of_note(source: int, seat: int, attribute: int) -> int:
    return _SEATS + GAME.players * _FACTS + (source * GAME.players + seat) * len(SCHEMA.attribute_keys) + attribute


@inline
def note_on(source: int, seat: int, attribute: int) -> int:
    """What the note says, with its age in its low 3 bits, or 0 if there is none. Age counts the cards gained since."""
    note = EVIDENCE[_place_of_note(source, seat, attribute)]
    age = fact(seat, CARDS_GAINED) - note % (1 << _AGE_BITS)
    return note >> _AGE_BITS << 3 | (age if age < 4 else min(3 + age // 4, 7)) if note else 0


@inline
def _set_note(source: int, seat: int, attribute: int, act: int) -> None:
    if attribute != NONE:
        EVIDENCE[_place_of_note(source, seat, attribute)] = (act | 1) << _AGE_BITS | fact(seat, CARDS_GAINED)


@inline
def _short(key: int) -> int:
    return unsigned_shift(key, 36)


def has_refused(seat: int, maker: int, give: List[int], want: List[int]) -> bool:
    code, found = _code_of(seat, maker, give, want), False
    for index in range(_REFUSALS, _SEATS):
        found |= EVIDENCE[index] == code
    return found


def _code_of(seat: int, maker: int, give: List[int], want: List[int]) -> int:
    code = mixed(mixed(1, seat), maker)
    for card in give:
        code += mixed(subject_of(card).key, 1) >> 8
    for card in want:
        code += mixed(subject_of(card).key, 2) >> 7
    return _short(mixed(code, code >> 32)) | 1


def seems_to_lack(seat: int, subject: Subject) -> bool:
    """Whether the seat has turned down a request for this face, and has gained no card since."""
    lacks = len(subject.attributes) != 0
    for attribute in subject.attributes:
        if attribute != NONE:
            note = note_on(REFUSED, seat, attribute)
            lacks &= note != 0 and note & 7 == 0
    return lacks


@inline
def subject_of_symbol(symbol: int) -> Subject | None:
    return None if symbol == NONE else SCHEMA.subjects[len(GAME.type_of) + symbol]


def current_scene() -> Scene:
    sizes, leads = allocate(GAME.players), allocate(len(SCHEMA.watched_piles))
    for seat, hand in enumerate(SCHEMA.hands):
        sizes[seat] = 0
        for pile in hand:
            sizes[seat] += len(PILES[pile])
    for index, pile in enumerate(SCHEMA.watched_piles):
        cards, place = PILES[pile], PLACES[pile]
        is_plain = len(cards) == 1 or (len(cards) > 1 and not place.is_shown_sorted)
        leads[index] = GAME.face_of[cards[(len(cards) - 1) * place.is_top_visible]] if is_plain else NONE
    symbols = allocate(len(SCHEMA.watched_tracks))
    for index, slot in enumerate(SCHEMA.watched_tracks):
        symbols[index] = TRACKS[slot]
    return Scene(POSITION.shuffles, sizes, leads, symbols)


@inline
def watched_subject(scene: Scene, index: int) -> Subject | None:
    if index >= len(scene.leads):
        return subject_of_symbol(scene.symbols[index - len(scene.leads)])
    return None if scene.leads[index] == NONE else SCHEMA.subjects[scene.leads[index]]


def catch_up(scene: Scene) -> None:
    """Takes in what has happened since the last move that was observed."""
    if scene.shuffles != EVIDENCE[_SHUFFLES]:
        clear_evidence()
        EVIDENCE[_SHUFFLES] = scene.shuffles
    for seat, size in enumerate(scene.hand_sizes):
        gained = fact(seat, CARDS_GAINED) + max(size - fact(seat, _HAND_SIZE), 0)
        _set_fact(seat, CARDS_GAINED, gained % (1 << _AGE_BITS))
        _set_fact(seat, _HAND_SIZE, size)


def observe_move(move: Move) -> None:
    """Call this before the move is made. It does what `moves/observations.py` does."""
    seat, action, market, pending = move.values[0], move.action, POSITION.market, POSITION.pending
    if market is not None and not move.is_anytime:
        refused = empty_list(len(market.offers))
        for offer in market.offers:
            if action is None and (offer.to & ~offer.declined) >> seat & 1:
                append(refused, offer)
        is_last = action is None and POSITION.to_move == 1 << seat
        if len(refused) or is_last or action == GAME.offer:
            terms = part(move.values, 1, len(move.values) - 1)
            take_in(Observation(seat, action, None, terms, current_scene(), False, refused, is_last))
    elif action is not None and (pending is None or not pending.decision.is_sealed):
        choices = part(move.values, len(move.values) - action.width, action.width)
        take_in(Observation(seat, action, None, choices, current_scene(), move.is_anytime, EMPTY, False))
    elif pending is not None and not pending.decision.is_sealed:
        take_in(Observation(seat, None, pending.decision.actions[0], EMPTY, current_scene(), False, EMPTY, False))


@export
def take_in_all(observations: List[Observation]) -> None:
    for observation in observations:
        take_in(observation)


def take_in(seen: Observation) -> None:
    seat, scene = seen.seat, seen.scene
    catch_up(scene)
    for offer in seen.refused:
        EVIDENCE[_REFUSALS + EVIDENCE[_REFUSALS_SO_FAR] % _REMEMBERED_REFUSALS] = _code_of(
            seat, offer.maker, offer.give, offer.want
        )
        EVIDENCE[_REFUSALS_SO_FAR] += 1
        for attribute in subject_of(offer.want[0]).attributes if len(offer.want) == 1 else EMPTY:
            _set_note(REFUSED, seat, attribute, 1)
    for other in range(GAME.players * seen.ends_trade):
        for which in _FACTS_OF_A_TRADE:
            _set_fact(other, which, 0)
    if seen.action is not None and seen.action == GAME.offer:
        _set_fact(seat, OFFERS_MADE, fact(seat, OFFERS_MADE) + 1)
        _set_fact(seat, FACES_OFFERED, fact(seat, FACES_OFFERED) | face_bits(seen.choices[1]))
        _set_fact(seat, FACES_ASKED_FOR, fact(seat, FACES_ASKED_FOR) | face_bits(seen.choices[2]))
    elif seen.action is not None or seen.passed is not None:
        _take_in_decision(seen, scene)


def face_bits(cards: List[int]) -> int:
    """In a game with many faces, some share a bit."""
    bits = 0
    for card in cards:
        bits |= 1 << GAME.face_of[card] % BITS_IN_A_WORD
    return bits


def _take_in_decision(seen: Observation, scene: Scene) -> None:
    seat, action = seen.seat, seen.action if seen.passed is None else seen.passed
    assert action is not None
    schema = SCHEMA.actions[action.number]
    act, other, chosen = _short(mixed(schema.key, seen.passed is None)), NONE, _chosen_subjects(seen)
    for other_seat in range(GAME.players if len(GAME.anytime) else 0):
        made = fact(other_seat, ANYTIME_MOVES) + (other_seat == seat)
        _set_fact(other_seat, ANYTIME_MOVES, made * seen.is_anytime)
    with_numbers = act
    for index, value in enumerate(seen.choices):
        sort = schema.sorts[len(schema.sorts) - len(seen.choices) + index]
        other = value if sort == PLAYER else other
        if is_numeric(sort):
            with_numbers = _short(mixed(with_numbers, bucket(value)))
    _set_fact(seat, EARLIER_ACT, fact(seat, LAST_ACT))
    _set_fact(seat, LAST_ACT, with_numbers)
    for subject in chosen:
        for attribute in subject.attributes:
            _set_note(CHOSEN, seat, attribute, act)
            if other != NONE and other != seat:
                _set_note(CHOSEN, other, attribute, act ^ 2)
    for index in range(len(SCHEMA.watched_keys)):
        led = watched_subject(scene, index)
        for column, attribute in enumerate(EMPTY if led is None else led.attributes):
            is_matched = len(chosen) != 0 and chosen[len(chosen) - 1].attributes[column] == attribute
            _set_note(FIRST_WATCHED + index, seat, attribute, act ^ 2 * is_matched)


def _chosen_subjects(seen: Observation) -> List[Subject]:
    """It also notes which cards have been played."""
    chosen, action = empty_list(8), seen.action
    if action is None:
        return chosen
    schema = SCHEMA.actions[action.number]
    for index, value in enumerate(seen.choices):
        sort = schema.sorts[len(schema.sorts) - len(seen.choices) + index] if schema.is_shown[index] else NONE
        if sort == SYMBOL and len(chosen) < 8 and subject_of_symbol(value) is not None:
            append(chosen, subject_of_symbol(value))
        for card in cast(List[int], value) if sort == CARDS else part(seen.choices, index, sort == CARD):
            if card != NONE:
                include(EVIDENCE, PLAYED, subject_of(card))
                if len(chosen) < 8:
                    append(chosen, subject_of(card))
    return chosen
