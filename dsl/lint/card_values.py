"""What can be told of an expression before play: which zones its cards come from, and which columns it reads."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from cardlang.dsl.ir.rules import Define, Expr, Track, Var, Zone
from cardlang.dsl.source import Span
from cardlang.dsl.syntax.nodes import Record

_STEPS = 300_000
_OF_THE_FIRST = ("filter", "without", "highest", "lowest", "sorted", "from_on")


class TooLongError(Exception):
    pass


class Group(Record):
    """A pile or a row as one expression names it; or, with a `parent`, cards that one expression takes from it."""

    zone: Zone
    holder: int | None  # an identity, like `pile`
    pile: int | None  # None for every pile of the zone
    span: Span
    parent: Group | None = None
    is_top: bool = False


class Read(NamedTuple):
    cards: Group
    column: str
    span: Span


class Value(NamedTuple):
    identity: int  # the same for values that are worked out in the same way
    groups: tuple[Group, ...] = ()
    reads: tuple[Read, ...] = ()  # the columns that it is made of, without those that only pick or count


Names = dict[Var, Value]


class Values:
    def __init__(self, has_face_up: bool) -> None:
        self.has_face_up = has_face_up  # only then do conditions matter, as they may ask what is face up
        self._identities: dict[Hashable, int] = {}
        self._left = _STEPS
        self._under_way: list[Define] = []
        self.active = self.unknown()
        self.others: set[int] = set()  # players who are picked from all, or are somebody's neighbour
        self.tracks: dict[Track, tuple[Group, ...]] = {}
        self.tested_face_up: set[Zone] = set()

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooLongError

    def unknown(self) -> Value:
        return Value(self._identity(object()))

    def item(self, items: Value) -> Value:
        item = items._replace(identity=self.unknown().identity)
        if items.identity in self.others:
            self.others.add(item.identity)
        return item

    def cards(self, expr: Expr, names: Names) -> Value:
        """A pile stands for the cards that are in it now."""
        value = self.of(expr, names)
        if expr.type.sort != "pile":
            return value
        piles = [replace(group, pile=value.identity) for group in value.groups]
        return value._replace(groups=tuple(replace(pile, span=expr.span, parent=pile) for pile in piles))

    def of(self, expr: Expr, names: Names) -> Value:
        op, data = expr.op, expr.data
        if op == "var":
            return names.get(data) or self.unknown()
        if op == "active":
            return self.active
        if op == "cards":
            return self.cards(expr.args[0], names)
        if op == "count" and not self.has_face_up:
            return self.unknown()
        args = [self.of(argument, names) for argument in expr.args[:1]]
        if isinstance(data, Var):
            names = names | {data: self.item(args[0])}
        is_skipped = op in _OF_THE_FIRST and not self.has_face_up
        args += [self.unknown() if is_skipped else self.of(argument, names) for argument in expr.args[1:]]
        self.spend(1 + sum(len(value.groups) + len(value.reads) for value in args))
        if op == "call" and data not in self._under_way:
            self._under_way.append(data)
            value = self.of(data.body, dict(zip(data.params, args, strict=True)))
            self._under_way.pop()
            return value
        return args[0] if op in ("narrow", "unchanged") else self._combined(expr, args)

    def _combined(self, expr: Expr, args: list[Value]) -> Value:
        op, data = expr.op, expr.data
        identity = self._identity((op, expr.span if op == "pattern" else data, *(value.identity for value in args)))
        parts = args[:1] if op in _OF_THE_FIRST else args[1:] if op in ("map", "if") else args
        is_everyone = op == "const" and expr.span.text == "everyone"
        is_some = op in ("filter", "without") and args[0].identity in self.others
        if is_everyone or is_some or op in ("around", "left", "right", "following"):
            self.others.add(identity)
        if isinstance(data, Zone):
            return Value(identity, (Group(data, args[0].identity if args else None, identity, expr.span),))
        if op == "track":
            return Value(identity, self.tracks.get(data, ()))
        groups = tuple(dict.fromkeys(group for value in parts for group in value.groups))
        reads = tuple(dict.fromkeys(read for value in parts for read in value.reads))
        if op == "face_up":
            self.tested_face_up.update(group.zone for group in groups)
        if op == "column":
            return Value(identity, (), reads + tuple(Read(group, data, expr.span) for group in groups))
        if op in ("top", "last") and expr.args[0].op == "cards":
            groups = tuple(replace(group, is_top=True) for group in groups)
        if expr.type.innermost.sort in ("card", "pile"):
            return Value(identity, groups)
        return Value(identity, (), () if op == "count" else reads)

    def _identity(self, key: Hashable) -> int:
        return self._identities.setdefault(key, len(self._identities))
