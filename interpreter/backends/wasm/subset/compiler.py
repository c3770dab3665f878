"""Compiles functions of the subset, and all that they call, into the text of one WebAssembly module."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Iterable
from types import FunctionType, ModuleType
from typing import Any

from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.subset.expressions import Expressions
from cardlang.interpreter.backends.wasm.subset.language import Memory
from cardlang.interpreter.backends.wasm.subset.statements import Statements
from cardlang.interpreter.backends.wasm.subset.values import SubsetError, Value, kind_of, name_of, signature_of


def compile_modules(modules: Iterable[ModuleType], memory: Memory) -> str:
    """The module imports `host.memory` and `host.table`, and puts the blocks of `memory` at the start of the table."""
    compiler = _Compiler()
    for module in modules:
        for function in vars(module).values():
            if isinstance(function, FunctionType) and vars(function).get("is_exported"):
                compiler.name(function)
    blocks = " ".join(f"${compiler.name(block)}" for block in memory.blocks)
    globals_ = "".join(f'(global ${name} (export "{name}") (mut i64) (i64.const 0))' for name in wat.GLOBALS)
    return f"(module {wat.IMPORTS} {globals_}\n(elem (i32.const 0) func {blocks})\n{compiler.finish()})"


class _Compiler:
    def __init__(self) -> None:
        self._functions: dict[str, Callable[..., Any]] = {}
        self._waiting: list[Callable[..., Any]] = []
        self._definitions: dict[str, dict[int, ast.FunctionDef]] = {}
        self._being_inlined: list[FunctionType] = []

    def name(self, function: Callable[..., Any]) -> str:
        """Notes that the function is needed, and returns its name."""
        name = name_of(function)
        if name not in self._functions:
            self._waiting.append(function)
        if self._functions.setdefault(name, function) is not function:
            raise SubsetError(f"Two functions would be called {name}")
        return name

    def finish(self) -> str:
        texts = []
        while self._waiting:
            texts.append(self._function(self._waiting.pop()))
        return "\n".join(texts)

    def _function(self, source: Callable[..., Any]) -> str:
        parameters, result = signature_of(source)
        is_block = vars(source).get("is_block")
        kind = "i64" if is_block else result and kind_of(result)
        function = wat.Function(name_of(source), [*map(kind_of, parameters)], kind)
        body = self._body(source, function, function.parameters) + (wat.ZERO if is_block else "")
        return function.text(body, is_exported=bool(vars(source).get("is_exported")))

    def _body(self, source: Callable[..., Any], function: wat.Function, locals_: list[wat.Local]) -> str:
        """A block that gives the function's result, whose parameters are in these locals."""
        (parameters, result), definition, end = signature_of(source), self._definition(source), function.label()
        values = Expressions(function, source, lambda callee, given: self._call(function, callee, given))
        for parameter, local, of in zip(definition.args.args, locals_, parameters, strict=True):
            values.variables[parameter.arg] = Value(local, of)

        def leave(value: Value | None) -> str:
            if (value is None) != (result is None):
                raise SubsetError("A `return` must have a value if, and only if, its function has a result")
            return f"(br {end} {value.stored_as(result) if value else ''})"

        body = Statements(values, source.__code__.co_filename, leave).block(definition.body)
        return f"(block {end} (result {kind_of(result)}) {body} {wat.TRAP})" if result else f"(block {end} {body})"

    def _call(self, caller: wat.Function, callee: FunctionType, arguments: list[str]) -> str:
        if not vars(callee).get("is_inlined") or callee in self._being_inlined:
            return wat.call(self.name(callee), arguments)
        parameters, result = signature_of(callee)
        locals_ = [caller.local(kind_of(of)) for of in parameters]
        self._being_inlined.append(callee)
        body = self._body(callee, caller, locals_)
        self._being_inlined.pop()
        passing = "".join(map(wat.Local.set, locals_, arguments))
        return wat.after(passing, body, kind_of(result)) if result else passing + body

    def _definition(self, function: Callable[..., Any]) -> ast.FunctionDef:
        file, line = function.__code__.co_filename, function.__code__.co_firstlineno
        if file not in self._definitions:
            tree = ast.parse("".join(inspect.findsource(function)[0]))
            found = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
            # Python counts a function as starting at its first decorator.
            self._definitions[file] = {min([one.lineno, *(d.lineno for d in one.decorator_list)]): one for one in found}
        definition = self._definitions[file].get(line)
        if definition is None or definition.name != function.__name__:
            raise SubsetError(f"`{function.__qualname__}` is not a function at the top of its module")
        return definition
