"""Questions about a game, a state or a move that the public API does not answer. None of them changes a state."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cardlang.interpreter.engine.state import Game, Move, State, Viewer
from cardlang.interpreter.moves import find_move, make_move, plain_moves
from cardlang.interpreter.moves.observations import watched_in
from cardlang.interpreter.runtime import decisions
from cardlang.interpreter.sampling import preview as previews
from cardlang.interpreter.sampling import public_deductions
from cardlang.interpreter.state.errors import IllegalMove
from cardlang.interpreter.views import events, schema
from cardlang.interpreter.views import view as views


class GameInfo:
    """What never changes in a game. `key` is the same object for all states of one `Game`, for use in caches."""

    def __init__(self, source: Game | State) -> None:
        self._program = program = source._program if isinstance(source, Game) else source._position.program
        self.key: object = program
        self.rules = program.rules
        self.has_trade = program.has_trade

    @property
    def actions(self) -> list[str]:
        """The names of all actions. `offer`, `accept` and `withdraw` are among them even if the game has no trade."""
        return [*self._program.actions]

    @property
    def anytime_actions(self) -> frozenset[str]:
        return frozenset(action.name for action in self._program.anytime)


def names(state: State) -> tuple[str, ...]:
    return state._position.names


def active_seat(state: State) -> int:
    return state._position.active


def revision(state: State) -> int:
    """The number of moves made."""
    return state._position.revision


def decision_revision(state: State) -> int:
    """The revision at which the pending decision came up."""
    return state._position.asked_at


def is_same_position(one: State, other: State) -> bool:
    """Whether one state is a clone of the other, and neither has changed since."""
    return one._position is other._position


def is_trading(state: State) -> bool:
    pending = state._position.pending
    return bool(pending and pending.market)


def is_secret(state: State) -> bool:
    """Whether the pending decision is made `secretly`."""
    return decisions.is_secret(state._position.pending)


def event_count(state: State, seat: Viewer) -> int:
    return events.event_count(state._position, state._viewer(seat))


def event_kinds(state: State, seat: int | None, since: int) -> set[str]:
    """The kinds of the seat's events after the first `since`. This is much cheaper than `State.events`."""
    return {entry.kind for entry in events.received(state._position, state._viewer(seat), since)}


def updated_view(
    state: State, seat: int | None, last: schema.View, since: int, shared: dict[int, schema.Pile] | None
) -> schema.View:
    """A view that reuses what cannot have changed in `last`, which was this seat's view after `since` events.

    Views of one position for several seats can pass the same `shared` dict, to work out the public piles only once.
    """
    s = state._position
    alike = last if last["trade"] and views.is_only_talk(event_kinds(state, seat, since)) else None
    return {**views.changing_part(s, state._viewer(seat), alike, shared), "game": last["game"]}


def can_pass(state: State, seat: int) -> bool:
    with make_move.scratch(state._position) as s:
        return decisions.can_pass(s, seat)


def can_visibly_pass(state: State, seat: int) -> bool:
    """Whether even a spectator can tell that this seat may pass."""
    return public_deductions.can_visibly_pass(state._position, seat)


def can_visibly_only_pass(state: State, seat: int) -> bool:
    """Whether even a spectator can tell that this seat, which is to move, has no move but a pass."""
    return public_deductions.can_visibly_only_pass(state._position, seat)


def legal_moves(state: State, seat: int) -> list[Move]:
    """The same moves as `State.legal_moves`, worked out in Python and without changing the state."""
    s = state._position
    return [Move(s, legal_move) for legal_move in make_move.legal(s, seat)]


def no_move_error(state: State, seat: int) -> IllegalMove:
    """Says why this seat has no legal move."""
    with make_move.scratch(state._position) as s:
        return find_move.not_on_offer(s, seat, "pass")


def read_move(state: State, move: Mapping[str, Any]) -> Move:
    """The legal move that a dict stands for. Raises `IllegalMove` or `RuleError`."""
    s = state._position
    return Move(s, plain_moves.read(s, move))


def is_anytime(move: Move) -> bool:
    return move._legal_move.anytime


def is_guessed(move: Move) -> bool:
    """Whether the move is chosen `at once` and then shown, so that the others are trying to foresee it."""
    s, action = move._position, move._legal_move.action
    return decisions.is_sealed(s.pending) and bool(action and all(watched_in(s.program).shown[action.name]))


def choice_types(move: Move) -> dict[str, str]:
    """What each of the move's choices picks, such as "card" or "player", by the choice's name."""
    return {slot.name: slot.type.innermost.sort for slot in move._legal_move.slots}


def preview(move: Move) -> list[schema.Event]:
    """The events of the move's own effects, as far as the mover can foresee them."""
    return previews.preview(move._position, move._legal_move)


def reveals_something(before: State, after: State, move: schema.Move) -> bool:
    """Whether the move between two states could have turned out differently, for all that the mover knew."""
    return public_deductions.reveals_something(before._position, after._position, move)
