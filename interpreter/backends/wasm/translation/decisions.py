"""Translates the block that puts a decision or a trade to the players."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.playouts import distinct_moves, random_play
from cardlang.interpreter.backends.wasm.runtime import control_flow, decisions, trading
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.backends.wasm.translation import code
from cardlang.interpreter.backends.wasm.translation.expressions import Expressions
from cardlang.interpreter.backends.wasm.translation.move_lists import picks_subsets
from cardlang.interpreter.backends.wasm.translation.pipelines import Pipeline
from cardlang.interpreter.backends.wasm.translation.tables import Tables, chooses_cards
from cardlang.interpreter.lowering import core
from cardlang.interpreter.playouts.random_play import number_choices
from cardlang.interpreter.state.program import CompiledAction, CompiledDecision, CompiledTrade, Function

_MOST_ACTIONS = 16  # A decision with more is always left to the runtime, which keeps the code short.


class Asking:
    """The function's parameters are the values in scope."""

    def __init__(self, tables: Tables, values: Expressions) -> None:
        self._tables, self._values, self._module, self._function = tables, values, tables.module, values.function
        self._scope: list[str] = [*values.function.parameters]

    def translated(self, source: CompiledDecision | CompiledTrade) -> str:
        call, record, start = self._module.call, wat.Constant(self._tables.source(source)), ""
        if self._module.program.when_true:
            fire = call(control_flow.fire_trigger, self._module.constant(source.again), self._scope_list())
            start = wat.when(wat.all_of([f"(i64.eqz {code.read('is_settled')})", wat.is_true(fire)]), code.RETURN)
        if isinstance(source, CompiledTrade):
            terms = self._values.value(self._formula(source.terms))
            return start + call(trading.open_market, record, self._scope_list(), terms)
        who = Pipeline(self._values, self._formula(source.who))
        work_out, seats = self._function.held(who.total(lambda seat: f"(i64.shl {wat.ONE} {seat})", "or"))
        if self._can_answer_at_random(source):
            is_random = f"(i64.lt_s {code.read('revision')} {code.read('random_until', WORK)})"
            if self._module.program.has_elimination:
                is_random = wat.all_of([is_random, f"(i64.eqz (i64.and {seats} {code.read('out')}))"])
            work_out += wat.when(is_random, self._random_answer(source, seats))
        return start + work_out + call(decisions.ask, record, self._scope_list(), seats)

    def _formula(self, function: Function) -> core.Expr:
        formula = self._module.block(function).result
        assert formula
        return formula

    def _scope_list(self) -> str:
        return self._values.new_list(self._scope)

    def _can_answer_at_random(self, source: CompiledDecision) -> bool:
        is_for_one = not source.decision.is_sealed and not self._module.program.anytime
        actions = [action.definition for action, _ in source.offers]
        can_be_refused = source.decision.duty == "may" and self._module.program.on_pass
        has_alternatives = len(actions) > 1 or source.decision.duty == "may"
        may_be_wide = has_alternatives and any(number_choices(action) for action, _ in source.offers)
        if can_be_refused or may_be_wide or any(action.is_free for action in actions):
            return False
        return is_for_one and len(actions) <= _MOST_ACTIONS and not any(map(picks_subsets, actions))

    def _random_answer(self, source: CompiledDecision, seats: str) -> str:
        """Makes the move that the runtime's random player would, without stopping the game to ask.

        That saves about a third of the time in a simple game. If there is no move, it goes on to ask in the usual way.
        """
        held, number = self._function.held, self._function.local()
        listing, seat = held(f"(i64.ctz {seats})")
        total: str = wat.Constant(source.decision.duty == "may")
        moves = ""
        for action, parameters in source.offers:
            given = [held(self._values.value(one)) for one in self._formula(parameters).children()]
            arguments = [seat, *(value for _, value in given)]
            first, choices = held(self._distinct_choices(action, arguments))
            size = wat.Constant(max(len(action.slots), 1))
            second, count = held(f"(i64.div_u {wat.length(choices)} {size})")
            listing, total = (
                listing + "".join(work_out for work_out, _ in given) + first + second,
                wat.add(total, count),
            )
            start = f"(i64.mul {number} {size})"
            arguments += [wat.load(choices, wat.add(start, wat.Constant(slot))) for slot in range(len(action.slots))]
            moves += wat.when(f"(i64.lt_s {number} {count})", self._move(source, action, arguments))
            moves += number.set(f"(i64.sub {number} {count})")
        add_up, total = held(total)
        passing = self._count(len(self._module.program.actions)) + self._go_on_to(source.on_pass)
        pick = number.set(self._module.call(random_play.begin_random_move, seat, total))
        return listing + add_up + wat.when(wat.is_true(total), pick + moves + passing)

    def _distinct_choices(self, action: CompiledAction, arguments: list[str]) -> str:
        work_out, choices = self._function.held(wat.call(self._module.name(action.moves), arguments))
        if not chooses_cards(action):
            return wat.after(work_out, choices)
        record, has_several = (
            wat.Constant(self._tables.action(action)),
            f"(i64.gt_s {wat.length(choices)} {wat.Constant(len(action.slots))})",
        )
        distinct = self._module.call(distinct_moves.distinct_choices, record, arguments[0], choices)
        return wat.after(work_out, wat.choice(has_several, distinct, choices))

    def _move(self, source: CompiledDecision, action: CompiledAction, arguments: list[str]) -> str:
        module, after = self._module, source.again if source.decision.manner else source.after
        count, effect, has_triggers = self._count(action.number), module.name(action.effect), module.program.when_true
        pushes = (
            code.push(self._function, module.number(after), self._values.new_list(self._scope[: after.arity]))
            if after
            else ""
        )
        if has_triggers:
            pushes += code.push(self._function, control_flow.check_triggers, self._values.new_list([]))
        if action.definition.effect.waits:
            return count + pushes + wat.tail_call(effect, arguments)
        is_unwinding = wat.is_true(code.read("is_unwinding", WORK))
        count += f"(drop {wat.call(effect, arguments)})" + wat.when(is_unwinding, code.RETURN)
        if has_triggers:
            count += wat.when(f"(i64.eqz {code.read('is_settled')})", pushes + code.RETURN)
        return count + self._go_on_to(after)

    def _go_on_to(self, block: Function | None) -> str:
        return wat.tail_call(self._module.name(block), self._scope[: block.arity]) if block else code.RETURN

    def _count(self, action: int) -> str:
        place = wat.Constant(self._module.move_counts), wat.Constant(action)
        return wat.store(*place, wat.add(wat.load(*place), wat.ONE))
