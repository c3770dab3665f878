"""What the checker knows: the game's own names, and those in scope at one place."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from cardlang.dsl import declarations as d
from cardlang.dsl import nodes as n
from cardlang.dsl import rules as r
from cardlang.dsl import types
from cardlang.dsl.changes import Design, Part
from cardlang.dsl.diagnostics import Diagnostic, GameError, fault, suggest
from cardlang.dsl.source import Span
from cardlang.dsl.types import Type
from cardlang.dsl.values import Symbol, Value

N = TypeVar("N", bound=n.Node)

# The type of a name whose own line was faulty: using it stays silent, so that one fault is reported once.
FAULTY = Type("faulty")


class Scope(n.Record):
    names: dict[str, r.Var]
    effects: bool = False
    scenario: bool = False
    original: r.Routine | Part | None = None
    own_params: tuple[r.Var, ...] = ()  # what a bare `do original` passes on

    def bind(self, *variables: r.Var, also_it: bool = False) -> Scope:
        names = self.names | {variable.name: variable for variable in variables}
        return replace(self, names=names | ({"it": variables[0]} if also_it else {}))

    def pure(self) -> Scope:
        return replace(self, effects=False)


class Context:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.sheets = design.catalogue.sheets
        self.symbols = design.catalogue.symbols
        self.faces = [face for sheet in self.sheets.values() for face in sheet.faces]
        self.card_types = [name for name, sheet in self.sheets.items() if not sheet.is_kind]
        self.teams: list[int] | None = None
        self.zones: dict[str, r.Zone] = {}
        self.tracks: dict[str, r.Track] = {}
        self.defines: dict[Part, r.Define] = {}
        self.defines_under_way: list[Part] = []
        self.faulty_defines: set[Part] = set()
        self.phases: dict[str, r.Routine] = {}
        self.actions: dict[str, r.Action] = {}
        self.alongside: dict[str, list[r.Action]] = {}
        self.routines: list[r.Routine] = []
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []

    def parts(self, kind: type[N]) -> Iterator[tuple[N, Part]]:
        for part in self.design.parts.values():
            if isinstance(part.node, kind):
                yield part.node, part

    def was_removed(self, namespace: str, name: str) -> bool:
        return (namespace, name) in self.design.removed

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Notes a fault and goes on with the next thing."""
        try:
            yield
        except GameError as error:
            self.errors += error.diagnostics

    def stop_if_faulty(self) -> None:
        if self.errors:
            raise GameError(*self.errors)

    def warn(self, span: Span, message: str, hint: str) -> None:
        self.warnings.append(Diagnostic(span, message, hint, "warning"))

    def routine(self, name: str, span: Span, params: list[r.Var]) -> r.Routine:
        self.routines.append(r.Routine(name, span, params, []))
        return self.routines[-1]

    def card_type(self, name: n.Name) -> str:
        return self.design.catalogue.sheet(name, cards=True).name.text

    def stated_type(self, node: d.TypeName) -> Type:
        word = node.name.text
        if node.of:
            if word == "list":
                return types.list_of(self.stated_type(node.of))
            if word in ("name", "Pile") and not node.of.of:
                any_card = node.of.name.text == "AnyCard"
                return Type(word.lower(), None if any_card else self.card_type(node.of.name))
            raise fault(node.span, "This is not a type.", "With `of`, write `list of T`, `name of T` or `Pile of T`.")
        if word in self.sheets:
            return Type("kind" if self.sheets[word].is_kind else "card", word)
        if word in types.BUILT_IN:
            return types.BUILT_IN[word]
        known = [*types.BUILT_IN, *self.sheets]
        raise fault(node.span, f"`{word}` is not a type.", suggest(word, known, f"The types are {', '.join(known)}."))

    def parameters(self, nodes: list[d.Parameter]) -> list[r.Var]:
        params: list[r.Var] = []
        for node in nodes:
            if any(param.name == node.name.text for param in params):
                raise fault(node.name.span, f"There are two parameters called `{node.name.text}`.")
            params.append(r.Var(node.name.text, self.stated_type(node.type)))
        return params

    def unknown(self, name: n.Name, what: str, known: list[str]) -> GameError:
        text = name.text.rstrip("'")
        if text != name.text:
            hint = "A name that starts with `_` can be used only in the file that declares it."
        else:
            hint = suggest(text, (other for other in known if not other.endswith("'")))
        return fault(name.span, f"There is no {what} called `{text}`.", hint)


def in_play(value: Value) -> Any:
    """A constant as the interpreter holds it."""
    if isinstance(value, Symbol):
        return value.index
    return tuple(map(in_play, value)) if isinstance(value, list) else value


def read(variable: r.Var, span: Span) -> r.Expr:
    if variable.type == FAULTY:
        raise GameError
    return r.Expr("var", variable.type, span, data=variable)
