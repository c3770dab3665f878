"""Typed expressions. `Expr` is the union of them all: match it exhaustively, and end with `assert_never`.

In play a player, card, pile or named value is a small integer, and a list is a tuple.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import KW_ONLY
from typing import Any, Literal, TypeAlias

from cardlang.dsl.i18n.phrasebook import Phrasebook
from cardlang.dsl.ir.builtin_record import Builtin
from cardlang.dsl.ir.components import Track, Zone
from cardlang.dsl.record import Record, Tree
from cardlang.dsl.source import Span
from cardlang.dsl.types import Type

# The name of the variable behind `it.card`, where `it` is a pile that belongs to a card.
HOST_OF_IT = "it.card"


class Var(Record):
    """A parameter, a choice, a `let`, or the item of a loop."""

    name: str
    type: Type
    origin: Expr | None = None  # what a `let` holds, or the list that a loop goes through


class Define(Record):
    name: str
    description: str | None
    params: list[Var]
    type: Type
    body: Expr | None = None  # None only while it is being checked
    recursive: bool = False


class Expression(Tree):
    _: KW_ONLY
    type: Type
    span: Span

    @property
    def operands(self) -> list[Expr]:
        return self.children()

    def walk(self) -> Iterator[Expr]:
        """This expression and all that are inside it, outermost first."""
        pending: list[Any] = [self]
        while pending:
            yield (part := pending.pop())
            pending += reversed(part.children())


class Const(Expression):
    value: Any


class Read(Expression):
    var: Var


class ListOf(Expression):
    items: tuple[Expr, ...]


class Conditional(Expression):
    condition: Expr
    then: Expr
    otherwise: Expr


class Logic(Expression):
    """The right side is worked out only if the left one does not settle it."""

    word: Literal["and", "or"]
    left: Expr
    right: Expr


class Apply(Expression):
    """A built-in function or an operator, with its arguments in the order that `builtin.evaluate` takes."""

    builtin: Builtin
    args: tuple[Expr, ...]


class Call(Expression):
    define: Define
    args: tuple[Expr, ...]


class PileOf(Expression):
    """The pile of a zone that has only one. `holder` is whose it is, in a zone per player, team or card."""

    zone: Zone
    holder: Expr | None


class RowOf(Expression):
    """The list of piles in a zone that is a row."""

    zone: Zone
    holder: Expr | None


class NewPile(Expression):
    """Adds an empty pile to a row, and gives that pile."""

    zone: Zone
    holder: Expr | None


class TrackOf(Expression):
    track: Track
    holder: Expr | None


class CardsIn(Expression):
    pile: Expr


class Column(Expression):
    """A column of a card or of a kind's value."""

    subject: Expr
    name: str


class Pattern(Expression):
    """The cards that match. `faces` has the numbers of the matching faces for each tuple of values of `args`."""

    faces: dict[tuple[Any, ...], list[int]]
    args: tuple[Expr, ...]


class Matches(Expression):
    card: Expr
    pattern: Pattern


class AnyIn(Expression):
    """Whether any of the cards matches the pattern."""

    pattern: Pattern
    cards: Expr


class Narrow(Expression):
    """Cards of any type where one type is wanted. Play checks that they are of that type."""

    value: Expr


class Retype(Expression):
    """The same value under a narrower type, with nothing to check."""

    value: Expr


class Map(Expression):
    items: Expr
    item: Var
    body: Expr


class Filter(Expression):
    items: Expr
    item: Var
    condition: Expr


class Ranked(Expression):
    """`highest`, `lowest` or `sorted`. A key that is a list breaks ties by its later items."""

    builtin: Builtin
    items: Expr
    item: Var
    key: Expr


Expr: TypeAlias = (
    Const | Read | ListOf | Conditional | Logic | Apply | Call | Map | Filter | Ranked | Narrow | Retype
) | (PileOf | RowOf | NewPile | TrackOf | CardsIn | Column | Pattern | Matches | AnyIn)


def applied(builtin: Builtin, span: Span, *args: Expr, of: Type | None = None) -> Apply:
    """Builds a call of a built-in. `of` is the result's type, if the signature leaves that open."""
    return Apply(builtin, args, type=of or builtin.result, span=span)


def is_read_of(value: Expr | None, var: Var) -> bool:
    return isinstance(value, Read) and value.var is var


class Wording(Record):
    """Text with values in it."""

    parts: list[str | Expr]
    translated: list[str | Expr] | None = None  # This is only shown. Play evaluates and pays for `parts`.

    @property
    def shown(self) -> list[str | Expr]:
        return self.translated or self.parts

    @property
    def values(self) -> list[Expr]:
        return [part for part in self.parts if not isinstance(part, str)]

    def sketch(self, book: Phrasebook | None = None) -> str:
        """The text with the name of each value in place of the value, for use outside play."""

        def name_of(value: Expr) -> str:
            if book is None or book.is_english:
                return value.span.text
            match value:
                case Read(Var(name)) | Call(Define(name)) | TrackOf(Track(name)):
                    pass
                case _:
                    name = value.span.text
            return book.name(name) if name in book.names else "…"

        return "".join(part if isinstance(part, str) else f"‹{name_of(part)}›" for part in self.shown)
