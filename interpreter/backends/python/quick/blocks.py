"""Blocks that run straight on. They leave the same frames as ordinary ones whenever they do wait, less the idle ones.

In a playout a decision picks its own move and calls its effects, and a loop goes round without leaving its function.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cardlang.dsl.ir.rules import Action, Routine, Stmt, Var, Wording
from cardlang.interpreter.backends.python.blocks import Next, RoutineEmitter
from cardlang.interpreter.backends.python.code import Body, Code
from cardlang.interpreter.backends.python.expressions import ExpressionEmitter
from cardlang.interpreter.backends.python.quick.expressions import QuickExpressions
from cardlang.interpreter.backends.python.quick.moves import Lister
from cardlang.interpreter.backends.python.quick.statements import QuickStatements
from cardlang.interpreter.backends.python.statements import Where
from cardlang.interpreter.lowering import costs
from cardlang.interpreter.state.program import CompiledAction, CompiledDecision, CompiledTrade, Function
from cardlang.interpreter.state.step_budget import QUICK_STEPS

_MOST_LINES_INLINED = 12
_NOT_INLINED = frozenset({"stop", "end game", "for", "repeat", "until"})


class QuickRoutines(RoutineEmitter):
    statement_emitter = QuickStatements
    statements: QuickStatements
    values: QuickExpressions

    def __init__(self, code: Code, values: ExpressionEmitter, verb_of: Callable[[Action], CompiledAction]) -> None:
        super().__init__(code, values, verb_of)
        self._loops: dict[Function, Body] = {}  # by the function that begins each round
        self._has_watchers = any(trigger.condition for trigger in values.rules.triggers)
        self._has_asides = any(action.anytime for action in values.rules.actions.values())

    def _announce_itself(self, body: Body, routine: Routine, description: Wording | None) -> None:
        pass

    def _describe(self, body: Body, routine: Routine, wording: Wording) -> None:
        body.charge(costs.of_values(wording.values), routine.span)
        body.line(self.statements.unsaid(wording))

    @contextmanager
    def _rounds(self, head: Function, scope: list[Var]) -> Iterator[Body]:
        with self.code.define(head, scope) as body, body.under("while True"):
            self._loops[head] = body
            yield body
            body.line("return")

    def _go_on(self, body: Body, block: Next, scope: list[Var]) -> None:
        if block not in self._loops:
            self._call(body, block, scope)
        elif self._loops[block] is body:
            body.line("continue")
        else:
            self._push(body, block, scope)  # Calls that lead back round would pile up.

    def _waiting(self, body: Body, statement: Stmt, scope: list[Var], then: Next, where: Where) -> None:
        if statement.op != "do" or then is None or self._loops.get(then) is not body:
            super()._waiting(body, statement, scope, then, where)
            return
        # If the phase gets to its end without waiting, the loop takes its frame back and goes round.
        self._push(body, then, scope)
        body.line("frame = s.stack")
        self.statements.statement(body, statement, where)
        body.line("if s.stack is frame and s.pending is None: s.stack = frame[2]; continue")

    def _call(self, body: Body, block: Next, scope: list[Var]) -> None:
        if block:
            body.line(f"{block.name}(s, {self.code.names(scope[: block.arity])})")

    def _wait(
        self, body: Body, helper: str, source: CompiledDecision | CompiledTrade, statement: Stmt, scope: list[Var]
    ) -> None:
        if (
            isinstance(source, CompiledDecision)
            and source.decision.manner != "at once"
            and not statement.args[0].type.inner
        ):
            self._ask(body, source, statement, scope)
            if source.answer is None:
                self._answer_as_told(source, scope)
        else:
            super()._wait(body, helper, source, statement, scope)

    def _ask(self, body: Body, question: CompiledDecision, statement: Stmt, scope: list[Var]) -> None:
        """`decisions.ask`, for one player."""
        values = f"({self.code.names(scope)})"
        if self._has_watchers:
            body.line(f"if not s.settled and fire_trigger(s, {question.again.name}, {values}): return")
        body.line(f"me = {self.values.emit(statement.args[0])} + 0")  # which fails for none
        actions = [verb for verb, _ in question.offers]
        given = []
        for number, (verb, (_, arguments)) in enumerate(zip(actions, question.decision.offers, strict=True)):
            given.append([f"given{number}_{index}" for index in range(len(arguments))])
            for name, argument in zip(given[-1], arguments, strict=True):
                body.line(f"{name} = {self.values.emit(argument)}")
            if _can_inline(verb.definition, scope):
                self._bind(body, [verb.definition.me, *verb.definition.params], ["me", *given[-1]])
                Lister(self.values, body, verb.definition).write()
                body.line(f"moves{number} = out")
            else:
                body.line(f"moves{number} = {verb.moves.name}(s, me, {_commas(given[-1])}None)")
        may_pass = question.decision.duty == "may"
        if not may_pass:
            with body.under(f"if not ({' or '.join(f'moves{number}' for number in range(len(actions)))})"):
                if question.has_otherwise:
                    self._go_on(body, question.on_pass, scope)
                else:
                    body.line("raise LookupError")
        waits = "s.revision >= s.horizon" + " or gets_a_chance(s, me)" * self._has_asides
        with body.under(f"{'if' if may_pass else 'elif'} {waits}"):
            self._leave_pending(body, question, values, list(map(_commas, given)))
        with body.under("else"):
            self._answer_at_random(body, question, scope, given)

    def _leave_pending(self, body: Body, question: CompiledDecision, values: str, given: list[str]) -> None:
        code, params = self.code, "".join(f"({one}), " for one in given)
        names = [f"{code.constant(verb)}, ({given[n]}), moves{n}" for n, (verb, _) in enumerate(question.offers)]
        offered = f"me: [{''.join(f'({one}), ' for one in names)}]" if self._has_asides else ""
        fields = f"{code.constant(question)}, {values}, (me,), ({params}), {{{offered}}}, (), None, None"
        body.line(f"s.pending = new(Pending, ({fields}))")
        if not self._has_asides:
            body.line("s.listed_for = me")
            groups = [f"({one}, False)" for one in names] + ["PASS"] * (question.decision.duty == "may")
            body.line(f"s.listed = ({''.join(f'{group}, ' for group in groups)})")

    def _answer_at_random(
        self, body: Body, question: CompiledDecision, scope: list[Var], given: list[list[str]]
    ) -> None:
        """`random_play.one_of`, and then `decisions.answer`."""
        counts = [f"len(moves{number})" for number in range(len(given))] + ["1"] * (question.decision.duty == "may")
        body.line("s.revision += 1")
        body.line("s.last_asked = me")
        body.line(f"s.steps = {QUICK_STEPS}")
        body.line(f"index = floor(s.rng[me]() * ({' + '.join(counts)}))")
        for number, (verb, _) in enumerate(question.offers):
            test = "True" if number == len(counts) - 1 else f"index < {' + '.join(counts[: number + 1])}"
            with body.under(f"{'elif' if number else 'if'} {test}"):
                body.line(f"s.made[{verb.number}] += 1")
                pick = f"moves{number}[{' - '.join(['index', *counts[:number]])}]"
                self._carry_out(body, question, verb, scope, given[number], pick)
        if question.decision.duty == "may":
            with body.under("else" if given else "if True"):
                body.line("s.made[-1] += 1")
                self._go_on(body, question.on_pass, scope)

    def _answer_as_told(self, question: CompiledDecision, scope: list[Var]) -> None:
        """`decisions.answer`, for a move that comes from outside."""
        question.answer = self.code.declare([])
        with self.code.define(question.answer, [], "values, me, verb, given, pick") as body:
            body.line(f"({self.code.names(scope)}) = values")
            for number, (verb, _) in enumerate(question.offers):
                with body.under(f"{'elif' if number else 'if'} verb is {self.code.constant(verb)}"):
                    given = [f"given[{index}]" for index in range(len(verb.definition.params))]
                    self._carry_out(body, question, verb, scope, given, "pick", is_outermost=True)
            with body.under("else" if question.offers else "if True"):
                self._call(body, question.on_pass, scope)

    def _carry_out(
        self,
        body: Body,
        question: CompiledDecision,
        verb: CompiledAction,
        scope: list[Var],
        given: list[str],
        pick: str,
        *,
        is_outermost: bool = False,
    ) -> None:
        effect, then = verb.definition.effect, question.again if question.decision.manner else question.after
        goes_straight_on = not (effect.waits or self._has_watchers or question.decision.manner)
        if not goes_straight_on:
            self._push(body, then, scope)
            if self._has_watchers:
                body.line("s.stack = (look_at_triggers, (), s.stack)")
        count = len(verb.definition.choices)
        if _can_inline(verb.definition, scope) and _is_straight(effect):
            self._bind(body, effect.params[: 1 + len(given)], ["me", *given])
            if count:
                names = self.code.names(effect.params[-count:])
                body.line(f"{names[:-2] if verb.is_bare else names} = {pick}")
            body.charge(costs.of_block(effect.body), effect.span)
            self.statements.note_choice(body, effect)
            self.statements.block(body, effect.body, Where(effect))
        else:
            choices = pick if verb.is_bare else f"*{pick}" if count else ""
            body.line(f"{verb.effect.name}(s, me, {_commas(given)}{choices})")
        if goes_straight_on:
            (self._call if is_outermost else self._go_on)(body, then, scope)

    def _bind(self, body: Body, variables: list[Var], values: list[str]) -> None:
        for variable, value in zip(variables, values, strict=True):
            body.line(f"{self.code.name(variable)} = {value}")


def _commas(parts: list[str]) -> str:
    return "".join(f"{part}, " for part in parts)


def _can_inline(action: Action, scope: list[Var]) -> bool:
    """Not inside its own effects, where its names are in use."""
    names = {action.me, *action.params, *action.effect.params, *(choice.var for choice in action.choices)}
    return len(action.steps) <= _MOST_LINES_INLINED and names.isdisjoint(scope)


def _is_straight(effect: Routine) -> bool:
    lines = [part.op for statement in effect.body for part in statement.walk()]
    is_simple = not effect.waits and not effect.recursive and not effect.is_phase
    return is_simple and len(lines) <= _MOST_LINES_INLINED and _NOT_INLINED.isdisjoint(lines)
