"""Finds the line of a game file that is behind a refusal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from cardlang.dsl.ir.statements import Choice, Requirement
from cardlang.dsl.source import Span
from cardlang.interpreter.moves import find_move, make_move
from cardlang.interpreter.moves.action_menus import OfferMenu, menus
from cardlang.interpreter.runtime import decisions
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Values

_MOST_TRIED = 300  # This many moves are tried at each step of an action.


def of_a_refusal(s: Position, seat: int, reason: str) -> Span | None:
    """A screen is given a refusal as words alone, so this looks for the line that would say them."""
    with make_move.scratch(s) as s:
        return next((span for span, said in _refusals(s, seat) if said == reason), None)


def _refusals(s: Position, seat: int) -> Iterator[tuple[Span, str]]:
    for menu in (menu for menu in menus(s, seat) if not isinstance(menu, OfferMenu)):
        alive: list[Values] = [()]
        for stage, step in zip(menu.stages(), menu.action.definition.steps, strict=True):
            left = set(stage.moves)
            for move in islice((move for move in alive if move not in left), _MOST_TRIED):
                yield step.span if isinstance(step, Choice) else step.condition.span, stage.refusal(move).reason
            alive = stage.moves
    if (refusal := find_move.pass_refusal(s, seat)) and (broken := decisions.broken_by_passing(s, seat)):
        yield broken.requirement.condition.span, refusal.reason
    for name in ("offer", "accept", "withdraw"):
        for step in s.program.rules.actions[name].steps:
            if isinstance(step, Requirement) and step.reason:
                yield step.condition.span, step.reason.sketch()
