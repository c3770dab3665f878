"""What bots have learned of a game, and how it is put into a machine."""

from __future__ import annotations

import json
import zlib
from array import array
from collections.abc import Iterable
from typing import NamedTuple, Self

from cardlang.interpreter.backends.wasm.features.measures import FORESEEN, MEASURING, OUTCOME
from cardlang.interpreter.backends.wasm.learning import network
from cardlang.interpreter.backends.wasm.learning.critic import SCALES
from cardlang.interpreter.backends.wasm.machine import Machine
from cardlang.interpreter.backends.wasm.wat import NONE


class Policy(NamedTuple):
    """Measures and actions go by their names, so a policy fits every set of rules that it was practised on."""

    weights: bytes  # They are compressed.
    scales: list[int]  # These are the words of `SCALES`.
    unused: list[str]  # These measures trap, or take too long.
    foreseen: dict[str, list[str]]  # For each action, these measures are looked at after its moves.
    ignored: list[int]  # These are the keys of the zones and tracks that only some of the sets of rules have.

    def to_bytes(self) -> bytes:
        return json.dumps(self[1:]).encode() + b"\n" + self.weights

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        facts, _, weights = stored.partition(b"\n")
        return cls(weights, *json.loads(facts))

    @property
    def advantage(self) -> float:
        """How much the result of a move varies, in the units of the score."""
        return array("d", array("q", self.scales).tobytes())[SCALES.fields().index("advantage")]


def install(policy: Policy, machine: Machine) -> None:
    if machine.policy is not policy:
        machine.function(network.prepare_networks)()
        machine.room_of(network.WEIGHTS).cast("B")[:] = zlib.decompress(policy.weights)
        machine.write(SCALES, policy.scales)
        set_measures(machine, policy.unused, policy.foreseen)
        machine.ignore_parts(policy.ignored)
        machine.policy = policy


def set_measures(machine: Machine, unused: Iterable[str], foreseen: dict[str, list[str]]) -> None:
    schema, program = machine.schema, machine.tables.module.program

    def bits(names: Iterable[str]) -> int:
        wanted = {*names}
        return sum(1 << number for number, name in enumerate(schema.measures) if name in wanted)

    # The cards under a card are best described as a move leaves them, even if no measure changes.
    always = bool(program.layout.hosts) << OUTCOME
    machine.set(MEASURING, current=NONE, unused=bits(unused))
    masks = (bits(foreseen.get(name, ())) & schema.known_to_a_seat | always for name in program.actions)
    machine.write(
        FORESEEN, [mask * (name in schema.foreseeable) for name, mask in zip(program.actions, masks, strict=True)]
    )
