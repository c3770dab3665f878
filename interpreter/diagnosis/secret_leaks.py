"""Finds a line that gives hidden cards away, by what it allows a player to do."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cardlang.dsl import types
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.ir.expressions import CardsIn, TrackOf
from cardlang.dsl.ir.secrecy import parts_of
from cardlang.dsl.ir.statements import Choice, Requirement
from cardlang.interpreter.moves.action_menus import Menu, OfferMenu, menus
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.state.errors import CAUGHT
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Values

_MOST_MOVES = 2000


def leaks(s: Position, seat: int, seed: int) -> Iterator[Diagnostic]:
    """Warns where a seat's moves differ between the position and a sample, which it should be unable to tell apart."""
    sampler = Sampler(s, 1 << seat)
    try:
        for index, menu in enumerate(menus(s.copy(), seat)):
            if menu.action.definition.steps and len(menu.moves) <= _MOST_MOVES:
                yield from _compare(sampler, menu, index, seed)
    except CAUGHT:
        return


def _compare(sampler: Sampler, menu: Menu, index: int, seed: int) -> Iterator[Diagnostic]:
    def in_sample(moves: list[Values]) -> tuple[Menu, set[Any]]:
        chosen_moves = [LegalMove(menu.seat, menu.action, menu.params, move) for move in moves]
        world, chosen_moves = sampler.draw(seed, logged=False, chosen_moves=chosen_moves)
        return menus(world, menu.seat)[index], _comparable(menu, [legal_move.choices for legal_move in chosen_moves])

    sampled_menu, expected = in_sample(menu.moves)
    if _comparable(menu, sampled_menu.moves) == expected:
        return
    steps = menu.action.definition.steps
    if isinstance(menu, OfferMenu):
        yield _warning(steps[0])
        return
    for step, real, sampled in zip(steps, menu.fullest_stages(), sampled_menu.fullest_stages(), strict=True):
        if _comparable(menu, sampled.moves) != in_sample(real.moves)[1]:
            yield _warning(step)
            return


def _comparable(menu: Menu, moves: list[Values]) -> set[Any]:
    return {
        tuple(
            frozenset(value) if slot.type.inner else value.id if slot.type == types.OFFER else value
            for slot, value in zip(menu.slots, move, strict=False)
        )
        for move in moves
    }


def _warning(step: Choice | Requirement) -> Diagnostic:
    value = step.condition if isinstance(step, Requirement) else step.where or step.source
    parts = list(parts_of(value))
    track = next((part.track for part in parts if isinstance(part, TrackOf) and part.track.is_secret), None)
    if track and not any(isinstance(part, CardsIn) for part in parts):
        message = f"This looks at a secret, `{track.name}`, so the moves that it allows give it away to the player."
        hint = "`reveal` it first; or allow the move, and look at it in an `if` among its effects."
        return Diagnostic(value.span, message, hint, "warning")
    return Diagnostic(
        value.span,
        "This looks at cards that the player cannot see, so the moves that it allows give those cards away.",
        "`reveal` the cards first; or allow the move, and look at them in an `if` among its effects.",
        "warning",
    )
