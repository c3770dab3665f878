"""What bots have learned of a game, and how it is put into a machine."""

from __future__ import annotations

import json
import os
import zlib
from array import array
from collections.abc import Iterable
from typing import NamedTuple, Self

from cardlang.interpreter.backends.wasm.features.measures import FORESEEN, MEASURING, MOST_MEASURES
from cardlang.interpreter.backends.wasm.learning import network
from cardlang.interpreter.backends.wasm.learning.critic import SCALES
from cardlang.interpreter.backends.wasm.machine import Machine
from cardlang.interpreter.backends.wasm.wat import NONE

TUNE = {
    0: 20,
    1: 4,
    2: 3,
    3: 0.1,
    4: 0.1,
    5: 9,
    6: 0.1,
    7: 0.5,
    8: 0.02,
    9: 3,
    10: -0.05,
    11: 5,
    12: 0,
    13: 0.02,
    14: 4,
    15: 0.006,
    16: 14,
    17: 2,
    18: 0.04,
    19: 0.03,
    20: 0.6,
    21: 0,
    22: 0.016,
    23: 0.005,
    24: 0.003,
    26: 0.001,
    28: 0.001,
    29: 1,
    32: 300,
    33: 1,
    34: 1, 46: 0, 51: 1, 47: .6, 49: .3, 50: .5,
    45: 0.3,
    43: 0.2,
    41: 0.7,
    42: 2,
    38: 16,
    35: 3,
    36: 0.6,
    25: 60,
}
TUNE.update({22:.018, 28:.0002, 0:60, 42:1.3, 23:.006, 15:.006, 6:.15, 24:.005, 41:.75, 29:.8, 14:3, 17:1, 35:2, 1:3})
TUNE.update(eval("{" + os.environ.get("T", "") + "}"))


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
        machine.write(network.T, array("q", array("d", [TUNE.get(n, 0) for n in range(64)]).tobytes()))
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
    always = bool(program.layout.hosts) << MOST_MEASURES
    machine.set(MEASURING, current=NONE, unused=bits(unused))
    masks = (bits(foreseen.get(name, ())) & schema.known_to_a_seat | always for name in program.actions)
    machine.write(
        FORESEEN, [mask * (name in schema.foreseeable) for name, mask in zip(program.actions, masks, strict=True)]
    )
