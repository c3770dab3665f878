"""Compiles checked rules into a program that Python runs."""

from __future__ import annotations

from typing import Any

from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir.builtin_record import bounded, present
from cardlang.dsl.ir.builtins import subsets
from cardlang.dsl.ir.rules import Rules
from cardlang.interpreter.backends.python.expressions import ExpressionEmitter
from cardlang.interpreter.backends.python.source import Source
from cardlang.interpreter.backends.python.statements import StatementEmitter
from cardlang.interpreter.lowering.game import lower
from cardlang.interpreter.lowering.step_costs import with_step_costs
from cardlang.interpreter.runtime import (
    card_movement,
    clues,
    control_flow,
    decisions,
    primitives,
    subset_search,
    tells,
    tracks,
    trading,
)
from cardlang.interpreter.state import step_budget
from cardlang.interpreter.state.faults import OutOfSteps, raise_out_of_steps
from cardlang.interpreter.state.position import FINISH
from cardlang.interpreter.state.program import Program
from cardlang.interpreter.visibility.hand_knowledge import note_choice
from cardlang.interpreter.visibility.track_knowledge import note_doubt

_RUNTIME = (
    card_movement,
    clues,
    control_flow,
    decisions,
    primitives,
    step_budget,
    subset_search,
    tells,
    tracks,
    trading,
)


def compile_rules(rules: Rules) -> Program:
    program = Program(rules)
    source = Source(program, _helpers(rules))
    emitter = StatementEmitter(ExpressionEmitter(source))
    try:
        program.lowered = lower(program)
        for block in with_step_costs(program, program.lowered):
            emitter.function(block)
        source.compile()
    except (SyntaxError, RecursionError, MemoryError):
        hint = "Give parts of the longest lines names of their own, with `define` or `let`."
        raise fault(rules.phases["main"].span, "Something in this game is nested too deeply to run.", hint) from None
    return program


def _helpers(rules: Rules) -> dict[str, Any]:
    """The names that generated code may use: mostly the public functions of the runtime."""
    names = {
        name: value
        for module in _RUNTIME
        for name, value in vars(module).items()
        if not name.startswith("_") and getattr(value, "__module__", None) == module.__name__
    }
    seats = range(rules.players)
    # `around` looks the order of the seats up here, by the direction of play and the first seat.
    rounds = {way: [tuple((first + way * n) % len(seats) for n in seats) for first in seats] for way in (1, -1)}
    functions = {
        function.__name__: function
        for function in (bounded, raise_out_of_steps, note_choice, note_doubt, present, subsets)
    }
    return names | functions | {"FINISH": FINISH, "OutOfSteps": OutOfSteps, "rounds": rounds}
