"""Translates the blocks and statements of the core to Python."""

from __future__ import annotations

from typing import assert_never

from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.backends.python.expressions import ExpressionEmitter
from cardlang.interpreter.backends.python.source import Body
from cardlang.interpreter.lowering import core
from cardlang.interpreter.state.program import CompiledDecision


class StatementEmitter:
    def __init__(self, values: ExpressionEmitter) -> None:
        self.source, self.values = values.source, values

    def function(self, block: core.Block) -> None:
        with self.source.define(block.function, self.source.names(block.params)) as body:
            self.block(body, block.body)

    def block(self, body: Body, statements: list[core.Stmt]) -> None:
        for statement in statements:
            self.statement(body, statement)

    def statement(self, body: Body, statement: core.Stmt) -> None:
        source, span, emit, several = self.source, statement.span, self.values.emit, self.values.several
        match statement:
            case core.Assign(var, value):
                body.line(f"{source.name(var)} = {emit(value)}", span)
            case core.Perform(command, args):
                body.line(f"{command.value}(s, {several(args)})", span)
            case core.Charge(steps):
                body.charge(steps, span)
            case core.Return(result):
                body.line(f"return {emit(result) if result else ''}", span)
            case core.If(branches, otherwise):
                for number, branch in enumerate(branches):
                    with body.under(f"{'elif' if number else 'if'} {emit(branch.condition)}", branch.span):
                        self.block(body, branch.body)
                if otherwise:
                    with body.under("else"):
                        self.block(body, otherwise)
            case core.ForEach(item, items, items_span):
                with body.under(f"for {source.name(item)} in {emit(items)}", items_span):
                    self.block(body, statement.body)
            case core.Repeat(times):
                with body.under(f"for _ in range({emit(times)})", span):
                    self.block(body, statement.body)
            case core.Until(condition):
                with body.under(f"while not {emit(condition)}", span):
                    self.block(body, statement.body)
            case core.Recursive(inner):
                body.line("enter_call(s)", span)
                with body.under("try"):
                    self.block(body, inner)
                with body.under("finally"):
                    body.line("s.depth -= 1")
            case core.Push(function, scope) | core.Jump(function, scope):
                body.line(f"s.stack = ({function.name}, ({source.names(scope[: function.arity])}), s.stack)")
            case core.Invoke(function, args, then):
                self.block(body, [then] if then else [])
                body.line(f"{function.name}(s, {several(args)})", span)
            case core.Await(asked, scope):
                helper = "ask" if isinstance(asked, CompiledDecision) else "open_market"
                body.line(f"{helper}(s, {source.constant(asked)}, ({source.names(scope)}))", span)
            case core.Announce(phase, wording, shown, is_banner, audience):
                text = f"{source.constant(wording)}, ({several(shown)})"
                line = f"announce(s, {source.constant(phase)}, {text}, {is_banner}, {audience and emit(audience)})"
                body.line(f"if s.log is not None: {line}" if phase else line, span)
            case core.ListMoves():
                self._list_moves(body, statement)
            case core.ScenarioLine(runner, _, _, [_, *_] as arranging):
                with body.under(f"with {source.name(runner)}.arranging()", span):
                    self.block(body, arranging)
            case core.ScenarioLine(runner, scenario_line, args):
                body.line(f"{source.name(runner)}.run({source.constant(scenario_line)}, {several(args)})", span)
            case _:
                assert_never(statement)

    def _list_moves(self, body: Body, listing: core.ListMoves) -> None:
        """Writes code that lists an action's moves."""
        if any(isinstance(step, core.Pick) and step.pruning for step in listing.steps):
            trace = self.source.name(listing.trace)
            body.line(f"steps, stages = s.steps, len({trace} or ())")
            with body.under("try"):
                self._steps_of(body, listing, prunes=True)
            with body.under("except OutOfSteps"):
                body.line(f"take_back_listing(s, steps, {trace}, stages)")
        self._steps_of(body, listing, prunes=False)

    def _steps_of(self, body: Body, listing: core.ListMoves, *, prunes: bool) -> None:
        """Each choice extends the moves in `out`; each requirement filters them."""
        source, emit, trace = self.source, self.values.emit, self.source.name(listing.trace)
        chosen: list[Var] = []
        body.line("out = [()]")
        for step in listing.steps:
            so_far = f"for ({source.names(chosen)}) in spend(s, out, {step.steps})"
            if isinstance(step, core.Pick):
                chosen.append(step.choice.var)
                options = self._pruned(step, step.pruning, trace) if prunes and step.pruning else emit(step.options)
                picks = f"for {source.name(step.choice.var)} in {options}"
                body.line(f"out = [({source.names(chosen)}) {so_far} {picks}]", step.choice.span)
            else:
                with body.under(f"if out and {emit(step.guard)}" if step.guard else "if out", step.span):
                    kept = f"[({source.names(chosen)}) {so_far} if {emit(step.condition)}]"
                    body.line(f"out = {kept}{' or out' * step.if_possible}", step.span)
            body.line(f"if {trace} is not None: {trace}.append(out)")
        body.line("return check_move_count(out)" if len(chosen) > 1 else "return out", listing.span)

    def _pruned(self, pick: core.Pick, pruning: core.Pruning, trace: str) -> str:
        assert isinstance(pick.options, core.Scan)
        source = self.source
        search = (
            f"pruned_subsets(s, {self.values.several(pick.subsets.args)}inputs={pruning.inputs.name}, "
            f"scope=({source.names(pruning.scope)}), test={pruning.test.name}, tests={pruning.tests}, "
            f"choice={source.constant(pick.choice.var)}, trace={trace})"
        )
        return f"spend(s, {search}, {pick.options.steps})"
