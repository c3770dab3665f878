"""Works out each setting's final value from its default, the `set` lines and what the player asked for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cardlang.dsl import declarations as d
from cardlang.dsl import limits, types
from cardlang.dsl import nodes as n
from cardlang.dsl.constants import Evaluator, Names
from cardlang.dsl.diagnostics import Diagnostic, GameError, fault, refusal, suggest
from cardlang.dsl.files import File
from cardlang.dsl.parse import parse_expression
from cardlang.dsl.source import Source
from cardlang.dsl.values import Value, spoken_type, type_of

_FLAG_WORDS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


class Change(NamedTuple):
    """A line of a file, with the `if`s above it and the answer that each must give."""

    node: n.Node
    file: File
    guards: tuple[tuple[n.Node, bool], ...]


def flatten(files: list[File]) -> Iterator[Change]:
    def visit(items: list[n.Node], file: File, guards: tuple[tuple[n.Node, bool], ...]) -> Iterator[Change]:
        for item in items:
            if isinstance(item, d.ConditionalChanges):
                if len(guards) > limits.CALL_DEPTH:
                    raise fault(item.span, f"An `if` may have at most {limits.CALL_DEPTH} branches here.")
                yield from visit(item.changes, file, (*guards, (item.condition, True)))
                yield from visit(item.otherwise or [], file, (*guards, (item.condition, False)))
            else:
                yield Change(item, file, guards)

    for file in files:
        yield from visit(file.items, file, ())


class Settings:
    def __init__(self, changes: list[Change], names: Names, requested: Mapping[str, object]) -> None:
        """`requested` holds Python values, text as typed after `--set`, or a scenario's own expressions."""
        self.names = names
        self.requested = requested
        self.declared: dict[str, d.Setting] = {}
        self.warnings: list[Diagnostic] = []
        self._sets: dict[str, list[tuple[Change, n.Node]]] = {}
        self._values: dict[str, Value] = {}
        self._under_way: list[str] = []
        for change in changes:
            match change.node:
                case d.Setting() as setting:
                    self._declare(setting)
                case d.Replace(declaration=d.Setting() as setting):
                    self._check_known(setting.name)
                    self.declared[setting.name.text] = setting
        for change in changes:
            if isinstance(change.node, d.SetConstant) and isinstance(change.node.target, n.Name):
                self._check_known(change.node.target)
                self._sets.setdefault(change.node.target.text, []).append((change, change.node.value))
        for name, value in requested.items():
            if isinstance(value, n.Named):
                self._check_known(value.name)
            elif name not in self.declared or name.startswith("_"):
                public = [known for known in self.declared if not known.startswith("_")]
                fallback = f"Its settings are: {', '.join(public)}." if public else "It has no settings."
                raise refusal(f"This game has no setting called `{name}`.", suggest(name, public, fallback))

    def applies(self, change: Change) -> bool:
        return all(Evaluator(self.names).typed(condition, bool) == answer for condition, answer in change.guards)

    def value(self, name: n.Name) -> Value:
        if name.text not in self._values:
            if name.text in self._under_way:
                circle = " → ".join([*self._under_way[self._under_way.index(name.text) :], name.text])
                raise fault(name.span, f"These settings depend on each other in a circle: {circle}.")
            self._under_way.append(name.text)
            try:
                self._values[name.text] = self._work_out(self.declared[name.text])
            finally:
                self._under_way.pop()
        return self._values[name.text]

    def _declare(self, setting: d.Setting) -> None:
        name = setting.name
        if name.text in self.declared:
            raise fault(
                name.span,
                f"`{name.text}` is already declared, at {self.declared[name.text].name.span.place}.",
                f"To change it, write `set {name.text} = …`.",
            )
        self.declared[name.text] = setting

    def _check_known(self, name: n.Name) -> None:
        if name.text not in self.declared:
            raise fault(name.span, f"There is no setting called `{name.text}`.", suggest(name.text, self.declared))

    def _work_out(self, setting: d.Setting) -> Value:
        name = setting.name.text
        default = value = Evaluator(self.names).value(setting.value)
        previous: Change | None = None
        for change, expression in self._sets.get(name, []):
            if self.applies(change):
                value = self._changed(name, value, default, expression)
                reads_itself = any(isinstance(part, n.Name) and part.text == name for part in n.walk(expression))
                if previous and previous.file not in change.file.lineage() and not reads_itself:
                    message = f"`{name}` is also set by {previous.file.name}, at {previous.node.span.place}."
                    self.warnings.append(Diagnostic(change.node.span, message, "This later one wins.", "warning"))
                previous = change
        if name not in self.requested:
            return value
        request = self.requested[name]
        if isinstance(request, n.Named):
            return self._changed(name, value, default, request.value)
        return self._from_outside(name, default, request)

    def _changed(self, name: str, before: Value, default: Value, expression: n.Node) -> Value:
        value = Evaluator(self.names, {name: lambda: before}).value(expression)
        if not _same_type(default, value):
            raise fault(expression.span, f"`{name}` is {spoken_type(default)}, but this is {spoken_type(value)}.")
        return value

    def _from_outside(self, name: str, default: Value, request: object) -> Value:
        try:
            value = self._read(default, request)
            if _same_type(default, value):
                return value
        except GameError:
            pass
        wanted = "yes or no" if isinstance(default, bool) else spoken_type(default)
        raise refusal(f"The setting `{name}` must be {wanted}, not `{request}`.")

    def _read(self, default: Value, request: object) -> Value:
        if isinstance(default, str) and isinstance(request, str):
            return request
        if isinstance(default, bool) and str(request).lower() in _FLAG_WORDS:
            return _FLAG_WORDS[str(request).lower()]
        return Evaluator(self.names).value(parse_expression(Source("", _written(request))))


def _written(value: object) -> str:
    """A Python value in the words of the language."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    return "none" if value is None else str(value)


def _same_type(default: Value, value: Value) -> bool:
    first, second = type_of(default), type_of(value)
    return bool(first and second and types.overlap(first, second))
