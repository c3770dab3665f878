"""Games, states, moves and views. Their public methods are the Python API, which docs/authors/api.md describes."""

from __future__ import annotations

import enum
import operator
import os
import pickle
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Final

from cardlang.dsl.i18n import messages
from cardlang.dsl.ir.rules import Rules
from cardlang.interpreter.backends.python.compiler import compile_rules
from cardlang.interpreter.engine import listed_moves
from cardlang.interpreter.history import Origin
from cardlang.interpreter.moves import make_move, plain_moves
from cardlang.interpreter.state.errors import IllegalMove
from cardlang.interpreter.state.position import Position, Result
from cardlang.interpreter.state.program import Program
from cardlang.interpreter.views import events, schema
from cardlang.interpreter.views import view as views
from cardlang.interpreter.views.outline import outline


class _Referee(enum.Enum):
    REFEREE = "referee"


REFEREE: Final = _Referee.REFEREE
Viewer = int | _Referee | None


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
        return State._at(listed_moves.start(self._program, _seed(seed), tuple(names)))


class Move:
    """A legal move of one state. Applied to another, it stands for its `to_dict()`."""

    __slots__ = ("_index", "_list")

    def __init__(self, position: Position, legal_move: make_move.LegalMove) -> None:
        self._list, self._index = listed_moves.MoveList(Origin(position), legal_move.seat, None, [legal_move]), 0

    @property
    def _position(self) -> Position:
        return self._list.origin.position()

    @property
    def _legal_move(self) -> make_move.LegalMove:
        return self._list.legal_moves()[self._index]

    @property
    def seat(self) -> int:
        return self._list.seat

    @property
    def action(self) -> str:
        return self._list.action(self._index)

    def to_dict(self) -> schema.Move:
        return plain_moves.write(self._position, self._legal_move)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(repr(self.to_dict()))

    def __repr__(self) -> str:
        return f"Move({self.to_dict()})"


class _Listed(Move):
    """A move from `legal_moves`. That makes hundreds at a time, and sets their fields itself, which is quicker."""

    __slots__ = ()
    __init__ = object.__init__


@lru_cache(maxsize=4)
def _pickled_outline(program: Program, _language: str) -> bytes:
    """An outline takes longer to work out than the rest of a view. Unpickling gives each caller a copy of their own."""
    return pickle.dumps(outline(program.rules, program.has_trade))


class View:
    """What one viewer could see at the moment when it was asked for."""

    def __init__(self, position: Position, viewer: int) -> None:
        self._position = position
        self._viewer = viewer

    def to_dict(self) -> schema.View:
        game = pickle.loads(_pickled_outline(self._position.program, messages.current()))
        return {**views.changing_part(self._position, self._viewer), "game": game}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_dict() == other.to_dict()


class State:
    """A game in progress. Its position is never changed, so clones share it safely."""

    def __init__(self, position: Position) -> None:
        self._last = Origin(position)

    @staticmethod
    def _at(last: Origin) -> State:
        state = State.__new__(State)
        state._last = last
        return state

    @property
    def _position(self) -> Position:
        return self._last.position()

    @_position.setter
    def _position(self, position: Position) -> None:
        self._last = Origin(position)

    @property
    def is_over(self) -> bool:
        snapshot = self._last.snapshot
        return snapshot.is_over if snapshot else self._position.result is not None

    @property
    def to_move(self) -> list[int]:
        waiting = self._last.snapshot or self._position.pending
        return [*waiting.seats] if waiting else []

    @property
    def result(self) -> Result | None:
        result = (self._last.snapshot or self._position).result
        return result and Result(list(result.scores), list(result.winners), result.ending)

    def legal_moves(self, seat: int) -> list[Move]:
        move_list, count = listed_moves.of_seat(self._last, self._seat(seat))
        moves: list[Move] = []
        for index in range(count):
            move = _Listed()
            move._list, move._index = move_list, index
            moves.append(move)
        return moves

    def apply(self, move: Move | Mapping[str, Any]) -> None:
        """Raises `IllegalMove` or `RuleError`, and then the state is unchanged."""
        if isinstance(move, _Listed) and move._list.origin is self._last:
            self._last = move._list.after(move._index)
            return
        position = self._position
        if isinstance(move, Move) and move._position is position:
            legal_move = move._legal_move
        else:
            legal_move = plain_moves.read(position, move.to_dict() if isinstance(move, Move) else move)
        self._position = make_move.after(position, legal_move)

    def clone(self) -> State:
        return State._at(self._last)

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
        return State(self._last.sampler(self._viewer(seat)).draw(_seed(seed))[0])

    def _seat(self, seat: object) -> int:
        players = (self._last.snapshot or self._position).program.rules.players
        if type(seat) is not int or not 0 <= seat < players:
            raise ValueError(f"The seats are 0 to {players - 1}, not {seat!r}.")
        return seat

    def _viewer(self, seat: Viewer) -> int:
        layout = self._position.program.layout
        if seat is None:
            return layout.spectator
        return layout.referee if seat is REFEREE else 1 << self._seat(seat)
