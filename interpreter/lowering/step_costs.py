"""A pass that makes the core pay for its work, so that no game file can run for ever or fill the memory.

Each block, and each round of a loop, subtracts its worst-case cost from the step budget before it runs. Work that
depends on the length of a list is paid for where the list is used.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, assert_never

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir.builtin_record import Builtin, Cost
from cardlang.dsl.types import Type
from cardlang.interpreter.lowering import core
from cardlang.interpreter.lowering.core import Command, Op
from cardlang.interpreter.state.program import CompiledDecision, Program

_UNITS_IN_A_STEP = 8
_UNITS_FOR_A_CALL = 4
_FREE_LINES = 8  # This many of an action's choices and requirements are included in the cost of a decision.
_BOOKKEEPING = (Command.DROP_TURN, Command.NOTE_CHOICE, Command.NOTE_REASON, Command.NOTE_LOOP, Command.NEST)


def with_step_costs(program: Program, blocks: list[core.Block]) -> list[core.Block]:
    conditions = [blocks[trigger.condition.number].result for trigger in program.when_true if trigger.condition]
    program.steps_to_check_triggers = sum(2 * steps_for(condition) for condition in conditions if condition)
    return [*map(StepCosts(blocks).block, blocks)]


@lru_cache(maxsize=256)
def is_bulky(of: Type) -> bool:
    """Whether a value can hold far more than its length says."""
    return bool(of.inner and of.inner.inner) or of.innermost.sort in ("text", "scale")


def steps_for(value: core.Expr) -> int:
    """Returns the steps to work out an expression once, apart from the lists that it scans. It is at least one."""
    return 1 + _units([value]) // _UNITS_IN_A_STEP


@cache
def _cost_of(op: Op | Builtin) -> Cost:
    match op:
        case Builtin():
            return op.cost
        case Op.BOUNDED | Op.WEIGH | Op.PRESENT | Op.TUPLE | Op.IN_VIEW_ORDER | Op.IS_FINISHING:
            return Cost(0)
        case Op.IF | Op.AND | Op.OR | Op.SEAT_SLOT | Op.CARDS | Op.TRACK | Op.LOOK_UP:
            return Cost(1)
        case Op.BETWEEN | Op.ROW | Op.LOOK_UP_OR | Op.IN_SET | Op.NARROW:
            return Cost()
        case Op.NARROW_ALL | Op.MAP | Op.FILTER | Op.ANY | Op.ALL:
            return Cost(scans=(0,))
        case Op.OVERLAPS:
            return Cost(scans=(1,))
        case Op.SUBSETS | Op.CHOOSABLE:
            return Cost(0, meters_itself=True)
        case Op.NEW_PILE:
            return Cost(80)
    assert_never(op)


def _units(values: Iterable[core.Expr]) -> int:
    total = 0
    for value in values:
        for part in value.walk():
            if type(part) is core.Primitive:
                total += len(part.args) if part.op is Op.TUPLE else _cost_of(part.op).units
            else:
                total += _UNITS_FOR_A_CALL if type(part) is core.Call else type(part) is core.Local
            total += part.inlined_calls * (_UNITS_FOR_A_CALL + _UNITS_IN_A_STEP)
    return total


class StepCosts:
    def __init__(self, blocks: list[core.Block]) -> None:
        self._blocks = blocks

    def block(self, block: core.Block) -> core.Block:
        metered = block.with_children(self._metered)
        # Every cycle of calls has to cost something, however little each block does.
        can_recur = any(type(part) in (core.Call, core.Invoke, core.Push, core.Jump) for part in block.walk())
        if not block.is_formula and (steps := can_recur + self._worst_case(block.body) // _UNITS_IN_A_STEP):
            # The frame that names a routine goes on the stack first, so that a report of the overrun can name it too.
            at = int(isinstance(block.body[0], core.Push))
            metered.body.insert(at, core.Charge(steps, span=block.span))
        return metered

    def _worst_case(self, body: list[core.Stmt]) -> int:
        """Returns the units of the costliest path through the statements. A loop pays for its own rounds."""
        return sum(map(self._statement_units, body))

    def _statement_units(self, statement: core.Stmt) -> int:
        steps = 0
        values: list[Any] = [part for part in statement.children() if isinstance(part, core.Expression)]
        match statement:
            case core.If(branches, otherwise):
                arms = [otherwise, *(branch.body for branch in branches)]
                return _units(branch.condition for branch in branches) + max(map(self._worst_case, arms))
            case core.Recursive(body):
                return self._worst_case(body)
            case core.Await(CompiledDecision(who=who, offers=offers)):
                formulas = [self._blocks[function.number].result for function in (who, *(given for _, given in offers))]
                return (10 + 2 * len(offers)) * _UNITS_IN_A_STEP + _units(filter(None, formulas))
            case core.Await():
                steps = 20
            case core.ListMoves(steps=lines):
                steps = len(lines) * (len(lines) > _FREE_LINES)
                return steps * _UNITS_IN_A_STEP + _units(
                    one.guard for one in lines if isinstance(one, core.Test) and one.guard
                )
            case core.Perform(command) if command in core.TELLING:
                return 0
            case core.Perform(command):
                steps = 0 if command in _BOOKKEEPING else 3
            case core.Announce(phase):
                steps = 0 if phase else 3
            case core.ScenarioLine():
                return self._worst_case(statement.body) + 3 * _UNITS_IN_A_STEP + _units(values)
            case core.ForEach() | core.Repeat() | core.Until():
                steps = 3
            case core.Invoke():
                steps = 1
            case core.Assign() | core.Return() | core.Push() | core.Jump() | core.Charge():
                pass
            case _:
                assert_never(statement)
        return steps * _UNITS_IN_A_STEP + _units(values)

    def _metered(self, node: Any) -> Any:
        """Returns a copy of the node that pays for its lists and for the rounds of its loops."""
        if isinstance(node, core.Expression):
            return _metered_value(node)  # type: ignore[arg-type]
        if isinstance(node, core.Return) and node.value and node.value.type.sort == "scale":
            # The caller pays if it has to, so that a define costs the same whether or not it is inlined.
            return node.with_children(lambda value: _metered_value(value, weigh=False))
        metered = node.with_children(self._metered)
        if isinstance(node, core.ForEach | core.Repeat | core.Until):
            test = _units([node.condition]) if isinstance(node, core.Until) else 0
            steps = 1 + (self._worst_case(node.body) + test) // _UNITS_IN_A_STEP
            metered.body = [core.Charge(steps, span=node.span), *metered.body]
        elif isinstance(node, core.ListMoves):
            chosen = 0
            for before, step in zip(node.steps, metered.steps, strict=True):
                if isinstance(before, core.Pick):
                    step.options = core.Scan(step.options, 1 + chosen // 4)
                    step.steps, chosen = 2 * steps_for(before.options), chosen + 1
                else:
                    step.steps = steps_for(before.condition) + chosen // 4
        return metered


def _metered_value(value: core.Expr, *, weigh: bool = True) -> core.Expr:
    if isinstance(value, core.Primitive):
        metered = _metered_primitive(value)
        # Making the subsets of plain items has paid for all that is in them.
        weigh &= value.op is not builtins.SUBSETS or is_bulky(value.args[0].type)
    else:
        metered = value if isinstance(value, core.Const | core.Local) else value.with_children(_metered_value)
    return core.primitive(Op.WEIGH, metered, of=value.type) if weigh and is_bulky(value.type) else metered


def _metered_primitive(value: core.Primitive) -> core.Expr:
    cost = _cost_of(value.op)
    # A scale is only searched, so its size does not matter.
    args = [_metered_value(arg, weigh=value.op is not operators.SCALE_AT) for arg in value.args]
    if cost.scans and args[1:] and isinstance(key := args[1], core.Lambda):
        steps, has_list_key = steps_for(key), isinstance(value.op, Builtin) and key.body.type.inner
        if has_list_key:
            key.body = core.Scan(key.body, 1, type=key.body.type)
        sorting = (4 if has_list_key else 1) if value.op is builtins.SORTED else 0
        args[0] = core.Scan(args[0], steps + sorting, type=args[0].type)
    else:
        for index in cost.scans:
            given = value.args[index]
            is_paid_for = isinstance(given, core.Primitive) and given.op in (Op.MAP, Op.FILTER)
            if given.type.inner and not is_paid_for:
                args[index] = core.Scan(args[index], 1, type=given.type)
    metered = core.Primitive(value.op, tuple(args), type=value.type, inlined_calls=value.inlined_calls)
    result = core.Scan(metered, 1, type=value.type) if cost.builds else metered
    result.failure = value.failure
    return result
