"""Resolves each name in a game's files. It goes by the syntax tree, so it also covers parts that are not in force."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from cardlang.dsl.check.routines import TRADE_VALUES
from cardlang.dsl.loading.changes import flatten
from cardlang.dsl.loading.files import File
from cardlang.dsl.lsp.declared_names import NAMESPACES, Declaration, Key, declarations, table_of
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type

Scope = Mapping[str, Key]
_PRESENTED = {"look of": "value", "arrange": "value", "tell": "step", "tip": "step"}


class Reference(NamedTuple):
    key: Key
    span: Span
    scope: Scope
    node: n.Node  # This is the expression under which the checker records its type.


class Index:
    def __init__(self, files: list[File], types: Mapping[n.Node, Type]) -> None:
        self.types = types
        self.declared: dict[Key, list[Declaration]] = {}
        self.references: list[Reference] = []
        for found in declarations(files):
            self.declared.setdefault(found.key, []).append(found)
        nodes = [change.node for change in flatten(files)]
        self._action_groups = _action_groups([d.unwrap_replace(node) for node in nodes])
        for file in files:
            self._visit([item for item in file.items if not isinstance(item, d.Use)], {})

    def at(self, source: Source, offset: int) -> Reference | None:
        spans = ((reference, reference.span) for reference in self.references if reference.span.source is source)
        return next((reference for reference, span in spans if span.start <= offset <= span.end), None)

    def of(self, key: Key) -> list[Reference]:
        return [reference for reference in self.references if reference.key == key]

    def type_of(self, key: Key) -> Type | None:
        return next((self.types[one.node] for one in self.of(key) if one.node in self.types), None)

    def effects_behind(self, key: Key) -> list[d.Effect]:
        """If the key is that of a `this`, the effects whose card it stands for."""
        nodes = (
            found.node for found in self.named("effect") if key == Key("local", "this", self._group_of(found.key.name))
        )
        return [node for node in nodes if isinstance(node, d.Effect) and key not in self.declared]

    def named(self, *sorts: str) -> list[Declaration]:
        """The latest version of each declaration of these sorts."""
        return [found[-1] for found in self.declared.values() if found[-1].sort in sorts]

    def _record(self, name: object, namespace: str, scope: Scope, node: n.Node | None = None) -> None:
        if isinstance(name, n.Name):
            self.references.append(Reference(Key(namespace, name.text), name.span, scope, node or name))

    def _bind(self, name: n.Name, sort: str, node: n.Node, scope: Scope, owner: object = None) -> Scope:
        key = Key("local", name.text, owner or node)
        self.declared.setdefault(key, []).append(Declaration(key, sort, name.span, node))
        self.references.append(Reference(key, name.span, scope, name))
        return {**scope, name.text: key}

    def _visit(self, node: object, scope: Scope, owner: object = None) -> Scope:
        """Records a node's references, and returns the next line's scope. `owner` is the current action's group."""
        match node:
            case list():
                for item in node:
                    scope = self._visit(item, scope, owner)
            case n.Let():
                self._visit(node.value, scope)
                return self._bind(node.name, "name", node, scope)
            case n.Choose() | n.ChooseSeveral():
                self._visit([node.least, node.most] if isinstance(node, n.ChooseSeveral) else None, scope)
                return self._each(node, "choice", scope, owner)
            case d.Parameter():
                self._visit(node.type, scope)
                return self._bind(node.name, "parameter", node, scope, owner)
            case n.Node():
                if not self._expression(node, scope) and not self._statement(node, scope):
                    self._declaration(node)
        return scope

    def _each(
        self, node: n.For | n.Generator | n.Choose | n.ChooseSeveral, sort: str, scope: Scope, owner: object = None
    ) -> Scope:
        source, inner = node.source, self._bind(node.name, sort, node, scope, owner)
        self._visit(source.source if isinstance(source, n.Where) else source, scope)
        self._visit(source.condition if isinstance(source, n.Where) else None, inner)
        return inner

    def _expression(self, node: n.Node, scope: Scope) -> bool:
        match node:
            case n.Name() if node.text in scope:
                self.references.append(Reference(scope[node.text], node.span, scope, node))
            case n.Name():
                is_define = Key("value", node.text) not in self.declared and Key("define", node.text) in self.declared
                self._record(node, "define" if is_define else "value", scope)
            case n.Attribute(subject=n.Special(word="it"), name=n.Name(text="card")) if not any(
                Key(namespace, "card") in self.declared for namespace in ("column", "value")
            ):
                pass  # This is the card that a pile belongs to.
            case n.Attribute():
                self._visit(node.subject, scope)
                self._record(node.name, "value" if self._is_zone_or_track(node) else "column", scope, node)
            case n.Call(callee=n.Name(text="ended_by"), arguments=[n.Name() as trigger]):
                self._record(trigger, "trigger", scope)
            case n.Call():
                is_define = isinstance(node.callee, n.Name) and Key("define", node.callee.text) in self.declared
                self._record(node.callee, "define" if is_define else "value", scope, node if is_define else None)
                self._visit(node.arguments, scope)
            case n.Named():
                self._record(node.name, "column", scope)
                self._visit(node.value, scope)
            case n.Generator():
                self._visit(node.item, self._each(node, "name", scope))
            case _:
                return False
        return True

    def _statement(self, node: n.Node, scope: Scope) -> bool:
        match node:
            case n.For():
                self._visit(node.body, self._each(node, "name", scope))
            case n.Invocation():
                self._record(node.callee, "step", scope)
                for argument in node.arguments or []:
                    if isinstance(argument, n.Named):
                        key = Key("local", argument.name.text, self._group_of(node.callee.span.text))
                        self.references.append(Reference(key, argument.name.span, scope, argument.name))
                    self._visit(argument.value if isinstance(argument, n.Named) else argument, scope)
            case n.Cannot():
                self._visit([node.who, node.move], scope)
                self._record(node.because, "rule", scope)
            case n.Deal():
                self._visit([node.count, node.origin], scope)
                self._record(node.zone, "value", scope)
            case n.RevealColumn():
                self._record(node.column, "column", scope)
                self._visit([node.cards, node.audience], scope)
            case d.TypeName():
                self._record(node.name, "value", scope)
                self._visit(node.of, scope)
            case _ if type(node).__module__ == n.__name__:
                for part in vars(node).values():
                    self._visit(part, scope)
            case _:
                return False
        return True

    def _declaration(self, node: n.Node) -> None:
        sort = type(node).__name__.lower()
        match node:
            case d.Define():
                self._record(node.name, "define", {})
                self._visit([node.parameters, node.description, node.value], {})
            case d.Phase() | d.Action():
                self._record(node.name, "step", {})
                self._record(getattr(node, "alongside", None), "step", {})
                self._visit(getattr(node, "cards", None), {})
                shared = self._shared_with(node.name.text, choices=_keeps_choices(node))
                self._visit([node.parameters, node.description, node.body], shared, self._group_of(node.name.text))
            case d.Rule():
                self._record(node.name, "rule", {})
                for action in node.actions:
                    self._record(action, "step", {})
                shared = {name: key for one in node.actions for name, key in self._shared_with(one.text).items()}
                self._visit([node.reason, node.body], shared)
            case d.Hook():
                self._record(node.target, "step", {})
                self._visit(node.body, self._shared_with(node.target.text) if isinstance(node.target, n.Name) else {})
            case d.Tell() | d.Tip():
                self._record(node.name, "step", {})
                self._visit([getattr(node, "condition", None), node.text], self._shared_with(node.name.text))
            case d.Look():
                is_table = node.subject.span.text == "table"
                values = [line.value for line in node.lines if line.name.text != "ink"]
                self._visit(values if is_table else [node.subject, *values], {})
            case d.Trigger():
                self._record(node.name, "trigger", {})
                self._visit([node.condition, node.description, node.body], {})
            case d.Remove():
                self._record(node.name, (NAMESPACES | _PRESENTED).get(node.part, sort), {})
            case d.AddColumn():
                self._record(node.name, "column", {})
                self._visit([node.default, node.table], {})
            case d.Scenario():
                self._visit([[item.name, item.value] for item in node.settings or []], {})
                self._visit(node.body, {})
            case d.Kind() | d.Cards():
                self._table(node)
            case d.VariantHeader():
                pass
            case _:
                for part in vars(node).values():
                    self._visit(part, {})

    def _table(self, node: d.Kind | d.Cards) -> None:
        self._record(node.name, "value", {})
        if isinstance(node, d.Cards):
            self._visit(node.label, {key.name: key for key in self.declared if key.namespace == "column"})
        if (table := table_of(node)) is None:
            self._visit(node.values if isinstance(node, d.Kind) else None, {})
            return
        header = table.rows[0].cells
        for cell in header:
            self._record(cell, "column", {})
        for row in table.rows[1:]:
            # A bare word under `ink` is a colour, even if a value has that name too.
            cells = zip(header, row.cells, strict=False)
            self._visit(
                [cell for head, cell in cells if d.column_name(head) != "ink" or not isinstance(cell, n.Name)], {}
            )

    def _is_zone_or_track(self, node: n.Attribute) -> bool:
        """Whether what follows the dot is a zone or a track, rather than a column."""
        found = self.declared.get(Key("value", node.name.text), [])
        declaration = found[-1].node if found else None
        if Key("column", node.name.text) not in self.declared:
            return bool(found) and found[-1].sort in ("zone", "track")
        if not isinstance(declaration, d.Zone | d.Track) or declaration.per is None:
            return False
        of = self.types.get(node.subject)
        if of is None:
            return isinstance(node.subject, n.Special) and node.subject.word != "it"
        return declaration.per.text in (("player", "team") if of.innermost.sort == "player" else (of.innermost.name,))

    def _group_of(self, step: str) -> str:
        return self._action_groups.get(step, step)

    def _shared_with(self, step: str, *, choices: bool = True) -> Scope:
        """The parameters and choices that the rules, hooks and later versions of a step can name."""
        names, pending, seen = [*TRADE_VALUES.get(step, ())], [step], set()
        while pending:
            seen.add(name := pending.pop())
            for node in (found.node for found in self.declared.get(Key("step", name), [])):
                if isinstance(node, d.Phase | d.Action):
                    names += [parameter.name.text for parameter in node.parameters] + ["this"] * isinstance(
                        node, d.Effect
                    )
                    own = node.body if choices and name == step else []
                    names += [line.name.text for line in own if isinstance(line, n.Choose | n.ChooseSeveral)]
                if isinstance(node, d.Action) and node.alongside and node.alongside.text not in seen:
                    pending.append(node.alongside.text)
        return {name: Key("local", name, self._group_of(step)) for name in names}


def _keeps_choices(node: d.Phase | d.Action) -> bool:
    return any(isinstance(part, n.Original) for part in n.walk(node))


def _action_groups(nodes: list[n.Node]) -> dict[str, str]:
    """Groups the actions that share a rule or stand alongside each other, since they must use the same names."""
    groups: dict[str, set[str]] = {}
    for node in nodes:
        related = node.actions if isinstance(node, d.Rule) else []
        related = [node.name, node.alongside] if isinstance(node, d.Action) and node.alongside else related
        group = {member for name in related for member in groups.get(name.text, {name.text})}
        groups |= dict.fromkeys(group, group)
    return {name: min(group) for name, group in groups.items()}
