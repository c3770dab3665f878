"""What each name in a game's files refers to. It goes by the text, so it covers what is not in force too."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from cardlang.dsl.check.routines import TRADE_VALUES
from cardlang.dsl.loading.files import File
from cardlang.dsl.loading.settings import flatten
from cardlang.dsl.lsp.declared_names import SPACES, Declaration, Key, declarations, table_of
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type

Scope = Mapping[str, Key]


class Mention(NamedTuple):
    key: Key
    span: Span
    scope: Scope
    node: n.Node  # the expression that has its type


class Index:
    def __init__(self, files: list[File], types: Mapping[n.Node, Type]) -> None:
        self.types = types
        self.declared: dict[Key, list[Declaration]] = {}
        self.mentions: list[Mention] = []
        for found in declarations(files):
            self.declared.setdefault(found.key, []).append(found)
        nodes = [change.node for change in flatten(files)]
        self._families = _families([node.declaration if isinstance(node, d.Replace) else node for node in nodes])
        for file in files:
            self._visit([item for item in file.items if not isinstance(item, d.Use)], {})

    def at(self, source: Source, offset: int) -> Mention | None:
        spans = ((mention, mention.span) for mention in self.mentions if mention.span.source is source)
        return next((mention for mention, span in spans if span.start <= offset <= span.end), None)

    def of(self, key: Key) -> list[Mention]:
        return [mention for mention in self.mentions if mention.key == key]

    def type_of(self, key: Key) -> Type | None:
        return next((self.types[one.node] for one in self.mentions if one.key == key and one.node in self.types), None)

    def named(self, *sorts: str) -> list[Declaration]:
        """The latest version of each."""
        return [found[-1] for found in self.declared.values() if found[-1].sort in sorts]

    def _note(self, name: object, space: str, scope: Scope, node: n.Node | None = None) -> None:
        if isinstance(name, n.Name):
            self.mentions.append(Mention(Key(space, name.text), name.span, scope, node or name))

    def _bind(self, name: n.Name, sort: str, node: n.Node, scope: Scope, home: object = None) -> Scope:
        key = Key("local", name.text, home or node)
        self.declared.setdefault(key, []).append(Declaration(key, sort, name.span, node))
        self.mentions.append(Mention(key, name.span, scope, name))
        return {**scope, name.text: key}

    def _visit(self, node: object, scope: Scope, home: object = None) -> Scope:
        """Gives the scope of the next line. `home` is the family of the action that is being read."""
        match node:
            case list():
                for item in node:
                    scope = self._visit(item, scope, home)
            case n.Let():
                self._visit(node.value, scope)
                return self._bind(node.name, "name", node, scope)
            case n.Choose() | n.ChooseSeveral():
                self._visit([node.least, node.most] if isinstance(node, n.ChooseSeveral) else None, scope)
                return self._each(node, "choice", scope, home)
            case d.Parameter():
                self._visit(node.type, scope)
                return self._bind(node.name, "parameter", node, scope, home)
            case n.Node():
                if not self._expression(node, scope) and not self._line(node, scope):
                    self._declaration(node)
        return scope

    def _each(
        self, node: n.For | n.Generator | n.Choose | n.ChooseSeveral, sort: str, scope: Scope, home: object = None
    ) -> Scope:
        source, inner = node.source, self._bind(node.name, sort, node, scope, home)
        self._visit(source.source if isinstance(source, n.Where) else source, scope)
        self._visit(source.condition if isinstance(source, n.Where) else None, inner)
        return inner

    def _expression(self, node: n.Node, scope: Scope) -> bool:
        match node:
            case n.Name() if node.text in scope:
                self.mentions.append(Mention(scope[node.text], node.span, scope, node))
            case n.Name():
                is_define = Key("value", node.text) not in self.declared and Key("define", node.text) in self.declared
                self._note(node, "define" if is_define else "value", scope)
            case n.Attribute():
                self._visit(node.subject, scope)
                self._note(node.name, "value" if self._is_held(node) else "column", scope, node)
            case n.Call(callee=n.Name(text="ended_by"), arguments=[n.Name() as trigger]):
                self._note(trigger, "trigger", scope)
            case n.Call():
                is_define = isinstance(node.callee, n.Name) and Key("define", node.callee.text) in self.declared
                self._note(node.callee, "define" if is_define else "value", scope, node if is_define else None)
                self._visit(node.arguments, scope)
            case n.Named():
                self._note(node.name, "column", scope)
                self._visit(node.value, scope)
            case n.Generator():
                self._visit(node.item, self._each(node, "name", scope))
            case _:
                return False
        return True

    def _line(self, node: n.Node, scope: Scope) -> bool:
        match node:
            case n.For():
                self._visit(node.body, self._each(node, "name", scope))
            case n.Invocation():
                self._note(node.callee, "step", scope)
                for argument in node.arguments or []:
                    if isinstance(argument, n.Named):
                        key = Key("local", argument.name.text, self._family(node.callee.span.text))
                        self.mentions.append(Mention(key, argument.name.span, scope, argument.name))
                    self._visit(argument.value if isinstance(argument, n.Named) else argument, scope)
            case n.Cannot():
                self._visit([node.who, node.move], scope)
                self._note(node.because, "rule", scope)
            case n.Deal():
                self._visit([node.count, node.origin], scope)
                self._note(node.zone, "value", scope)
            case n.RevealColumn():
                self._note(node.column, "column", scope)
                self._visit([node.cards, node.audience], scope)
            case d.TypeName():
                self._note(node.name, "value", scope)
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
                self._note(node.name, "define", {})
                self._visit([node.parameters, node.description, node.value], {})
            case d.Phase() | d.Action():
                self._note(node.name, "step", {})
                self._note(getattr(node, "alongside", None), "step", {})
                shared = self._shared_with(node.name.text, choices=_keeps_choices(node))
                self._visit([node.parameters, node.description, node.body], shared, self._family(node.name.text))
            case d.Rule():
                self._note(node.name, "rule", {})
                for action in node.actions:
                    self._note(action, "step", {})
                shared = {name: key for one in node.actions for name, key in self._shared_with(one.text).items()}
                self._visit([node.reason, node.body], shared)
            case d.Hook():
                self._note(node.target, "step", {})
                self._visit(node.body, self._shared_with(node.target.text) if isinstance(node.target, n.Name) else {})
            case d.Trigger():
                self._note(node.name, "trigger", {})
                self._visit([node.condition, node.description, node.body], {})
            case d.Remove():
                self._note(node.name, SPACES.get(node.part, sort), {})
            case d.AddColumn():
                self._note(node.name, "column", {})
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
        self._note(node.name, "value", {})
        if isinstance(node, d.Cards):
            self._visit(node.label, {key.name: key for key in self.declared if key.space == "column"})
        if (table := table_of(node)) is None:
            self._visit(node.values if isinstance(node, d.Kind) else None, {})
            return
        header = table.rows[0].cells
        for cell in header:
            self._note(cell, "column", {})
        for row in table.rows[1:]:
            # A bare word under `ink` is a colour, even if a value has that name too.
            cells = zip(header, row.cells, strict=False)
            self._visit([cell for head, cell in cells if head.span.text != "ink" or not isinstance(cell, n.Name)], {})

    def _is_held(self, node: n.Attribute) -> bool:
        """Whether what follows the dot is a zone or a track, rather than a column."""
        found = self.declared.get(Key("value", node.name.text), [])
        holder = found[-1].node if found else None
        if Key("column", node.name.text) not in self.declared:
            return bool(found) and found[-1].sort in ("zone", "track")
        if not isinstance(holder, d.Zone | d.Track) or holder.per is None:
            return False
        of = self.types.get(node.subject)
        if of is None:
            return isinstance(node.subject, n.Special) and node.subject.word != "it"
        return holder.per.text in (("player", "team") if of.innermost.sort == "player" else (of.innermost.name,))

    def _family(self, step: str) -> str:
        return self._families.get(step, step)

    def _shared_with(self, step: str, *, choices: bool = True) -> Scope:
        """The parameters and choices that the rules, hooks and later versions of a step can name."""
        names, waiting, seen = [*TRADE_VALUES.get(step, ())], [step], set()
        while waiting:
            seen.add(name := waiting.pop())
            for node in (found.node for found in self.declared.get(Key("step", name), [])):
                if isinstance(node, d.Phase | d.Action):
                    names += [parameter.name.text for parameter in node.parameters]
                    own = node.body if choices and name == step else []
                    names += [line.name.text for line in own if isinstance(line, n.Choose | n.ChooseSeveral)]
                if isinstance(node, d.Action) and node.alongside and node.alongside.text not in seen:
                    waiting.append(node.alongside.text)
        return {name: Key("local", name, self._family(step)) for name in names}


def _keeps_choices(node: d.Phase | d.Action) -> bool:
    return any(isinstance(part, n.Original) for part in n.walk(node))


def _families(nodes: list[n.Node]) -> dict[str, str]:
    """Actions under one rule, or alongside each other, must go on agreeing about their names."""
    families: dict[str, set[str]] = {}
    for node in nodes:
        kin = node.actions if isinstance(node, d.Rule) else []
        kin = [node.name, node.alongside] if isinstance(node, d.Action) and node.alongside else kin
        family = {member for name in kin for member in families.get(name.text, {name.text})}
        families |= dict.fromkeys(family, family)
    return {name: min(family) for name, family in families.items()}
