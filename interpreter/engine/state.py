"""Games, states, moves and views. Their public methods are the Python API, which docs/api.md describes."""

from __future__ import annotations

import enum
import operator
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import repeat, starmap
from typing import Any, Final

from cardlang.dsl.ir.rules import Rules
from cardlang.interpreter.backends.python.compiler import compile_rules
from cardlang.interpreter.history import LinkedMove, Origin
from cardlang.interpreter.moves import legal_moves as listing
from cardlang.interpreter.moves import make_move, plain_moves
from cardlang.interpreter.playouts import quick_positions
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.state.errors import CAUGHT, IllegalMove
from cardlang.interpreter.state.pending import Group
from cardlang.interpreter.state.position import Position, Result
from cardlang.interpreter.views import events, schema
from cardlang.interpreter.views import view as views


class _Referee(enum.Enum):
    REFEREE = "referee"


REFEREE: Final = _Referee.REFEREE
Viewer = int | _Referee | None
_MANY_MOVES = 24  # From this many moves on, it is quicker to create their objects in one call.


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8)) >> 1


def _seed(seed: int | None) -> int:
    """The type is checked here, or a wrong seed would look like a fault in the game's first `shuffle`."""
    return fresh_seed() if seed is None else operator.index(seed)


class Game:
    """Checked rules for one number of players. Made by `load`."""

    def __init__(self, rules: Rules) -> None:
        self._program = compile_rules(rules)

    @property
    def title(self) -> str:
        return self._program.rules.title

    @property
    def players(self) -> int:
        return self._program.rules.players

    def start(self, seed: int | None = None, names: Sequence[str] = ()) -> State:
        """Sets up, and plays on to the first decision. `names` are how texts refer to the seats."""
        if names and len(names) != self.players:
            raise ValueError(f"{self.players} names are needed, not {len(names)}.")
        program, seed = self._program, _seed(seed)
        origin = Origin(partial(control_flow.start, program, seed, names=tuple(names)))
        if program.quick:
            with suppress(*CAUGHT):
                return State._at(origin, quick_positions.start(program, seed))
        return State(origin.position())


class Move(LinkedMove):
    """A legal move of one state. Applied to another, it stands for its `to_dict()`."""

    __slots__ = ()

    def __init__(self, position: Position, legal_move: make_move.LegalMove) -> None:
        self._link = (
            Origin.at(position),
            legal_move.seat,
            (legal_move.action, legal_move.params, (legal_move.choices,), legal_move.anytime),
        )
        self._index = 0

    @property
    def seat(self) -> int:
        return self._link[1]

    @property
    def action(self) -> str:
        action = self._link[2][0]
        return action.name if action else "pass"

    def to_dict(self) -> schema.Move:
        return plain_moves.write(self._position, self._legal_move)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(repr(self.to_dict()))

    def __repr__(self) -> str:
        return f"Move({self.to_dict()})"


class _Listed(Move):
    """A move from `legal_moves`, which creates hundreds at a time and sets their fields itself, for speed."""

    __slots__ = ()
    __init__ = object.__init__


class View:
    """What one viewer could see at the moment when it was asked for."""

    def __init__(self, position: Position, viewer: int) -> None:
        self._position = position
        self._viewer = viewer

    def to_dict(self) -> schema.View:
        return views.view(self._position, self._viewer)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_dict() == other.to_dict()


class State:
    """A game in progress.

    `_position` is the game with its log. It is never changed, so clones share it safely. Moves from `legal_moves` are
    made only in `_quick`, this state's own position in quick code; `_position` catches up with them when it is needed.
    """

    def __init__(self, position: Position) -> None:
        self._last: Origin | LinkedMove = Origin.at(position)
        self._quick: Position | None = None

    @classmethod
    def _at(cls, last: Origin | LinkedMove, quick: Position | None) -> State:
        state = cls.__new__(cls)
        state._last, state._quick = last, quick
        return state

    @property
    def _position(self) -> Position:
        return self._caught_up().position()

    @_position.setter
    def _position(self, position: Position) -> None:
        self._last, self._quick = Origin.at(position), None

    def _caught_up(self) -> Origin:
        last = self._last
        if not isinstance(last, Origin):
            self._last = last = Origin.at(last._after())  # This frees the steps that led here.
        return last

    @property
    def is_over(self) -> bool:
        return (self._quick or self._position).result is not None

    @property
    def to_move(self) -> list[int]:
        pending = (self._quick or self._position).pending
        return [*pending.seats] if pending else []

    @property
    def result(self) -> Result | None:
        result = (self._quick or self._position).result
        return result and Result(list(result.scores), list(result.winners), result.ending)

    def legal_moves(self, seat: int) -> list[Move]:
        quick, last = self._quick, self._last
        groups = quick.listed if quick and seat is quick.listed_for else None
        if groups is None:
            last, groups = self._groups(self._seat(seat))
        found: list[Move] = []
        move: Move
        for group in groups:
            link, picks, index = (last, seat, group), group[2], 0
            if len(picks) < _MANY_MOVES:
                for _pick in picks:
                    move = _Listed()
                    move._link = link
                    move._index = index
                    found.append(move)
                    index += 1
            else:
                many: list[Move] = [*starmap(_Listed, repeat((), len(picks)))]
                for index, move in enumerate(many):
                    move._link = link
                    move._index = index
                found = found + many if found else many
        return found

    def _groups(self, seat: int) -> tuple[Origin | LinkedMove, Sequence[Group]]:
        if self._quick is None and self._position.program.quick:
            self._quick = quick_positions.quick_copy(self._position)
        if self._quick:
            try:
                return self._last, quick_positions.groups(self._quick, seat)
            except CAUGHT:
                self._quick = None
        with make_move.scratch(self._position) as s:
            return Origin.at(self._position), listing.groups(s, seat, True)

    def apply(self, move: Move | Mapping[str, Any]) -> None:
        """Raises `IllegalMove` or `RuleError`, and then the state is unchanged."""
        quick = self._quick
        if quick and isinstance(move, _Listed) and move._link[0] is self._last:
            _last, seat, (action, params, picks, anytime) = move._link
            self._quick = None  # It stays unset if the move faults halfway.
            try:
                quick_positions.make(quick, seat, action, params, picks[move._index], anytime)
            except CAUGHT:
                pass  # Ordinary code makes the move again below, and explains the fault if there is one.
            else:
                self._last, self._quick = move, quick
                return
        position = self._position
        if isinstance(move, Move) and move._position is position:
            legal_move = move._legal_move
        else:
            legal_move = plain_moves.read(position, move.to_dict() if isinstance(move, Move) else move)
        position = position.copy()
        make_move.perform(position, legal_move)
        self._position = position
        if isinstance(move, _Listed):
            quick_positions.program_of(
                position.program
            )  # Someone is playing from `legal_moves`, so it is worth compiling.

    def clone(self) -> State:
        return State._at(self._last, self._quick and self._quick.copy())

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def view(self, seat: Viewer) -> View:
        return View(self._position, self._viewer(seat))

    def events(self, seat: Viewer, since: int = 0) -> list[schema.Event]:
        """What this seat saw happen, without the first `since` events."""
        return events.events(self._position, self._viewer(seat), max(since, 0))

    def options(
        self, seat: int, action: str, chosen: Mapping[str, Any] | None = None, picked: Sequence[Any] = ()
    ) -> schema.Options:
        """The next choice of a move. `picked` holds what is picked so far of a choice of several."""
        if not isinstance(action, str):
            raise IllegalMove("An action is given by its name.")
        return plain_moves.options(self._position, self._seat(seat), action, {} if chosen is None else chosen, picked)

    def sample(self, seat: int | None, seed: int | None = None) -> State:
        """A state that this seat cannot tell from the real one."""
        return State(self._caught_up().sampler(self._viewer(seat)).draw(_seed(seed))[0])

    def _seat(self, seat: object) -> int:
        players = (self._quick or self._position).program.rules.players
        if type(seat) is not int or not 0 <= seat < players:
            raise ValueError(f"The seats are 0 to {players - 1}, not {seat!r}.")
        return seat

    def _viewer(self, seat: Viewer) -> int:
        layout = self._position.program.layout
        if seat is None:
            return layout.spectator
        return layout.referee if seat is REFEREE else 1 << self._seat(seat)
