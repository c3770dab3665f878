"""The syntax tree. Fields follow the order of each rule in grammar.lark."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.record import Record
from cardlang.dsl.source import Span


class Node(Record):
    span: Span


def walk(tree: object) -> Iterator[Node]:
    pending = [tree]
    while pending:
        item = pending.pop()
        if type(item) is Name:  # Names are nearly half of all nodes and have no children, so this is quicker.
            yield item
        elif type(item) is list:
            pending += item
        elif isinstance(item, Node):
            yield item
            pending += vars(item).values()


# Expressions


class Name(Node):
    text: str


class Number(Node):
    value: int


class String(Node):
    parts: list[str | Node]


class Special(Node):
    word: str


class Original(Node):
    pass


class Conditional(Node):
    condition: Node
    then: Node
    otherwise: Node


class Where(Node):
    source: Node
    condition: Node


class Binary(Node):
    left: Node
    operator: str
    right: Node


class Not(Node):
    operand: Node


class Negative(Node):
    operand: Node


class IsEmpty(Node):
    operand: Node
    operator: str


class IsTurned(Node):
    operand: Node
    operator: str
    side: str


class Attribute(Node):
    subject: Node
    name: Name


class Call(Node):
    callee: Name | Original
    arguments: list[Node]


class ListOf(Node):
    items: list[Node] | None


class ScaleOf(Node):
    steps: list[list[Node]]


class Named(Node):
    name: Name
    value: Node


class By(Node):
    source: Node
    key: Node


class Generator(Node):
    item: Node
    name: Name
    source: Node


# Statements


class Invocation(Node):
    callee: Name | Original
    arguments: list[Node] | None


class Move(Node):
    cards: Node
    placement: str | None
    target: Node


class MoveTop(Node):
    at_most: str | None
    count: Node
    origin: Node
    placement: str | None
    target: Node


class Deal(Node):
    count: Node
    origin: Node
    zone: Name


class Swap(Node):
    first: Node
    second: Node


class Shuffle(Node):
    pile: Node


class Reveal(Node):
    cards: Node
    audience: Node | None


class RevealColumn(Node):
    column: Name
    cards: Node
    audience: Node | None


class RevealWhether(Node):
    condition: Node
    cards: Node
    audience: Node | None


class Turn(Node):
    cards: Node
    side: str


class AddPile(Node):
    row: Node


class Say(Node):
    text: String
    audience: Node | None


class Announce(Say):
    pass


class Let(Node):
    name: Name
    value: Node


class Assign(Node):
    target: Node
    value: Node


class Add(Node):
    value: Node
    target: Node


class Reset(Node):
    target: Node


class Branch(Node):
    condition: Node
    body: list[Node]


class If(Node):
    branches: list[Branch]
    otherwise: list[Node] | None


class For(Node):
    name: Name
    source: Node
    body: list[Node]


class Repeat(Node):
    count: Node
    body: list[Node]


class RepeatUntil(Node):
    condition: Node
    body: list[Node]


class Do(Node):
    phase: Invocation


class DoEffect(Node):
    card: Node
    player: Node | None


class Eliminate(Node):
    players: Node


class BringBack(Node):
    players: Node


class TakeTurns(Node):
    until: Node | None
    body: list[Node]


class GiveTurn(Node):
    player: Node


class Command(Node):
    word: str


class Wins(Node):
    who: Node


class Decision(Node):
    who: Node
    duty: str
    actions: list[Invocation]
    manner: str | None
    otherwise: list[Node] | None


class TradeTerm(Node):
    word: str
    value: Node


class TradeBetween(Node):
    centre: Node
    traders: Node
    terms: list[TradeTerm]


class TradeAmong(Node):
    traders: Node
    terms: list[TradeTerm]


class Choose(Node):
    name: Name
    source: Node


class ChooseSeveral(Node):
    name: Name
    least: Node
    most: Node | None
    source: Node


class Require(Node):
    condition: Node
    if_possible: str | None
    reason: String | None


class Portion(Node):
    count: Number | None
    pattern: Node


class Put(Node):
    portions: list[Portion]
    target: Node


class Start(Node):
    phase: Invocation


class StartGame(Node):
    seed: Number


class Chooses(Node):
    who: Node
    move: Invocation


class Passes(Node):
    who: Node


class Cannot(Node):
    who: Node
    move: Invocation
    because: Name | None


class Expect(Node):
    condition: Node
