"""Checks calls: defines, patterns of cards, and the built-in functions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardlang.dsl import limits, types
from cardlang.dsl.check.coercion import as_list, fit
from cardlang.dsl.check.context import Context, Scope, in_play, read
from cardlang.dsl.check.list_mistakes import with_cell
from cardlang.dsl.diagnostics import GameError, counted, fault, listing
from cardlang.dsl.ir.rules import Define, Expr, Var
from cardlang.dsl.loading.budget import Overrun
from cardlang.dsl.loading.constants import size
from cardlang.dsl.loading.suggestions import closest
from cardlang.dsl.loading.variants import Part
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import FLAG, NUMBER, PLAYER, PLAYERS, Type, list_of

if TYPE_CHECKING:
    from cardlang.dsl.check.expressions import Expressions

_ANY_LIST = list_of(types.UNKNOWN)
_Signature = tuple[dict[str, Type], Type]
_FIXED: dict[str, _Signature] = {
    "seat": ({"number": NUMBER}, PLAYER),
    "around": ({"player": PLAYER}, PLAYERS),
    "left": ({"player": PLAYER, "seats": NUMBER}, PLAYER),
    "right": ({"player": PLAYER, "seats": NUMBER}, PLAYER),
    "following": ({"player": PLAYER}, PLAYER),
    "distance": ({"from": PLAYER, "to": PLAYER}, NUMBER),
    "count": ({"list": _ANY_LIST}, NUMBER),
    "sum": ({"numbers": list_of(NUMBER)}, NUMBER),
    "any": ({"list": list_of(FLAG)}, FLAG),
    "all": ({"list": list_of(FLAG)}, FLAG),
    "same": ({"list": _ANY_LIST}, FLAG),
    "different": ({"list": _ANY_LIST}, FLAG),
    "most": ({"list": _ANY_LIST}, NUMBER),
}
SCENARIO_VALUES: dict[str, _Signature] = {
    "game_over": ({}, FLAG),
    "winners": ({}, PLAYERS),
    "to_move": ({}, PLAYERS),
    "final_score": ({"player": PLAYER}, NUMBER),
    "open_offers": ({}, list_of(types.OFFER)),
}
_OVER_A_LIST = {
    "first": ["list"],
    "last": ["list"],
    "top": ["list"],
    "random": ["list"],
    "consecutive": ["list"],
    "item": ["list", "number"],
    "subsets": ["list", "size"],
    "position": ["item", "list"],
    "from_on": ["item", "list"],
    "distinct": ["list"],
    "together": ["list"],
}
_RANKING = ("min", "max", "highest", "lowest", "sorted")
_POSITIONAL = ("first", "last", "top", "item", "position", "from_on")
_USUAL_NAMES = {
    **dict.fromkeys(["len", "length", "size", "number"], "count"),
    "total": "sum",
    "bottom": "first",
    "next": "following",
    "maximum": "max",
    "minimum": "min",
    "player": "seat",
}
BUILT_IN = [*_FIXED, *_OVER_A_LIST, *_RANKING]


def signature_of(name: str) -> str | None:
    """Of a built-in, for an editor to show."""
    if fixed := _FIXED.get(name) or SCENARIO_VALUES.get(name):
        return (f"{name}({', '.join(fixed[0])})" if fixed[0] else name) + f": {fixed[1].written()}"
    if name in _RANKING:
        return f"{name}(list)" if name in ("min", "max") else f"{name}(list by key)"
    return f"{name}({', '.join(_OVER_A_LIST[name])})" if name in _OVER_A_LIST else None


def check(checker: Expressions, node: n.Call, scope: Scope) -> Expr:
    context = checker.context
    if isinstance(node.callee, n.Original):
        if not isinstance(scope.original, Part):
            raise fault(
                node.callee.span,
                "`original` has a value only inside a `replace define`.",
                "Call the define by its own name.",
            )
        return _call_define(checker, scope.original, node, scope)
    name = node.callee.text
    context.findings.skip_faulty(name)
    if part := context.design.parts.get(("define", name)):
        return _call_define(checker, part, node, scope)
    if name in context.card_types:
        return _pattern(checker, name, node, scope)
    if signature := _FIXED.get(name) or (scope.scenario and SCENARIO_VALUES.get(name)):
        nodes = node.arguments
        if name in ("left", "right") and len(nodes) == 1:
            nodes = [*nodes, n.Number(node.span, 1)]
        params = [Var(key, of) for key, of in signature[0].items()]
        return Expr(name, signature[1], node.span, arguments(checker, name, params, nodes, node.span, scope))
    if name in _OVER_A_LIST:
        return _over_a_list(checker, name, node, scope)
    if name in _RANKING:
        return _ranking(checker, name, node, scope)
    if name == "ended_by" and scope.scenario:
        return _ended_by(context, node)
    if ("step", name) in context.design.parts:
        raise fault(node.span, f"`{name}` is something that happens, not a value.", "A phase is run with `do`.")
    defines = [key for space, key in context.design.parts if space == "define"]
    known = [*defines, *context.card_types, *BUILT_IN]
    hint = closest(name, known) or f"To make a new one, write `define {name}(…) = …`."
    if name in _USUAL_NAMES:
        hint = f"Did you mean `{_USUAL_NAMES[name]}`?"
    elif name in SCENARIO_VALUES or name == "ended_by":
        hint = "It can be used only in a scenario."
    elif name in scope.names or name in context.design.settings.declared or ("value", name) in context.design.parts:
        hint = f"`{name}` takes no brackets."
    raise context.unknown(node.callee, "function or card type", known, hint)


def arguments(
    checker: Expressions,
    name: str,
    params: list[Var],
    nodes: list[n.Node],
    span: Span,
    scope: Scope,
    declared: Span | None = None,
) -> tuple[Expr, ...]:
    if len(nodes) != len(params) and {"replace", name} <= checker.context.findings.lost:
        raise GameError
    _check_count(name, [param.name for param in params], nodes, span, declared)
    values = checker.several(nodes, scope)
    return tuple(fit(value, param.type, scope) for value, param in zip(values, params, strict=True))


def _check_count(name: str, params: list[str], nodes: list[n.Node], span: Span, declared: Span | None = None) -> None:
    if len(nodes) != len(params):
        wanted = f"{counted(len(params), 'value')} ({listing(params[:12], 'and')})" if params else "no values"
        raise fault(
            span,
            f"`{name}` takes {wanted}, but is given {len(nodes) or 'none'}.",
            f"Write `{name}({', '.join(params)})`, with your own values." if params else f"Write just `{name}`.",
            [(declared, "It is declared here.")] if declared and declared.source is not span.source else [],
        )


def define_of(checker: Expressions, part: Part) -> Define:
    """Checks a define when it is first needed, since its type is worked out from its body."""
    context, node = checker.context, part.node
    assert isinstance(node, d.Define)
    if part in context.faulty_defines:
        raise GameError
    if part in context.defines:
        under_way = context.defines_under_way
        if part in under_way:
            context.defines[part].recursive = True
            context.provisional |= dict.fromkeys(under_way[under_way.index(part) + 1 :])
        elif part in context.provisional:
            context.provisional |= dict.fromkeys(under_way)
        return context.defines[part]
    if len(context.defines_under_way) >= limits.CALL_DEPTH // 2:
        message = f"More than {limits.CALL_DEPTH // 2} defines depend on one another in a chain."
        raise Overrun(node.name.span, message, "Join some of them into one.")
    context.defines_under_way.append(part)
    try:
        description = None
        with context.collecting():
            description = context.design.text(node.description) if node.description else None
        define = Define(node.name.text, description, context.parameters(node.parameters), types.UNKNOWN)
        known_before = len(context.provisional)
        context.defines[part] = define
        scope = Scope({}, original=part.replaced).bind(*define.params)
        define.body = checker.check(node.value, scope)
        define.type = define.body.type
        if define.recursive:
            if define.type == types.UNKNOWN:
                raise fault(
                    node.name.span,
                    f"`{define.name}` only ever calls itself, so it never has a value.",
                    "Give it a way out, as in `if … then 0 else …`.",
                )
            # Whatever was checked while this type was unknown is checked again.
            context.budget.spend(len(context.provisional), node.name.span)
            for other in list(context.provisional)[known_before:]:
                if other not in context.defines_under_way:
                    del context.defines[other], context.provisional[other]
            define.body = checker.typed(node.value, define.type, scope)
    except GameError:
        context.faulty_defines.add(part)
        raise
    finally:
        context.defines_under_way.pop()
        if not context.defines_under_way:
            context.provisional.clear()
    return define


def _call_define(checker: Expressions, part: Part, node: n.Call, scope: Scope) -> Expr:
    define = define_of(checker, part)
    assert isinstance(part.node, d.Define)
    values = arguments(checker, define.name, define.params, node.arguments, node.span, scope, part.node.name.span)
    return Expr("call", define.type, node.span, values, define)


def every_card(context: Context, card_type: str, span: Span) -> Expr:
    faces = context.card_types[card_type]
    context.budget.spend(len(faces) // 4, span)
    return Expr("pattern", list_of(Type("card", card_type)), span, data={(): faces})


def _pattern(checker: Expressions, card_type: str, node: n.Call, scope: Scope) -> Expr:
    """`data` maps the values that are worked out in play to the faces that match."""
    context = checker.context
    fixed: dict[str, Any] = {}
    varying: dict[str, Expr] = {}
    sheet = context.tables[card_type]
    values = checker.several([item.value if isinstance(item, n.Named) else item for item in node.arguments], scope)
    for argument, value in zip(node.arguments, values, strict=True):
        column = context.design.catalogue.pattern_column(sheet, argument, value.type)
        if column in fixed or column in varying:
            raise fault(
                argument.span,
                f"This pattern already says what the `{column}` is.",
                f"For either, add two patterns: `{card_type}(…) + {card_type}(…)`.",
            )
        if value.op == "const":
            fixed[column] = value.data
        else:
            varying[column] = value
    matches: dict[tuple[Any, ...], list[int]] = {}
    faces = context.card_types[card_type]
    for key, wanted in fixed.items():
        context.budget.spend(len(faces) * (1 + (len(wanted) if isinstance(wanted, tuple) else 0)), node.span)
        faces = [index for index in faces if in_play(context.faces[index].columns.get(key)) == wanted]
    for index in faces:
        cells = [context.faces[index].columns.get(key) for key in varying]
        context.budget.spend(2 + len(cells) + sum(map(size, cells)), node.span)
        matches.setdefault(tuple(map(in_play, cells)), []).append(index)
    if sheet.patchy and not matches:
        raise GameError
    single = matches and all(len(faces) == 1 and context.faces[faces[0]].copies == 1 for faces in matches.values())
    card = Type("card", card_type)
    return Expr("pattern", card if single else list_of(card), node.span, tuple(varying.values()), matches)


def ordered(value: Expr, of: Type | None = None) -> Expr:
    """Checks that a value, or each of its items (`of`), can be put in order."""
    of = of or value.type
    if not (of.is_symbol or of in (NUMBER, types.UNKNOWN)):
        hint = (
            "Use one of the card's columns, as in `highest(cards by it.value)`."
            if of.sort == "card"
            else "Use `==` or `!=`, or rank by a number."
        )
        message = f"Only numbers and kind values have an order, and this gives {of.spoken()}."
        raise with_cell(fault(value.span, message, hint), value)
    return value


def _over_a_list(checker: Expressions, name: str, node: n.Call, scope: Scope) -> Expr:
    params = _OVER_A_LIST[name]
    _check_count(name, params, node.arguments, node.span)
    values = checker.several(node.arguments, scope)
    items = as_list(values.pop(params.index("list")))
    item = items.type.item
    others = tuple(fit(value, NUMBER if params[0] == "list" else item, scope) for value in values)
    if name == "random" and not scope.effects:
        raise fault(node.span, "`random` cannot be used here.", "Draw it in a `let` or `set` line, and use that.")
    if name == "consecutive":
        ordered(items, item)
    if name in _POSITIONAL and items.op == "cards" and items.args[0].op == "pile" and not scope.scenario:
        zone = items.args[0].data
        if not zone.ordered and zone.sight not in ("hidden", "top visible"):
            checker.context.warn(
                node.span,
                f"This depends on the order of `{zone.name}`, but the table may show its cards sorted.",
                "Add `ordered` to the zone.",
                (zone.span, "The zone is declared here."),
            )
    if name == "together":
        part = Var("", item)
        parts = as_list(read(part, items.span))
        return Expr(name, parts.type, node.span, (Expr("map", list_of(parts.type), items.span, (items, parts), part),))
    result = {
        "distinct": items.type,
        "consecutive": FLAG,
        "position": NUMBER,
        "from_on": items.type,
        "subsets": list_of(items.type),
    }
    return Expr(name, result.get(name, item), node.span, (items, *others))


def _ranking(checker: Expressions, name: str, node: n.Call, scope: Scope) -> Expr:
    nodes = node.arguments
    if name in ("min", "max") and len(nodes) > 1:
        nodes = [n.ListOf(node.span, nodes)]
    _check_count(name, ["list"], nodes, node.span)
    by = nodes[0] if isinstance(nodes[0], n.By) and name not in ("min", "max") else None
    items = checker.items(by.source if by else nodes[0], scope)
    item = Var("it", items.type.item, items)
    if name in ("min", "max"):
        return Expr(name, item.type, node.span, (ordered(items, item.type),))
    # A column that only settles an order says nothing of how people group their cards.
    read_before = set(checker.context.columns_read)
    if by and isinstance(by.key, n.ListOf) and by.key.items:
        # Tie-breaks are compared place by place, so each may have a type of its own.
        keys = [
            part if part.type in (FLAG, PLAYER) else ordered(part)
            for part in checker.several(by.key.items, scope.bind(item))
        ]
        key = Expr("list", list_of(NUMBER), by.key.span, tuple(keys))
    else:
        key = checker.check(by.key if by else n.Special(nodes[0].span, "it"), scope.bind(item))
    checker.context.columns_read = read_before
    if name == "sorted" and not by and item.type.sort == "card":
        key = Expr("card_order", NUMBER, key.span, (key,))
    if key.type.sort == "list" and by:
        ordered(key, key.type.item)
    elif key.type not in (FLAG, PLAYER):
        ordered(key)
    return Expr(name, items.type if name == "sorted" else item.type, node.span, (items, key), item)


def _ended_by(context: Context, node: n.Call) -> Expr:
    _check_count("ended_by", ["trigger"], node.arguments, node.span)
    name = node.arguments[0]
    if not isinstance(name, n.Name):
        raise fault(name.span, "This must be a trigger's name.", "Write the name alone, without quotes.")
    triggers = [key for space, key in context.design.parts if space == "trigger"]
    if name.text not in triggers:
        raise context.unknown(name, "trigger", triggers)
    return Expr("ended_by", FLAG, node.span, data=name.text)
