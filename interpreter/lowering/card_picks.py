"""Works out how the rules pick the cards of each `move`, which decides what an onlooker can tell about them."""

from __future__ import annotations

from collections.abc import Iterator

from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import expressions as ex
from cardlang.dsl.ir import statements as st
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.ir.secrecy import is_public
from cardlang.interpreter.runtime import card_movement


class CardPicks:
    def __init__(self, rules: Rules) -> None:
        # A `do` hands an action its choices, so the mover may not know which card it is.
        done = {statement.routine for statement in rules.statements() if isinstance(statement, st.Do)}
        chosen = [action for action in rules.actions.values() if action.effect not in done]
        self._choices = {choice.var for action in chosen for choice in action.choices}
        self._of_revealed = {move for routine in rules.routines for move in _moves_of_revealed(routine.body, set())}

    def how(self, move: st.Move) -> int:
        if move in self._of_revealed:
            return card_movement.AS_REVEALED
        match _unwrapped(move.cards):
            case ex.Apply(builtins.TOP | builtins.FIRST | builtins.LAST, [ex.CardsIn()]):
                return card_movement.BY_PLACE
            case ex.Read(var) if var in self._choices:
                return card_movement.AS_CHOSEN
        return card_movement.BY_PUBLIC_RULE if is_public(move.cards) else card_movement.BY_CHOICE


def _unwrapped(cards: ex.Expr) -> ex.Expr:
    match cards:
        case ex.Narrow(inner) | ex.Apply(operators.ONE, [inner]):
            return _unwrapped(inner)
    return cards


def _name_of(cards: ex.Expr) -> ex.Var | None:
    return inner.var if isinstance(inner := _unwrapped(cards), ex.Read) else None


def _moves_of_revealed(body: list[st.Stmt], revealed: set[ex.Var]) -> Iterator[st.Move]:
    """Yields the lines that move cards by a name under which an earlier line has surely revealed them."""
    for statement in body:
        inside = revealed
        match statement:
            case st.Reveal(cards) if name := _name_of(cards):
                revealed = revealed | {name}
            case st.Move(cards) if _name_of(cards) in revealed:
                yield statement
            case st.For(item, items) if _name_of(items) in revealed:
                inside = revealed | {item}
        for block in statement.blocks:
            yield from _moves_of_revealed(block, inside)
