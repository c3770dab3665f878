"""Checks what is particular to an `effect`: its cards, its printed text, and the `do effect of` that runs it."""

from __future__ import annotations

from functools import reduce

from cardlang.dsl.check.coercion import fit
from cardlang.dsl.check.context import Checker, Scope, read
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.expressions import Expr, Var, Wording
from cardlang.dsl.source import Span
from cardlang.dsl.syntax import declarations as d
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import CARD, FLAG, PLAYER


def pattern_of(checker: Checker, node: d.Effect) -> ex.Pattern:
    cards = checker.check(node.cards, Scope({}))
    if not isinstance(cards, ex.Pattern) or cards.args:
        hint = "Name a card type, with fixed values in brackets if only some of its cards have the effect."
        raise fault(node.cards.span, "An effect belongs to cards that are named by what is printed on them.", hint)
    return cards


def check_printable(text: Wording) -> None:
    for shown in text.values:
        value = shown
        while isinstance(value, ex.Column):
            value = value.subject
        is_a_column = isinstance(value, ex.Read) and value.var.name == "this" and value is not shown
        if not (is_a_column or isinstance(value, ex.Const)):
            hint = "It can show settings, and columns of the card, as in `{this.cost}`."
            raise fault(shown.span, "An effect's text is printed on the card, so it cannot show this.", hint)


def do_effect(checker: Checker, node: n.DoEffect, scope: Scope) -> st.DoEffect:
    span = node.span
    card = fit(checker.check(node.card, scope), CARD, scope)
    if node.player:
        player = fit(checker.check(node.player, scope), PLAYER, scope)
    elif "me" in scope.names:
        player = read(scope.names["me"], span)
    else:
        hint = f"Say whom it is for, as in `do effect of {node.card.span.text} for active`."
        raise fault(span, "Nobody is making a move here, so the effect has no `me`.", hint)
    # An earlier effect may move the card or end the turn, so both values are worked out only once.
    this, me = Var("this", card.type, card), Var("me", PLAYER, player)
    body: list[st.Stmt] = [st.Let(this, card, span=card.span), st.Let(me, player, span=player.span)]
    for effect in checker.context.actions.values():
        checker.context.budget.spend(4, span)
        if effect.cards and card.type.name in (None, effect.cards.type.innermost.name):
            matches = ex.Matches(read(this, span), effect.cards, type=FLAG, span=span)
            given = read(me, span), ex.Retype(read(this, span), type=effect.params[0].type, span=span)
            alongside = checker.context.alongside.get(effect.name, [])
            body.append(st.If([st.Branch(matches, [_run(effect, alongside, *given, span)])], [], span=span))
    return st.DoEffect(card, player, body=body, span=span)


def _run(effect: st.Action, alongside: list[st.Action], me: Expr, card: Expr, span: Span) -> st.Stmt:
    if effect.choices or alongside:
        offers = [st.OfferedAction(action, (card,)) for action in (effect, *alongside)]
        return st.Decision(me, "must", None, offers, [], span=span)
    run = st.Do(effect.effect, (me, card), span=span)
    needs = [step.is_met for step in effect.steps if isinstance(step, st.Requirement) and not step.if_possible]
    if not needs:
        return run
    is_allowed = ex.Define(effect.name, None, effect.effect.params, FLAG, reduce(_both, needs))
    return st.If([st.Branch(ex.Call(is_allowed, (me, card), type=FLAG, span=span), [run])], [], span=span)


def _both(left: Expr, right: Expr) -> Expr:
    return ex.Logic("and", left, right, type=FLAG, span=right.span)
