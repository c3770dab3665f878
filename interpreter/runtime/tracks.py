"""Changes tracks, and notes each change in the log."""

from __future__ import annotations

import itertools
from typing import Any

from cardlang.dsl.ir import operators
from cardlang.dsl.ir.builtin_record import bounded
from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.secret_flow import Disclosure
from cardlang.dsl.ir.statements import Routine
from cardlang.interpreter.runtime.card_movement import audience_of
from cardlang.interpreter.state.log_entries import Changed, TrackRevealed
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.step_budget import CHARACTERS_IN_A_STEP, spend, spend_steps, width
from cardlang.interpreter.visibility.sight import capture, seen_card
from cardlang.interpreter.visibility.track_knowledge import note_reveal, note_write


def set_track(s: Position, slot: int, value: Any, cause: Routine | None, disclosure: Disclosure | None) -> None:
    """`disclosure` is None for a public track."""
    if disclosure and s.log is not None:
        note_write(s, slot, disclosure, builds_on_the_old_value=False)
    _change(s, slot, value, cause)


def _change(s: Position, slot: int, value: Any, cause: Routine | None) -> None:
    before = s.tracks[slot]
    if isinstance(value, tuple | str):
        of = s.program.layout.tracks[slot][0].type
        spend_steps(s, (width(s, before, of) + width(s, value, of)) // (2 * CHARACTERS_IN_A_STEP))
    if value != before:
        s.tracks[slot] = bounded(value) if type(value) is int else value
        s.settled = False
        if s.log is not None:
            track, holder = s.program.layout.tracks[slot]
            host = seen_card(s, holder) if track.host_type and holder is not None else None
            before, after = capture(s, before, track.type), capture(s, value, track.type)
            audience = s.program.layout.secret_slots.get(slot, s.program.layout.everyone)
            s.record_for(audience, "track", Changed(track, holder, host, before, after, cause))


def add_to_track(s: Position, slot: int, amount: Any, cause: Routine | None, disclosure: Disclosure | None) -> None:
    if disclosure and s.log is not None:
        note_write(s, slot, disclosure, builds_on_the_old_value=True)
    before = s.tracks[slot]
    _change(
        s,
        slot,
        spend(s, operators.JOIN.evaluate(before, amount)) if isinstance(before, tuple) else before + amount,
        cause,
    )


def reset_track(s: Position, track: Track, cause: Routine | None, disclosure: Disclosure | None) -> None:
    slots = s.program.layout.slots[track]
    if disclosure and s.log is not None:
        for slot in slots.values():
            note_write(s, slot, disclosure, builds_on_the_old_value=False)
    changed = [(holder, slot) for holder, slot in spend(s, slots.items()) if s.tracks[slot] != track.initial]
    spend_steps(s, len(changed) * 4 + (len(s.where) + len(s.piles)) // 4 * bool(changed and track.host_type))
    if changed and track.host_type and s.log is not None:
        # The changes are logged in pile order, since the order of card numbers would hint at the hidden cards.
        order: dict[int | None, int] = {card: n for n, card in enumerate(itertools.chain(*s.piles))}
        changed.sort(key=lambda pair: order[pair[0]])
    for _, slot in changed:
        _change(s, slot, track.initial, cause)


def reveal_track(s: Position, slot: int, seats: tuple[int, ...] | None, is_discreet: bool) -> None:
    if s.log is not None:
        (track, holder), audience = s.program.layout.tracks[slot], audience_of(s, seats)
        value = capture(s, s.tracks[slot], track.type)
        note_reveal(s, slot, audience, value)
        onlookers = audience if is_discreet else s.program.layout.everyone
        s.record_for(onlookers, "reveal_track", TrackRevealed(track, holder, value, audience))
