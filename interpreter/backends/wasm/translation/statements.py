"""Translates the blocks and statements of the core."""

from __future__ import annotations

from typing import assert_never

from cardlang.dsl import limits
from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.state import values
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.backends.wasm.translation import code
from cardlang.interpreter.backends.wasm.translation.builtins import is_plain
from cardlang.interpreter.backends.wasm.translation.commands import Commands, item_width
from cardlang.interpreter.backends.wasm.translation.decisions import Asking
from cardlang.interpreter.backends.wasm.translation.expressions import Expressions
from cardlang.interpreter.backends.wasm.translation.move_lists import list_moves
from cardlang.interpreter.backends.wasm.translation.tables import Tables
from cardlang.interpreter.lowering import core
from cardlang.interpreter.state.program import Function
from cardlang.interpreter.state.step_budget import CHARACTERS_IN_A_STEP


class Statements:
    """The statements of one block."""

    def __init__(self, tables: Tables, source: Function) -> None:
        self._tables, self._module, self._source = tables, tables.module, source
        self._function = wat.Function(source.name, ["i64"] * source.arity, "i64")
        self._values = Expressions(self._module, self._function)
        self._commands = Commands(self._values, self._if_unwinding)
        self._on_leaving = ""

    def translated(self) -> str:
        block = self._module.block(self._source)
        self._values.variables.update(zip(block.params, self._function.parameters, strict=False))
        return self._function.text(self._block(block.body, is_last=True) + wat.ZERO)

    def _block(self, body: list[core.Stmt], *, is_last: bool = False) -> str:
        return "\n".join(self._statement(one, is_last and one is body[-1]) for one in body)

    def _statement(self, statement: core.Stmt, is_last: bool) -> str:
        function, value, condition = self._function, self._values.value, self._values.condition
        match statement:
            case core.Assign(var, given):
                assigned = value(given)
                return self._variable(var).set(assigned)
            case core.Perform():
                return self._commands.translated(statement)
            case core.Charge(steps):
                return code.charge(function, wat.Constant(steps))
            case core.Return(result):
                work_out, held = function.held(value(result) if result else wat.ZERO)
                return f"{work_out}{self._on_leaving}(return {held})"
            case core.If(branches, otherwise):
                end = function.label()
                arms = [
                    wat.when(condition(one.condition), self._block(one.body, is_last=is_last) + f"(br {end})")
                    for one in branches
                ]
                return f"(block {end} {''.join(arms)} {self._block(otherwise, is_last=is_last)})"
            case core.ForEach(item, items, _, body):
                return function.each(value(items), lambda one, _: self._variable(item).set(one) + self._block(body))
            case core.Repeat(times, body):
                return function.count(wat.ZERO, value(times), lambda *_: self._block(body))
            case core.Until(is_done, body):
                return function.loop(
                    "(i32.const 1)", lambda loop: wat.when(condition(is_done), loop.leave) + self._block(body)
                )
            case core.Recursive(body):
                return self._recursive(body)
            case core.Push(block, scope):
                return "" if block.is_marker else self._push(block, scope)
            case core.Jump(block, scope):
                return wat.tail_call(self._module.name(block), self._prefix(scope, block))
            case core.Invoke():
                return self._invoke(statement, is_last)
            case core.Await(source, scope):
                if self._source is source.again:
                    return Asking(self._tables, self._values).translated(source)
                return self._statement(core.Jump(source.again, scope), is_last)
            case core.Announce():
                return self._announce(statement)
            case core.ListMoves():
                return list_moves(self._values, statement)
            case core.ScenarioLine():
                raise AssertionError("Only the Python back end runs scenarios.")
        assert_never(statement)

    def _variable(self, var: Var) -> wat.Local:
        if not isinstance(local := self._values.variables.get(var), wat.Local):
            local = self._values.variables[var] = self._function.local()
        return local

    def _prefix(self, scope: list[Var], block: Function) -> list[str]:
        return [self._values.variables[var] for var in scope[: block.arity]]

    def _push(self, block: Function, scope: list[Var]) -> str:
        return code.push(self._function, self._module.number(block), self._values.new_list(self._prefix(scope, block)))

    def _if_unwinding(self, condition: str | None = None) -> str:
        """Leaves the function if the game or the turn has been ended."""
        return wat.when(condition or wat.is_true(code.read("is_unwinding", WORK)), self._on_leaving + code.RETURN)

    def _recursive(self, body: list[core.Stmt]) -> str:
        enter, self._on_leaving = (
            code.write("depth", wat.add(code.read("depth", WORK), wat.Constant(step)), WORK) for step in (1, -1)
        )
        enter += code.trap_if(f"(i64.gt_s {code.read('depth', WORK)} {wat.Constant(self._module.call_depth)})")
        return enter + self._block(body) + self._on_leaving

    def _invoke(self, invoke: core.Invoke, is_last: bool) -> str:
        push = self._statement(invoke.then, False) if invoke.then else ""
        name, arguments = self._module.name(invoke.function), [*map(self._values.value, invoke.args)]
        if is_last:
            return push + wat.tail_call(name, arguments)
        return f"{push}(drop {wat.call(name, arguments)}){self._if_unwinding()}"

    def _announce(self, announce: core.Announce) -> str:
        """No text is written, but working out its values may fault, and showing them would take steps."""
        fixed = 16 + sum(len(part) for part in announce.wording.parts if isinstance(part, str))
        statements, widths = "", list[str]()
        for shown, part in zip(announce.values, announce.wording.values, strict=True):
            value, each = self._values.value(shown), item_width(self._module, part.type)
            if is_plain(part.type):
                statements, fixed = f"{statements}(drop {value})", fixed + each
            else:
                work_out, width = self._function.held(self._module.call(values.width, value, wat.Constant(each)))
                statements, widths = statements + work_out, [*widths, width]
        if announce.audience:
            statements += f"(drop {self._values.value(announce.audience)})"
        total: str = wat.Constant(fixed)
        for width in widths:
            total = wat.add(total, width)
        if widths or fixed > limits.TEXT:
            statements += code.trap_if(f"(i64.gt_s {total} {wat.Constant(limits.TEXT)})")
        return statements + code.charge(self._function, f"(i64.div_u {total} {wat.Constant(CHARACTERS_IN_A_STEP)})")
