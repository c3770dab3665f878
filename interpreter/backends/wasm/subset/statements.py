"""Compiles the statements of the subset."""

from __future__ import annotations

import ast
from collections.abc import Callable

from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.subset.expressions import Expressions, constant
from cardlang.interpreter.backends.wasm.subset.values import Condition, SubsetError, Value, item_type, kind_of


class Statements:
    def __init__(self, values: Expressions, file: str, leave: Callable[[Value | None], str]) -> None:
        """`leave` gives the code for a `return`."""
        self._values, self._function, self._file, self._leave = values, values.function, file, leave
        self._loops: list[wat.Loop] = []

    def block(self, statements: list[ast.stmt]) -> str:
        return "\n".join(map(self._placed, statements))

    def _placed(self, statement: ast.stmt) -> str:
        try:
            return self._statement(statement)
        except SubsetError as error:
            if not error.is_placed:
                error.args, error.is_placed = (f"{self._file}:{statement.lineno}: {error}",), True
            raise

    def _statement(self, statement: ast.stmt) -> str:
        values = self._values
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()):
                return ""
            case ast.Expr(expression):
                value = values.value(expression)
                return value.code if value.type is None else f"(drop {value.code})"
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(sources)) if len(targets) == len(sources):
                copies = [self._copied(values.value(source)) for source in sources]
                stores = [self._assign(target, copy) for target, (_, copy) in zip(targets, copies, strict=True)]
                return "".join([work_out for work_out, _ in copies] + stores)
            case ast.Assign([target], source):
                return self._assign(target, values.value(source))
            case ast.AnnAssign(ast.Name() as target, annotation, ast.expr() as source):
                of = values.type_named(annotation)
                if values.variables.get(target.id, Value("", of)).type != of:
                    raise SubsetError("A variable cannot change its type", statement)
                return self._assign(target, Value(values.value(source).stored_as(of), of))
            case ast.AugAssign(ast.Name() as target, sign, source):
                return self._assign(target, values.arithmetic(values.value(target), sign, values.value(source)))
            case ast.AugAssign(target, sign, source):
                items, index, of = values.place(target)
                (first, items), (second, index) = self._function.held(items), self._function.held(index)
                result = values.arithmetic(Value(wat.load(items, index, kind_of(of)), of), sign, values.value(source))
                return first + second + wat.store(items, index, result.stored_as(of), kind_of(of))
            case ast.If(test, then, otherwise):
                return wat.when(values.condition(test), self.block(then), self.block(otherwise))
            case ast.While(test, body, []):
                return self._function.loop(values.condition(test), lambda loop: self._round(loop, body))
            case ast.For(target, source, body, []):
                return self._for(target, source, body)
            case ast.Break():
                return self._loops[-1].leave
            case ast.Continue():
                return self._loops[-1].go_on
            case ast.Return(result):
                return self._leave(values.value(result) if result else None)
            case ast.Raise():
                return wat.TRAP
            case ast.Assert(test):
                return wat.when(wat.negation(values.condition(test)), wat.TRAP)
        raise SubsetError("The subset has no such statement", statement)

    def _copied(self, value: Value) -> tuple[str, Value]:
        local = self._function.local(kind_of(value.type))
        return local.set(value.word), Value(local, bool if value.type is Condition else value.type)

    def _assign(self, target: ast.expr, value: Value) -> str:
        variables = self._values.variables
        if not isinstance(target, ast.Name):
            items, index, of = self._values.place(target)
            # Python works out the value before the place.
            work_out, code = self._function.held(value.stored_as(of), kind_of(of))
            return work_out + wat.store(items, index, code, kind_of(of))
        if target.id not in variables:
            work_out, variables[target.id] = self._copied(value)
            return work_out
        local, of = variables[target.id]
        assert isinstance(local, wat.Local)
        return local.set(value.stored_as(of))

    def _round(self, loop: wat.Loop, body: list[ast.stmt]) -> str:
        self._loops.append(loop)
        code = self.block(body)
        self._loops.pop()
        return code

    def _for(self, target: ast.expr, source: ast.expr, body: list[ast.stmt]) -> str:
        values, function = self._values, self._function
        callee = values.global_of(source.func) if isinstance(source, ast.Call) and not source.keywords else None
        arguments = source.args if isinstance(source, ast.Call) else []

        def one_round(item: Value, loop: wat.Loop, to: ast.expr = target) -> str:
            return self._assign(to, item) + self._round(loop, body)

        if callee is range and 1 <= len(arguments) <= 3:
            bounds = [values.value(argument).stored_as(int) for argument in arguments]
            start, stop, step = [wat.ZERO, *bounds, wat.ONE] if len(bounds) == 1 else [*bounds, wat.ONE][:3]
            if not isinstance(step, wat.Constant) or not step.value:
                raise SubsetError("The step of a range must be a constant, and not 0", source)
            return function.count(start, stop, lambda number, loop: one_round(Value(number, int), loop), step.value)
        if callee is enumerate and len(arguments) == 1 and isinstance(target, ast.Tuple) and len(target.elts) == 2:
            if isinstance(known := values.global_of(arguments[0]), tuple):
                return self._unrolled([[*zip(target.elts, pair, strict=True)] for pair in enumerate(known)], body)
            (work_out, items), (counter, each) = self._copied(values.value(arguments[0])), target.elts
            of = item_type(items.type)

            def numbered_round(index: str, loop: wat.Loop) -> str:
                item = Value(wat.load(items.code, index, kind_of(of)), of)
                return self._assign(counter, Value(index, int)) + one_round(item, loop, each)

            return work_out + function.count(wat.ZERO, wat.length(items.code), numbered_round)
        if isinstance(known := values.global_of(source), tuple):
            return self._unrolled([[(target, item)] for item in known], body)
        items = values.value(source)
        of = item_type(items.type)
        return function.each(items.code, lambda item, loop: one_round(Value(item, of), loop), kind_of(of))

    def _unrolled(self, rounds: list[list[tuple[ast.expr, object]]], body: list[ast.stmt]) -> str:
        """Writes the body out once for each round, which is a list of targets with their constants."""
        end, codes = self._function.label(), []
        for assignments in rounds:
            label = self._function.label()
            start = "".join(self._assign(target, constant(item)) for target, item in assignments)
            codes.append(f"(block {label} {start} {self._round(wat.Loop(f'(br {end})', f'(br {label})'), body)})")
        return f"(block {end} {''.join(codes)})"
