"""Lowers a whole game. The result does not yet pay for its steps: `step_costs.py` is the last pass."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir.components import Track
from cardlang.dsl.ir.rules import Rules, counted_zone
from cardlang.dsl.rule_sheet.phrases.short_phrases import as_written
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.actions import ActionLowering
from cardlang.interpreter.lowering.builder import ProgramBuilder
from cardlang.interpreter.lowering.expressions import ExpressionLowering
from cardlang.interpreter.lowering.presentation import lower_for_views
from cardlang.interpreter.lowering.statements import RUNNER, Where
from cardlang.interpreter.state.program import CompiledPassRule, CompiledTrigger, Function, Program, ScoreTerm

_MOST_TERMS = 30


def lower(program: Program) -> list[core.Block]:
    """Fills in the tables of an empty program, and gives the block of each function that they name."""
    rules, builder = program.rules, ProgramBuilder(program)
    values = ExpressionLowering(builder)
    actions = ActionLowering(values)
    function_of = actions.routines.function_of

    def formula(params: list[ex.Var], value: ex.Expr, title: str = "") -> Function:
        return builder.formula(params, values.lower(value), value.span, title)

    program.phases = {name: function_of(rules.phases[name]) for name in ("setup", "main", "finish")}
    program.anytime = [action for action in map(actions.compiled, rules.actions.values()) if action.definition.anytime]
    for required in rules.on_pass:
        assert required.reason
        reason = actions.routines.text(required.reason, [rules.me], required.condition.span)
        is_met = formula([rules.me], required.is_met, f"rule {required.rule}")
        program.on_pass.append(CompiledPassRule(required, is_met, reason))
    program.before_turn = [function_of(hook) for hook in rules.before_turn]
    program.after_turn = [function_of(hook) for hook in rules.after_turn]
    for trigger in rules.triggers:
        condition = formula([], trigger.condition, f"trigger {trigger.name}") if trigger.condition else None
        triggers = program.when_true if condition else program.when_empty.setdefault(trigger.zone, [])
        triggers.append(CompiledTrigger(trigger, condition, function_of(trigger.routine)))
    program.goal = [formula([rules.me], criterion.value, "the goal") for criterion in rules.goal]
    program.hint = formula([rules.me], rules.hint) if rules.hint else None
    for criterion in rules.goal[:1]:
        for label, sign, value, player, track in _terms(rules, criterion.value, rules.me, 1, None, _MOST_TERMS):
            program.terms.append(ScoreTerm(label, sign, formula([player], value), track))
    lower_for_views(values)
    for scenario in rules.scenarios:
        body = actions.routines.statements.block(scenario.body, Where(None))
        program.scenarios.append(builder.define(builder.declare([RUNNER]), [RUNNER], body, scenario.span))
    return builder.finish()


def _terms(
    rules: Rules, value: ex.Expr, player: ex.Var, sign: int, name: str | None, room: int
) -> Iterator[tuple[str, int, ex.Expr, ex.Var, Track | None]]:
    """Splits a score into the amounts that it adds up, each named as well as the rules allow."""
    match value:
        case ex.Apply(operators.ADD | operators.SUBTRACT as operator, [left, right]) if room > 1:
            yield from _terms(rules, left, player, sign, None, room * 3 // 4)
            yield from _terms(rules, right, player, sign if operator is operators.ADD else -sign, None, room // 4)
        case ex.Call(define, [whose]) if ex.is_read_of(whose, player) and define.body and not define.recursive:
            yield from _terms(rules, define.body, define.params[0], sign, _name_of(value, rules), room)
        case ex.TrackOf(track, holder) if ex.is_read_of(holder, player):
            yield _name_of(value, rules), sign, value, player, track
        case _:
            zone = counted_zone(value)
            label = zone.label if zone else name or _only_source_of(value, rules) or as_written(value, rules)
            yield label, sign, value, player, None


def _only_source_of(value: ex.Expr, rules: Rules) -> str | None:
    """The name of a zone, a define or a track says more to a player than the formula that scores it."""
    parts = list(value.walk())
    names = {_name_of(part, rules) for part in parts if isinstance(part, ex.PileOf | ex.RowOf)}
    if not names and isinstance(value, ex.Apply):
        names = {_name_of(part, rules) for part in parts if isinstance(part, ex.Call | ex.TrackOf)}
    return names.pop() if len(names) == 1 else None


def _name_of(part: ex.PileOf | ex.RowOf | ex.Call | ex.TrackOf, rules: Rules) -> str:
    book = rules.phrasebook
    match part:
        case ex.Call(define):
            return book.text(define.description or "") or book.title(define.name)
        case ex.TrackOf(track):
            return track.description or book.title(track.name)
        case _:
            return part.zone.label
