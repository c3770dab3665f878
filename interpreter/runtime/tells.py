"""Writes `tell` lines in the log. They read only what a spectator sees, cost play no steps, and cannot fail it."""

from __future__ import annotations

from typing import Any

from cardlang.dsl.ir.statements import Routine
from cardlang.dsl.types import Type
from cardlang.interpreter.state.errors import CAUGHT
from cardlang.interpreter.state.log_entries import SeenCard
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledTell, Values
from cardlang.interpreter.state.step_budget import CHARACTERS_IN_A_STEP, width
from cardlang.interpreter.visibility.sight import capture, seen_card
from cardlang.interpreter.visibility.veil import veiled_for
from cardlang.interpreter.visibility.viewpoint import Viewpoint

_STEPS_FOR_A_VEIL = 100


def begin_told_move(s: Position) -> None:
    s.told_cards = None if s.log is None else {}


def end_told_move(s: Position) -> None:
    s.told_cards = None


def tell(s: Position, routine: Routine, tells: list[CompiledTell], params: Values) -> None:
    """Writes the first line whose condition holds. If one cannot be worked out in public, it writes none."""
    for one in tells if s.log is not None else ():
        if s.tell_steps < 0:
            return
        try:
            values = _values(s, routine, one, params)
        except CAUGHT:
            return
        if values is not None:
            pairs = [(value, part.type) for value, part in zip(values, one.wording.values, strict=True)]
            fixed = sum(len(part) for part in one.wording.parts if isinstance(part, str))
            s.tell_steps -= 4 + (fixed + sum(width(s, value, of) for value, of in pairs)) // CHARACTERS_IN_A_STEP
            if s.tell_steps >= 0:
                s.record("tell", (routine, one.wording, [capture(s, value, of, _seen) for value, of in pairs]))
            return


def _values(s: Position, routine: Routine, one: CompiledTell, params: Values) -> Values | None:
    if one.function is None:
        return tuple(params[place] for place in one.plain)
    spectator = s.program.layout.spectator
    for place in one.examined:
        if not _is_public(s, params[place], routine.params[place].type, spectator):
            raise LookupError
    veiled = veiled_for(Viewpoint(s, spectator))
    veiled.steps = s.tell_steps - _STEPS_FOR_A_VEIL
    try:
        result: Values | None = one.function.run(veiled, *params)
    finally:
        s.tell_steps = veiled.steps
    return result


def _seen(s: Position, card: int) -> SeenCard:
    """A card that has just moved counts as seen by those who saw it go."""
    return (s.told_cards or {}).get(card) or seen_card(s, card)


def _is_public(s: Position, value: Any, of: Type, spectator: int) -> bool:
    if of.inner and of.innermost.sort == "card":
        s.tell_steps -= len(value)
        return s.tell_steps >= 0 and all(_is_public(s, item, of.inner, spectator) for item in value)
    return of.sort != "card" or value is None or bool(_seen(s, value).seen & spectator)
