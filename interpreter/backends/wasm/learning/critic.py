"""The critic: what each seat can expect to score in the end, and the chance that everyone loses.

It sees every card, so it is used only in practice and in samples, and never on the real position.
"""

from __future__ import annotations

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.features.card_sets import (
    FIRST_SHARED,
    fill_views,
    piles_in,
    subject_of,
)
from cardlang.interpreter.backends.wasm.features.evidence import EVIDENCE, PLAYED
from cardlang.interpreter.backends.wasm.features.inputs import FEATURES, add, add_amount, add_number, mixed
from cardlang.interpreter.backends.wasm.features.measures import is_in_use, measured, measured_for
from cardlang.interpreter.backends.wasm.features.positions import (
    MOST_CARDS,
    MOST_PILES,
    describe_track,
    describe_zone,
    seats_from,
)
from cardlang.interpreter.backends.wasm.features.schema import (
    A_GAUGE,
    EVERYONE,
    NOTHING,
    OWNER_ONLY,
    SCHEMA,
    Measure,
    Zone,
)
from cardlang.interpreter.backends.wasm.learning.network import (
    bookmark,
    forget_since,
    layer_since,
    new_layer,
    output,
)
from cardlang.interpreter.backends.wasm.runtime.scoring import with_partners
from cardlang.interpreter.backends.wasm.state.heap import restore, snapshot
from cardlang.interpreter.backends.wasm.state.lists import filled
from cardlang.interpreter.backends.wasm.state.position import OWNER, PILES, POSITION
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.backends.wasm.state.tables import EMPTY, GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, Record, count_bits, inline, lowest_bit
from cardlang.interpreter.state.position import FINISH

_MOST_TYPES, _USUAL_TOTAL = 4, 16
# These say what endings are worth, beside the score, in units of the usual lead at the end.
_WIN = 0.1  # The best score wins, so the score already says nearly all.
_NAMED_WIN = 1.0
_LOSS = 0.3  # All players are on one side, and lose.
_COMMON_LOSS = 8.0  # Rivals all lose. Each causes only a small part of that risk, and keeps all of their own gain.
_OF_A_SEAT, _OF_THE_WORLD = 11, 12  # These are the keys of the networks.
# These have an item for each seat, and then one for the chance that everyone loses.
OUTLOOK = MEMORY.list(float, limits.PLAYERS + 2)
OUTLOOK_LAYERS = MEMORY.list(int, limits.PLAYERS + 2)  # The last is the base that those of the seats share.
SCORES = MEMORY.list(float, limits.PLAYERS)


class Scales(Record):
    """How large things are in this game, in the units of its score. Practice finds them."""

    lead: float  # This is the root mean square of a seat's lead at the end.
    surprise: float  # This is that of the error in a seat's outlook.
    advantage: float  # This is that of what a move turns out to be worth.
    deal: float  # This is that of what half a deal is worth.
    games: int
    errors: int
    deals: int


SCALES = MEMORY.record(Scales)


def judge() -> None:
    """Fills in the outlook."""
    players = GAME.players
    _read_scores()
    if POSITION.scores is not None:
        prize = (_NAMED_WIN if SCHEMA.names_winners else _WIN) * SCALES.lead
        for seat in range(players):
            share = (POSITION.winners >> seat & 1) * count_bits(with_partners(1 << seat))
            OUTLOOK[seat] = SCORES[seat] + prize * share / max(count_bits(POSITION.winners), 1)
        OUTLOOK[players] = float(POSITION.winners == 0 and SCHEMA.can_all_lose)
        if OUTLOOK[players] > 0 and has_rivals():
            _limit_leads()
        return
    start = len(FEATURES)
    _describe_the_table()
    base, OUTLOOK[players], OUTLOOK_LAYERS[players] = layer_since(_OF_A_SEAT, start, NONE), 0.0, NONE
    stop, OUTLOOK_LAYERS[players + 1] = len(FEATURES), base
    for seat in range(players):
        first = len(FEATURES)
        _describe_seat(seat)
        OUTLOOK_LAYERS[seat] = layer_since(_OF_A_SEAT, first, base)
        OUTLOOK[seat] = SCORES[seat] + output(OUTLOOK_LAYERS[seat])
    if SCHEMA.can_all_lose:
        OUTLOOK_LAYERS[players] = new_layer(_OF_THE_WORLD, start, stop, NONE)
        OUTLOOK[players] = output(OUTLOOK_LAYERS[players])


def _limit_leads() -> None:
    """No lead may make up for a common loss. To ignore leads altogether would leave beginners nothing to learn from."""
    mean = 0.0
    for seat in range(GAME.players):
        mean += OUTLOOK[seat] / GAME.players
    for seat in range(GAME.players):
        OUTLOOK[seat] = max(mean - 2 * SCALES.lead, min(OUTLOOK[seat], mean + 2 * SCALES.lead))


def _read_scores() -> None:
    """They are as they would be if the game ended now, so that what pays only at the end shows at once."""
    finish = SCHEMA.finish
    if finish is None or POSITION.stage == FINISH or not is_in_use(finish):
        _read_the_goal()
        return
    before, POSITION.stage = snapshot(), FINISH
    measured(finish, EMPTY)
    WORK.is_unwinding = False
    _read_the_goal()
    restore(before)


def _read_the_goal() -> None:
    score, final = SCHEMA.score, POSITION.scores
    for seat in range(GAME.players):
        SCORES[seat] = 0.0
        if score is not None and is_in_use(score):
            SCORES[seat] = measured_for(score, seat) * GAME.goal[0].sign
        elif score is not None and final is not None:
            SCORES[seat] = final[seat] * GAME.goal[0].sign


def own_outlook(seat: int) -> float:
    mark = bookmark()
    judge()
    forget_since(mark)
    return OUTLOOK[seat]


def prospects(seat: int) -> float:
    """What the position is worth to a seat."""
    own_outlook(seat)
    return worth_of(OUTLOOK, seat)


def worth_of(outlook: List[float], seat: int) -> float:
    stake = _COMMON_LOSS if has_rivals() else _LOSS
    return lead_in(outlook, seat) - stake * SCALES.lead * outlook[GAME.players]


@inline
def has_rivals() -> bool:
    return count_bits(with_partners(1)) < GAME.players


def lead_in(outlook: List[float], seat: int) -> float:
    """How far a seat, with its partners, stands above its rivals. With no rivals, that is its score."""
    side, ours, theirs = with_partners(1 << seat), 0.0, 0.0
    for other in range(GAME.players):
        if side >> other & 1:
            ours += outlook[other]
        else:
            theirs += outlook[other]
    return ours / count_bits(side) - theirs / max(GAME.players - count_bits(side), 1)


@inline
def _is_shared(measure: Measure) -> bool:
    return measure.argument == NOTHING or measure.argument == A_GAUGE


def _describe_the_table() -> None:
    pending = POSITION.pending
    add(4, NONE if pending is None else SCHEMA.actions[pending.decision.actions[0].number].key)
    for zone in SCHEMA.zones:
        if zone.is_shared:
            describe_zone(zone, 0, zone.sight == EVERYONE)
        if SCHEMA.can_all_lose:
            _describe_totals(zone)
    for zone in SCHEMA.hosted_zones:
        _describe_progress(zone)
    for track in SCHEMA.tracks:
        if track.is_shared:
            describe_track(track.key, track, 0, POSITION.active)
    for measure in SCHEMA.seat_measures:
        if _is_shared(measure) and is_in_use(measure):
            add_number(measure.key, measured_for(measure, 0))


def _describe_totals(zone: Zone) -> None:
    """What the players have between them, by the type of card, since a common danger is met with common means."""
    totals = filled(_MOST_TYPES, 0)
    for holder in range(1 if zone.is_shared else GAME.players):
        for pile in piles_in(zone, holder):
            WORK.spent += len(PILES[pile])
            for card in PILES[pile]:
                totals[GAME.type_of[GAME.face_of[card]] % _MOST_TYPES] += max(subject_of(card).size, 1)
    for card_type, total in enumerate(totals):
        if total:
            add_amount(mixed(zone.key, card_type), min(total / _USUAL_TOTAL, 8.0))


def _describe_progress(hosted: Zone) -> None:
    """For each card on show that has cards under it, how far their sum is from its own number."""
    for zone in SCHEMA.zones:
        if zone.is_shared and zone.sight == EVERYONE and not zone.is_row:
            total = 0
            for host in PILES[zone.slots[0]]:
                if hosted.slots[host] != NONE:
                    left = subject_of(host).size
                    for card in PILES[hosted.slots[host]]:
                        left -= subject_of(card).size
                    add_number(hosted.key + zone.key, left)
                    total += left
            add_amount(hosted.key + zone.key + 1, min(total / _USUAL_TOTAL, 8.0))


def _describe_seat(seat: int) -> None:
    add(5, seats_from(seat, POSITION.active) * 32 + seats_from(seat, lowest_bit(POSITION.to_move)))
    best = -1e18 if GAME.players > 1 else 0.0
    for other in range(GAME.players):
        best = best if other == seat else max(best, SCORES[other])
    add_number(6, int(SCORES[seat] - best))
    if SCHEMA.has_table:
        fill_views(seat, True, EVIDENCE, PLAYED)
    for zone in SCHEMA.zones:
        if not zone.is_shared:
            _describe_own_zone(zone, seat)
        elif zone.view >= FIRST_SHARED and zone.shows_order and zone.sight == EVERYONE and not zone.is_row:
            _describe_own_plays(zone, seat)
    for track in SCHEMA.tracks:
        if not track.is_shared:
            describe_track(track.key, track, seat, seat)
    for measure in SCHEMA.seat_measures:
        if not _is_shared(measure) and is_in_use(measure):
            add_number(measure.key, int(SCORES[seat]) if measure == SCHEMA.score else measured_for(measure, seat))


def _describe_own_zone(zone: Zone, seat: int) -> None:
    describe_zone(zone, seat, zone.sight == EVERYONE or zone.sight == OWNER_ONLY)
    piles = piles_in(zone, seat)
    if zone.is_row and zone.sight == EVERYONE:
        return
    if zone.is_row or (zone.sight != EVERYONE and zone.sight != OWNER_ONLY and SCHEMA.has_own_decks):
        total = 0
        for index in range(min(len(piles), MOST_PILES)):
            for place, card in enumerate(PILES[piles[index]]):
                total += subject_of(card).size
                if place < 3 * MOST_CARDS:
                    add(9, subject_of(card).key)
        add_amount(zone.key + 1, min(total / _USUAL_TOTAL, 8.0))


def _describe_own_plays(zone: Zone, seat: int) -> None:
    """How the cards that the seat has played to a shared pile compare with the others there."""
    cards = PILES[zone.slots[0]]
    for place in range(max(len(cards) - GAME.players, 0), len(cards)):
        if OWNER[cards[place]] == seat and len(SCHEMA.ordered_keys) and SCHEMA.coarse_columns:
            own, led, beaten = subject_of(cards[place]), subject_of(cards[0]), False
            for card in cards:
                other = subject_of(card)
                beaten |= other.attributes[0] == own.attributes[0] and other.numbers[0] > own.numbers[0]
            standing = beaten * 2 + (own.attributes[0] == led.attributes[0])
            add(mixed(zone.key, standing), len(cards))
            add(mixed(zone.key + 1, standing), own.key)
