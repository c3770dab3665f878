"""Explains a list that stands where one of its items should."""

from __future__ import annotations

from cardlang.dsl import types
from cardlang.dsl.check.context import Context
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.expressions import Expr
from cardlang.dsl.loading.list_cells import with_list_cell
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import nodes as n

_AS_SIGN = {"is": "==", "is not": "!="}


class ListColumn(ex.Column):
    """A column whose cells hold lists. It keeps one cell, so that an error can point to a missing `each` there."""

    cell: n.Node | None = None


def with_cell(error: GameError, *values: Expr) -> GameError:
    return with_list_cell(error, next(filter(None, map(_cell_behind, values)), None))


def _cell_behind(value: Expr) -> n.Node | None:
    source: Expr | None = value
    seen = set()
    while source and source.type.sort == "list" and source not in seen:
        seen.add(source)
        match source:
            case ListColumn():
                return source.cell
            case ex.Read(ex.Var(origin=inner)) | ex.Call(ex.Define(body=inner)):
                source = inner
            case ex.Map(body=inner) | ex.Conditional(then=inner):
                source = inner
            case _:
                source = next(iter(source.operands), None)
    return None


def together_hint(value: Expr) -> str:
    """For a list of piles or of lists that stands where all their contents should. Otherwise it is empty."""
    item, written = value.type.inner, value.span.text
    if item and item.sort == "pile":
        return f"`together({written})` is all the cards in these piles."
    return f"`together({written})` makes one list of all that is in these lists." if item and item.inner else ""


def check_compared(context: Context, left: Expr, sign: str, right: Expr, span: Span) -> None:
    """Refuses a list that is compared with something that could be one of its items."""
    for many, one in ((left, right), (right, left)):
        if one.type.inner or one.type.sort in ("card", "pile", "none", "value"):
            continue
        if items := _items_like(context, many, one):
            sign, value = _AS_SIGN.get(sign, sign), one.span.text
            test = f"x {sign} {value}" if many is left else f"{value} {sign} x"
            hint = f"Say which you mean: `any({test} for x in {items})`, or the same with `all(…)`."
            if sign == "==":
                hint = f"For at least one, write `{value} in {items}`; for every one, `all({test} for x in {items})`."
            elif sign == "!=":
                hint = f"For none of them, write `{value} not in {items}`; `any(…)` and `all(…)` ask other things."
            if one.type == types.NUMBER:
                hint += " `count(…)` gives how many there are, and `sum(…)` adds numbers up."
            raise with_cell(fault(span, f"This compares {left.type.spoken()} with {right.type.spoken()}.", hint), many)


def _items_like(context: Context, many: Expr, one: Expr) -> str:
    """How to write the values in `many` that are of the same sort as `one`."""
    of, written = many.type, many.span.text
    if isinstance(many, ex.Filter):
        written = f"({written})"
    if of.inner and of.item != types.UNKNOWN and types.join(of.item, one.type):
        return written
    if one.type.is_symbol and (of.sort == "pile" or (of.inner and of.item.sort == "card")):
        name = of.innermost.name
        for table in (context.tables[key] for key in context.card_types if name in (None, key)):
            for column, held in table.columns.items():
                if held == one.type:
                    return f"{written}.{column}"
    return ""
