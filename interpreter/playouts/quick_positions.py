"""Positions that run on a game's quick code.

Quick code plays the same game, but keeps no log, has no words and cannot explain a fault. It fails wherever ordinary
code would, and sometimes sooner, so whoever catches `CAUGHT` from it makes the move again in ordinary code.
"""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.moves import legal_moves, make_move
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.state.pending import Group, Pending
from cardlang.interpreter.state.position import NOBODY, Frame, Position
from cardlang.interpreter.state.program import CompiledAction, Program, Values
from cardlang.interpreter.state.step_budget import QUICK_STEPS


def program_of(program: Program) -> Program:
    if program.quick is None:
        from cardlang.interpreter.backends.python.quick.compiler import (
            compile_quick,  # only here, to keep start-up short
        )

        program.quick = compile_quick(program)
    return program.quick


def unstarted(program: Program, seed: int) -> Position:
    twin = program_of(program)
    # A game with no quick code of its own needs its log, without which descriptions are not worked out.
    s = Position(twin, seed, logged=twin is program)
    s.steps = QUICK_STEPS
    control_flow.begin_setup(s)
    return s


def start(program: Program, seed: int) -> Position:
    s = unstarted(program, seed)
    control_flow.proceed(s)
    return s


def quick_copy(position: Position) -> Position:
    """A copy of the position that runs on quick code."""
    s, program = position.copy(), program_of(position.program)
    if program is not position.program:
        s.program, s.log = program, None
        s.stack = _stack(program, s.stack)
        s.pending = s.pending and _pending(program, s.pending)
    s.steps = QUICK_STEPS
    return s


def _stack(program: Program, frame: Frame) -> Frame:
    frames = []
    while frame:
        block, values, frame = frame
        if values and type(values[0]) is Pending:
            values = (_pending(program, values[0]),)
        # The interpreter's own blocks serve both programs; an idle frame has None for a counterpart.
        if block := program.counterparts.get(block, block):
            frames.append((block, values))
    for block, values in reversed(frames):
        frame = (block, values, frame)
    return frame


def _pending(program: Program, pending: Pending) -> Pending:
    source, values, seats, params, _, sealed, market, _ = pending
    sealed = tuple((seat, play and (program.actions[play[0].name], play[1], play[2])) for seat, play in sealed)
    return Pending(program.counterparts[source], values, seats, params, {}, sealed, market)


def groups(s: Position, seat: int) -> list[Group]:
    s.steps = QUICK_STEPS
    return legal_moves.groups(s, seat, True)


def make(s: Position, seat: int, action: CompiledAction | None, params: Values, pick: Any, anytime: bool) -> None:
    s.steps, s.listed_for = QUICK_STEPS, NOBODY
    pending = s.pending
    assert pending
    answer = pending.source.answer
    if answer is None or anytime:
        make_move.submit(s, seat, action, params, (pick,) if action and action.has_unwrapped_choice else pick, anytime)
    else:
        s.pending = None
        s.revision += 1
        try:
            answer.run(s, pending.values, seat, action, params, pick)
        except control_flow.Unwind as unwind:
            control_flow.abandon(s, unwind)
    if s.pending is None:
        control_flow.proceed(s)
