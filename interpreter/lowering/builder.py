"""Numbers the blocks of a program, and collects them as they are lowered."""

from __future__ import annotations

from collections.abc import Callable

from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir.expressions import Var
from cardlang.dsl.source import Span
from cardlang.interpreter.lowering import core
from cardlang.interpreter.state.program import Function, Program

# Every block takes all the values in scope, so many names and many decisions together would make a vast program.
_FREE_NAMES, _MOST_NAMES = 20, 50_000


class ProgramBuilder:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._blocks: dict[Function, core.Block] = {}
        self._postponed: list[Callable[[], None]] = []
        self._names = 0

    def declare(self, params: list[Var], title: str = "") -> Function:
        """Numbers a new block. `title` names the part of the game that it stands for, in the report of a fault."""
        self._names += max(0, len(params) - _FREE_NAMES)
        if self._names > _MOST_NAMES:
            origin = params[-1].origin
            span = origin.span if origin else self.program.rules.phases["main"].span
            raise fault(span, "Too many names are in use at once here.", "Split this into smaller phases or actions.")
        function = self.program.new_function([param.type for param in params])
        function.title = title.strip().replace("'", "")
        return function

    def define(self, function: Function, params: list[Var], body: list[core.Stmt], span: Span | None) -> Function:
        self._blocks[function] = core.Block(function, params, body, span)
        return function

    def define_later(
        self, function: Function, params: list[Var], body: Callable[[], list[core.Stmt]], span: Span
    ) -> Function:
        """Postpones lowering a body, so that a long chain of calls in the game does not become a deep recursion."""

        def work() -> None:
            self.define(function, params, body(), span)

        self._postponed.append(work)
        return function

    def explanation(self, params: list[Var], value: core.Expr, span: Span) -> Function:
        """Defines a block for a value that is only shown: a figure, a text's values, or what a choice picks from."""
        return self.define(self.declare(params), params, [core.Return(value, span=span)], span)

    def formula(self, params: list[Var], value: core.Expr, span: Span, title: str = "") -> Function:
        function = self.define(self.declare(params, title), params, [core.Return(value, span=span)], span)
        self._blocks[function].is_formula = True
        return function

    def finish(self) -> list[core.Block]:
        """Lowers the postponed bodies, and returns all the blocks in the order of their numbers."""
        while self._postponed:
            self._postponed.pop()()
        return [self._blocks[function] for function in self.program.functions]
