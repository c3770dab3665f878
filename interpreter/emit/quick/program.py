"""Compiles a game's quick code."""

from __future__ import annotations

import math

from cardlang.dsl.diagnostics import GameError
from cardlang.interpreter import listing
from cardlang.interpreter.compiled import Function, Pending, Program
from cardlang.interpreter.emit.quick.code import QuickCode
from cardlang.interpreter.emit.quick.moves import QuickActions
from cardlang.interpreter.program import compile_with, helpers


def compile_quick(ordinary: Program) -> Program:
    """The ordinary program itself, if quick code would be too much for Python to compile."""
    names = helpers(listing) | {"PASS": listing.PASS, "Pending": Pending, "new": tuple.__new__, "floor": math.floor}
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
