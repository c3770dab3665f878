"""Runs blocks until the game waits for someone: turns, triggers and endings."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NoReturn

from cardlang.dsl import limits
from cardlang.dsl.ir.builtin_record import Fault
from cardlang.dsl.ir.builtins import around
from cardlang.interpreter.runtime.error_reports import explain
from cardlang.interpreter.runtime.scoring import best_seats, standings
from cardlang.interpreter.state.errors import CAUGHT
from cardlang.interpreter.state.faults import too_deep
from cardlang.interpreter.state.position import FINISH, MAIN, SETUP, Position, Result
from cardlang.interpreter.state.program import Block, Function, Program, Values
from cardlang.interpreter.state.step_budget import spend_steps

STEPS_FOR_A_TRIGGER = 20
STEPS_FOR_A_TURN = 6


class Unwind(Exception):
    """Raised to abandon the running block. The block `then` runs in its place."""

    def __init__(self, then: Block, *values: Any) -> None:
        self.then = then
        self.values = values


def start(program: Program, seed: int, *, names: Iterable[str] = ()) -> Position:
    s = Position(program, seed)
    s.names = tuple(names) or s.names
    begin_setup(s)
    run(s)
    return s


def begin_setup(s: Position) -> None:
    s.stack = (s.program.phases["setup"].run, (), (_after_setup, (), None))


def run(s: Position) -> None:
    try:
        proceed(s)
    except CAUGHT as error:
        raise explain(s, error) from None


def proceed(s: Position) -> None:
    """Runs blocks until a decision is pending or none is left. Unlike `run`, it raises a fault as it is."""
    while s.pending is None and s.stack is not None:
        block, values, s.stack = s.stack
        try:
            block(s, *values)
        except Unwind as unwind:
            s.pending, s.depth = None, 0
            s.stack = (unwind.then, unwind.values, s.stack)


def push(s: Position, block: Function | None, values: Values) -> None:
    if block is not None:
        s.stack = (block.run, values[: block.arity], s.stack)


def _after_setup(s: Position) -> None:
    s.stage = MAIN
    s.stack = (s.program.phases["main"].run, (), (after_main, (), None))


def after_main(s: Position) -> None:
    if not fire_trigger(s, after_main, ()):
        finish(s, None)


def finish(s: Position, ending: str | None) -> None:
    s.stage, s.ending, s.trigger, s.pending = FINISH, ending, None, None
    s.stack = (s.program.phases["finish"].run, (), (after_finish, (), None))


def after_finish(s: Position) -> None:
    _conclude(s, None, s.ending)


def _conclude(s: Position, winners: tuple[int, ...] | None, ending: str | None) -> None:
    table = standings(s)
    teams = s.program.rules.teams or list(range(len(table)))
    if winners is None:
        seats = best_seats(s, table)
    else:
        seats = [seat for seat, team in enumerate(teams) if any(teams[winner] == team for winner in winners)]
    s.result = Result([row[0] if row else 0 for row in table], seats, ending)
    s.stack = s.pending = s.trigger = None
    s.record("end", s.result)


def end_game(s: Position) -> NoReturn:
    if s.stage == FINISH:
        raise Unwind(after_finish)
    raise Unwind(finish, s.trigger and s.trigger.name)


def declare_winners(s: Position, seats: tuple[int, ...]) -> NoReturn:
    if None in seats:
        raise TypeError
    raise Unwind(_conclude, seats, s.trigger.name if s.trigger else s.ending)


def fire_trigger(s: Position, resume: Block, values: Values) -> bool:
    """Starts the first trigger that has turned true, if any, with `resume` to follow it."""
    if s.settled or s.stage != MAIN or s.trigger is not None:
        return False
    s.steps -= s.program.steps_to_check_triggers
    bit = 1
    for compiled in s.program.when_true:
        assert compiled.condition
        if not compiled.condition.run(s):
            s.true_triggers &= ~bit
        elif not s.true_triggers & bit:
            s.steps -= STEPS_FOR_A_TRIGGER
            if s.steps < 0:
                hint = "See that one trigger does not undo what another has done."
                raise Fault("Triggers keep setting each other off here.", hint, compiled.trigger.routine.span)
            _rearm_after(s, bit)
            s.true_triggers |= bit
            s.trigger = compiled.trigger
            s.record("trigger", compiled.trigger)
            s.stack = (compiled.body.run, (), (_leave_trigger, (), (resume, values, s.stack)))
            return True
        bit <<= 1
    s.settled = True
    return False


def _rearm_after(s: Position, bit: int) -> None:
    """Notes which later triggers are false now, since the one about to run may turn them true again."""
    for compiled in s.program.when_true[bit.bit_length() :]:
        bit <<= 1
        if s.true_triggers & bit and compiled.condition and not compiled.condition.run(s):
            s.true_triggers &= ~bit


def check_triggers(s: Position) -> None:
    fire_trigger(s, check_triggers, ())


def _leave_trigger(s: Position) -> None:
    s.trigger = None


def take_turn(s: Position, body: Block, values: Values) -> None:
    s.steps -= STEPS_FOR_A_TURN
    if s.out:
        _give_the_turn_from(s, s.active)
    s.record("turn", s.active)
    s.stack = (body, values, (_after_turn, (), s.stack))
    for hook in reversed(s.program.before_turn):
        push(s, hook, ())


def _after_turn(s: Position) -> None:
    s.stack = (check_triggers, (), (_pass_turn, (), s.stack))
    for hook in reversed(s.program.after_turn):
        push(s, hook, ())


def _pass_turn(s: Position) -> None:
    following = (s.active + s.direction) % s.program.rules.players
    _give_the_turn_from(s, following if s.next_turn is None else s.next_turn)
    s.next_turn = None


def _give_the_turn_from(s: Position, seat: int) -> None:
    """A seat that is out hands the turn on to the next that is in."""
    set_active(s, next(iter(around(s, seat)), seat) if s.out else seat)


def eliminate(s: Position, seats: tuple[int, ...], is_out: bool) -> None:
    spend_steps(s, len(seats))
    for seat in sorted({*seats}):
        if s.out >> seat & 1 != is_out:
            s.out ^= 1 << seat
            s.settled = False
            s.record("eliminate" if is_out else "bring_back", seat)


def still_in(s: Position, seats: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([seat for seat in seats if not s.out >> seat & 1]) if s.out else seats


def drop_turn(s: Position) -> None:
    """Pops the frames of the turn's end and of its loop, for a `stop` inside `take turns`."""
    assert s.stack and s.stack[2]
    s.stack = s.stack[2][2]


def end_turn(s: Position) -> NoReturn:
    raise Unwind(_unwind_turn)


def _unwind_turn(s: Position) -> None:
    while s.stack and s.stack[0] not in _TURN_ENDS:
        if s.stack[0] is _leave_trigger:
            s.trigger = None
        s.stack = s.stack[2]


def after_scenario_phase(s: Position) -> None:
    """Runs when the phase that a scenario started has ended, and fires any triggers that are due."""
    fire_trigger(s, after_scenario_phase, ())


def start_scenario_phase(s: Position, phase: Block, values: Values, name: str) -> None:
    s.stage = {"setup": SETUP, "finish": FINISH}.get(name, MAIN)
    s.pending = s.trigger = None
    s.stack = (phase, values, ({"main": after_main, "finish": after_finish}.get(name, after_scenario_phase), (), None))


_TURN_ENDS = (_after_turn, _pass_turn, _after_setup, after_main, after_finish, after_scenario_phase)


def set_active(s: Position, seat: int) -> None:
    s.active = seat
    s.settled = False


def give_turn(s: Position, seat: int) -> None:
    s.next_turn = seat


def note_reason(s: Position, words: str) -> None:
    s.why = words


def note_loop(s: Position, bit: int) -> None:
    s.loops_begun |= bit


def reverse_turns(s: Position) -> None:
    s.direction = -s.direction
    s.settled = False
    s.record("reverse", None)


def nest(s: Position) -> None:
    """Enforces the limit on call depth for a phase that both waits and calls itself, by counting frames."""
    depth, frames, frame = 0, 0, s.stack
    while frame:
        depth += frame[0] is _unnest
        frames += 1
        frame = frame[2]
    spend_steps(s, frames // 8)
    if depth >= limits.CALL_DEPTH:
        raise too_deep()
    s.stack = (_unnest, (), s.stack)


def _unnest(s: Position) -> None:
    pass
