"""Has `random` and `quick` bots play whole games in WebAssembly, and reads the results."""

from __future__ import annotations

from array import array
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.backends.wasm.machine import Machine, machine_for
from cardlang.interpreter.backends.wasm.playouts import usage as watching
from cardlang.interpreter.backends.wasm.policies import Policy, install, set_measures
from cardlang.interpreter.backends.wasm.search.whole_games import (
    RESULTS,
    SERIES,
    play_games,
    play_on,
    start_game,
)
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.state.tables import COUNTS
from cardlang.interpreter.state.program import Program

_NO_LIMIT = 1 << 62


class Bots(NamedTuple):
    quick_seats: int = 0  # This has a bit for each seat that follows the policy. The others move at random.
    policy: Policy | None = None


def machine_with(bots: Bots, program: Program) -> Machine:
    """This thread's machine, whoever last played in it. It may raise `Trap`."""
    machine = machine_for(program)
    machine.set(SERIES, quick_seats=bots.quick_seats)
    if policy := bots.policy:
        install(policy, machine)
        set_measures(machine, policy.unused, policy.foreseen)  # A bot may have switched one off for a sample.
    return machine


def fill(program: Program, bots: Bots, rows: array[int], width: int, most_decisions: int) -> None:
    """Plays the game whose seed starts each row, and writes its results after that. One that traps is left as it is."""
    with suppress(Trap):
        machine, room = machine_with(bots, program), RESULTS.capacity // width * width
        for start in range(0, len(rows), room):
            machine.write(RESULTS, rows[start : start + room])
            machine.set(SERIES, at=0, is_under_way=False, most_decisions=most_decisions, is_watched=False)
            while not _play_some(machine, width):
                pass
            memoryview(rows)[start : start + room] = machine.read(RESULTS)


def _play_some(machine: Machine, width: int) -> bool:
    try:
        return machine.function(play_games)()
    except Trap:
        machine.set(SERIES, at=machine.get(SERIES, "at") + width, is_under_way=False)
        return False


def usage(program: Program, bots: Bots, seed: int) -> tuple[Counter[str], Counter[str], set[int], set[int]] | None:
    """The refusals of each rule, the firings of each trigger, the faces that were in play, and those chosen."""
    try:
        machine = machine_with(bots, program)
        machine.set(SERIES, is_watched=True)
        machine.function(start_game)(seed)
        while not machine.function(play_on)(_NO_LIMIT):
            pass
        machine.function(watching.note_cards)()
    except Trap:
        return None

    def counts(field: str, names: list[str]) -> Counter[str]:
        return Counter({name: n for name, n in zip(names, machine.read(machine.get(COUNTS, field)), strict=True) if n})

    def faces(field: str) -> set[int]:
        return {face for face, flag in enumerate(machine.read(machine.get(COUNTS, field))) if flag}

    if not machine.get(POSITION, "revision"):
        return None
    triggers = [trigger.name for trigger in program.rules.triggers]
    return (
        counts("refusals", [*program.rules.reasons]),
        counts("triggers", triggers),
        faces("is_in_play"),
        faces("is_chosen"),
    )
