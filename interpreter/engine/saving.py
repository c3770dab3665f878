"""What a game's history and its save need: archiving and restoring states, old moves, and a position as text."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from cardlang.dsl import types
from cardlang.dsl.ir.components import Track, Zone
from cardlang.interpreter.engine.state import Move, State
from cardlang.interpreter.history import Archived
from cardlang.interpreter.moves import make_move, plain_moves
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Program
from cardlang.interpreter.visibility.sight import capture
from cardlang.interpreter.visibility.viewpoint import Viewpoint, plain_face


def archive(state: State, before: State, move: Mapping[str, Any]) -> None:
    """Makes a state of a game's history take little memory. `move` led to it from `before`."""
    if not isinstance(state._last, Archived):
        state._last = Archived(before._last, move, state._position)


def restore(state: State, source: State) -> None:
    """Sets `state` to the position of `source`, which may be archived."""
    state._position = source._position


class Format1Reader:
    """Reads the moves of a save of format 1, which names cards by their places in the views of that format.

    In those views a revealed card stayed in sight until that very card moved, so another's hand was listed differently.
    The reader therefore plays a second copy of the game, in which every viewer follows each card that they were shown.
    """

    def __init__(self, first: State, seed: int) -> None:
        self._position = Position(first._position.program, seed)
        self._position.names, self._position.follows_every_card = first._position.names, True
        control_flow.begin_setup(self._position)
        control_flow.run(self._position)

    def read_move(self, state: State, move: Mapping[str, Any]) -> Move:
        """The save's next move, as a move of `state`. Raises `IllegalMove` or `RuleError`."""
        legal_move = plain_moves.read(self._position, move)
        self._position = make_move.after(self._position, legal_move)
        return Move(state._position, legal_move)


def canonical_text(state: State) -> str:
    """What the referee's view shows, as text. Saves hold its checksum, so it must never change.

    It is read straight from the position, since a whole view is slow and runs rules.
    """
    s = state._position
    layout, rules, faces = s.program.layout, s.program.rules, _faces(s.program)
    viewpoint = Viewpoint(s, layout.referee)

    def whose(part: Zone | Track, holder: int | None) -> str:
        return faces[holder] if part.per == "card" and holder is not None else "" if holder is None else str(holder)

    facts = [f"turn {s.active} {sorted(state.to_move)}"]
    if s.out:
        facts.append(f"out {s.out}")
    for zone in rules.zones:
        has_order = zone.ordered or zone.sight in ("hidden", "top visible")
        for holder, slot in layout.slots[zone].items():
            for number, pile in enumerate((slot,) if zone.piles is None else s.rows[slot]):
                if cards := [faces[card] for card in s.piles[pile]]:
                    listed = " ".join(cards if has_order else sorted(cards))
                    facts.append(f"zone {zone.name} {whose(zone, holder)} {number} {listed}")
    for track in rules.tracks:
        # Texts are left out, because they depend on the language.
        if track.type.innermost != types.TEXT:
            for holder, slot in layout.slots[track].items():
                value = viewpoint.value(capture(s, s.tracks[slot], track.type), track.type)
                facts.append(f"track {track.name} {whose(track, holder)} {_value(value)}")
    for offer in s.pending.market.offers if s.pending and s.pending.market else ():
        give, want = (" ".join(sorted(faces[card] for card in side)) for side in (offer.give, offer.want))
        facts.append(f"offer {offer.id} {offer.maker} {offer.partner} {give} for {want}")
    if s.result:
        facts.append(f"result {list(s.result.scores)} {sorted(s.result.winners)}")
    # The loader adds primes to keep private names apart, and a save must not depend on how it does so.
    return "\n".join(sorted(fact.replace("'", "") for fact in facts))


@lru_cache(maxsize=4)
def _faces(program: Program) -> list[str]:
    """The text of each card's face."""
    faces = [_value(plain_face(face)) for face in program.rules.faces]
    return [faces[face] for face in program.layout.face_of]


def _value(value: Any) -> str:
    if isinstance(value, list):
        return f"[{' '.join(map(_value, value))}]"
    if not isinstance(value, dict):
        return str(value)
    if "type" in value:
        return f"{value['type']}{json.dumps(value['values'], sort_keys=True, separators=(',', ':'))}"
    return _value([value[key] for key in ("zone", "owner", "team", "card", "pile")])
