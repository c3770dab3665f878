"""A pass that replaces calls of small defines by their bodies.

A fault can then no longer name the defines that were under way, so the back end that explains faults does without it.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from cardlang.dsl.ir import operators
from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.step_costs import is_bulky
from cardlang.interpreter.state.program import Function

_LARGEST_INLINED = 80  # in nodes, with the define's own calls inlined


class Inliner:
    def __init__(self, blocks: list[core.Block]) -> None:
        self._blocks = blocks
        self._bodies: dict[Function, core.Expr | None] = {}

    def inlined(self, node: Any) -> Any:
        if not any(type(part) is core.Call for part in node.walk()):
            return node
        node = node.with_children(self.inlined)
        if not isinstance(node, core.Call) or not _can_inline(node) or not (body := self._small_body(node.function)):
            return node
        body = _substituted(body, dict(zip(self._blocks[node.function.number].params, node.args, strict=True)))
        return replace(body, inlined_calls=body.inlined_calls + 1)

    def _small_body(self, function: Function) -> core.Expr | None:
        if function not in self._bodies:
            self._bodies[function] = None  # A recursive call finds this None, and so is not inlined.
            body = (result := self._blocks[function.number].result) and self.inlined(result)
            self._bodies[function] = body if body and len(body.walk()) <= _LARGEST_INLINED else None
        return self._bodies[function]


def _can_inline(call: core.Call) -> bool:
    """Whether a call may be inlined. Its arguments must be cheap and safe, as the body may repeat or skip them."""
    is_plain = all(
        isinstance(arg, core.Const | core.Local) or (isinstance(arg, core.Primitive) and arg.op is operators.ACTIVE)
        for arg in call.args
    )
    # A bulky value is paid for at each call that it goes through, and must not get cheaper.
    is_light = not is_bulky(call.type) or call.type.sort == "scale"
    return is_plain and is_light and not any(is_bulky(arg.type) for arg in call.args)


def _substituted(node: Any, args: dict[Var, core.Expr]) -> Any:
    if isinstance(node, core.Local) and node.var in args:
        return replace(args[node.var])
    return node.with_children(lambda child: _substituted(child, args))
