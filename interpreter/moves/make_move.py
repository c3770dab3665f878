"""A legal move as the interpreter holds it: how a seat's are listed, and how one is made."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cardlang.dsl import types
from cardlang.dsl.ir.expressions import Var
from cardlang.interpreter.moves.legal_moves import groups
from cardlang.interpreter.moves.observations import observe
from cardlang.interpreter.runtime import control_flow, decisions, trading
from cardlang.interpreter.runtime.error_reports import explain
from cardlang.interpreter.state.errors import CAUGHT
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import CompiledAction, Values

_DECLINED = [Var("offer", types.OFFER)]


class LegalMove(NamedTuple):
    """A legal move. `action` is None for a pass."""

    seat: int
    action: CompiledAction | None = None
    params: Values = ()
    choices: Values = ()
    anytime: bool = False

    @property
    def name(self) -> str:
        return self.action.name if self.action else "pass"

    @property
    def slots(self) -> list[Var]:
        if self.action is None:
            return _DECLINED[: len(self.choices)]
        return self.action.slots


@contextmanager
def scratch(s: Position) -> Iterator[Position]:
    """A copy to run rules on, with their faults traced to the game file."""
    try:
        yield s.copy()
    except CAUGHT as error:
        raise explain(s, error) from None


def legal(s: Position, seat: int, *, with_anytime: bool = True) -> list[LegalMove]:
    """Lists moves in an order that depends only on what the seat sees, with interchangeable ones listed once."""
    with scratch(s) as s:
        found = groups(s, seat, with_anytime)
    return [LegalMove(seat, action, params, one, anytime) for action, params, moves, anytime in found for one in moves]


def interrupt(s: Position) -> None:
    """Sets the pending decision aside, to be worked out afresh when the game runs on."""
    pending, s.pending = s.pending, None
    if pending:
        s.stack = (trading.resume_market if pending.market else decisions.ask_again, (pending,), s.stack)


def after(s: Position, legal_move: LegalMove) -> Position:
    """The position that a move leads to. `s` is not changed."""
    s = s.copy()
    perform(s, legal_move)
    return s


def perform(s: Position, legal_move: LegalMove) -> None:
    """Changes `s` in place, and leaves it half-changed after a rule error."""
    submit(s, *legal_move)
    control_flow.run(s)


def submit(
    s: Position, seat: int, action: CompiledAction | None, params: Values, choices: Values, anytime: bool
) -> None:
    """Starts a legal move. `control_flow` then carries it out."""
    pending = s.pending
    if s.log is not None:
        observe(s, seat, action, choices, anytime)
    s.revision += 1
    if anytime and action:
        interrupt(s)
        decisions.begin(s, seat, (action, params, choices))
    elif pending and not pending.market:
        decisions.answer(s, seat, (action, params, choices) if action else None)
    elif action is None:
        trading.decline(s, seat, choices[0] if choices else None)
    else:
        _TRADING[action.name](s, seat, *choices)


_TRADING: dict[str, Callable[..., None]] = {
    "offer": trading.make_offer,
    "accept": trading.accept,
    "withdraw": trading.withdraw,
}
