"""The names that a game's files declare, under every `if` and in every version."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardlang.dsl.loading.changes import flatten
from cardlang.dsl.loading.files import File
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n

NAMESPACES = {
    **dict.fromkeys(["setting", "kind", "cards", "zone", "track", "value"], "value"),
    **dict.fromkeys(["phase", "action", "effect"], "step"),
    **{sort: sort for sort in ("define", "rule", "trigger", "column")},
}
DECLARATION_HEAD = re.compile(
    r"^[^\S\n]*(?:replace +)?(?:(?:anytime|free|private|hidden) +)?"
    r"(?P<sort>setting|kind|cards|zone|track|define|phase|action|effect|rule|trigger) +(?P<name>[^\W\d]\w*)",
    re.MULTILINE,
)
_NAMED = d.Setting | d.Kind | d.Cards | d.Zone | d.Track | d.Define | d.Phase | d.Action | d.Rule | d.Trigger


class Key(NamedTuple):
    namespace: str
    name: str
    owner: object = None  # For a local name, this is the node or the group of actions that it belongs to.


class Declaration(NamedTuple):
    key: Key
    sort: str  # It is the keyword that declares it, or `value`, `column`, `parameter`, `choice` or `name`.
    span: Span
    node: n.Node | None  # It is None if the declaration did not parse.


def declarations(files: list[File]) -> Iterator[Declaration]:
    for file in files:
        read = [found for change in flatten([file]) for found in _declared_by(change.node)]
        yield from read
        # A declaration with a fault in it still has its name.
        starts = {found.span.start for found in read}
        for head in DECLARATION_HEAD.finditer(file.source.text) if file.faults else ():
            if head.start("name") not in starts:
                span = Span(file.source, *head.span("name"))
                yield Declaration(Key(NAMESPACES[head["sort"]], head["name"]), head["sort"], span, None)


def table_of(node: n.Node | None) -> d.Table | None:
    table = node.table if isinstance(node, d.Cards) else node.values if isinstance(node, d.Kind) else None
    return table if isinstance(table, d.Table) else None


def _declared_by(node: n.Node) -> Iterator[Declaration]:
    def declare(sort: str, name: n.Name) -> Declaration:
        return Declaration(Key(NAMESPACES[sort], name.text), sort, name.span, node)

    node = d.unwrap_replace(node)
    if isinstance(node, _NAMED):
        yield declare(type(node).__name__.lower(), node.name)
    if isinstance(node, d.AddColumn):
        yield declare("column", node.name)
    if isinstance(node, d.Kind | d.Cards):
        yield from (declare("value", name) for name in d.introduced_names(node))
    if table := table_of(node):
        yield from (declare("column", cell) for cell in table.rows[0].cells if isinstance(cell, n.Name))
