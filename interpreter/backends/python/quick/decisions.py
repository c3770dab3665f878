"""Translates control flow for quick code. When it waits, it leaves ordinary code's frames, without the markers.

In a playout a decision picks its own move and calls its effects, and a loop goes round without leaving its function.
"""

from __future__ import annotations

from cardlang.dsl.ir.expressions import Var
from cardlang.dsl.ir.statements import Action
from cardlang.interpreter.backends.python.quick.expressions import QuickExpressions
from cardlang.interpreter.backends.python.quick.moves import MoveListEmitter
from cardlang.interpreter.backends.python.quick.source import QuickBody
from cardlang.interpreter.backends.python.quick.statements import QuickStatements
from cardlang.interpreter.backends.python.source import Body, commas
from cardlang.interpreter.lowering import core
from cardlang.interpreter.state.program import CompiledAction, CompiledDecision, Function
from cardlang.interpreter.state.step_budget import QUICK_STEPS

_MOST_LINES_INLINED = 12
_NOT_INLINED = core.Return | core.ForEach | core.Repeat | core.Until | core.Recursive


class QuickControlFlow(QuickStatements):
    def __init__(self, values: QuickExpressions, blocks: list[core.Block]) -> None:
        super().__init__(values)
        self._blocks = blocks
        self._loops: dict[Function, Body] = {}  # by the function that runs each round
        self._has_triggers = bool(self.source.program.when_true)
        self._has_anytime = bool(self.source.program.anytime)

    def function(self, block: core.Block) -> None:
        with self.source.define(block.function, self.source.names(block.params)) as body:
            if not block.function.is_loop:
                self.block(body, block.body)
                return
            assert isinstance(body, QuickBody)
            self._loops[block.function] = body
            with body.under("while True"):
                body.begin_round()
                self.block(body, block.body)
                body.line("return")

    def statement(self, body: Body, statement: core.Stmt) -> None:
        match statement:
            case core.Push(function) if function.is_marker:
                pass
            case core.Jump(function, scope):
                self._go_on(body, function, scope)
            case core.Invoke(function, args, core.Push(then, scope)) if self._loops.get(then) is body:
                # If the phase gets to its end without waiting, the loop takes its frame back and goes round.
                self.push(body, then, scope)
                body.line(f"frame = s.stack; {function.name}(s, {self.values.several(args)})")
                body.line("if s.stack is frame and s.pending is None: s.stack = frame[2]; continue")
            case core.Await(CompiledDecision() as question, scope) if question.decision.manner != "at once":
                self._ask(body, question, scope)
                if question.answer is None:
                    self._answer_given_move(question, scope)
            case core.ListMoves():
                MoveListEmitter(self.values, body, statement).write()
                body.line("return out")
            case _:
                super().statement(body, statement)

    def _go_on(self, body: Body, block: Function | None, scope: list[Var]) -> None:
        if block is None or not block.is_loop:
            self._call(body, block, scope)
        elif self._loops.get(block) is body:
            body.line("continue")
        else:
            self.push(body, block, scope)  # A direct call could lead back here and overflow Python's stack.

    def _call(self, body: Body, block: Function | None, scope: list[Var]) -> None:
        if block:
            body.line(f"{block.name}(s, {self.source.names(scope[: block.arity])})")

    def _items_of(self, formula: Function) -> tuple[core.Expr, ...]:
        """The items of the tuple that a formula gives."""
        result = self._blocks[formula.number].result
        assert isinstance(result, core.Primitive)
        return result.args

    def _ask(self, body: Body, question: CompiledDecision, scope: list[Var]) -> None:
        """Writes inline code that does the work of `decisions.ask`, for a decision of one player."""
        values = f"({self.source.names(scope)})"
        if self._has_triggers:
            body.line(f"if not s.settled and fire_trigger(s, {question.again.name}, {values}): return")
        (who,) = self._items_of(question.who)
        assert isinstance(who, core.Primitive)
        body.line(f"me = {self.values.emit(who.args[0])} + 0")  # The sum fails for a none.
        actions = [action for action, _ in question.offers]
        given = []
        for number, (action, formula) in enumerate(question.offers):
            arguments = self._items_of(formula)
            given.append([f"given{number}_{index}" for index in range(len(arguments))])
            for name, argument in zip(given[-1], arguments, strict=True):
                body.line(f"{name} = {self.values.emit(argument)}")
            if _can_inline(action.definition, scope):
                self._bind(body, [action.definition.me, *action.definition.params], ["me", *given[-1]])
                listing = self._blocks[action.moves.number].body[-1]
                assert isinstance(listing, core.ListMoves)
                MoveListEmitter(self.values, body, listing).write()
                body.line(f"moves{number} = out")
            else:
                body.line(f"moves{number} = {action.moves.name}(s, me, {commas(given[-1])}None)")
        may_pass = question.decision.duty == "may"
        if not may_pass:
            with body.under(f"if not ({' or '.join(f'moves{number}' for number in range(len(actions)))})"):
                if question.has_otherwise:
                    self._go_on(body, question.on_pass, scope)
                else:
                    body.line("raise LookupError")
        waits = "s.revision >= s.horizon" + " or stops_for_anytime_move(s, me)" * self._has_anytime
        with body.under(f"{'if' if may_pass else 'elif'} {waits}"):
            self._leave_pending(body, question, values, list(map(commas, given)))
        with body.under("else"):
            self._answer_at_random(body, question, scope, given)

    def _leave_pending(self, body: Body, question: CompiledDecision, values: str, given: list[str]) -> None:
        source, params = self.source, "".join(f"({one}), " for one in given)
        names = [f"{source.constant(action)}, ({given[n]}), moves{n}" for n, (action, _) in enumerate(question.offers)]
        offered = f"me: [{''.join(f'({one}), ' for one in names)}]" if self._has_anytime else ""
        fields = f"{source.constant(question)}, {values}, (me,), ({params}), {{{offered}}}, (), None, None"
        body.line(f"s.pending = new(Pending, ({fields}))")
        if not self._has_anytime:
            body.line("s.listed_for = me")
            groups = [f"({one}, False)" for one in names] + ["PASS"] * (question.decision.duty == "may")
            body.line(f"s.listed = ({''.join(f'{group}, ' for group in groups)})")

    def _answer_at_random(
        self, body: Body, question: CompiledDecision, scope: list[Var], given: list[list[str]]
    ) -> None:
        """Writes inline code that picks a move as `random_play.one_of` does, and then makes it."""
        counts = [f"len(moves{number})" for number in range(len(given))] + ["1"] * (question.decision.duty == "may")
        body.line("s.revision += 1")
        body.line("s.last_asked = me")
        body.line(f"s.steps = {QUICK_STEPS}")
        body.line(f"index = floor(s.rng[me]() * ({' + '.join(counts)}))")
        for number, (action, _) in enumerate(question.offers):
            test = "True" if number == len(counts) - 1 else f"index < {' + '.join(counts[: number + 1])}"
            with body.under(f"{'elif' if number else 'if'} {test}"):
                body.line(f"s.made[{action.number}] += 1")
                pick = f"moves{number}[{' - '.join(['index', *counts[:number]])}]"
                self._carry_out(body, question, action, scope, given[number], pick)
        if question.decision.duty == "may":
            with body.under("else" if given else "if True"):
                body.line("s.made[-1] += 1")
                self._go_on(body, question.on_pass, scope)

    def _answer_given_move(self, question: CompiledDecision, scope: list[Var]) -> None:
        """Writes the function that makes a move which the caller gives, as `decisions.answer` does."""
        question.answer = self.source.program.new_function([])
        with self.source.define(question.answer, "values, me, action, given, pick") as body:
            body.line(f"({self.source.names(scope)}) = values")
            for number, (action, _) in enumerate(question.offers):
                with body.under(f"{'elif' if number else 'if'} action is {self.source.constant(action)}"):
                    given = [f"given[{index}]" for index in range(len(action.definition.params))]
                    self._carry_out(body, question, action, scope, given, "pick", is_outermost=True)
            with body.under("else" if question.offers else "if True"):
                self._call(body, question.on_pass, scope)

    def _carry_out(
        self,
        body: Body,
        question: CompiledDecision,
        action: CompiledAction,
        scope: list[Var],
        given: list[str],
        pick: str,
        *,
        is_outermost: bool = False,
    ) -> None:
        effect, then = action.definition.effect, question.again if question.decision.manner else question.after
        goes_straight_on = not (effect.waits or self._has_triggers or question.decision.manner)
        if not goes_straight_on:
            self.push(body, then, scope)
            if self._has_triggers:
                body.line("s.stack = (check_triggers, (), s.stack)")
        count = len(action.definition.choices)
        if (
            _can_inline(action.definition, scope)
            and not effect.waits
            and _is_straight(self._blocks[action.effect.number])
        ):
            self._bind(body, effect.params[: 1 + len(given)], ["me", *given])
            if count:
                names = self.source.names(effect.params[-count:])
                body.line(f"{names[:-2] if action.has_unwrapped_choice else names} = {pick}")
            self.block(body, self._blocks[action.effect.number].body)
        else:
            choices = pick if action.has_unwrapped_choice else f"*{pick}" if count else ""
            body.line(f"{action.effect.name}(s, me, {commas(given)}{choices})")
        if goes_straight_on:
            (self._call if is_outermost else self._go_on)(body, then, scope)

    def _bind(self, body: Body, variables: list[Var], values: list[str]) -> None:
        for variable, value in zip(variables, values, strict=True):
            body.line(f"{self.source.name(variable)} = {value}")


def _can_inline(action: Action, scope: list[Var]) -> bool:
    """Whether an action is short enough to inline, and none of its variables is already in scope."""
    names = {action.me, *action.params, *action.effect.params, *(choice.var for choice in action.choices)}
    return len(action.steps) <= _MOST_LINES_INLINED and names.isdisjoint(scope)


def _is_straight(effect: core.Block) -> bool:
    lines = [part for part in effect.walk() if isinstance(part, core.Statement)]
    return len(lines) <= _MOST_LINES_INLINED + 2 and not any(isinstance(line, _NOT_INLINED) for line in lines)
