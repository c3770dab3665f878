"""Has the machine try moves and deals on samples, and reads the outcomes."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import cast

from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.backends.wasm.machine import Machine, machine_for
from cardlang.interpreter.backends.wasm.sample_plans import PlanEncoder
from cardlang.interpreter.backends.wasm.search import trials
from cardlang.interpreter.backends.wasm.search.random_playouts import URGENT
from cardlang.interpreter.backends.wasm.search.sample_plan import PLAN_SPACE, Plan
from cardlang.interpreter.backends.wasm.wat import NONE
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.playouts.outcomes import LEFT_OUT, Method, Outcomes
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.state.position import Position

_plan_numbers = count(1)


class Trials:
    """Trials for one seat in one position. It assumes nothing about what the machine has done between two calls.

    If the game cannot be compiled, or the position does not fit, every trial is left out.
    """

    def __init__(self, s: Position, seat: int) -> None:
        self._program, self._plan_number = s.program, next(_plan_numbers)
        self.base, self._to_base = Sampler(s, 1 << seat).deal_once()
        self._encoder: PlanEncoder | None = None
        self._templates: dict[int, tuple[int, LegalMove]] = {}  # The key is the identity of the move.
        with suppress(Trap):
            self._encoder = PlanEncoder(self.base, seat, machine_for(s.program).tables)

    def of_moves(self, moves: Sequence[LegalMove | None], method: Method, seeds: range) -> list[Outcomes]:
        return self._run([*map(self._template, moves)], method, seeds, NONE, (), ())

    def of_half_a_deal(
        self, trader: int, gives: Sequence[int], gets: Sequence[int], method: Method, seeds: range
    ) -> list[Outcomes]:
        return self._run([NONE], method, seeds, trader, gives, gets)

    def _template(self, move: LegalMove | None) -> int:
        if move is None or self._encoder is None:
            return NONE
        if id(move) not in self._templates:
            self._templates[id(move)] = self._encoder.template_of(self._to_base.legal_move(move)), move
            self._plan_number = next(_plan_numbers)
        return self._templates[id(move)][0]

    def _loaded(self) -> tuple[Machine, int]:
        """This thread's machine, and the address of the plan in it."""
        machine, encoder = machine_for(self._program), self._encoder
        if encoder is None or len(encoder.words) > PLAN_SPACE.capacity:
            raise Trap
        if machine.get(trials.BATCH, "plan_number") != self._plan_number:
            machine.write(PLAN_SPACE, encoder.words)
            machine.set(trials.BATCH, plan_number=self._plan_number)
        return machine, encoder.plan

    def _run(
        self, moves: list[int], method: Method, seeds: range, trader: int, gives: Sequence[int], gets: Sequence[int]
    ) -> list[Outcomes]:
        try:
            machine, plan = self._loaded()
        except Trap:
            return [Outcomes([0] * len(moves), [LEFT_OUT] * len(moves), [0] * len(moves)) for _ in seeds]
        machine.write(trials.MOVES, moves)
        machine.write(trials.GIVES, gives)
        machine.write(trials.GETS, gets)
        machine.write(URGENT, [self._program.actions[name].number for name in method.urgent])
        begin_batch, outcomes, room = machine.function(trials.begin_batch), [], trials.MOST_TRIALS // len(moves)
        for start in range(0, len(seeds), room):
            some = seeds[start : start + room]
            begin_batch(cast(Plan, plan), method.playout, method.horizon, trader, some.start, len(some))
            outcomes += _finish_batch(machine, len(moves))
        return outcomes


def _finish_batch(machine: Machine, width: int) -> list[Outcomes]:
    run_trials, is_done = machine.function(trials.run_trials), False
    while not is_done:
        with suppress(Trap):
            is_done = run_trials()
    values = machine.read_floats(trials.VALUES)
    endings, lengths = machine.read(trials.ENDINGS).tolist(), machine.read(trials.LENGTHS).tolist()
    rows = (slice(start, start + width) for start in range(0, len(values), width))
    return [Outcomes(values[row], endings[row], lengths[row]) for row in rows]
