"""What the checker knows: the game's own names, and those in scope at one place."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol, TypeVar

from cardlang.dsl import types
from cardlang.dsl.diagnostics import Diagnostic, GameError, fault
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.ir.expressions import Const, Define, Expr, Read, Var
from cardlang.dsl.ir.statements import Action, Routine
from cardlang.dsl.loading.fault_collector import MOST_SHOWN
from cardlang.dsl.loading.suggestions import name_hint
from cardlang.dsl.loading.variants import MergedGame, Part
from cardlang.dsl.record import Record
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type
from cardlang.dsl.values import Value, in_play, type_of

N = TypeVar("N", bound=n.Node)

# The type of a name whose declaration has an error. Its uses report nothing, so that the error is reported once.
FAULTY = Type("faulty")
_USUAL_TYPES = {
    **dict.fromkeys(["int", "integer"], "Number"),
    **dict.fromkeys(["bool", "boolean"], "Flag"),
    **dict.fromkeys(["str", "string"], "Text"),
    "zone": "Pile",
    "list": "list of …",
}


class Scope(Record):
    names: dict[str, Var]
    effects: bool = False
    scenario: bool = False
    original: Routine | Part | None = None
    own_params: tuple[Var, ...] = ()  # what a bare `do original` passes on

    def bind(self, *variables: Var, also_it: bool = False) -> Scope:
        names = self.names | {variable.name: variable for variable in variables}
        return replace(self, names=names | ({"it": variables[0]} if also_it else {}))

    def pure(self) -> Scope:
        return replace(self, effects=False)


class Context:
    def __init__(self, merged: MergedGame, node_types: dict[n.Node, Type] | None = None) -> None:
        self.merged = merged
        self.node_types = node_types
        self.tables = merged.card_tables.tables
        self.symbols = merged.card_tables.symbols
        self.faces = [face for table in self.tables.values() for face in table.faces]
        self.faults, self.budget = merged.faults, merged.budget
        self.collecting = merged.faults.collecting
        # For each card type, the numbers of its faces.
        self.card_types: dict[str, list[int]] = {name: [] for name, table in self.tables.items() if not table.is_kind}
        for index, face in enumerate(self.faces):
            self.card_types[face.type].append(index)
        self.teams: list[int] | None = None
        self.zones: dict[str, Zone] = {}
        self.tracks: dict[str, Track] = {}
        self.defines: dict[Part, Define] = {}
        self.define_stack: list[Part] = []
        self.provisional: dict[Part, None] = {}  # defines checked while the type of one that they call was unknown
        self.faulty_defines: set[Part] = set()
        self.phases: dict[str, Routine] = {}
        self.actions: dict[str, Action] = {}
        self.me = Var("me", types.PLAYER)  # This is the player in the goal, the hint and the rules on `pass`.
        self.alongside: dict[str, list[Action]] = {}
        self.routines: list[Routine] = []
        self.columns_read: set[str] = set()
        self.warnings: list[Diagnostic] = []

    def parts(self, kind: type[N]) -> Iterator[tuple[N, Part]]:
        for part in self.merged.parts.values():
            if isinstance(part.node, kind):
                yield part.node, part

    def was_removed(self, namespace: str, name: str) -> bool:
        return (namespace, name) in self.merged.removed

    def report(self, error: GameError) -> None:
        self.faults.note(error)

    def warn(self, span: Span, message: str, hint: str, *related: tuple[Span, str]) -> None:
        if len(self.warnings) < MOST_SHOWN:
            self.warnings.append(Diagnostic(span, message, hint, "warning", related))

    def zone(self, name: n.Name) -> Zone:
        self.faults.skip_faulty(name.text)
        if name.text not in self.zones:
            raise self.unknown(name, "zone", list(self.zones))
        return self.zones[name.text]

    def routine(self, name: str, span: Span, params: list[Var]) -> Routine:
        self.routines.append(Routine(name, span, params, []))
        return self.routines[-1]

    def card_type(self, name: n.Name) -> str:
        return self.merged.card_tables.table(name, cards=True).name.text

    def stated_type(self, node: d.TypeName) -> Type:
        word = node.name.text
        if node.of:
            if word == "list":
                return types.list_of(self.stated_type(node.of))
            if word in ("name", "Pile") and not node.of.of:
                any_card = node.of.name.text == "AnyCard"
                return Type(word.lower(), None if any_card else self.card_type(node.of.name))
            raise fault(node.span, "This is not a type.", "With `of`, write `list of T`, `name of T` or `Pile of T`.")
        self.faults.skip_faulty(word)
        if word in self.tables:
            return Type("kind" if self.tables[word].is_kind else "card", word)
        if word in types.BUILT_IN:
            return types.BUILT_IN[word]
        hint = (
            name_hint(word, [*types.BUILT_IN, *self.tables], "types", "")
            or "Use `Number`, `Player`, a card type or the like."
        )
        if usual := _USUAL_TYPES.get(word.casefold()):
            hint = f"Did you mean `{usual}`?"
        self.budget.spend(len(self.tables), node.span)
        raise self.merged.missing(node.name, "type", hint)

    def parameters(self, nodes: list[d.Parameter]) -> list[Var]:
        params: list[Var] = []
        seen: set[str] = set()
        for node in nodes:
            self.budget.visit(node)
            params.append(Var(name := node.name.text, FAULTY))
            with self.collecting():
                if name in seen:
                    raise fault(node.name.span, f"There are two parameters called `{name}`.", "Pick another name.")
                seen.add(name)
                params[-1].type = self.stated_type(node.type)
        return params

    def unknown(self, name: n.Name, what: str, known: list[str], hint: str = "") -> GameError:
        """The error for an undeclared name. `what` is the sort of name that is needed, and `known` lists those."""
        text, merged = name.text, self.merged
        if removal := merged.removed.get(("value", text)) or merged.removed.get(("define", text)):
            message = f"`{text}` is needed here, but it is removed."
            return fault(
                name.span, message, "Keep it, or change this line too.", [(removal.node.span, "It is removed here.")]
            )
        self.faults.skip_lost(text)
        self.budget.spend(4 * len(known), name.span)
        otherwise = f"A new one is declared with `{what} {text} …`." if " " not in what else "Check its spelling."
        return merged.missing(name, what, hint or name_hint(text, known, what.replace(" or", "s or") + "s", otherwise))


class Checker(Protocol):
    """The checker of expressions, as seen by the modules that it calls and that call it back for operands."""

    context: Context

    def check(self, node: n.Node, scope: Scope) -> Expr: ...

    def several(self, nodes: list[n.Node], scope: Scope) -> list[Expr]: ...


def constant(value: Value, span: Span) -> Const:
    return Const(in_play(value), type=type_of(value) or types.UNKNOWN, span=span)


def read(variable: Var, span: Span) -> Read:
    if variable.type == FAULTY:
        raise GameError
    return Read(variable, type=variable.type, span=span)
