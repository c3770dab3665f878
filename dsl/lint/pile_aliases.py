"""Warns of a `let` that names a pile, and is read as if it had kept the cards that the pile held then."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import operators
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.lint.card_flow import CardFlow, PileChange
from cardlang.dsl.lint.card_values import Value
from cardlang.dsl.lint.shared import operands_of, operation_of


def pile_aliases(rules: Rules) -> Iterator[Diagnostic]:
    flow = CardFlow(rules)
    lets: dict[ex.Var, tuple[st.Let, int]] = {}
    for part, names in flow.steps():
        if not isinstance(part, st.Statement):
            continue
        if isinstance(part, st.Let) and part.var.type.sort == "pile":
            lets[part.var] = part, flow.values.time
        for use in _contents_read(part):
            if use.var in lets:
                let, since = lets[use.var]
                changes = [c for c in flow.facts.changes if c.time > since and _is_of(c, names[use.var])]
                last = max(changes, key=lambda change: change.time, default=None)
                if last and _is_unexpected(last, names[use.var], use.var):
                    yield _warning(let, last.statement, use)


def _contents_read(statement: st.Stmt) -> Iterator[ex.Read]:
    """The names whose cards the statement reads or moves. A test for emptiness means the live pile, so is left out."""
    parts = [part for value in operands_of(statement) for part in value.walk()]
    tests = {part.operands[0] for part in parts if operation_of(part)[1] in (operators.NOT, operators.IS_EMPTY)}
    readers = [part for part in parts if isinstance(part, ex.CardsIn | ex.Call) and part not in tests]
    moved = [statement.cards] if isinstance(statement, st.Move) else []
    piles = [pile for part in readers for pile in part.operands]
    return (pile for pile in piles + moved if isinstance(pile, ex.Read))


def _is_of(change: PileChange, pile: Value) -> bool:
    if change.pile.pile is None:
        return any(group.zone is change.pile.zone for group in pile.groups)
    return change.pile.pile == pile.identity or change.pile in pile.groups


def _is_unexpected(change: PileChange, pile: Value, name: ex.Var) -> bool:
    """An author who changes a pile through its `let` name expects the change, unless it moves the whole pile."""
    is_emptied = isinstance(change.statement, st.Move) and ex.is_read_of(change.statement.cards, name)
    return is_emptied or all(change.pile.span != group.span for group in pile.groups)


def _warning(let: st.Let, change: st.Stmt, use: ex.Read) -> Diagnostic:
    name, pile = let.var.name, let.value.span.text
    message = (
        f"`{name}` names the pile itself, not the cards that it holds now, and the pile changes before it is read."
    )
    hint = f"To keep these cards, write `let {name} = [card for card in {pile}]`."
    hint += f" For the pile as it is later, write `{pile}` there."
    related = (change.span, "The pile changes here."), (use.span, "This gets the cards that it holds by then.")
    return Diagnostic(let.span, message, hint, "warning", related)
