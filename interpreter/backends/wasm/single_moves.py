"""Makes one move at a time in WebAssembly. A call takes a snapshot and gives another, so none affects the next."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import cache

from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.backends.wasm.machine import new_machine
from cardlang.interpreter.backends.wasm.playouts import single_moves
from cardlang.interpreter.backends.wasm.state.heap import HEAP
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.state.tables import Trigger
from cardlang.interpreter.backends.wasm.subset.language import List
from cardlang.interpreter.backends.wasm.wat import LIST_TAG, NONE
from cardlang.interpreter.state.position import Position, Result
from cardlang.interpreter.state.program import Program


class Snapshot:
    """A position, with a summary of one seat's legal moves. It never changes, and any thread's machine can take it."""

    __slots__ = ("_runs", "address", "count", "heap", "is_over", "program", "seat", "seats")

    def __init__(self, program: Program, heap: bytes, summary: list[int]) -> None:
        self.program, self.heap = program, heap
        # The runs are pairs: the number of an action, or NONE for a pass, and how many moves it has.
        self.address, to_move, is_over, self.seat, self.count, *self._runs = summary
        self.seats, self.is_over = _seats_in(to_move), is_over == 1

    @property
    def result(self) -> Result | None:
        return self.program.mover.result(self) if self.is_over else None

    def action(self, index: int) -> str:
        """The name of the action of one of the seat's moves."""
        runs, at = self._runs, 0
        while index >= runs[at + 1]:
            index -= runs[at + 1]
            at += 2
        return "pass" if runs[at] == NONE else [*self.program.actions][runs[at]]


@cache
def _seats_in(seat_set: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(seat_set.bit_length()) if seat_set >> seat & 1)


class Mover(threading.local):
    """It has a machine of its own in each thread. A method gives None if only Python can say what happens."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._machine = machine = new_machine(program)
        self._start = machine.get(HEAP, "start")
        self._heap = machine.words.cast("B")[self._start - LIST_TAG :]
        self._move_and_list = machine.function(single_moves.move_and_list)

    def start(self, seed: int) -> Snapshot | None:
        return self._call(self._machine.function(single_moves.start_and_list), seed) if 0 <= seed < 1 << 64 else None

    def load(self, s: Position) -> Snapshot | None:
        try:
            self._machine.load(s)
        except Trap:
            return None
        return self._call(self._machine.function(single_moves.list_first_seat))

    def for_seat(self, snapshot: Snapshot, seat: int) -> Snapshot | None:
        return self._call(self._machine.function(single_moves.list_seat), snapshot.address, self._put(snapshot), seat)

    def after(self, snapshot: Snapshot, seat: int, index: int) -> Snapshot | None:
        return self._call(self._move_and_list, snapshot.address, self._put(snapshot), seat, index)

    def result(self, snapshot: Snapshot) -> Result:
        machine = self._machine
        machine.function(single_moves.resume)(List(snapshot.address), self._put(snapshot))
        scores, winners, ending = (machine.get(POSITION, field) for field in ("scores", "winners", "ending"))
        name = None
        if ending != NONE:
            name = self._program.rules.triggers[machine.read(ending)[Trigger.fields().index("number")]].name
        return Result([*machine.read(scores)], [*_seats_in(winners)], name)

    def _put(self, snapshot: Snapshot) -> int:
        size = len(snapshot.heap)
        self._heap[:size] = snapshot.heap
        return size

    def _call(self, function: Callable[..., int], *arguments: int) -> Snapshot | None:
        try:
            summary = function(*arguments)
        except Trap:
            return None
        heap = self._heap[: summary - self._start].tobytes()
        return Snapshot(self._program, heap, self._machine.read(summary).tolist())
