"""Compiles a game's quick code."""

from __future__ import annotations

import math
from dataclasses import replace

from cardlang.interpreter.backends.python.compiler import helpers
from cardlang.interpreter.backends.python.quick import card_movement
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
    """Returns the quick program, or the ordinary one if Python cannot compile the quick code."""
    program = Program(ordinary.rules, ordinary.layout)
    names = helpers(program.rules, card_movement, legal_moves, random_play)
    source = QuickSource(program, names | {"PASS": legal_moves.PASS, "Pending": Pending, "new": tuple.__new__})
    source.namespace |= {"captured": captured, "floor": math.floor}
    try:
        blocks = [replace(block, body=[]) if block.only_explains else block for block in lower(program)]
        blocks = with_step_costs(program, with_defines_inlined(blocks))
        for action in program.actions.values():
            action.lists_legal_moves, action.has_unwrapped_choice = True, len(action.definition.choices) == 1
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
