"""What an expression reads, and so whether its value can hold a secret."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.builtin_record import Reads


def reads_of(value: ex.Expr) -> Reads:
    """What this one node reads, without its operands and without the define that it calls."""
    match value:
        case ex.Apply(builtin) | ex.Ranked(builtin):
            return builtin.reads
        case ex.CardsIn():
            return Reads.CARDS
        case ex.RowOf() | ex.NewPile():
            return Reads.ROWS
        case ex.TrackOf():
            return Reads.TRACKS
        case ex.PileOf() | ex.Column() | ex.Pattern() | ex.Matches() | ex.AnyIn() | ex.Narrow():
            return Reads.LAYOUT
        case ex.Const() | ex.Read() | ex.ListOf() | ex.Conditional() | ex.Logic() | ex.Call():
            return Reads.NOTHING
        case ex.Retype() | ex.Map() | ex.Filter():
            return Reads.NOTHING
    assert_never(value)


def parts_of(value: ex.Expr, *, through_names: bool = False) -> Iterator[ex.Expr]:
    """Every node that the value is worked out from, in its defines too; and, if asked, in the `let`s that it reads."""
    pending, seen = [value], set[ex.Define | ex.Var]()
    while pending:
        for part in pending.pop().walk():
            yield part
            match part:
                case ex.Call(ex.Define(body=source) as name) if source and name not in seen:
                    pass
                case ex.Read(ex.Var(origin=source) as name) if source and through_names and name not in seen:
                    pass
                case _:
                    continue
            seen.add(name)
            pending.append(source)


def is_public(value: ex.Expr) -> bool:
    """Whether anyone could work this out from the rules and the tracks alone."""
    return not any(map(_may_be_secret, parts_of(value, through_names=True)))


def _may_be_secret(part: ex.Expr) -> bool:
    match part:
        case ex.TrackOf(track):
            return track.is_secret or track.type.innermost.sort == "card" or track.per == "card"
        case ex.Read(ex.Var(origin=None)):
            # A parameter or a choice could hold anything, but everyone knows who the players are.
            return part.type.sort != "player"
    return bool(reads_of(part) & (Reads.CARDS | Reads.LUCK))


def is_for_the_mover(description: ex.Wording) -> bool:
    """Whether an action's description may tell of what only the mover sees. Others then get just its name."""
    parts = (part for value in description.values if not isinstance(value, ex.Read) for part in value.walk())
    return any(
        isinstance(part, ex.Call)
        or part.type.innermost.sort == "card"
        or (isinstance(part, ex.TrackOf) and part.track.is_secret)
        for part in parts
    )
