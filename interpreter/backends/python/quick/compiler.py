"""Compiles a game's quick code."""

from __future__ import annotations

import math
from dataclasses import replace

from cardlang.interpreter.backends.python.compiler import helpers
from cardlang.interpreter.backends.python.quick.decisions import QuickControlFlow
from cardlang.interpreter.backends.python.quick.expressions import QuickExpressions
from cardlang.interpreter.backends.python.quick.source import QuickSource
from cardlang.interpreter.lowering.game import lower
from cardlang.interpreter.lowering.inlining import with_defines_inlined
from cardlang.interpreter.lowering.step_costs import with_step_costs
from cardlang.interpreter.moves import legal_moves
from cardlang.interpreter.playouts import random_play
from cardlang.interpreter.state.pending import Pending
from cardlang.interpreter.state.program import Program
from cardlang.interpreter.visibility.viewpoint import captured


def compile_quick(ordinary: Program) -> Program:
    """The ordinary program itself, if quick code would be too much for Python to compile."""
    program = Program(ordinary.rules, ordinary.layout)
    names = helpers(program.rules, legal_moves, random_play)
    source = QuickSource(program, names | {"PASS": legal_moves.PASS, "Pending": Pending, "new": tuple.__new__})
    source.namespace |= {"captured": captured, "floor": math.floor}
    try:
        blocks = [replace(block, body=[]) if block.only_explains else block for block in lower(program)]
        blocks = with_step_costs(program, with_defines_inlined(blocks))
        for action in program.actions.values():
            action.is_tidy, action.is_bare = True, len(action.definition.choices) == 1
        emitter = QuickControlFlow(QuickExpressions(source), blocks)
        for block in blocks:
            if not (block.only_explains or block.function.is_marker):
                emitter.function(block)
        source.compile()
    except (SyntaxError, RecursionError):
        return ordinary
    program.quick = program
    # Lowering numbers the blocks and the decisions of a game in the same way every time.
    for theirs, own in zip(ordinary.functions, program.functions, strict=False):
        program.counterparts[theirs.run] = getattr(own, "run", None)
    program.counterparts.update(zip(ordinary.decisions, program.decisions, strict=True))
    return program
