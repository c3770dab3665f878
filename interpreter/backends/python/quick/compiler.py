"""Compiles a game's quick code."""

from __future__ import annotations

import math

from cardlang.dsl.diagnostics import GameError
from cardlang.dsl.ir.rules import Action, Var
from cardlang.interpreter.backends.python.compiler import compile_with, helpers
from cardlang.interpreter.backends.python.moves import ActionEmitter
from cardlang.interpreter.backends.python.quick.blocks import QuickRoutines
from cardlang.interpreter.backends.python.quick.code import QuickCode
from cardlang.interpreter.backends.python.quick.expressions import QuickExpressions
from cardlang.interpreter.backends.python.quick.moves import Lister
from cardlang.interpreter.moves import legal_moves
from cardlang.interpreter.playouts import random_play
from cardlang.interpreter.state.program import CompiledAction, Function, Pending, Program


class QuickActions(ActionEmitter):
    expression_emitter = QuickExpressions
    routine_emitter = QuickRoutines
    values: QuickExpressions

    def _complete(self, verb: CompiledAction, given: list[Var]) -> None:
        verb.is_tidy, verb.is_bare = True, len(verb.definition.choices) == 1

    def _moves(self, action: Action, given: list[Var]) -> Function:
        function = self.code.declare(given)
        with self.code.define(function, given, "trace") as body:
            Lister(self.values, body, action).write()
            body.line("return out")
        return function


def compile_quick(ordinary: Program) -> Program:
    """The ordinary program itself, if quick code would be too much for Python to compile."""
    names = helpers(legal_moves, random_play)
    names |= {"PASS": legal_moves.PASS, "Pending": Pending, "new": tuple.__new__, "floor": math.floor}
    try:
        program = compile_with(QuickActions(QuickCode(Program(ordinary.rules, ordinary.layout), names)))
    except (GameError, SyntaxError, RecursionError):
        return ordinary
    program.quick = program
    program.counterparts = dict.fromkeys(ordinary.blocks)
    for key, landmark in ordinary.landmarks.items():
        own = program.landmarks[key]
        if isinstance(landmark, Function) and isinstance(own, Function):
            program.counterparts[landmark.run] = own.run
        else:
            program.counterparts[landmark] = own
    return program
