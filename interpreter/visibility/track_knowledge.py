"""Who sees a secret track, and who can work its value out. It changes only in ways that those concerned can follow."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.secret_flow import Disclosure
from cardlang.interpreter.state.position import Position, TrackKnowledge


def knowledge_of(s: Position, slot: int) -> TrackKnowledge:
    """Everyone can read a track's first value in the rules."""
    return s.track_knowledge.get(slot) or TrackKnowledge(s.program.layout.everyone)


def seen_by(s: Position, slot: int) -> int:
    """Returns whose view shows the present value."""
    sight = s.program.layout.secret_slots.get(slot)
    return s.program.layout.everyone if sight is None else sight | knowledge_of(s, slot).shown


def known_by(s: Position, slot: int) -> int:
    return seen_by(s, slot) | knowledge_of(s, slot).deduced


def last_shown(s: Position, slot: int, viewer: int) -> list[Any]:
    """The value last revealed to the viewer, in a list that is empty if none has been."""
    return [value for audience, value in knowledge_of(s, slot).reveals if audience & viewer == viewer][-1:]


def note_reveal(s: Position, slot: int, audience: int, value: Any) -> None:
    deduced, shown, reveals = knowledge_of(s, slot)
    kept = [(others & ~audience, earlier) for others, earlier in reveals if others & ~audience]
    knowledge = TrackKnowledge(deduced | audience, shown | audience, (*kept, (audience, value)))
    s.track_knowledge = s.track_knowledge | {slot: knowledge}


def note_write(s: Position, slot: int, disclosure: Disclosure, *, builds_on_the_old_value: bool) -> None:
    """Call this whether or not the value changes, which is itself a secret."""
    if disclosure is Disclosure.NOTHING:
        note_doubt(s, [s.program.layout.tracks[slot][0]])
        return
    before = knowledge_of(s, slot)
    deduced = before.deduced if builds_on_the_old_value else s.program.layout.everyone
    knowledge = TrackKnowledge(deduced if disclosure is Disclosure.ALL else 0, 0, before.reveals)
    s.track_knowledge = s.track_knowledge | {slot: knowledge}


def note_doubt(s: Position, tracks: Iterable[Track]) -> None:
    """Notes that any value of these tracks may have changed unseen."""
    if s.log is not None:
        slots = [slot for track in tracks for slot in s.program.layout.slots[track].values()]
        s.track_knowledge = s.track_knowledge | {
            slot: TrackKnowledge(0, 0, knowledge_of(s, slot).reveals) for slot in slots
        }


def keep_only_what_is_known_to(s: Position, viewer: int) -> None:
    """What others have been shown may be a secret too."""
    trim = s.program.layout.as_known_to
    s.track_knowledge = {
        slot: TrackKnowledge(
            trim(viewer, deduced),
            trim(viewer, shown),
            tuple((kept, value) for audience, value in reveals if (kept := trim(viewer, audience))),
        )
        for slot, (deduced, shown, reveals) in s.track_knowledge.items()
    }
