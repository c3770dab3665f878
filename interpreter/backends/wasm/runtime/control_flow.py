"""Runs blocks until the game waits for someone, as `runtime/control_flow.py` does."""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.backends.wasm.runtime.scoring import best_seats, standings, with_partners
from cardlang.interpreter.backends.wasm.runtime.seats import around, seat_set
from cardlang.interpreter.backends.wasm.state.game_rng import set_seed
from cardlang.interpreter.backends.wasm.state.heap import collect_if_due, restore
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list
from cardlang.interpreter.backends.wasm.state.position import IS_TRIGGER_TRUE, POSITION, push
from cardlang.interpreter.backends.wasm.state.steps import WORK, spend
from cardlang.interpreter.backends.wasm.state.tables import COUNTS, EMPTY, GAME, MEMORY, Trigger
from cardlang.interpreter.backends.wasm.subset.language import (
    NONE,
    List,
    count_bits,
    export,
    inline,
    list_of,
    lowest_bit,
    run_block,
)
from cardlang.interpreter.runtime.control_flow import STEPS_FOR_A_TRIGGER, STEPS_FOR_A_TURN
from cardlang.interpreter.state.position import FINISH, MAIN


@export
def start(seed: int) -> None:
    restore(GAME.unstarted)
    set_seed(seed)
    push(after_setup, EMPTY)
    push(GAME.setup, EMPTY)
    proceed()
    if POSITION.opener == NONE:
        POSITION.opener = lowest_bit(POSITION.to_move) if count_bits(POSITION.to_move) == 1 else POSITION.active


@inline
def proceed() -> None:
    while True:
        collect_if_due()
        frame = POSITION.stack
        if POSITION.to_move or frame is None:
            return
        POSITION.stack = frame.below
        run_block(frame.block, frame.values)
        WORK.is_unwinding = False


@inline
def stop_waiting() -> None:
    POSITION.to_move, POSITION.pending, POSITION.market = 0, None, None


def _unwind(block: int, values: List[Any]) -> None:
    """Abandons the running blocks, and has this one run in their place."""
    WORK.is_unwinding = True
    push(block, values)


@MEMORY.block
def after_setup(values: List[Any]) -> None:
    POSITION.stage = MAIN
    push(after_main, EMPTY)
    push(GAME.main, EMPTY)


@MEMORY.block
def after_main(values: List[Any]) -> None:
    if not fire_trigger(after_main, EMPTY):
        finish(None)


@MEMORY.block
def _finish(values: List[Any]) -> None:
    finish(values[0])


def finish(ending: Trigger | None) -> None:
    stop_waiting()
    POSITION.stage, POSITION.ending, POSITION.trigger, POSITION.stack = FINISH, ending, None, None
    push(after_finish, EMPTY)
    push(GAME.finish, EMPTY)


@MEMORY.block
def after_finish(values: List[Any]) -> None:
    _conclude(NONE)


@MEMORY.block
def _with_winners(values: List[Any]) -> None:
    POSITION.ending = values[1]
    _conclude(values[0])


def _conclude(winners: int) -> None:
    table, scores = standings(), empty_list(GAME.players)
    for row in table:
        append(scores, row[0] if len(row) else 0)
    POSITION.scores, POSITION.winners = scores, best_seats(table) if winners == NONE else with_partners(winners)
    POSITION.stack, POSITION.trigger = None, None


@export
def end_game() -> None:
    _unwind(after_finish if POSITION.stage == FINISH else _finish, list_of(POSITION.trigger))


@export
def declare_winners(seats: List[int]) -> None:
    _unwind(_with_winners, list_of(seat_set(seats), POSITION.ending if POSITION.trigger is None else POSITION.trigger))


@export
def fire_trigger(resume: int, values: List[Any]) -> bool:
    """Starts the first trigger that has turned true, if any, with `resume` to follow it."""
    if POSITION.is_settled or POSITION.stage != MAIN or POSITION.trigger is not None:
        return False
    spend(GAME.steps_to_check_triggers)
    for index, trigger in enumerate(GAME.when_true):
        if not run_block(trigger.condition, EMPTY):
            IS_TRIGGER_TRUE[index] = False
        elif not IS_TRIGGER_TRUE[index]:
            spend(STEPS_FOR_A_TRIGGER)
            for later in range(index + 1, len(GAME.when_true)):
                if IS_TRIGGER_TRUE[later] and not run_block(GAME.when_true[later].condition, EMPTY):
                    IS_TRIGGER_TRUE[later] = False
            IS_TRIGGER_TRUE[index], POSITION.trigger = True, trigger
            COUNTS.triggers[trigger.number] += 1
            push(resume, values)
            push(leave_trigger, EMPTY)
            push(trigger.body, EMPTY)
            return True
    POSITION.is_settled = True
    return False


@MEMORY.block
def check_triggers(values: List[Any]) -> None:
    fire_trigger(check_triggers, EMPTY)


@inline
def push_trigger_check() -> None:
    if len(GAME.when_true):
        push(check_triggers, EMPTY)


@MEMORY.block
def leave_trigger(values: List[Any]) -> None:
    POSITION.trigger = None


@inline
def _push_hooks(hooks: List[int]) -> None:
    for index in range(len(hooks) - 1, -1, -1):
        push(hooks[index], EMPTY)


@export
def take_turn(body: int, values: List[Any]) -> None:
    spend(STEPS_FOR_A_TURN)
    if POSITION.out:
        _skip_those_out()
    if POSITION.opener == NONE:
        POSITION.opener = POSITION.active
    push(after_turn, EMPTY)
    push(body, values)
    _push_hooks(GAME.before_turn)


@MEMORY.block
def after_turn(values: List[Any]) -> None:
    push(pass_turn, EMPTY)
    push_trigger_check()
    _push_hooks(GAME.after_turn)


@MEMORY.block
def pass_turn(values: List[Any]) -> None:
    seat = POSITION.active + POSITION.direction
    seat = GAME.players - 1 if seat < 0 else 0 if seat == GAME.players else seat
    POSITION.active = seat if POSITION.next_turn == NONE else POSITION.next_turn
    POSITION.next_turn, POSITION.is_settled = NONE, False
    if POSITION.out:
        _skip_those_out()


def _skip_those_out() -> None:
    seats = around(POSITION.active)
    POSITION.active, POSITION.is_settled = seats[0] if len(seats) else POSITION.active, False


@export
def drop_turn() -> None:
    for _ in range(2):
        assert POSITION.stack is not None
        POSITION.stack = POSITION.stack.below


@export
def end_turn() -> None:
    _unwind(_unwind_turn, EMPTY)


@MEMORY.block
def _unwind_turn(values: List[Any]) -> None:
    while POSITION.stack is not None:
        for block in _TURN_ENDS:
            if POSITION.stack.block == block:
                return
        if POSITION.stack.block == leave_trigger:
            POSITION.trigger = None
        POSITION.stack = POSITION.stack.below


@MEMORY.block
def after_scenario_phase(values: List[Any]) -> None:
    fire_trigger(after_scenario_phase, EMPTY)


_TURN_ENDS = (after_turn, pass_turn, after_setup, after_main, after_finish, after_scenario_phase)


@export
def reverse_turns() -> None:
    POSITION.direction, POSITION.is_settled = -POSITION.direction, False


@export
def nest() -> None:
    depth, frames, frame = 0, 0, POSITION.stack
    while frame is not None:
        depth, frames, frame = depth + (frame.block == unnest), frames + 1, frame.below
    spend(frames // 4)
    assert depth < GAME.call_depth
    push(unnest, EMPTY)


@MEMORY.block
def unnest(values: List[Any]) -> None:
    pass
