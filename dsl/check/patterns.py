"""Checks patterns of cards, such as `Card(hearts)`."""

from __future__ import annotations

from typing import Any

from cardlang.dsl.check.context import Checker, Context, Scope
from cardlang.dsl.diagnostics import GameError, fault
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir.expressions import Expr
from cardlang.dsl.loading.constants import size
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import Type, list_of
from cardlang.dsl.values import in_play


def every_card(context: Context, card_type: str, span: Span) -> Expr:
    faces = context.card_types[card_type]
    context.budget.spend(len(faces) // 4, span)
    return ex.Pattern({(): faces}, (), type=list_of(Type("card", card_type)), span=span)


def check(checker: Checker, card_type: str, node: n.Call, scope: Scope) -> Expr:
    context = checker.context
    fixed: dict[str, Any] = {}
    varying: dict[str, Expr] = {}
    table = context.tables[card_type]
    values = checker.several([item.value if isinstance(item, n.Named) else item for item in node.arguments], scope)
    for argument, value in zip(node.arguments, values, strict=True):
        column = context.merged.card_tables.pattern_column(table, argument, value.type)
        if column in fixed or column in varying:
            raise fault(
                argument.span,
                f"This pattern already says what the `{column}` is.",
                f"For either, add two patterns: `{card_type}(…) + {card_type}(…)`.",
            )
        if isinstance(value, ex.Const):
            fixed[column] = value.value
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
    if table.is_incomplete and not matches:
        raise GameError
    single = matches and all(len(faces) == 1 and context.faces[faces[0]].copies == 1 for faces in matches.values())
    card = Type("card", card_type)
    return ex.Pattern(matches, tuple(varying.values()), type=card if single else list_of(card), span=node.span)
