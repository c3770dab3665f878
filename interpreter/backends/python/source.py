"""Collects generated Python: its functions, their constants, and the way back from each line to the game file.

The code holds only numbered names. Every text of the game is a constant in its namespace, so a file can inject nothing.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from cardlang.dsl.ir.expressions import Var
from cardlang.dsl.source import Span
from cardlang.interpreter.lowering.core import Failure
from cardlang.interpreter.state.line_table import GENERATED_FILE, FaultSite
from cardlang.interpreter.state.program import Function, Program

# These bracket an expression that can fail, until its columns in the finished line are known.
_MARKER = re.compile("\x01(\\d+)\x02|\x03")


class Body:
    """The lines of one function."""

    def __init__(self) -> None:
        self.lines: list[tuple[str, Span | None]] = []
        self._depth = 0

    def line(self, text: str, span: Span | None = None) -> None:
        self.lines.append((" " * self._depth + text, span))

    def charge(self, steps: int, span: Span | None = None) -> None:
        self.line(f"s.steps -= {steps}")
        self.line("if s.steps < 0: raise_out_of_steps()", span)

    @contextmanager
    def under(self, head: str, span: Span | None = None) -> Iterator[None]:
        self.line(head + ":", span)
        self._depth += 1
        before = len(self.lines)
        yield
        if len(self.lines) == before:
            self.line("pass")
        self._depth -= 1


class Source:
    def __init__(self, program: Program, helpers: dict[str, Any]) -> None:
        self.program = program
        self.namespace = dict(helpers)
        self._bodies: list[Body] = []
        self._variables: dict[Var, str] = {}
        self._constants: dict[int, str] = {}
        self._failures: list[Failure] = []

    def name(self, variable: Var) -> str:
        return self._variables.setdefault(variable, f"v{len(self._variables)}")

    def names(self, variables: Iterable[Var]) -> str:
        return commas(map(self.name, variables))

    def constant(self, value: Any) -> str:
        if value is None or isinstance(value, int):
            return f"({value!r})" if value and value < 0 else repr(value)
        if isinstance(value, Function):
            return value.name
        if id(value) not in self._constants:
            self._constants[id(value)] = name = f"K{len(self.namespace)}"
            self.namespace[name] = value
        return self._constants[id(value)]

    def mark(self, text: str, failure: Failure) -> str:
        self._failures.append(failure)
        return f"\x01{len(self._failures) - 1}\x02{text}\x03"

    @contextmanager
    def define(self, function: Function, params: str) -> Iterator[Body]:
        body = Body()
        self._bodies.append(body)
        with body.under(f"def {function.name}(s, {params})"):
            yield body

    def compile(self) -> None:
        """Gives each function that has been defined its `run`."""
        lines = [self._unmark(text, span) for body in self._bodies for text, span in body.lines]
        self.program.code = "\n".join(lines)
        exec(compile(self.program.code, GENERATED_FILE, "exec"), self.namespace)
        for function in (one for one in self.program.functions if one.name in self.namespace):
            function.run = self.namespace[function.name]
            self.program.blocks[function.run] = function

    def _unmark(self, text: str, span: Span | None) -> str:
        sites: list[FaultSite] = []
        self.program.lines.lines.append((span, sites))
        if "\x01" not in text:
            return text
        opened: list[tuple[int, int]] = []
        removed = 0
        for marker in _MARKER.finditer(text):
            column = marker.start() - removed
            removed += len(marker[0])
            if marker[1]:
                opened.append((column, int(marker[1])))
            else:
                start, number = opened.pop()
                sites.append(FaultSite(start, column, *self._failures[number]))
        return _MARKER.sub("", text)


def commas(parts: Iterable[str]) -> str:
    """Joins parts with a comma after each, so that between brackets they make a tuple of any length."""
    return "".join(f"{part}, " for part in parts)
