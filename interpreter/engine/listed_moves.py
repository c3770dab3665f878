"""Lists the moves of `State.legal_moves` and makes them: in Python at first, and in WebAssembly once that pays.

Both back ends list the same moves in the same order, so a seat and an index name a move in either. Python makes the
moves again when their log is needed, and makes at once any move that WebAssembly cannot, which explains its fault.
"""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from cardlang.interpreter.history import Origin, Replay
from cardlang.interpreter.moves import make_move
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.state.program import Program

if TYPE_CHECKING:
    from cardlang.interpreter.backends.wasm.single_moves import Snapshot

# Python makes about this many moves in the time that it takes to import wasmtime and compile a game.
MOVES_BEFORE_COMPILING = 1000


class MoveList:
    """Legal moves of one seat. If they come from a snapshot, Python lists them only when their choices are needed."""

    __slots__ = ("_legal_moves", "_snapshot", "origin", "seat")

    def __init__(self, origin: Origin, seat: int, snapshot: Snapshot | None, known: list[LegalMove] | None) -> None:
        self.origin, self.seat = origin, seat
        self._snapshot, self._legal_moves = snapshot, known

    def legal_moves(self) -> list[LegalMove]:
        if self._legal_moves is None:
            self._legal_moves = make_move.legal(self.origin.position(), self.seat)
        return self._legal_moves

    def action(self, index: int) -> str:
        return self._snapshot.action(index) if self._snapshot else self.legal_moves()[index].name

    def after(self, index: int) -> Origin:
        """Makes a move of a list from `of_seat`. Raises `RuleError`."""
        origin, seat = self.origin, self.seat
        snapshot = self._snapshot or _snapshot_of(origin)
        if snapshot and (moved := snapshot.program.mover.after(snapshot, seat, index)):
            return Origin(origin.replay_of(seat, index), moved)
        s = make_move.after(origin.position(), self.legal_moves()[index])
        s.program.listed_moves_made += 1
        reached = Origin(s)
        origin.is_played_from_lists = reached.is_played_from_lists = True
        return reached


def start(program: Program, seed: int, names: tuple[str, ...]) -> Origin:
    in_python = partial(control_flow.start, program, seed, names=names)
    snapshot = program.mover and program.mover.start(seed)
    return Origin(Replay(in_python), snapshot) if snapshot else Origin(in_python())


def of_seat(origin: Origin, seat: int) -> tuple[MoveList, int]:
    """The seat's legal moves, and how many there are. Raises `RuleError`."""
    snapshot = origin.snapshot or _snapshot_of(origin)
    if snapshot and snapshot.seat != seat:
        snapshot = snapshot.program.mover.for_seat(snapshot, seat)
    move_list = MoveList(origin, seat, snapshot, None)
    return move_list, snapshot.count if snapshot else len(move_list.legal_moves())


def _snapshot_of(origin: Origin) -> Snapshot | None:
    """Loading a position takes as long as several moves, so it waits for a second listed move from it or after it."""
    if origin.snapshot is None and origin.is_played_from_lists:
        s = origin.position()
        if s.program.mover is None and s.program.listed_moves_made >= MOVES_BEFORE_COMPILING:
            from cardlang.interpreter.backends.wasm.calls import Trap
            from cardlang.interpreter.backends.wasm.single_moves import Mover

            with suppress(Trap):
                s.program.mover = Mover(s.program)
        origin.snapshot = s.program.mover and s.program.mover.load(s)
    return origin.snapshot
