"""Lowers figures, arrangements, gauges and `tell` lines to blocks that play itself never runs."""

from __future__ import annotations

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.gauges import gauges
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.expressions import ExpressionLowering
from cardlang.interpreter.state.program import CompiledTell, Function


def lower_for_views(values: ExpressionLowering) -> None:
    program, shown = values.builder.program, values.rules.presentation

    def explanation(params: list[ex.Var], first: ex.Expr, *others: ex.Expr | None) -> Function:
        return values.builder.explanation(
            params, core.primitive(core.Op.TUPLE, *map(values.optional, (first, *others))), first.span
        )

    for figure in shown.figures:
        function = explanation(figure.params, figure.value, figure.limit)
        program.figures.setdefault(figure.zone, []).append((figure, function))
    for zone, arrangement in shown.arrangements.items():
        program.arrangements[zone] = arrangement, explanation([arrangement.subject], arrangement.value)
    for gauge in gauges(values.rules):
        program.gauges.append((gauge, explanation([], gauge.approach.value, gauge.approach.limit, gauge.tallied)))


class Telling:
    """Where a routine's `tell` lines are written in the log: after each of `moves`, or else when it starts."""

    def __init__(self, values: ExpressionLowering, routine: st.Routine) -> None:
        self._routine = routine
        self._compiled = [_compiled(values, routine, tell) for tell in routine.tells]
        named = {part.var for tell in routine.tells for value in _operands(tell) for part in _reads(value)}
        self.moves = _first_moves(routine.body, named & {*routine.params})

    def write(self) -> core.Stmt:
        params = core.primitive(core.Op.TUPLE, *map(core.Local, self._routine.params))
        return core.perform(core.Command.TELL, None, core.Const(self._routine), core.Const(self._compiled), params)


def _operands(tell: st.Tell) -> list[ex.Expr]:
    return [*tell.wording.values, *filter(None, [tell.condition])]


def _reads(value: ex.Expr) -> list[ex.Read]:
    return [part for part in value.walk() if isinstance(part, ex.Read)]


def _compiled(values: ExpressionLowering, routine: st.Routine, tell: st.Tell) -> CompiledTell:
    params, shown = routine.params, tell.wording.values
    harmless: set[ex.Expr] = {*shown}
    for part in (part for value in _operands(tell) for part in value.walk()):
        if isinstance(part, ex.Apply) and part.builtin in (builtins.COUNT, operators.IS_EMPTY):
            harmless.update(part.args)
    examined = {part.var for value in _operands(tell) for part in _reads(value) if part not in harmless}
    plain = [params.index(value.var) for value in shown if isinstance(value, ex.Read)]
    function = None
    if tell.condition or len(plain) < len(shown):
        result = values.tuple_of(shown)
        if tell.condition:
            result = core.primitive(core.Op.IF, values.lower(tell.condition), result, core.Const(None))
        function = values.builder.explanation(params, result, tell.span)
    return CompiledTell(tell.wording, function, plain, [place for place, var in enumerate(params) if var in examined])


def _first_moves(body: list[st.Stmt], named: set[ex.Var]) -> list[st.Stmt]:
    """The first line that moves one of the named cards; or such a line in each branch of an `if`."""
    for statement in body:
        if isinstance(statement, st.Move) and statement.cards.type.innermost.sort == "card":
            parts = [part for part in statement.cards.walk() if not _only_converts(part)]
            if all(isinstance(part, ex.Read) and part.var in named for part in parts):
                return [statement]
        elif isinstance(statement, st.If) and all(found := [_first_moves(block, named) for block in statement.blocks]):
            return [move for moves in found for move in moves]
    return []


def _only_converts(value: ex.Expr) -> bool:
    is_wrapped = isinstance(value, ex.Apply) and value.builtin is operators.ONE
    return is_wrapped or isinstance(value, ex.Narrow | ex.Retype | ex.ListOf)
