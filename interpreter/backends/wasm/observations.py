"""Has the machine work out the evidence from a position's observations."""

from __future__ import annotations

from array import array
from typing import NamedTuple

from cardlang.interpreter.backends.wasm.features import evidence
from cardlang.interpreter.backends.wasm.machine import Machine
from cardlang.interpreter.backends.wasm.state import heap
from cardlang.interpreter.backends.wasm.subset.language import List
from cardlang.interpreter.backends.wasm.translation.positions import PositionEncoder
from cardlang.interpreter.state.observation import Observation

_AT_A_TIME = 500


class _Known(NamedTuple):
    latest: Observation | None
    words: array[int]


def evidence_after(latest: Observation | None, machine: Machine) -> array[int]:
    """The machine remembers the last result, so that in a game only the newest observations are read."""
    known: _Known | None = machine.last_evidence
    unread, seen = [], latest
    while seen is not None and (known is None or seen is not known.latest):
        unread.append(seen)
        seen = seen.earlier
    machine.function(evidence.clear_evidence)()
    if known and seen is not None:
        machine.write(evidence.EVIDENCE, known.words)
    unread.reverse()
    for start in range(0, len(unread), _AT_A_TIME):
        machine.function(heap.clear_heap)()
        encoder = machine.encoder()
        address = encoder.list([_encoded(one, encoder, machine) for one in unread[start : start + _AT_A_TIME]])
        machine.add(encoder)
        machine.function(evidence.take_in_all)(List(address))
    machine.last_evidence = known = _Known(latest, array("q", machine.read(evidence.EVIDENCE).tobytes()))
    return known.words


def _encoded(seen: Observation, encoder: PositionEncoder, machine: Machine) -> int:
    return encoder.record(
        evidence.Observation,
        seat=seen.seat,
        action=seen.action and machine.tables.action(seen.action),
        passed=seen.passed and machine.tables.action(seen.passed),
        choices=seen.choices,
        scene=seen.scene,
        is_anytime=seen.is_anytime,
        refused=seen.refused,
        ends_trade=seen.ends_trade,
    )
