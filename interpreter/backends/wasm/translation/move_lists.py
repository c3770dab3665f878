"""Translates the listing of the moves of an action. The result has the choices of all the moves, one after another."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import compress

from cardlang.dsl import limits
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.runtime import decisions, subset_search
from cardlang.interpreter.backends.wasm.translation import code
from cardlang.interpreter.backends.wasm.translation.expressions import Expressions
from cardlang.interpreter.backends.wasm.translation.pipelines import are_real_cards
from cardlang.interpreter.lowering import core


def picks_subsets(action: st.Action) -> bool:
    return len(action.steps) == 1 and isinstance(action.steps[0], st.Choice) and action.steps[0].size is not None


def list_moves(values: Expressions, listing: core.ListMoves) -> str:
    if picks_subsets(listing.action):
        pick = listing.steps[0]
        assert isinstance(pick, core.Pick)
        start = code.charge(values.function, wat.Constant(pick.steps + 2))
        return f"{start}(return {values.function.new_list([*map(values.value, pick.subsets.args)])})"
    return _MoveList(values).translated(listing)


class _MoveList:
    def __init__(self, values: Expressions) -> None:
        self._values, self._function, self._module = values, values.function, values.module
        self._choices = self._function.local()
        self._chosen: list[Var] = []
        self._holds_real_cards: list[bool] = []
        self._give_up = f"(return {self._module.constant(())})"

    def translated(self, listing: core.ListMoves) -> str:
        statements = []
        for step, written in zip(listing.steps, listing.action.steps, strict=True):
            if isinstance(step, core.Pick):
                statements.append(self._pick(step) + wat.when(f"(i64.eqz {wat.length(self._choices)})", self._give_up))
                self._chosen.append(step.choice.var)
                self._holds_real_cards.append(are_real_cards(step.options))
            else:
                assert isinstance(written, st.Requirement)
                test = self._filter(step, written.rule) if self._chosen else self._precondition(step, written.rule)
                statements.append(wat.when(self._values.condition(step.guard), test) if step.guard else test)
        if len(self._chosen) > 1:
            most = wat.Constant(limits.COMBINATIONS * len(self._chosen))
            statements.append(code.trap_if(f"(i64.gt_s {wat.length(self._choices)} {most})"))
        # The one move of an action with no choices is a single word, so that it can be counted.
        return "\n".join([*statements, f"(return {self._choices if self._chosen else self._module.constant((0,))})"])

    def _for_each_move(self, steps: int, value: core.Expr, body: Callable[[list[str]], str]) -> str:
        size = len(self._chosen)

        def one_round(start: str, loop: wat.Loop) -> str:
            loads = [wat.load(self._choices, wat.add(start, wat.Constant(n)) if n else start) for n in range(size)]
            held = [*map(self._function.held, loads)]
            choices = [choice for _, choice in held]
            self._values.variables.update(zip(self._chosen, choices, strict=True))
            self._values.real_cards.update(compress(choices, self._holds_real_cards))
            return "".join(work_out for work_out, _ in held) + body(choices)

        charge = code.charge_for_each(self._function, self._choices, -(-steps // size))
        loop = partial(self._function.count, wat.ZERO, wat.length(self._choices), one_round, size)
        return charge + self._values.loop_over(self._choices, value, self._chosen, loop)

    def _pick(self, pick: core.Pick) -> str:
        if not self._chosen:
            charge = code.charge(self._function, wat.Constant(pick.steps + 1))
            return charge + self._choices.set(self._options(pick))
        options, count = self._function.local(), self._function.local()

        def add_options(choices: list[str]) -> str:
            return wat.store(options, count, self._options(pick)) + count.set(wat.add(count, wat.ONE))

        size = wat.Constant(len(self._chosen))
        start = self._function.allocate(options, f"(i64.div_u {wat.length(self._choices)} {size})") + count.set(
            wat.ZERO
        )
        extended = self._module.call(decisions.extended_moves, self._choices, size, options)
        return start + self._for_each_move(pick.steps, pick.options, add_options) + self._choices.set(extended)

    def _options(self, pick: core.Pick) -> str:
        values, pruning = self._values, pick.pruning
        if pruning is None:
            return values.value(pick.options)
        assert isinstance(pick.options, core.Scan)
        scope = values.new_list([values.variables[var] for var in pruning.scope])
        inputs, test, tests = map(self._module.constant, (pruning.inputs, pruning.test, pruning.tests))
        given = map(values.value, pick.subsets.args)
        work_out, found = self._function.held(
            self._module.call(subset_search.pruned_subsets, *given, inputs, scope, test, tests)
        )
        return wat.after(work_out + code.charge_for_each(self._function, found, pick.options.steps), found)

    def _precondition(self, test: core.Test, rule: str | None) -> str:
        fails = wat.negation(self._values.condition(test.condition))
        refusal = "" if test.if_possible else self._note_refusal(rule, wat.ONE) + self._give_up
        return code.charge(self._function, wat.Constant(test.steps + 1)) + wat.when(fails, refusal)

    def _filter(self, test: core.Test, rule: str | None) -> str:
        kept, count = self._function.local(), self._function.local()

        def keep(choices: list[str]) -> str:
            holds = self._values.value(test.condition)
            stores = [wat.store(kept, wat.add(count, wat.Constant(n)), choice) for n, choice in enumerate(choices)]
            return "".join(stores) + count.set(wat.add(count, f"(i64.mul {holds} {wat.Constant(len(choices))})"))

        start = self._function.allocate(kept, wat.length(self._choices)) + count.set(wat.ZERO)
        start += self._for_each_move(test.steps, test.condition, keep) + wat.set_length(kept, count)
        if test.if_possible:
            start += kept.set(f"(select {kept} {self._choices} {wat.is_true(count)})")
        is_fewer = wat.as_word(f"(i64.ne {wat.length(kept)} {wat.length(self._choices)})")
        start += self._note_refusal(rule, is_fewer) + self._choices.set(kept)
        return start if test.if_possible else start + wat.when(f"(i64.eqz {count})", self._give_up)

    def _note_refusal(self, rule: str | None, is_refusing: str) -> str:
        if rule is None:
            return ""
        flag = wat.Constant(self._module.is_refusing), wat.Constant(self._module.rules.index(rule))
        return wat.store(*flag, f"(i64.or {wat.load(*flag)} {is_refusing})")
