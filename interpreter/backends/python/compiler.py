"""Compiles checked rules into a program."""

from __future__ import annotations

from collections.abc import Iterator
from types import ModuleType
from typing import Any

from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir.rules import Expr, Rules, Track, Var
from cardlang.dsl.rule_sheet.short_phrases import as_written
from cardlang.interpreter.backends.python.code import Code
from cardlang.interpreter.backends.python.moves import ActionEmitter
from cardlang.interpreter.backends.python.statements import Where
from cardlang.interpreter.lowering import costs
from cardlang.interpreter.runtime import builtins, card_movement, clues, control_flow, decisions, trading
from cardlang.interpreter.state import step_budget
from cardlang.interpreter.state.program import CompiledTrigger, Program, Term
from cardlang.interpreter.visibility import hand_knowledge

_MOST_TERMS = 30


def compile_rules(rules: Rules) -> Program:
    return compile_with(ActionEmitter(Code(Program(rules), helpers())))


def compile_with(actions: ActionEmitter) -> Program:
    code = actions.code
    program, rules = code.program, code.program.rules
    routines, emit = actions.routines, actions.values.emit

    program.phases = {name: routines.function_of(rules.phases[name]) for name in ("setup", "main", "finish")}
    program.anytime = [verb for verb in map(actions.verb_of, rules.actions.values()) if verb.definition.anytime]
    program.before_turn = [routines.function_of(hook) for hook in rules.before_turn]
    program.after_turn = [routines.function_of(hook) for hook in rules.after_turn]
    for trigger in rules.triggers:
        condition = code.formula([], emit(trigger.condition), trigger.condition.span) if trigger.condition else None
        if condition and trigger.condition:
            program.steps_to_watch += 2 * costs.of_values([trigger.condition])
            code.entitle(condition, "trigger", trigger.name)
        alarms = program.watchers if condition else program.when_empty.setdefault(trigger.zone, [])
        alarms.append(CompiledTrigger(trigger, condition, routines.function_of(trigger.routine)))
    program.goal = [code.formula([rules.me], emit(item.value), item.value.span) for item in rules.goal]
    for function in program.goal:
        code.entitle(function, "the", "goal")
    program.hint = code.formula([rules.me], emit(rules.hint), rules.hint.span) if rules.hint else None
    for criterion in rules.goal[:1]:
        for label, sign, value, player, track in _terms(rules, criterion.value, rules.me, 1, None, _MOST_TERMS):
            program.terms.append(Term(label, sign, code.formula([player], emit(value), value.span), track))
    for figure in rules.figures:
        function = code.declare([figure.pile])
        with code.define(function, [figure.pile]) as body:
            body.charge(costs.of_values([figure.value]), figure.value.span)
            body.line(f"return {emit(figure.value)}", figure.value.span)
        program.figures.setdefault(figure.zone, []).append((figure, function))
    for scenario in rules.scenarios:
        program.scenarios.append(code.declare([]))
        with code.define(program.scenarios[-1], [], "scene") as body:
            routines.statements.block(body, scenario.body, Where(None))
    try:
        code.compile()
    except (SyntaxError, RecursionError, MemoryError):
        hint = "Give parts of the longest lines names of their own, with `define` or `let`."
        raise fault(rules.phases["main"].span, "Something in this game is nested too deeply to run.", hint) from None
    program.prompts = {marker.run: text for marker, text in routines.prompts}
    return program


def helpers(*more: ModuleType) -> dict[str, Any]:
    """What generated code may call: the public functions of these modules."""
    return {
        name: value
        for module in (
            step_budget,
            builtins,
            clues,
            decisions,
            control_flow,
            hand_knowledge,
            trading,
            card_movement,
            *more,
        )
        for name, value in vars(module).items()
        if not name.startswith("_") and getattr(value, "__module__", None) == module.__name__
    }


def _terms(
    rules: Rules, value: Expr, player: Var, sign: int, name: str | None, room: int
) -> Iterator[tuple[str, int, Expr, Var, Track | None]]:
    """Splits a score into the amounts that it adds up, each named as well as the rules allow."""
    book = rules.phrasebook

    def is_mine(part: Expr) -> bool:
        return [(argument.op, argument.data) for argument in part.args] == [("var", player)]

    if value.op == "binary" and value.data in ("+", "-") and room > 1:
        yield from _terms(rules, value.args[0], player, sign, None, room * 3 // 4)
        yield from _terms(rules, value.args[1], player, sign if value.data == "+" else -sign, None, room // 4)
    elif value.op == "call" and is_mine(value) and not value.data.recursive:
        define = value.data
        label = book.text(define.description or "") or book.title(define.name)
        yield from _terms(rules, define.body, define.params[0], sign, label, room)
    elif value.op == "track" and is_mine(value):
        yield value.data.description or book.title(value.data.name), sign, value, player, value.data
    elif value.op == "count" and value.args[0].op == "cards" and value.args[0].args[0].op == "pile":
        yield value.args[0].args[0].data.label, sign, value, player, None
    else:
        yield name or as_written(value, rules), sign, value, player, None
