"""Checks a clue: a question that is answered of each of some cards."""

from __future__ import annotations

from cardlang.dsl.check import attributes
from cardlang.dsl.check.coercion import as_players
from cardlang.dsl.check.context import Scope, read
from cardlang.dsl.check.expressions import Expressions
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir.rules import Define, Expr, Stmt, Var
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import CARDS, FLAG

_NOT_PRINTED = ("cards", "card_owner", "face_up")


def check(values: Expressions, node: n.RevealColumn | n.RevealWhether, scope: Scope) -> Stmt:
    """Its arguments are the question, the cards and any audience; its data is the card that the question is about."""
    cards = values.typed(node.cards, CARDS, scope)
    card = Var("it", cards.type.item)
    if isinstance(node, n.RevealColumn):
        question = attributes.check(values.context, read(card, node.column.span), node.column, node.column.span)
    else:
        question = values.typed(node.condition, FLAG, scope.pure().bind(card))
    if isinstance(node, n.RevealColumn) and question.op != "column":
        raise fault(question.span, "A clue gives a column of each card.", "Name one from the table of cards.")
    if _looks_at_the_table(question):
        hint = "Work the rest out first, in a `let`, and compare `it` with that."
        raise fault(question.span, "A clue can only be about what is printed on a card.", hint)
    audience = [as_players(values.check(node.audience, scope), scope)] if node.audience else []
    return Stmt("clue", node.span, (question, cards, *audience), card)


def _looks_at_the_table(question: Expr) -> bool:
    pending, seen = [question], set[Define]()
    while pending:
        for part in pending.pop().walk():
            if part.op in _NOT_PRINTED or (part.op in ("track", "pile", "row") and part.data.host_type):
                return True
            if part.op == "call" and part.data not in seen and part.data.body:
                seen.add(part.data)
                pending.append(part.data.body)
    return False
