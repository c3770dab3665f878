"""Python for routines. One that can wait is cut into blocks, and what follows a wait is a frame on the stack.

A block takes the values in scope. Scopes only grow inwards, so any block that can follow takes a prefix of them.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager

from cardlang.dsl import types
from cardlang.dsl.check.call_graph import waits
from cardlang.dsl.ir.rules import Action, Expr, Routine, Stmt, Var, Wording
from cardlang.dsl.rule_sheet.short_phrases import in_words
from cardlang.dsl.source import Span
from cardlang.interpreter.backends.python.code import Body, Code
from cardlang.interpreter.backends.python.expressions import ExpressionEmitter
from cardlang.interpreter.backends.python.statements import StatementEmitter, Where
from cardlang.interpreter.lowering import costs
from cardlang.interpreter.state.program import CompiledAction, CompiledDecision, CompiledTrade, Function, Text

Next = Function | None


class RoutineEmitter:
    statement_emitter = StatementEmitter

    def __init__(self, code: Code, values: ExpressionEmitter, verb_of: Callable[[Action], CompiledAction]) -> None:
        self.code = code
        self.values = values
        self.verb_of = verb_of
        self.statements = self.statement_emitter(code, values, self.function_of)
        self.prompts: list[tuple[Function, Text]] = []
        self._functions: dict[Routine, Function] = {}
        self._triggers = {trigger.routine for trigger in code.program.rules.triggers}

    def function_of(self, routine: Routine) -> Function:
        if routine not in self._functions:
            self._functions[routine] = self.code.declare(routine.params, routine)
            self.code.later(lambda: self._routine(routine))
        return self._functions[routine]

    def text(self, wording: Wording, params: list[Var], span: Span) -> Text:
        function = self.code.declare(params)
        with self.code.define(function, params) as body:
            if wording.values:
                body.charge(costs.of_values(wording.values), span)
            body.line(f"return ({self.values.several(wording.values)})")
        return Text(wording, function, wording.values[0].span if wording.values else span)

    def _routine(self, routine: Routine) -> None:
        code, where = self.code, Where(routine)
        with code.define(self._functions[routine], routine.params) as body:
            description = routine.description if routine.is_phase else None
            self._announce_itself(body, routine, description)
            body.charge(costs.of_block(routine.body), routine.span)
            self.statements.note_choice(body, routine)
            if description:
                self._describe(body, routine, description)
            if routine.waits:
                if routine.recursive:
                    body.line("nest(s)", routine.span)
                self._sequence(body, routine.body, routine.params, None, where)
            elif routine.recursive:
                body.line("deeper(s)", routine.span)
                with body.under("try"):
                    self.statements.block(body, routine.body, where)
                with body.under("finally"):
                    body.line("s.depth -= 1")
            else:
                self.statements.block(body, routine.body, where)

    def _announce_itself(self, body: Body, routine: Routine, description: Wording | None) -> None:
        marker = self._marker(body, routine, description) if routine.waits else self._functions[routine]
        self.code.entitle(marker, self._sort(routine), routine.name)

    def _describe(self, body: Body, routine: Routine, wording: Wording) -> None:
        code = self.code
        subject = f"{code.constant('phase')}, {code.constant(routine)}, {code.constant(wording)}"
        with body.under("if s.log is not None"):
            body.line(f"s.steps -= {costs.of_values(wording.values)}")
            body.line(f"announce(s, {subject}, ({self.values.several(wording.values)}))", routine.span)

    def _marker(self, body: Body, routine: Routine, description: Wording | None) -> Function:
        """An idle frame. While it is on the stack the routine is under way, and its words are the prompt."""
        marker = self.code.formula(routine.params if description else [], "None", None)
        if description:
            self.prompts.append((marker, self.text(description, routine.params, routine.span)))
        self._push(body, marker, routine.params)
        return marker

    def _sort(self, routine: Routine) -> str:
        rules = self.code.program.rules
        if routine in self._triggers:
            return "trigger"
        return "phase" if routine.name in rules.phases else "action" if routine.name in rules.actions else ""

    def _push(self, body: Body, block: Next, scope: list[Var]) -> None:
        if block:
            body.line(f"s.stack = ({block.name}, ({self.code.names(scope[: block.arity])}), s.stack)")

    def _go_on(self, body: Body, block: Next, scope: list[Var]) -> None:
        """As the last thing that a block does."""
        self._push(body, block, scope)

    def _block(self, statements: list[Stmt], scope: list[Var], then: Next, where: Where) -> Next:
        if not statements:
            return then
        function = self.code.declare(scope, (where.routine, statements[0], "from"))
        function.loops = where.loops

        def emit() -> None:
            with self.code.define(function, scope) as body:
                self._sequence(body, statements, scope, then, where)

        self.code.later(emit)
        return function

    def _sequence(self, body: Body, statements: list[Stmt], scope: list[Var], then: Next, where: Where) -> None:
        for index, statement in enumerate(statements):
            if waits(statement):
                self._waiting(body, statement, scope, self._block(statements[index + 1 :], scope, then, where), where)
                return
            self.statements.statement(body, statement, where)
            if statement.op == "let":
                scope = [*scope, statement.data]
        self._go_on(body, then, scope)

    def _waiting(self, body: Body, statement: Stmt, scope: list[Var], then: Next, where: Where) -> None:
        match statement.op:
            case "do":
                self._push(body, then, scope)
                self.statements.statement(body, statement, where)
            case "if":
                for number, (condition, block) in enumerate(zip(statement.args, statement.blocks, strict=False)):
                    with body.under(f"{'elif' if number else 'if'} {self.values.emit(condition)}", condition.span):
                        self._sequence(body, block, scope, then, where)
                with body.under("else"):
                    self._sequence(body, statement.blocks[-1], scope, then, where)
            case "decision":
                self._decision(body, statement, scope, then, where)
            case "trade":
                self._trade(body, statement, scope, then, where)
            case _:
                self._loop(body, statement, scope, then, where)

    def _loop(self, body: Body, loop: Stmt, scope: list[Var], then: Next, where: Where) -> None:
        code, subject = self.code, loop.args[0]
        counter, items = Var("", types.NUMBER), Var("", subject.type)
        own = {"for": [items, counter], "repeat": [counter]}.get(loop.op, [])
        inner = scope + own
        head = code.declare(inner, (where.routine, loop, "round"))
        where = where._replace(loops=(*where.loops, loop))
        head.loops = where.loops
        if loop.op != "for":
            bit = code.program.loop_bits.setdefault(loop, 1 << len(code.program.loop_bits))
            body.line(f"s.loops_begun |= {bit:#x}")
        first = {"for": "{}, 0", "repeat": "{}"}.get(loop.op, "").format(self.values.emit(subject) if own else "")
        body.line(f"{head.name}(s, {code.names(scope)}{first})", subject.span)
        count = code.name(counter)
        with self._rounds(head, inner) as body:
            self.statements.step(body, loop)
            if own:
                done = f"{count} == len({code.name(items)})" if loop.op == "for" else f"{count} < 1"
            else:
                done = self.values.emit(subject)
            with body.under(f"if {done}", subject.span):
                if not own and where.routine and where.routine.name == "main" and loop is where.routine.body[-1]:
                    body.line(f"s.why = {self._why(subject)}", subject.span)
                self._go_on(body, then, scope)
                body.line("return")
            if loop.op == "take_turns":
                turn = self._block(loop.blocks[0], scope, None, where._replace(turns=where.turns + 1))
                turn = turn or code.formula(scope, "None", None, (where.routine, loop, "idle"))
                self._push(body, head, inner)
                body.line(f"take_turn(s, {turn.name}, ({code.names(scope)}))")
                return
            if loop.op == "for":
                body.line(f"{code.name(loop.data)} = {code.name(items)}[{count}]")
                inner = [*inner, loop.data]
            if own:
                body.line(f"{count} {'+' if loop.op == 'for' else '-'}= 1")
            self._sequence(body, loop.blocks[0], inner, head, where)

    def _rounds(self, head: Function, scope: list[Var]) -> AbstractContextManager[Body]:
        return self.code.define(head, scope)

    def _why(self, condition: Expr) -> str:
        """Code for the words that say which part of the game's last condition came true."""
        if condition.op == "binary" and condition.data == "or":
            first, second = condition.args
            return f"({self._why(first)} if {self.values.emit(first)} else {self._why(second)})"
        return self.code.constant(in_words(condition, self.code.program.rules))

    def _decision(self, body: Body, statement: Stmt, scope: list[Var], then: Next, where: Where) -> None:
        code, values, who = self.code, self.values, statement.args[0]
        seats = f"tuple(map(present, {values.emit(who)}))" if who.type.inner else f"({self.statements.someone(who)},)"
        question = CompiledDecision(
            decision=statement.data,
            span=statement.span,
            who=code.formula(scope, seats, who.span),
            offers=[
                (self.verb_of(action), code.formula(scope, f"({values.several(arguments)})", statement.span))
                for action, arguments in statement.data.offers
            ],
            again=code.declare(scope, (where.routine, statement, "again")),
            after=then,
            on_pass=self._block(statement.blocks[0], scope, then, where) if statement.blocks else then,
            has_otherwise=bool(statement.blocks),
        )
        self._enter(body, "ask", question, statement, scope, where)

    def _trade(self, body: Body, statement: Stmt, scope: list[Var], then: Next, where: Where) -> None:
        code, values = self.code, self.values
        centre, traders, limit, goods, basket = statement.args
        trading = [*scope, statement.data.me]
        code.program.has_trade = True
        first = self.statements.someone(centre) if statement.data.has_centre else "None"
        terms = f"({first}, tuple(map(present, {values.emit(traders)})), {values.emit(limit)})"
        trade = CompiledTrade(
            span=statement.span,
            terms=code.formula(scope, terms, statement.span),
            goods=code.formula(trading, values.emit(goods), goods.span),
            basket=code.formula(trading, values.emit(basket), basket.span),
            faces=[n for n in values.layout.face_rank if goods.type.item.name in (None, values.rules.faces[n].type)],
            again=code.declare(scope, (where.routine, statement, "again")),
            after=then,
        )
        self._enter(body, "open_market", trade, statement, scope, where)

    def _enter(
        self,
        body: Body,
        helper: str,
        source: CompiledDecision | CompiledTrade,
        statement: Stmt,
        scope: list[Var],
        where: Where,
    ) -> None:
        source.again.loops = where.loops
        self.code.program.landmarks[where.routine, statement] = source
        self._wait(body, helper, source, statement, scope)
        with self.code.define(source.again, scope) as again:
            self._wait(again, helper, source, statement, scope)

    def _wait(
        self, body: Body, helper: str, source: CompiledDecision | CompiledTrade, statement: Stmt, scope: list[Var]
    ) -> None:
        body.line(f"{helper}(s, {self.code.constant(source)}, ({self.code.names(scope)}))", statement.span)
