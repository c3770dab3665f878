"""Checks a call of a built-in function against its record."""

from __future__ import annotations

from cardlang.dsl import types
from cardlang.dsl.check.coercion import as_list, fit, mismatch, ordered
from cardlang.dsl.check.context import Checker, Context, Scope, constant, read
from cardlang.dsl.diagnostics import counted, fault, listing
from cardlang.dsl.ir import builtins, grids, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.builtin_record import ITEM, LIST, Builtin, Reads
from cardlang.dsl.ir.expressions import Expr, Var, applied
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import FLAG, NUMBER, PILE, PLAYER, Type, list_of


def signature_of(name: str) -> str | None:
    """How an editor shows the built-in of this name."""
    builtin = builtins.FUNCTIONS.get(name) or builtins.SCENARIO_FUNCTIONS.get(name)
    if builtin is None:
        return None
    call = f"{name}({', '.join(builtin.params)})" if builtin.params else name
    return call if builtin.result.innermost == ITEM else f"{call}: {builtin.result.written()}"


def check(checker: Checker, builtin: Builtin, node: n.Call, scope: Scope) -> Expr:
    if builtin in builtins.KEYED:
        return _keyed(checker, builtin, node, scope)
    if builtin in (builtins.ROWS, builtins.COLUMNS, builtins.NEIGHBOURS):
        return _on_a_grid(checker, builtin, node, scope)
    if builtin is builtins.ENDED_BY:
        return _ended_by(checker.context, node)
    nodes, missing = node.arguments, len(builtin.params) - len(node.arguments)
    if 0 < missing <= len(builtin.defaults):
        nodes = [*nodes, *(n.Number(node.span, value) for value in builtin.defaults[-missing:])]
    if builtin in (builtins.MIN, builtins.MAX) and len(nodes) > 1:
        nodes = [n.ListOf(node.span, nodes)]
    check_count(builtin.name, list(builtin.params), nodes, node.span)
    given = list(zip(builtin.params.values(), checker.several(nodes, scope), strict=True))
    # The list settles what ITEM stands for, and `evaluate` takes it first.
    lists = [as_list(value) for wanted, value in given if wanted == LIST]
    item = lists[0].type.item if lists else types.UNKNOWN
    others = [fit(value, _with_item(wanted, item), scope) for wanted, value in given if wanted != LIST]
    if Reads.LUCK in builtin.reads and not scope.effects:
        hint = "Draw it in a `let` or `set` line, and use that."
        raise fault(node.span, f"`{builtin.name}` cannot be used here.", hint)
    if builtin.needs_order:
        ordered(lists[0], item)
    if builtin is builtins.CONSECUTIVE and item.inner:
        raise mismatch(lists[0], "a list of numbers or kind values")
    if Reads.LIST_ORDER in builtin.reads and not scope.scenario:
        _warn_if_shown_sorted(checker.context, lists[0], node.span)
    if builtin is builtins.TOGETHER:
        # Each item may be a pile or a single card, which is made a list first.
        part = Var("", item)
        parts = as_list(read(part, lists[0].span))
        lists, item = [ex.Map(lists[0], part, parts, type=list_of(parts.type), span=lists[0].span)], parts.type.item
    return applied(builtin, node.span, *lists, *others, of=_with_item(builtin.result, item))


def check_count(name: str, params: list[str], nodes: list[n.Node], span: Span, declared: Span | None = None) -> None:
    if len(nodes) != len(params):
        wanted = f"{counted(len(params), 'value')} ({listing(params[:12], 'and')})" if params else "no values"
        raise fault(
            span,
            f"`{name}` takes {wanted}, but is given {len(nodes) or 'none'}.",
            f"Write `{name}({', '.join(params)})`, with your own values." if params else f"Write just `{name}`.",
            [(declared, "It is declared here.")] if declared and declared.source is not span.source else [],
        )


def _with_item(of: Type, item: Type) -> Type:
    return list_of(_with_item(of.inner, item)) if of.inner else item if of == ITEM else of


def _warn_if_shown_sorted(context: Context, items: Expr, span: Span) -> None:
    match items:
        case ex.CardsIn(ex.PileOf(zone)) if not zone.shows_order:
            message = f"This depends on the order of `{zone.name}`, but the table may show its cards sorted."
            context.warn(span, message, "Add `ordered` to the zone.", (zone.span, "The zone is declared here."))


def _on_a_grid(checker: Checker, builtin: Builtin, node: n.Call, scope: Scope) -> Expr:
    check_count(builtin.name, list(builtin.params), node.arguments, node.span)
    given = checker.check(node.arguments[0], scope)
    if builtin is builtins.NEIGHBOURS:
        pile = fit(given, PILE, scope)
        if isinstance(pile, ex.PileOf):
            message = f"`{pile.zone.name}` is a single pile, so it has no neighbours."
            raise fault(pile.span, message, grids.MAKE_A_GRID, [(pile.zone.span, "The zone is declared here.")])
        return applied(builtin, node.span, pile, of=list_of(pile.type))
    if isinstance(given, ex.PileOf | ex.RowOf) and not given.zone.width:
        message = f"`{given.zone.name}` is not a grid, so it has no {builtin.name}."
        raise fault(given.span, message, grids.MAKE_A_GRID, [(given.zone.span, "The zone is declared here.")])
    piles = fit(given, list_of(PILE), scope)
    return applied(builtin, node.span, piles, of=list_of(piles.type))


def _keyed(checker: Checker, builtin: Builtin, node: n.Call, scope: Scope) -> Expr:
    nodes = node.arguments
    check_count(builtin.name, ["list"], nodes, node.span)
    by = nodes[0] if isinstance(nodes[0], n.By) else None
    items = as_list(checker.check(by.source if by else nodes[0], scope))
    item = Var("it", items.type.item, items)
    # `columns_read` decides how a hand is grouped, so a column that is read only as a sort key is left out of it.
    read_before = set(checker.context.columns_read)
    key: Expr
    is_ranking = builtin in builtins.RANKINGS
    if by and isinstance(by.key, n.ListOf) and by.key.items:
        # Tie-breaks are compared place by place, so each may have a type of its own.
        keys = [
            ordered(part) if is_ranking and part.type not in (FLAG, PLAYER) else part
            for part in checker.several(by.key.items, scope.bind(item))
        ]
        key = ex.ListOf(tuple(keys), type=list_of(NUMBER), span=by.key.span)
    else:
        key = checker.check(by.key if by else n.Special(nodes[0].span, "it"), scope.bind(item))
    if is_ranking:
        checker.context.columns_read = read_before
    if builtin is builtins.SORTED and not by and item.type.sort == "card":
        key = applied(operators.CARD_ORDER, key.span, key)
    if is_ranking and key.type not in (FLAG, PLAYER):
        ordered(key)
    return ex.Ranked(builtin, items, item, key, type=_with_item(builtin.result, item.type), span=node.span)


def _ended_by(context: Context, node: n.Call) -> Expr:
    check_count("ended_by", ["trigger"], node.arguments, node.span)
    name = node.arguments[0]
    if not isinstance(name, n.Name):
        raise fault(name.span, "This must be a trigger's name.", "Write the name alone, without quotes.")
    triggers = [key for space, key in context.merged.parts if space == "trigger"]
    if name.text not in triggers:
        raise context.unknown(name, "trigger", triggers)
    return applied(builtins.ENDED_BY, node.span, constant(name.text, name.span))
