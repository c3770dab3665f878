"""Collects generated functions, their constants, and the way back from each line to the game file."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir.rules import Var
from cardlang.dsl.source import Span
from cardlang.interpreter.state.errors import GENERATED_FILE, Mark
from cardlang.interpreter.state.program import Function, Program

_MARKER = re.compile("\x01(\\d+)\x02|\x03")
# Every block takes all the values in scope, so many names and many decisions together make code out of all proportion.
_MOST_NAMES = 100_000


class Body:
    """The lines of one function."""

    def __init__(self) -> None:
        self.lines: list[tuple[str, Span | None]] = []
        self._depth = 0

    def line(self, text: str, span: Span | None = None) -> None:
        self.lines.append((" " * self._depth + text, span))

    def charge(self, steps: int, span: Span) -> None:
        self.line(f"s.steps -= {steps}")
        self.line("if s.steps < 0: exhausted()", span)

    def finished(self) -> list[tuple[str, Span | None]]:
        return self.lines

    @contextmanager
    def under(self, head: str, span: Span | None = None) -> Iterator[None]:
        self.line(head + ":", span)
        self._depth += 1
        before = len(self.lines)
        yield
        if len(self.lines) == before:
            self.line("pass")
        self._depth -= 1


class Code:
    def __init__(self, program: Program, helpers: dict[str, Any]) -> None:
        self.program = program
        self.namespace = dict(helpers)
        self._functions: list[Function] = []
        self._bodies: list[Body] = []
        self._variables: dict[Var, str] = {}
        self._constants: dict[Any, str] = {}
        self._marks: list[tuple[Span, str, str]] = []
        self._postponed: list[Callable[[], None]] = []
        self._names_written = 0

    def name(self, variable: Var) -> str:
        return self._variables.setdefault(variable, f"v{len(self._variables)}")

    def names(self, variables: list[Var]) -> str:
        """With a comma after each, so that they also make a tuple."""
        self._count_names(variables)
        return "".join(f"{self.name(variable)}, " for variable in variables)

    def _count_names(self, variables: list[Var]) -> None:
        self._names_written += max(0, len(variables) - 20)
        if self._names_written > _MOST_NAMES:
            origin = variables[-1].origin
            span = origin.span if origin else self.program.rules.phases["main"].span
            raise fault(span, "Too many names are in use at once here.", "Split this into smaller phases or actions.")

    def entitle(self, function: Function, sort: str, name: str) -> None:
        """Names a function for the list of what was under way at a fault."""
        self.program.titles[function.name] = f"{sort} {name}".strip().replace("'", "")

    def constant(self, value: Any) -> str:
        if value is None or isinstance(value, int):
            return f"({value!r})" if value and value < 0 else repr(value)
        name = f"K{len(self.namespace)}"
        self.namespace[name] = value
        return name

    def shared(self, key: Any, make: Callable[[], Any]) -> str:
        if key not in self._constants:
            self._constants[key] = self.constant(make())
        return self._constants[key]

    def mark(self, text: str, span: Span, message: str = "", if_missing: str = "") -> str:
        """Notes what it means if this piece of code fails."""
        self._marks.append((span, message, if_missing))
        return f"\x01{len(self._marks) - 1}\x02{text}\x03"

    def declare(self, params: list[Var], landmark: Hashable = None) -> Function:
        """A function that can be on the stack needs a `landmark`."""
        self._count_names(params)
        self._functions.append(Function(f"f{len(self._functions)}", [param.type for param in params]))
        if landmark:
            self.program.landmarks[landmark] = self._functions[-1]
        return self._functions[-1]

    def new_body(self) -> Body:
        return Body()

    @contextmanager
    def define(self, function: Function, params: list[Var], extra: str = "") -> Iterator[Body]:
        body = self.new_body()
        self._bodies.append(body)
        with body.under(f"def {function.name}(s, {self.names(params)}{extra})"):
            yield body

    def formula(self, params: list[Var], value: str, span: Span | None, landmark: Hashable = None) -> Function:
        function = self.declare(params, landmark)
        with self.define(function, params) as body:
            body.line(f"return {value}", span)
        return function

    def later(self, work: Callable[[], None]) -> None:
        """Keeps a long chain of calls in the game from becoming a deep recursion here."""
        self._postponed.append(work)

    def compile(self) -> None:
        while self._postponed:
            self._postponed.pop()()
        lines = [self._unmark(text, span) for body in self._bodies for text, span in body.finished()]
        self.program.code = "\n".join(lines)
        exec(compile(self.program.code, GENERATED_FILE, "exec"), self.namespace)
        for function in self._functions:
            function.run = self.namespace[function.name]
            self.program.blocks[function.run] = function

    def _unmark(self, text: str, span: Span | None) -> str:
        marks: list[Mark] = []
        opened: list[tuple[int, int]] = []
        removed = 0
        for marker in _MARKER.finditer(text):
            column = marker.start() - removed
            removed += len(marker[0])
            if marker[1]:
                opened.append((column, int(marker[1])))
            else:
                start, number = opened.pop()
                marks.append(Mark(start, column, *self._marks[number]))
        self.program.lines.lines.append((span, marks))
        return _MARKER.sub("", text)
