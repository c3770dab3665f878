"""Makes a value fit where it is used: a pile serves as its cards, and one card as a list of one."""

from __future__ import annotations

from cardlang.dsl import types
from cardlang.dsl.check.context import FAULTY, Scope
from cardlang.dsl.check.list_mistakes import together_hint, with_cell
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir.expressions import Expr, applied
from cardlang.dsl.loading.suggestions import scale_example
from cardlang.dsl.types import NUMBER, Type


def fit(value: Expr, wanted: Type, scope: Scope) -> Expr:
    given = value.type
    if wanted == FAULTY:
        return value
    if wanted.sort == "list" and given.sort in ("pile", "card") and wanted.item.sort in ("card", "value"):
        value = as_list(value)
    elif wanted.sort == "card" and isinstance(value, ex.Pattern) and given.sort == "list":
        value = _single_card(value, scope)
    if types.join(value.type, wanted) == wanted or (wanted.innermost == types.UNKNOWN and value.type.sort == "list"):
        return value
    if not types.overlap(value.type, wanted) or wanted == types.NONE:
        raise mismatch(value, wanted.spoken(), given)
    is_cards = wanted.sort == "card" or (wanted.inner and wanted.item.sort == "card")
    return (ex.Narrow if is_cards else ex.Retype)(value, type=wanted, span=value.span)


def as_list(value: Expr) -> Expr:
    of = value.type
    if of.sort == "list":
        return value
    if of.sort == "pile":
        return ex.CardsIn(value, type=types.list_of(Type("card", of.name)), span=value.span)
    if of.sort == "card":
        return applied(operators.ONE, value.span, value, of=types.list_of(of))
    if of == types.UNKNOWN:
        return ex.Retype(value, type=types.list_of(of), span=value.span)
    raise mismatch(value, "a list")


def as_players(value: Expr, scope: Scope) -> Expr:
    if value.type == types.PLAYER:
        return applied(operators.ONE, value.span, value, of=types.PLAYERS)
    return fit(value, types.PLAYERS, scope)


def unify(first: Expr, second: Expr) -> tuple[Expr, Expr, Type | None]:
    """Coerces two values to a common type. Returns both, and that type, or None if there is none."""
    sorts = {first.type.sort, second.type.sort}
    if len(sorts) == 2 and sorts <= {"list", "pile", "card"}:
        first, second = as_list(first), as_list(second)
    return first, second, types.join(first.type, second.type)


def mismatch(value: Expr, wanted: str, given: Type | None = None) -> GameError:
    given = given or value.type
    hint = f"Put {wanted.split(' like ')[0]} here."
    if wanted.startswith(types.SCALE.spoken()):
        hint = scale_example(value.span.text)
    elif given.sort == "card" and wanted == "a number":
        hint = f"Use one of its columns, after a dot: `{value.span.text}.…`."
    elif given.sort == "card" and wanted == types.PLAYER.spoken():
        hint = f"`{value.span.text}.owner` is the player who holds it."
    elif given == types.PLAYER and (wanted.endswith(("pile", "cards")) or wanted == "a number"):
        hint = f"Name one of that player's zones or tracks, after a dot: `{value.span.text}.…`."
    elif given == types.NUMBER and wanted == types.FLAG.spoken():
        hint = (
            "Write `yes` or `no`." if value.span.text in ("0", "1") else f"Compare it, as in `{value.span.text} > 0`."
        )
    elif given == types.TEXT and isinstance(value, ex.Const) and value.span.text.startswith('"'):
        hint = "Quotes make it plain text. Write a name or a number without them."
    elif given.sort == "card" and wanted.endswith("pile"):
        hint = f"In a row or a grid, `first(ROW where {value.span.text} in it)` is the pile that holds it."
    elif given == types.NUMBER and wanted.endswith("pile"):
        hint = f"In a row or a grid, `item(ROW, {value.span.text})` is the pile with that number."
    elif wanted.startswith("a list of") and not wanted.startswith("a list of lists") and together_hint(value):
        hint = together_hint(value)
    elif given.sort in ("list", "pile") and wanted == "a number":
        hint = "`count(…)` gives how many there are, and `sum(…)` adds numbers up."
    elif given.sort in ("list", "pile") and wanted == types.FLAG.spoken():
        hint = "Ask whether it `is empty` or `is not empty`."
    elif isinstance(value, ex.RowOf):
        hint = "It is a row of piles: pick one of them, as with `item(…)`, or write `new pile in …`."
    elif given.sort in ("list", "pile") and not wanted.startswith("a list"):
        hint = "`first(…)` or `top(…)` picks one item."
    elif given == types.NUMBER and wanted.endswith(("player", "players")):
        hint = "`everyone` is all the players, and `seat(1)` the first of them."
    error = fault(value.span, f"This must be {wanted}, but `{value.span.text}` is {given.spoken()}.", hint)
    return with_cell(error, value)


def _single_card(pattern: ex.Pattern, scope: Scope) -> Expr:
    if scope.scenario:
        return applied(operators.FIRST_IN_PLAY, pattern.span, pattern, of=pattern.type.item)
    if not pattern.args:
        amount = "several cards" if pattern.faces.get(()) else "no card"
        hint = "Check its values against the table of cards."
        if pattern.faces.get(()):
            hint = f"Give more of its values, or take `first({pattern.span.text})`."
        raise fault(pattern.span, f"One card is needed here, but `{pattern.span.text}` matches {amount}.", hint)
    return applied(operators.ONLY, pattern.span, pattern, of=pattern.type.item)


def ordered(value: Expr, of: Type | None = None) -> Expr:
    """Checks that a value, or each of its items (`of`), can be put in order. Lists are compared item by item."""
    of = of or value.type
    if not (of.innermost.is_symbol or of.innermost in (NUMBER, types.UNKNOWN)):
        hint = (
            "Use one of the card's columns, as in `highest(cards by it.value)`."
            if of.innermost.sort == "card"
            else "Use `==` or `!=`, or rank by a number."
        )
        message = f"Only numbers, kind values and lists of them have an order, and this gives {of.spoken()}."
        raise with_cell(fault(value.span, message, hint), value)
    return value
