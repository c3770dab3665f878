"""Warns of a `let` that names a pile, and is read as if it had kept the cards that the pile held then."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.rules import Expr, Rules, Stmt, Var
from cardlang.dsl.lint.card_flow import CardFlow, PileChange
from cardlang.dsl.lint.card_values import Value


def named_piles(rules: Rules) -> Iterator[Diagnostic]:
    flow = CardFlow(rules)
    lets: dict[Var, tuple[Stmt, int]] = {}
    for part, names in flow.steps():
        if not isinstance(part, Stmt):
            continue
        if part.op == "let" and part.data.type.sort == "pile":
            lets[part.data] = part, flow.time
        for use in _contents_read(part):
            if use.data in lets:
                let, since = lets[use.data]
                changes = [c for c in flow.facts.changes if c.time > since and _is_of(c, names[use.data])]
                last = max(changes, key=lambda change: change.time, default=None)
                if last and _is_a_surprise(last, names[use.data], use.data):
                    yield _warning(let, last.statement, use)


def _contents_read(statement: Stmt) -> Iterator[Expr]:
    """The names whose cards it looks at or moves. Asking whether a pile is empty is about the pile as it is now."""
    parts = [part for value in statement.args for part in value.walk()]
    tests = {part.args[0] for part in parts if part.op == "not"}
    piles = [pile for part in parts if part.op in ("cards", "call") and part not in tests for pile in part.args]
    return (pile for pile in [*piles, *statement.args[: statement.op == "move"]] if pile.op == "var")


def _is_of(change: PileChange, pile: Value) -> bool:
    if change.pile.pile is None:
        return any(group.zone is change.pile.zone for group in pile.groups)
    return change.pile.pile == pile.identity or change.pile in pile.groups


def _is_a_surprise(change: PileChange, pile: Value, name: Var) -> bool:
    """Whoever changes a pile by way of its `let` expects it to change, unless that takes all of its cards."""
    is_emptied = change.statement.op == "move" and change.statement.args[0].data is name
    return is_emptied or all(change.pile.span != group.span for group in pile.groups)


def _warning(let: Stmt, change: Stmt, use: Expr) -> Diagnostic:
    name, pile = let.data.name, let.args[0].span.text
    message = (
        f"`{name}` names the pile itself, not the cards that it holds now, and the pile changes before it is read."
    )
    hint = f"To keep these cards, write `let {name} = [card for card in {pile}]`."
    hint += f" For the pile as it is later, write `{pile}` there."
    related = (change.span, "The pile changes here."), (use.span, "This gets the cards that it holds by then.")
    return Diagnostic(let.span, message, hint, "warning", related)
