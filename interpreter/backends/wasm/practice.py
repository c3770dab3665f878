"""Has bots practise one or more sets of rules. The work is counted in steps, so the result is the same everywhere."""

from __future__ import annotations

import hashlib
import zlib
from array import array
from collections.abc import Callable, Sequence
from typing import TypeVar

from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.backends.wasm.features.measures import CHANGED, MEASURING, STEPS_TAKEN, USES
from cardlang.interpreter.backends.wasm.learning import self_play
from cardlang.interpreter.backends.wasm.learning.critic import SCALES
from cardlang.interpreter.backends.wasm.learning.network import AVERAGE_WEIGHTS, WEIGHTS, add_to_average
from cardlang.interpreter.backends.wasm.machine import Machine, compiled_for, new_machine
from cardlang.interpreter.backends.wasm.policies import Policy, install, set_measures
from cardlang.interpreter.backends.wasm.runtime_module import runtime_version
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.backends.wasm.wat import NONE, WORD
from cardlang.interpreter.state.program import Program

Item = TypeVar("Item")
_WORK_IN_A_CALL = 8_000_000
_WORK_OF_A_TRAP = 200_000
_SURVEY_SHARE = 0.04  # After this share of the work, the measures that do not earn their cost are dropped.
_AVERAGED_SHARE = 0.25  # The policy is the average over this last share of the work.
_DEAR, _TOO_DEAR = 60, 3000  # These are steps for one measure.
_FIRST_SCALES = array("q", array("d", [1.0] * 4).tobytes()).tolist() + [0] * 3


def fingerprint(programs: Sequence[Program], work: int) -> bytes:
    """A digest of all that practice depends on. It may raise `Trap`."""
    parts = [runtime_version(), b"%d" % work, *(compiled_for(one).digest for one in programs)]
    return hashlib.sha256(b"".join(parts)).digest()


def practised(programs: Sequence[Program], work: int, report: Callable[[float], None]) -> Policy:
    """The sets of rules take turns at one table of weights. It may raise `Trap`."""
    machines = [*map(new_machine, programs)]
    names = [name for machine in machines for name in machine.schema.measures]
    # By what only one set has, the bots could tell the sets apart, and would fall into other habits in each.
    unused = _not_in_all([{*machine.schema.measures} for machine in machines])
    ignored = sorted(_not_in_all([{key for part in one.parts.values() for key in part} for one in machines]))
    foreseen = {action: names for program in programs for action in program.actions}
    blank = Policy(zlib.compress(bytes(WEIGHTS.capacity * WORD), 1), _FIRST_SCALES, [], foreseen, ignored)
    for machine in machines:
        install(blank, machine)
    last, turn = machines[0], min(_WORK_IN_A_CALL, int(work * _SURVEY_SHARE) + 1)
    done, averaged, is_surveyed = 0, 0, False
    while done < work:
        for machine in machines:
            if machine is not last:
                machine.room_of(WEIGHTS)[:] = last.room_of(WEIGHTS)
                machine.write(SCALES, last.read(SCALES))
            set_measures(machine, unused, foreseen)
            done += _practise_a_while(machine, turn, max(1000 - 1000 * done // work, 0), unused)
            last = machine
        if not is_surveyed and done >= work * _SURVEY_SHARE:
            is_surveyed, foreseen = True, _survey(machines, unused)
        if done >= min(work * (1 - _AVERAGED_SHARE) + averaged * turn, work):
            averaged += 1
            last.function(add_to_average)(averaged)
        report(min(done / work, 1))
    weights = zlib.compress(last.room_of(AVERAGE_WEIGHTS), 1)
    return Policy(weights, last.read(SCALES).tolist(), sorted(unused), foreseen, ignored)


def _not_in_all(sets: list[set[Item]]) -> set[Item]:
    return set.union(*sets) - set.intersection(*sets)


def _practise_a_while(machine: Machine, work: int, thousandths_left: int, unused: set[str]) -> int:
    """A game that meets a fault is given up. If a measure was the cause, that is added to the unused ones."""
    try:
        machine.function(self_play.practise)(work, thousandths_left)
    except Trap:
        if (measure := machine.get(MEASURING, "current")) != NONE:
            unused.add(machine.schema.measures[measure])
        return machine.get(WORK, "spent") + _WORK_OF_A_TRAP
    return machine.get(WORK, "spent")


def _survey(machines: list[Machine], unused: set[str]) -> dict[str, list[str]]:
    """Each action keeps the measures that it was seen to change, but only one that is dear."""
    costs: dict[str, float] = {}
    changed: dict[str, dict[str, None]] = {}
    for machine in machines:
        names = machine.schema.measures
        for name, uses, steps in zip(names, machine.room_of(USES), machine.room_of(STEPS_TAKEN), strict=False):
            costs[name] = max(costs.get(name, 0), steps / max(uses, 1))
        for action, bits in zip(machine.tables.module.program.actions, machine.room_of(CHANGED), strict=False):
            changed.setdefault(action, {}).update(
                {name: None for number, name in enumerate(names) if bits >> number & 1}
            )
    unused.update(name for name, cost in costs.items() if cost > _TOO_DEAR)
    kept = {}
    for action, found in changed.items():
        dear = [name for name in found if costs[name] > _DEAR and name not in unused]
        kept[action] = [name for name in found if name not in dear[1:]]
    return kept
