"""The top level of the syntax tree: declarations and changes."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.syntax.nodes import ListOf, Name, Named, Node, Number, String


class GameHeader(Node):
    title: String


class VariantHeader(Node):
    title: String
    base: Name | String


class LibraryHeader(Node):
    title: String


Header = GameHeader | VariantHeader | LibraryHeader


class About(Node):
    text: String


class PlayerRange(Node):
    least: Number
    most: Number | None


class Use(Node):
    library: Name | String


class Precondition(Node):
    condition: Node
    reason: String


class ConditionalChanges(Node):
    condition: Node
    changes: list[Node]
    otherwise: list[Node] | None


class SetConstant(Node):
    target: Node
    value: Node


class AddColumn(Node):
    name: Name
    default: Node
    table: Name


class Replace(Node):
    declaration: Node


def unwrap_replace(node: Node) -> Node:
    return node.declaration if isinstance(node, Replace) else node


def top_level(nodes: list[Node]) -> Iterator[Node]:
    """Every declaration and change, also those under an `if` or after `replace`."""
    pending = nodes[::-1]
    while pending:
        node = pending.pop()
        if isinstance(node, ConditionalChanges):
            pending += reversed([*node.changes, *(node.otherwise or [])])
        else:
            yield unwrap_replace(node)


class RemoveCards(Node):
    cards: list[Node]


class Remove(Node):
    part: str
    name: Name | None = None


class Hook(Node):
    moment: str
    target: Name | str
    body: list[Node]


class Scenario(Node):
    title: String
    players: Number
    settings: list[Named] | None
    body: list[Node]


class Setting(Node):
    name: Name
    value: Node
    description: String | None


class Each(Node):
    values: Node


class Blank(Node):
    pass


class Row(Node):
    cells: list[Node]


class Table(Node):
    rows: list[Row]


class Kind(Node):
    name: Name
    description: String | None
    values: list[Name] | Table


class Cards(Node):
    name: Name
    label: String | None
    table: Table


class CardsFrom(Node):
    """A table in a spreadsheet. Loading a file puts a `Cards` in its place."""

    name: Name
    label: String | None
    file: String


class Trait(Node):
    word: str


class Holds(Node):
    card_type: Name


class PileCount(Node):
    count: Node


class Grid(Node):
    width: Node
    height: Node


class Zone(Node):
    name: Name
    per: Name | None
    description: String | None
    traits: list[Node]


class TypeName(Node):
    name: Name
    of: TypeName | None


class Track(Node):
    sight: str | None
    name: Name
    per: Name | None
    type: TypeName | None
    value: Node
    description: String | None


class Show(Node):
    value: Node
    limit: Node | None
    zone: Name | None
    per: Name | None
    label: String


class RemoveShow(Node):
    zone: Name | None
    per: Name | None
    label: String


class LookLine(Node):
    name: Name
    value: Node


class Look(Node):
    subject: Node
    lines: list[LookLine]


class Arrange(Node):
    name: Name
    manner: str
    value: Node


class Tell(Node):
    name: Name
    condition: Node | None
    text: String


class Tip(Node):
    name: Name
    text: String


class Guide(Node):
    title: String | None
    text: String


class Length(Node):
    shortest: Number
    longest: Number | None


Presenting = Look | Arrange | Tell | Tip | Guide | Length


class Teams(Node):
    size: Node


class Parameter(Node):
    name: Name
    type: TypeName


class Define(Node):
    name: Name
    parameters: list[Parameter]
    description: String | None
    value: Node


class Phase(Node):
    name: Name
    parameters: list[Parameter]
    description: String | None
    body: list[Node]


class Action(Node):
    timing: str | None  # It is "anytime" or "free".
    name: Name
    parameters: list[Parameter]
    alongside: Name | None
    description: String | None
    body: list[Node]


class Effect(Action):
    """An action that belongs to some cards. It has no timing, parameters or `alongside`."""

    cards: Node


class Rule(Node):
    name: Name
    actions: list[Name]
    reason: String
    body: list[Node]


class Trigger(Node):
    name: Name
    condition: Node
    runs_out: str | None
    description: String | None
    body: list[Node]


class Criterion(Node):
    direction: str
    value: Node


class Goal(Node):
    criteria: list[Criterion]


class Hint(Node):
    value: Node


def column_name(heading: Node) -> str:
    return heading.text if isinstance(heading, Name) else ""


def introduced_names(node: Kind | Cards) -> list[Name]:
    """The named values that a table declares."""
    table = node.table if isinstance(node, Cards) else node.values
    if isinstance(table, list):
        return table
    header = list(map(column_name, table.rows[0].cells))
    if "name" not in header:
        return []
    column = header.index("name")
    names = []
    for row in table.rows[1:]:
        for cell in row.cells[column : column + 1]:
            listed = cell.values.items if isinstance(cell, Each) and isinstance(cell.values, ListOf) else [cell]
            names += [name for name in listed or [] if isinstance(name, Name)]
    return names
