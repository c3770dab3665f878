"""Works out how deep recursion may go here, so that this back end traps before Python would run out of stack."""

from __future__ import annotations

from functools import cache
from typing import Any

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.lowering import core
from cardlang.interpreter.state.program import Program

_FRAMES = 750  # Python allows 1,000, of which its callers and its runtime take some.
_FRAMES_FOR_A_LAMBDA = _FRAMES_FOR_RUNNING_OUT = 3


def call_depth(program: Program) -> int:
    """Raises `Trap` if a chain of calls could be too long for Python even without recursion."""
    blocks: list[core.Block] = program.lowered
    recursive = {block.function for block in blocks if any(map(_counts_depth, block.body))}

    @cache
    def frames_of(number: int) -> int:
        """The most frames that a block takes, up to the next call that counts towards the depth."""
        return 1 + frames_in(blocks[number])

    def frames_in(node: Any) -> int:
        inside = max(map(frames_in, node.children()), default=0)
        if isinstance(node, core.Call | core.Invoke) and node.function not in recursive:
            return max(inside, frames_of(node.function.number))
        return inside + _FRAMES_FOR_A_LAMBDA * isinstance(node, core.Lambda)

    spare = _FRAMES - max(map(frames_of, range(len(blocks))))
    if spare < 0:
        raise Trap
    levels = [frames_of(function.number) for function in recursive]
    levels += [
        frames_of(one.body.number) + _FRAMES_FOR_RUNNING_OUT for some in program.when_empty.values() for one in some
    ]
    # Phases that wait are counted apart from the rest, so each sort gets half.
    return min(limits.CALL_DEPTH, spare // (2 * max(levels, default=1)))


def _counts_depth(statement: core.Stmt) -> bool:
    is_nest = isinstance(statement, core.Perform) and statement.command is core.Command.NEST
    return is_nest or isinstance(statement, core.Recursive)
