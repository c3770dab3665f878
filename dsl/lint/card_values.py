"""Abstract evaluation of an expression: which zones its cards come from, and which columns and secrets it reads."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.lint.shared import StepBudget, is_everyone, operation_of
from cardlang.dsl.record import Record
from cardlang.dsl.source import Span
from cardlang.dsl.types import NUMBER

_STEPS = 300_000


class Group(Record):
    """A pile or a row as one expression names it; or, with a `parent`, cards that one expression takes from it."""

    zone: Zone
    holder: int | None  # the `Value.identity` of the player or card that has the pile
    pile: int | None  # the `Value.identity` of the pile, or None for every pile of the zone
    span: Span
    parent: Group | None = None
    is_top: bool = False


class ColumnRead(NamedTuple):
    cards: Group
    column: str
    span: Span


class Secret(NamedTuple):
    """One reading of a secret track; or, without a track, the player who makes a secret move."""

    track: Track | None
    holder: int | None  # the `Value.identity` of the player whose track it is
    identity: int  # the `Value.identity` of the secret itself
    span: Span
    time: int


class Value(NamedTuple):
    identity: int  # the same for values that are worked out in the same way
    groups: tuple[Group, ...] = ()
    reads: tuple[ColumnRead, ...] = ()  # the columns that it is made of, without those that only pick or count
    secrets: tuple[Secret, ...] = ()  # the secrets that it would give away


Bindings = dict[ex.Var, Value]


class AbstractEvaluator:
    def __init__(self, has_face_up: bool, *, follows_secrets: bool = False) -> None:
        self.follows_secrets = follows_secrets
        self.time = 0  # how many statements have been gone through
        self.has_face_up = has_face_up  # conditions are evaluated only if cards are ever turned face up
        self._identities: dict[Hashable, int] = {}
        self.spend = StepBudget(_STEPS).spend
        self._call_stack: list[ex.Define] = []
        self._public_calls: set[Hashable] = set()  # These gave a number or a flag, made of nothing that is hidden.
        self.active = self.unknown()
        self.others: set[int] = set()  # the identities of players taken from `everyone`, and of neighbours
        self.tracks: dict[Track, tuple[Group, ...]] = {}
        self.tested_face_up: set[Zone] = set()

    def unknown(self) -> Value:
        return Value(self._identity(object()))

    def item(self, items: Value) -> Value:
        item = items._replace(identity=self.unknown().identity)
        if items.identity in self.others:
            self.others.add(item.identity)
        return item

    def cards(self, expr: ex.Expr, names: Bindings) -> Value:
        """Evaluates a list of cards, or a pile as the cards that are in it now."""
        value = self.of(expr, names)
        if expr.type.sort != "pile":
            return value
        piles = [replace(group, pile=value.identity) for group in value.groups]
        return value._replace(groups=tuple(replace(pile, span=expr.span, parent=pile) for pile in piles), secrets=())

    def of(self, expr: ex.Expr, names: Bindings) -> Value:
        match expr:
            case ex.Read(var):
                return names.get(var) or self.unknown()
            case ex.Apply(operators.ACTIVE):
                return self.active
            case ex.CardsIn(pile):
                return self.cards(pile, names)
            case ex.Apply(builtins.COUNT) if not self.has_face_up:
                return self.unknown()
        operands = expr.operands
        args = [self.of(operand, names) for operand in operands[:1]]
        if isinstance(expr, ex.Map | ex.Filter | ex.Ranked):
            names = names | {expr.item: self.item(args[0])}
        is_skipped = _selects_from_first(expr) and not (self.has_face_up or self.follows_secrets)
        args += [self.unknown() if is_skipped else self.of(operand, names) for operand in operands[1:]]
        self.spend(1 + sum(len(value.groups) + len(value.reads) + len(value.secrets) for value in args))
        if isinstance(expr, ex.Call) and expr.define.body and expr.define not in self._call_stack:
            return self._call(expr.define, expr.define.body, args)
        if isinstance(expr, ex.Narrow | ex.Retype):
            return args[0]
        value = self._combined(expr, args)
        return value._replace(secrets=self._secrets(expr, value, args)) if self.follows_secrets else value

    def _call(self, define: ex.Define, body: ex.Expr, args: list[Value]) -> Value:
        """A define is not gone through again if it read no secret for arguments from the same zones."""
        zones = [(tuple(group.zone for group in value.groups), value.reads, value.secrets) for value in args]
        key = (define, *zones, *self.tracks.values())
        if key not in self._public_calls:
            self._call_stack.append(define)
            value = self.of(body, dict(zip(define.params, args, strict=True)))
            self._call_stack.pop()
            is_public = all(read.cards.zone.sight == "public" for read in value.reads)
            if not is_public or value.secrets or self.has_face_up or define.type.sort not in ("number", "flag"):
                return value
            self._public_calls.add(key)
        return Value(self._identity((define, *(value.identity for value in args))))

    def _combined(self, expr: ex.Expr, args: list[Value]) -> Value:
        identity = self._identity((*operation_of(expr), *(value.identity for value in args)))
        parts = args[1:] if isinstance(expr, ex.Map | ex.Conditional) else args
        parts = args[:1] if _selects_from_first(expr) else parts
        groups = tuple(dict.fromkeys(group for value in parts for group in value.groups))
        reads = tuple(dict.fromkeys(read for value in parts for read in value.reads))
        match expr:
            case ex.PileOf(zone) | ex.RowOf(zone) | ex.NewPile(zone):
                return Value(identity, (Group(zone, args[0].identity if args else None, identity, expr.span),))
            case ex.TrackOf(track):
                return Value(identity, self.tracks.get(track, ()))
            case ex.Column(name=column):
                return Value(identity, (), reads + tuple(ColumnRead(group, column, expr.span) for group in groups))
            case ex.Const() if is_everyone(expr):
                self.others.add(identity)
            case ex.Apply(builtins.AROUND | builtins.REMAINING | builtins.LEFT | builtins.RIGHT | builtins.FOLLOWING):
                self.others.add(identity)
            case ex.Filter() | ex.Apply(operators.WITHOUT) if args[0].identity in self.others:
                self.others.add(identity)
            case ex.Apply(operators.FACE_UP):
                self.tested_face_up.update(group.zone for group in groups)
            case ex.Apply(builtins.TOP | builtins.LAST, [ex.CardsIn()]):
                groups = tuple(replace(group, is_top=True) for group in groups)
            case ex.Apply(builtins.COUNT):
                reads = ()
        return Value(identity, groups) if expr.type.innermost.sort in ("card", "pile") else Value(identity, (), reads)

    def _secrets(self, expr: ex.Expr, value: Value, args: list[Value]) -> tuple[Secret, ...]:
        """To say who bid most, or how many wolves there are, is taken to be a part of the game and no slip."""
        found = [secret for arg in args for secret in arg.secrets]
        match expr:
            case ex.TrackOf(track):
                holder = args[0].identity if args else None
                return (Secret(track, holder, value.identity, expr.span, self.time),) * track.is_secret
            case ex.Apply(builtins.COUNT):
                return ()
            case ex.Ranked():
                return args[0].secrets
            case ex.Filter():
                found = [one for one in found if one in args[0].secrets or not one.track or one.track.type != NUMBER]
        names_a_player = expr.type.innermost.sort in ("player", "pile")
        return tuple(dict.fromkeys(secret for secret in found if secret.track or names_a_player))

    def _identity(self, key: Hashable) -> int:
        return self._identities.setdefault(key, len(self._identities))


def _selects_from_first(expr: ex.Expr) -> bool:
    """Whether the result is made of items of the first operand, and the other operands only select or order them."""
    if isinstance(expr, ex.Apply):
        return expr.builtin in (operators.WITHOUT, operators.FROM_THE_END, builtins.FROM_ON)
    return isinstance(expr, ex.Filter | ex.Ranked)
