"""The operations of the core that are too long for a back end to write out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from cardlang.dsl import limits
from cardlang.dsl.ir.builtin_record import Fault
from cardlang.dsl.ir.expressions import Wording
from cardlang.dsl.ir.statements import Routine
from cardlang.interpreter.runtime.card_movement import audience_of
from cardlang.interpreter.state.faults import too_deep
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Cards
from cardlang.interpreter.state.step_budget import spend_steps
from cardlang.interpreter.visibility.sight import in_seat_order
from cardlang.interpreter.visibility.viewpoint import captured

T = TypeVar("T")


def enter_call(s: Position) -> None:
    s.depth += 1
    if s.depth > limits.CALL_DEPTH:
        raise too_deep()


def narrow(card: int | None, allowed: frozenset[int]) -> int | None:
    if card is not None and card not in allowed:
        raise TypeError
    return card


def narrow_all(cards: Cards, allowed: frozenset[int]) -> Cards:
    for card in cards:
        narrow(card, allowed)
    return cards


def check_move_count(moves: list[T]) -> list[T]:
    if len(moves) > limits.COMBINATIONS:
        raise Fault(
            f"There are more than {limits.COMBINATIONS:,} ways to make this move.",
            "Narrow its choices with `where`, or split it into two actions.",
        )
    return moves


def in_view_order(s: Position, me: int, cards: Cards) -> list[int]:
    """Sorts cards that are picked together as the picker's view does, which hides their true order."""
    spend_steps(
        s, sum([3 + len(s.piles[pile]) for pile in {s.where[card] for card in cards}]) * s.program.layout.steps_to_see
    )
    return in_seat_order(s, me, cards)


def choosable(s: Position, items: Sequence[Any]) -> list[Any]:
    """Returns the items that a choice can pick from a list, without repeats and without `none`."""
    spend_steps(s, len(items) + 1)
    found = dict.fromkeys(items)
    found.pop(None, None)
    return [*found]


def announce(
    s: Position,
    phase: Routine | None,
    wording: Wording,
    values: tuple[Any, ...],
    is_banner: bool,
    readers: tuple[int, ...] | None,
) -> None:
    kind = "phase" if phase else "banner" if is_banner else "say"
    s.record_for(audience_of(s, readers), kind, (phase, wording, captured(s, wording, values)))
