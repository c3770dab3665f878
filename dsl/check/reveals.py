"""Checks `reveal`, which shows cards or the value of a secret track."""

from __future__ import annotations

from cardlang.dsl.check.coercion import as_players, fit
from cardlang.dsl.check.context import Checker, Scope
from cardlang.dsl.diagnostics import fault
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.expressions import Expr
from cardlang.dsl.syntax import nodes as n
from cardlang.dsl.types import CARDS


def check(checker: Checker, node: n.Reveal, scope: Scope) -> list[st.Stmt]:
    audience = as_players(checker.check(node.audience, scope), scope) if node.audience else None
    shown, span = checker.check(node.cards, scope), node.span
    if isinstance(shown, ex.Map) and isinstance(shown.body, ex.TrackOf) and shown.body.track.is_secret:
        return [st.For(shown.item, shown.items, body=_reveal(shown.body, audience, node, scope), span=span)]
    return _reveal(shown, audience, node, scope)


def _reveal(shown: Expr, audience: Expr | None, node: n.Reveal, scope: Scope) -> list[st.Stmt]:
    body: list[st.Stmt] = []
    is_cards = shown.type.innermost.sort == "card"
    if is_cards or not isinstance(shown, ex.TrackOf):
        body.append(st.Reveal(fit(shown, CARDS, scope), audience, span=node.span))
    if isinstance(shown, ex.TrackOf) and shown.track.is_secret:
        body.append(st.RevealTrack(shown.track, shown.holder, audience, span=node.span))
    if not body:
        hint = "Declare it as a `private track` or a `hidden track`, or write `say` to point it out."
        raise fault(shown.span, f"`{shown.span.text}` is no secret, so there is nothing to reveal.", hint)
    return body
