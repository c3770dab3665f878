"""The checksums in a save. Saves on players' disks hold these, so what goes into them must never change."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from typing import Any

from cardlang.api import State
from cardlang.dsl import types
from cardlang.dsl.ir.rules import Track, Zone
from cardlang.interpreter.state.program import Program
from cardlang.interpreter.visibility.sight import capture
from cardlang.interpreter.visibility.viewpoint import Viewpoint, plain_face
from cardlang.saves.setup import Setup

canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def checksum(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def of_moves(canonical_records: Iterable[str]) -> str:
    return checksum("\n".join(canonical_records))


def of_head(setup: Setup) -> dict[str, str]:
    """One for each part, so that an edit can be named."""
    bundle = setup.bundle
    files = [
        [name, _code(text), builds_on, neighbours, {language: _code(words) for language, words in translations}]
        for name, text, builds_on, neighbours, translations in bundle.files
    ]
    parts = {
        "seats": setup.seats,
        "seed": setup.seed,
        "undo": setup.undo,
        "settings": dict(setup.settings),
        "sources": [bundle.game, bundle.variants, files],
    }
    return {name: checksum(canonical(part)) for name, part in parts.items()}


def _code(text: str) -> list[str]:
    """Less comment lines, and the blank space that editors add and trim."""
    lines = (line.rstrip(" \t") for line in text.split("\n"))
    return [line for line in lines if line and not line.lstrip(" \t").startswith("#")]


def of_position(state: State) -> str:
    """What the referee's view means. It is read off the position, since a whole view is slow and runs rules."""
    s = state._position
    layout, rules, faces = s.program.layout, s.program.rules, _faces(s.program)
    viewpoint = Viewpoint(s, layout.referee)

    def whose(part: Zone | Track, holder: int | None) -> str:
        return faces[holder] if part.per == "card" and holder is not None else "" if holder is None else str(holder)

    facts = [f"turn {s.active} {sorted(state.to_move)}"]
    for zone in rules.zones:
        has_order = zone.ordered or zone.sight in ("hidden", "top visible")
        for holder, slot in layout.slots[zone].items():
            for number, pile in enumerate((slot,) if zone.piles is None else s.rows[slot]):
                if cards := [faces[card] for card in s.piles[pile]]:
                    listed = " ".join(cards if has_order else sorted(cards))
                    facts.append(f"zone {zone.name} {whose(zone, holder)} {number} {listed}")
    for track in rules.tracks:
        # A text may be translated, or hold a label.
        if track.type.innermost != types.TEXT:
            for holder, slot in layout.slots[track].items():
                value = viewpoint.value(capture(s, s.tracks[slot], track.type), track.type)
                facts.append(f"track {track.name} {whose(track, holder)} {_value(value)}")
    for offer in s.pending.market.offers if s.pending and s.pending.market else ():
        give, want = (" ".join(sorted(faces[card] for card in side)) for side in (offer.give, offer.want))
        facts.append(f"offer {offer.id} {offer.maker} {offer.partner} {give} for {want}")
    if s.result:
        facts.append(f"result {list(s.result.scores)} {sorted(s.result.winners)}")
    # The marks that keep private names apart are the loader's own affair.
    return checksum("\n".join(sorted(fact.replace("'", "") for fact in facts)))


@lru_cache(maxsize=4)
def _faces(program: Program) -> list[str]:
    """By card."""
    faces = [_value(plain_face(face)) for face in program.rules.faces]
    return [faces[face] for face in program.layout.face_of]


def _value(value: Any) -> str:
    if isinstance(value, list):
        return f"[{' '.join(map(_value, value))}]"
    if not isinstance(value, dict):
        return str(value)
    if "type" in value:
        return f"{value['type']}{canonical(value['values'])}"
    return _value([value[key] for key in ("zone", "owner", "team", "card", "pile")])
