"""Has the machine rate moves, bargain and run trials in the samples of one seat, and reads the results."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from typing import cast

from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.backends.wasm.features.measures import MEASURING
from cardlang.interpreter.backends.wasm.machine import Machine, machine_for
from cardlang.interpreter.backends.wasm.observations import evidence_after
from cardlang.interpreter.backends.wasm.playouts.bot_rng import STREAMS
from cardlang.interpreter.backends.wasm.policies import Policy, install, set_measures
from cardlang.interpreter.backends.wasm.sample_plans import PlanEncoder
from cardlang.interpreter.backends.wasm.search import trials
from cardlang.interpreter.backends.wasm.search.sample_plan import PLAN_SPACE, Plan
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.backends.wasm.wat import NONE, signed
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.playouts.outcomes import Outcomes, Proposal, Rating
from cardlang.interpreter.sampling.sampler import MOST_DEALS, Sampler
from cardlang.interpreter.state.position import Position

_plan_numbers = count(1)
_WORK_OF_A_TRAP = 20_000


class Trials:
    """It assumes nothing about what the machine has done between two calls.

    Each method raises `Trap` if the game cannot be compiled, or if no sample can be made.
    """

    def __init__(self, s: Position, seat: int, policy: Policy) -> None:
        self._program, self._seat, self._policy = s.program, seat, policy
        self._plan_number, self._observed, self._offers = next(_plan_numbers), s.observed, s.open_offers
        self.base, self._to_base = Sampler(s, 1 << seat).deal_once()
        self._encoder = PlanEncoder(self.base, seat, machine_for(s.program).tables)
        self._templates: dict[int, tuple[int, LegalMove]] = {}  # The key is the identity of the move.

    def anytime_moves_made(self) -> int:
        return self._loaded().function(trials.anytime_moves_made)(self._seat)

    def rating(self, moves: Sequence[LegalMove], rng: BotRng) -> Rating:
        templates = [*map(self._template, moves)]
        while True:
            machine = self._loaded(afresh=True)
            machine.write(trials.MOVES, templates)
            machine.write(STREAMS, [signed(rng.state)])
            with _unless_a_measure_traps(machine):
                preferred = machine.function(trials.rate_moves)(self._seat)
                rng.state = machine.read(STREAMS)[0] % (1 << 64)
                return Rating(machine.read_floats(trials.RATED_CHANCES), preferred)

    def bargain(self) -> LegalMove:
        return self._trading_move(*self._asked(trials.bargain_in_a_sample))

    def proposals(self) -> list[Proposal[LegalMove]]:
        machine, found = self._asked(trials.proposals_in_a_sample)
        return [
            Proposal(self._trading_move(machine, machine.read(one)[0]), *machine.read_floats(one)[1:])
            for one in machine.read(found)
        ]

    def _asked(self, function: Callable[[int], int]) -> tuple[Machine, int]:
        while True:
            machine = self._loaded(afresh=True)
            with _unless_a_measure_traps(machine):
                return machine, machine.function(function)(self._seat)

    def _trading_move(self, machine: Machine, address: int) -> LegalMove:
        """The cards that the move names are ones that the seat sees, and so are the same in every sample."""
        (action, values, _), actions = machine.read(address), self._program.actions
        if action == NONE:
            return LegalMove(self._seat)
        _, first, *lots = machine.read(values)
        cards = [tuple(machine.read(lot)) for lot in lots]
        if action == machine.tables.action(actions["offer"]):
            return LegalMove(self._seat, actions["offer"], (), (None if first == NONE else first, *cards))
        offer = next(one for one in self._offers if one.id == machine.read(first)[0])
        return LegalMove(self._seat, actions["accept" if cards else "withdraw"], (), (offer, *cards))

    def seems_to_gain_from(self, offer_id: int) -> bool:
        index = [offer.id for offer in self._offers].index(offer_id)
        return bool(self._loaded(afresh=True).function(trials.seems_to_gain)(self._seat, index))

    def of_moves(self, moves: Sequence[LegalMove], seeds: range, horizon: int) -> Outcomes:
        templates, rows, work = [*map(self._template, moves)], list[list[float | None]](), 0
        machine, room = self._loaded(), trials.MOST_TRIALS // len(moves)
        machine.write(trials.MOVES, templates)
        for start in range(0, len(seeds), room):
            some = seeds[start : start + room]
            machine.function(trials.begin_batch)(some.start, len(some), horizon)
            work += _finish_batch(machine)
            found = zip(machine.read_floats(trials.VALUES), machine.read(trials.IS_DONE), strict=True)
            values = [value if is_done else None for value, is_done in found]
            rows += [values[first : first + len(moves)] for first in range(0, len(values), len(moves))]
        return Outcomes(rows, work)

    def _template(self, move: LegalMove) -> int:
        if id(move) not in self._templates:
            self._templates[id(move)] = self._encoder.template_of(self._to_base.legal_move(move)), move
            self._plan_number = next(_plan_numbers)
        return self._templates[id(move)][0]

    def _loaded(self, *, afresh: bool = False) -> Machine:
        """This thread's machine, with the plan in it. With `afresh`, its position is a sample."""
        machine, encoder = machine_for(self._program), self._encoder
        if len(encoder.words) > PLAN_SPACE.capacity:
            raise Trap
        is_loaded = machine.get(trials.BATCH, "plan_number") == self._plan_number and machine.policy is self._policy
        if not is_loaded:
            install(self._policy, machine)
            set_measures(machine, self._policy.unused, self._policy.foreseen)
            machine.write(trials.KNOWN_EVIDENCE, evidence_after(self._observed, machine))
            machine.write(PLAN_SPACE, encoder.words)
        if afresh or not is_loaded:
            machine.set(trials.BATCH, plan_number=0)
            _show_a_sample(machine, cast(Plan, encoder.plan))
            machine.set(trials.BATCH, plan_number=self._plan_number)
        return machine


def _show_a_sample(machine: Machine, plan: Plan) -> None:
    for deals in range(MOST_DEALS):
        with suppress(Trap):
            if machine.function(trials.show_a_sample)(plan, deals):
                return
    raise Trap


@contextmanager
def _unless_a_measure_traps(machine: Machine) -> Iterator[None]:
    """Switches off a measure that traps, for this plan, so that the work can be tried again."""
    machine.set(MEASURING, current=NONE)
    try:
        yield
    except Trap:
        if (measure := machine.get(MEASURING, "current")) == NONE:
            raise
        machine.set(MEASURING, unused=machine.get(MEASURING, "unused") | 1 << measure)


def _finish_batch(machine: Machine) -> int:
    """Gives the work that it took."""
    run_trials, is_done, work = machine.function(trials.run_trials), False, 0
    while not is_done:
        try:
            is_done = run_trials()
        except Trap:
            work += _WORK_OF_A_TRAP
        work += machine.get(WORK, "spent")
    return work
