"""Lowers phases, effects, hooks and triggers. One that can wait is cut into blocks at each place where it waits.

A block takes the values in scope. Scopes only grow inwards, so any block that can follow takes a prefix of them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from cardlang.dsl import types
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.builtin_record import Reads
from cardlang.dsl.ir.effects import Effect, can_wait, effect_of
from cardlang.dsl.ir.expressions import Var, Wording
from cardlang.dsl.ir.secrecy import reads_of
from cardlang.dsl.rule_sheet.phrases.short_phrases import in_words
from cardlang.dsl.source import Span
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.core import Command, Const, Local, Op, perform, primitive
from cardlang.interpreter.lowering.expressions import ExpressionLowering
from cardlang.interpreter.lowering.statements import StatementLowering, Where
from cardlang.interpreter.state.program import (
    CompiledAction,
    CompiledDecision,
    CompiledText,
    CompiledTrade,
    Function,
    SecretName,
)

# This is the block that runs after the statements being lowered, or None if there is none.
Next = Function | None


class RoutineLowering:
    def __init__(self, values: ExpressionLowering, compiled_action: Callable[[st.Action], CompiledAction]) -> None:
        self.builder, self.values, self.rules = values.builder, values, values.rules
        self.compiled_action = compiled_action
        self.statements = StatementLowering(values, self.function_of)
        self._functions: dict[st.Routine, Function] = {}
        self._triggers = {trigger.routine for trigger in self.rules.triggers}
        self._actions = {action.effect: action for action in self.rules.actions.values()}
        secrets, lets = self.statements.secrets, (one.var for one in self.rules.statements() if isinstance(one, st.Let))
        self._secret_lets = set(filter(secrets.must_stay_secret, lets)) if secrets else set()
        self._secret_formulas: dict[Var, SecretName] = {}
        self._shows_cards = any(Effect.SHOWS_CARDS in effect_of(one) for one in self.rules.statements())

    def function_of(self, routine: st.Routine) -> Function:
        if routine not in self._functions:
            # A routine that waits gets its title from its marker block instead.
            function = self.builder.declare(routine.params, "" if routine.waits else self._title(routine))
            self._functions[routine] = function
            self.builder.define_later(function, routine.params, lambda: [*self._routine(routine)], routine.span)
        return self._functions[routine]

    def text(self, wording: Wording, params: list[Var], span: Span) -> CompiledText:
        function = self.builder.explanation(params, self.values.tuple_of(wording.values), span)
        return CompiledText(wording, function, wording.values[0].span if wording.values else span)

    def _title(self, routine: st.Routine) -> str:
        sort = "phase" if routine.name in self.rules.phases else "action" if routine.name in self.rules.actions else ""
        return f"{'trigger' if routine in self._triggers else sort} {routine.name}"

    def _routine(self, routine: st.Routine) -> Iterator[core.Stmt]:
        where, description = Where(routine), routine.description if routine.is_phase else None
        if routine.waits:
            yield core.Push(self._marker(routine, description), routine.params)
        if self._shows_cards and routine in self._actions:
            yield from _note_choice(self._actions[routine])
        if description:
            yield core.Announce(routine, description, self.values.several(description.values), span=routine.span)
        if routine.tells and not (telling := self.statements.telling(routine)).moves:
            yield telling.write()
        if routine.waits:
            if routine.recursive:
                yield perform(Command.NEST, routine.span)
            yield from self._sequence(routine.body, routine.params, None, where)
        elif routine.recursive:
            yield core.Recursive(self.statements.block(routine.body, where), span=routine.span)
        else:
            yield from self.statements.block(routine.body, where)

    def _marker(self, routine: st.Routine, description: Wording | None) -> Function:
        """Defines an empty block.

        While it is on the stack, it shows that the routine is under way and gives its prompt.
        """
        params = routine.params if description else []
        marker = self.builder.define(self.builder.declare(params, self._title(routine)), params, [], None)
        marker.is_marker, marker.prompt = True, self.text(description, params, routine.span) if description else None
        return marker

    def _declare(self, scope: list[Var], where: Where) -> Function:
        function = self.builder.declare(scope)
        function.loops = where.loops
        for place, name in enumerate(scope):
            if name in self._secret_lets and name.origin:
                if name not in self._secret_formulas:
                    formula = self.builder.explanation(scope[:place], self.values.lower(name.origin), name.origin.span)
                    is_drawn = any(Reads.LUCK in reads_of(part) for part in name.origin.walk())
                    self._secret_formulas[name] = SecretName(place, formula, is_drawn)
                function.secret_names.append(self._secret_formulas[name])
        return function

    def _block(self, body: list[st.Stmt], scope: list[Var], then: Next, where: Where) -> Next:
        if not body:
            return then
        span = where.loops[-1].span if where.loops else body[0].span
        function = self._declare(scope, where)
        return self.builder.define_later(function, scope, lambda: self._sequence(body, scope, then, where), span)

    def _sequence(self, body: list[st.Stmt], scope: list[Var], then: Next, where: Where) -> list[core.Stmt]:
        """Lowers the statements up to the first that can wait. Those after it become a block of their own."""
        lowered: list[core.Stmt] = []
        for index, statement in enumerate(body):
            if can_wait(statement):
                rest = self._block(body[index + 1 :], scope, then, where)
                return [*lowered, *self.statements.doubts(statement), *self._waiting(statement, scope, rest, where)]
            lowered += self.statements.lower(statement, where)
            if isinstance(statement, st.Let):
                scope = [*scope, statement.var]
        return lowered + _jump(then, scope)

    def _waiting(self, statement: st.Stmt, scope: list[Var], then: Next, where: Where) -> Iterator[core.Stmt]:
        match statement:
            case st.Do(routine, args):
                push = core.Push(then, scope) if then else None
                yield core.Invoke(self.function_of(routine), self.values.several(args), push, span=statement.span)
            case st.If(branches, otherwise):
                arms = [
                    core.Branch(
                        self.values.lower(one.condition),
                        self._sequence(one.body, scope, then, where),
                        one.condition.span,
                    )
                    for one in branches
                ]
                yield core.If(arms, self._sequence(otherwise, scope, then, where))
            case st.DoEffect():
                yield from self._sequence(statement.body, scope, then, where)
            case st.Decision():
                yield self._await(self._decision(statement, scope, then, where), scope)
            case st.Trade():
                yield self._await(self._trade(statement, scope, then, where), scope)
            case st.For() | st.Repeat() | st.RepeatUntil() | st.TakeTurns():
                yield from self._loop(statement, scope, then, where._replace(loops=(*where.loops, statement)))
            case _:
                raise AssertionError(f"{type(statement).__name__} can wait, and so must be lowered here.")

    def _loop(self, loop: st.Loop, scope: list[Var], then: Next, where: Where) -> Iterator[core.Stmt]:
        """A loop becomes a block for one round, which takes the loop's own counters after the values in scope."""
        (subject,), program = loop.operands, self.builder.program
        value, counter, items = self.values.lower(subject), Var("", types.NUMBER), Var("", subject.type)
        start: dict[Var, core.Expr] = {}
        advance: list[core.Stmt] = []
        is_done = value
        if isinstance(loop, st.For):
            start = {items: value, counter: Const(0)}
            is_done = primitive(operators.EQUAL, Local(counter), primitive(builtins.COUNT, Local(items)))
            advance = [core.Assign(loop.item, primitive(Op.LOOK_UP, Local(items), Local(counter))), _add(1, counter)]
        elif isinstance(loop, st.Repeat):
            start, advance = {counter: value}, [_add(-1, counter)]
            is_done = primitive(operators.ORDERINGS["<"], Local(counter), Const(1))
        elif isinstance(loop, st.TakeTurns) and program.has_elimination:
            is_done = primitive(
                Op.OR, value, primitive(operators.IS_EMPTY, primitive(builtins.REMAINING, of=types.PLAYERS))
            )
        inner = [*scope, *start]
        head = self._declare(inner, where)
        leave = [*self._reason_for_ending(loop, where), *_jump(then, scope), core.Return()]
        body: list[core.Stmt] = [core.If([core.Branch(is_done, leave, subject.span)], []), *advance]
        if isinstance(loop, st.TakeTurns):
            turn = self._block(loop.body, scope, None, where)
            turn = turn or self.builder.define(self.builder.declare(scope), scope, [], None)
            values = primitive(Op.TUPLE, *map(Local, scope))
            body += [core.Push(head, inner), perform(Command.TAKE_TURN, None, Const(turn), values)]
        else:
            body += self._sequence(loop.body, [*inner, loop.item] if isinstance(loop, st.For) else inner, head, where)
        self.builder.define(head, inner, body, loop.span)
        if not isinstance(loop, st.For):
            yield perform(
                Command.NOTE_LOOP, None, Const(program.loop_bits.setdefault(loop, 1 << len(program.loop_bits)))
            )
        yield core.Invoke(head, (*map(Local, scope), *start.values()), span=subject.span)

    def _reason_for_ending(self, loop: st.Loop, where: Where) -> Iterator[core.Stmt]:
        """The last loop of `main` ends the game, so the result says which part of its condition came true."""

        def reason(condition: ex.Expr) -> core.Expr:
            if isinstance(condition, ex.Logic) and condition.word == "or":
                first, second = reason(condition.left), reason(condition.right)
                return primitive(Op.IF, self.values.lower(condition.left), first, second)
            return Const(in_words(condition, self.rules))

        is_last = where.routine and where.routine.name == "main" and loop is where.routine.body[-1]
        if is_last and isinstance(loop, st.RepeatUntil | st.TakeTurns):
            yield perform(Command.NOTE_REASON, loop.condition.span, reason(loop.condition))

    def _decision(self, decision: st.Decision, scope: list[Var], then: Next, where: Where) -> CompiledDecision:
        formula, values, who = self.builder.formula, self.values, decision.who
        seats = values.players(who) if who.type.inner else primitive(Op.TUPLE, values.player(who))
        secrets, arguments = self.statements.secrets, [value for offer in decision.offers for value in offer.args]
        moves = [decision] if decision.is_secret else []
        return CompiledDecision(
            decision=decision,
            span=decision.span,
            who=formula(scope, seats, who.span),
            offers=[
                (self.compiled_action(offer.action), formula(scope, values.tuple_of(offer.args), decision.span))
                for offer in decision.offers
            ],
            again=self._declare(scope, where),
            after=then,
            on_pass=self._block(decision.otherwise or [], scope, then, where),
            has_otherwise=decision.otherwise is not None,
            has_secret_parameters=bool(
                secrets and any(map(secrets.is_unknown if moves else secrets.secret_in, arguments))
            ),
            tracks_changed=secrets.tracks_changed_by(moves) if secrets else (),
            zones_changed=secrets.zones_changed_by(moves) if secrets else [],
        )

    def _trade(self, trade: st.Trade, scope: list[Var], then: Next, where: Where) -> CompiledTrade:
        formula, values, with_me = self.builder.formula, self.values, [*scope, trade.me]
        centre = values.player(trade.centre) if trade.centre else Const(None)
        terms = primitive(Op.TUPLE, centre, values.players(trade.traders), values.lower(trade.limit))
        card_type = trade.goods.type.item.name
        self.builder.program.has_trade = True
        return CompiledTrade(
            span=trade.span,
            terms=formula(scope, terms, trade.span),
            goods=formula(with_me, values.lower(trade.goods), trade.goods.span),
            destination=formula(with_me, values.lower(trade.destination), trade.destination.span),
            faces=[face for face in values.layout.face_rank if card_type in (None, self.rules.faces[face].type)],
            again=self._declare(scope, where),
            after=then,
        )

    def _await(self, source: CompiledDecision | CompiledTrade, scope: list[Var]) -> core.Stmt:
        self.builder.program.decisions.append(source)
        self.builder.define(source.again, scope, [core.Await(source, scope, span=source.span)], source.span)
        return core.Await(source, scope, span=source.span)


def _jump(then: Next, scope: list[Var]) -> list[core.Stmt]:
    return [core.Jump(then, scope)] if then else []


def _add(amount: int, counter: Var) -> core.Stmt:
    return core.Assign(counter, primitive(operators.ADD, Local(counter), Const(amount)))


def _note_choice(action: st.Action) -> Iterator[core.Stmt]:
    for_cards = [choice for choice in action.choices if choice.item.type.sort == "card"]
    lots = [Local(one.var) if one.size else primitive(Op.TUPLE, Local(one.var)) for one in for_cards]
    if lots:
        yield perform(Command.NOTE_CHOICE, None, Local(action.me), *lots)
