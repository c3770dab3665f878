"""Checks a clue: a `reveal` of one column of some cards, or of whether each meets a condition."""

from __future__ import annotations

from cardlang.dsl.check import attributes
from cardlang.dsl.check.coercion import as_players
from cardlang.dsl.check.context import Scope, read
from cardlang.dsl.check.expressions import Expressions
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.builtin_record import Reads
from cardlang.dsl.ir.expressions import Expr, Var
from cardlang.dsl.ir.secrecy import parts_of, reads_of
from cardlang.dsl.ir.statements import Stmt
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import CARDS, FLAG


def check(values: Expressions, node: n.RevealColumn | n.RevealWhether, scope: Scope) -> Stmt:
    cards = values.typed(node.cards, CARDS, scope)
    card = Var("it", cards.type.item)
    if isinstance(node, n.RevealColumn):
        question = attributes.check(values.context, read(card, node.column.span), node.column, node.column.span)
    else:
        question = values.typed(node.condition, FLAG, scope.pure().bind(card))
    if isinstance(node, n.RevealColumn) and not isinstance(question, ex.Column):
        raise fault(question.span, "A clue gives a column of each card.", "Name one from the table of cards.")
    if any(map(_reads_game_state, parts_of(question))):
        hint = "Work the rest out first, in a `let`, and compare `it` with that."
        raise fault(question.span, "A clue can only be about what is printed on a card.", hint)
    audience = as_players(values.check(node.audience, scope), scope) if node.audience else None
    return st.Clue(card, question, cards, audience, span=node.span)


def _reads_game_state(part: Expr) -> bool:
    match part:
        case ex.TrackOf(per_card) | ex.PileOf(per_card) | ex.RowOf(per_card):
            return per_card.per == "card"
    return Reads.CARDS in reads_of(part)
