"""Blocks that run straight on. They leave the same frames as ordinary ones whenever they do wait, less the idle ones.

In a playout a decision picks its own move and calls its effects, and a loop goes round without leaving its function.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cardlang.dsl.rules import Action, Routine, Stmt, Var, Wording
from cardlang.interpreter.budget import QUICK_STEPS
from cardlang.interpreter.compiled import Ask, Bazaar, Function, Verb
from cardlang.interpreter.emit import costs
from cardlang.interpreter.emit.blocks import Next, RoutineEmitter
from cardlang.interpreter.emit.code import Body, Code
from cardlang.interpreter.emit.expressions import ExpressionEmitter
from cardlang.interpreter.emit.quick.statements import QuickStatements


class QuickRoutines(RoutineEmitter):
    statement_emitter = QuickStatements
    statements: QuickStatements

    def __init__(self, code: Code, values: ExpressionEmitter, verb_of: Callable[[Action], Verb]) -> None:
        super().__init__(code, values, verb_of)
        self._loops: dict[Function, Body] = {}  # by the function that begins each round
        self._has_watchers = any(trigger.condition for trigger in values.rules.triggers)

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
        if block is None:
            return
        if block not in self._loops:
            body.line(f"{block.name}(s, {self.code.names(scope[: block.arity])})")
        elif self._loops[block] is body:
            body.line("continue")
        else:
            self._push(body, block, scope)  # Calls that lead back round would pile up.

    def _wait(self, body: Body, helper: str, source: Ask | Bazaar, statement: Stmt, scope: list[Var]) -> None:
        if isinstance(source, Ask) and source.decision.manner != "at once" and not statement.args[0].type.inner:
            self._ask(body, source, statement, scope)
        else:
            super()._wait(body, helper, source, statement, scope)

    def _ask(self, body: Body, question: Ask, statement: Stmt, scope: list[Var]) -> None:
        """`decisions.ask`, for one player."""
        values = f"({self.code.names(scope)})"
        if self._has_watchers:
            body.line(f"if not s.settled and fire_trigger(s, {question.again.name}, {values}): return")
        body.line(f"me = {self.values.emit(statement.args[0])} + 0")  # which fails for none
        verbs = [verb for verb, _ in question.offers]
        given = []
        for number, (verb, (_, arguments)) in enumerate(zip(verbs, question.decision.offers, strict=True)):
            given.append("".join(f"given{number}_{index}, " for index in range(len(arguments))))
            for index, argument in enumerate(arguments):
                body.line(f"given{number}_{index} = {self.values.emit(argument)}")
            body.line(f"moves{number} = {verb.moves.name}(s, me, {given[-1]}None)")
        may_pass = question.decision.duty == "may"
        if not may_pass:
            with body.under(f"if not ({' or '.join(f'moves{number}' for number in range(len(verbs)))})"):
                if question.has_otherwise:
                    self._go_on(body, question.on_pass, scope)
                else:
                    body.line("raise LookupError")
        with body.under(f"{'if' if may_pass else 'elif'} s.revision >= s.horizon"):
            self._leave_pending(body, question, values, given)
        with body.under("else"):
            self._answer_at_random(body, question, scope, given)

    def _leave_pending(self, body: Body, question: Ask, values: str, given: list[str]) -> None:
        code, params = self.code, "".join(f"({one}), " for one in given)
        names = [f"{code.constant(verb)}, ({given[n]}), moves{n}" for n, (verb, _) in enumerate(question.offers)]
        has_asides = any(action.anytime for action in self.values.rules.actions.values())
        offered = f"me: [{''.join(f'({one}), ' for one in names)}]" if has_asides else ""
        fields = f"{code.constant(question)}, {values}, (me,), ({params}), {{{offered}}}, (), None"
        body.line(f"s.pending = new(Pending, ({fields}))")
        if not has_asides:
            body.line("s.listed_for = me")
            groups = [f"({one}, False)" for one in names] + ["PASS"] * (question.decision.duty == "may")
            body.line(f"s.listed = ({''.join(f'{group}, ' for group in groups)})")

    def _answer_at_random(self, body: Body, question: Ask, scope: list[Var], given: list[str]) -> None:
        """`random_play.one_of`, and then `decisions.answer`."""
        counts = [f"len(moves{number})" for number in range(len(given))] + ["1"] * (question.decision.duty == "may")
        body.line("s.revision += 1")
        body.line("s.last_asked = me")
        body.line(f"s.steps = {QUICK_STEPS}")
        body.line(f"index = floor(s.dice[me]() * ({' + '.join(counts)}))")
        for number, (verb, _) in enumerate(question.offers):
            test = "True" if number == len(counts) - 1 else f"index < {' + '.join(counts[: number + 1])}"
            with body.under(f"{'elif' if number else 'if'} {test}"):
                body.line(f"s.made[{verb.number}] += 1")
                pick = f"moves{number}[{' - '.join(['index', *counts[:number]])}]"
                choices = pick if verb.is_bare else f"*{pick}" if verb.action.choices else ""
                self._carry_out(body, question, verb, scope, f"{verb.effect.name}(s, me, {given[number]}{choices})")
        if question.decision.duty == "may":
            with body.under("else" if given else "if True"):
                body.line("s.made[-1] += 1")
                self._go_on(body, question.on_pass, scope)

    def _carry_out(self, body: Body, question: Ask, verb: Verb, scope: list[Var], effects: str) -> None:
        then = question.again if question.decision.manner else question.after
        if verb.action.effect.waits or self._has_watchers or question.decision.manner:
            self._push(body, then, scope)
            if self._has_watchers:
                body.line("s.stack = (look_at_triggers, (), s.stack)")
            body.line(effects)
        else:
            body.line(effects)
            self._go_on(body, then, scope)
