"""One game, compiled and running in WebAssembly."""

from __future__ import annotations

import hashlib
import threading
from array import array
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import wasmtime

from cardlang.dsl.locks import process_wide_lock
from cardlang.interpreter.backends.wasm import wat
from cardlang.interpreter.backends.wasm.calls import Trap, caller
from cardlang.interpreter.backends.wasm.features.schema import SCHEMA
from cardlang.interpreter.backends.wasm.runtime_module import compile_text, engine, runtime_module
from cardlang.interpreter.backends.wasm.state import heap
from cardlang.interpreter.backends.wasm.state.tables import COUNTS, GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import List, Record
from cardlang.interpreter.backends.wasm.subset.values import name_of
from cardlang.interpreter.backends.wasm.translation.game import translate
from cardlang.interpreter.backends.wasm.translation.positions import PositionEncoder
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Program

F = TypeVar("F", bound=Callable[..., Any])
_PAGE = 1 << 16
_HEAP_BYTES = 128 << 20  # The system gives only the pages that are used. A game that needs more traps.
_compiling = process_wide_lock()


class Compiled:
    def __init__(self, program: Program) -> None:
        self.tables, self.game, self.counts, self.schema = translate(program)
        self.module = compile_text(text := self.tables.module.text())
        self.digest = hashlib.sha256(text.encode() + self.tables.module.constants.words.tobytes()).digest()
        self.machines = threading.local()


@contextmanager
def _or_left_to_python(program: Program) -> Iterator[None]:
    """Raises `Trap` if the game is beyond the limits of wasmtime or of the system, or has been found to be."""
    if program.is_left_to_python:
        raise Trap
    try:
        yield
    # A RuntimeError is too deep a recursion, or a thread that cannot be started.
    except (Trap, wasmtime.WasmtimeError, MemoryError, RuntimeError) as error:
        program.is_left_to_python = True
        raise Trap from error


def compiled_for(program: Program) -> Compiled:
    """Compiles the game when it is first needed. It may raise `Trap`."""
    if program.in_webassembly is None:
        with _compiling, _or_left_to_python(program):
            program.in_webassembly = program.in_webassembly or Compiled(program)
    compiled: Compiled = program.in_webassembly
    return compiled


def new_machine(program: Program) -> Machine:
    """It may raise `Trap`."""
    with _or_left_to_python(program):
        return Machine(compiled_for(program))


def machine_for(program: Program) -> Machine:
    """Each thread has its own machine, since one is not thread-safe. It may raise `Trap`."""
    machines = compiled_for(program).machines
    if not hasattr(machines, "own"):
        machines.own = new_machine(program)
    machine: Machine = machines.own
    return machine


class Machine:
    """It holds one position at a time. After a `Trap` it holds none, and its heap is empty."""

    def __init__(self, compiled: Compiled) -> None:
        self.tables, self.schema = compiled.tables, compiled.schema
        self.policy: object = None  # This is the policy whose weights it holds.
        self.last_evidence: Any = None
        module = self.tables.module
        self._store = store = wasmtime.Store(engine())
        pages = (module.constants.end - wat.LIST_TAG + _HEAP_BYTES) // _PAGE
        memory = wasmtime.Memory(store, wasmtime.MemoryType(wasmtime.Limits(pages, pages)))
        blocks = wasmtime.Limits(len(MEMORY.blocks) + len(module.numbers), None)
        table = wasmtime.Table(store, wasmtime.TableType(wasmtime.ValType.funcref(), blocks), None)
        self._exports = wasmtime.Instance(store, runtime_module(), [memory, table]).exports(store)
        wasmtime.Instance(store, compiled.module, [memory, table, *map(self._exports.__getitem__, module.imports)])
        self.words = memoryview(memory.get_buffer_ptr(store)).cast("B").cast("q")
        self._callers: dict[Callable[..., Any], Any] = {}
        self._put(module.constants.start, module.constants.words)
        for record in MEMORY.records:
            self.write(record, [0] * len(record.fields()))
        self.write(GAME, compiled.game)
        self.write(COUNTS, compiled.counts)
        self.write(SCHEMA, compiled.schema.fields)
        # For each list of parts that bots look at, this has the address of each part by its key.
        self.parts = {
            field: {self.read(part)[0]: part for part in self.read(self.get(SCHEMA, field))}
            for field in ("zones", "tracks")
        }
        self.set(heap.HEAP, start=module.constants.end)
        self.function(heap.clear_heap)()

    def function(self, exported: F) -> F:
        """The function as Python can call it. Lists and records go in and out as their addresses."""
        if exported not in self._callers:
            function = self._exports[name_of(exported)]
            assert isinstance(function, wasmtime.Func)
            self._callers[exported] = caller(self._store, function, lambda: self.function(heap.clear_heap)())
        return cast(F, self._callers[exported])

    def read(self, items: int) -> memoryview:
        """The items of a list or the fields of a record, for as long as nothing is called."""
        start = _index(items) + 1
        return self.words[start : start + self.words[start - 1]]

    def room_of(self, items: List[Any]) -> memoryview:
        """All the words of a list that has a fixed address, whatever its length."""
        return self.words[_index(items) + 1 : _index(items) + 1 + items.capacity]

    def read_floats(self, items: int) -> list[float]:
        return array("d", self.read(items).tobytes()).tolist()

    def get(self, record: Record, field: str) -> int:
        return self.words[_index(record) + 1 + record.fields().index(field)]

    def set(self, record: Record, **fields: int) -> None:
        for field, value in fields.items():
            self.words[_index(record) + 1 + record.fields().index(field)] = value

    def write(self, target: List[Any] | Record, items: Iterable[int]) -> None:
        """Fills a list or a record that has a fixed address."""
        words = array("q", items)
        assert isinstance(target, Record) or len(words) <= target.capacity
        self._put(target, array("q", [len(words)]) + words)

    def ignore_parts(self, keys: Container[int]) -> None:
        """Bots then look at all zones and tracks but these."""
        for field, parts in self.parts.items():
            kept = [part for key, part in parts.items() if key not in keys]
            self._put(self.get(SCHEMA, field), array("q", [len(kept), *kept]))

    def encoder(self) -> PositionEncoder:
        """What it encodes is on the heap after `add`, with no call in between, and stays until a collection."""
        return PositionEncoder(self.function(heap.reserve)(0), self.tables)

    def add(self, encoder: PositionEncoder) -> None:
        if _index(encoder.end) >= len(self.words):
            raise Trap
        self._put(encoder.start, encoder.words)
        self.function(heap.reserve)(len(encoder.words))

    def load(self, s: Position) -> None:
        """Empties the heap, and takes on a position of the Python back end."""
        self.function(heap.clear_heap)()
        encoder = self.encoder()
        snapshot = encoder.snapshot(s)
        self.add(encoder)
        self.function(heap.restore)(List(snapshot))

    def _put(self, address: int, words: array[int]) -> None:
        self.words[_index(address) : _index(address) + len(words)] = words


def _index(address: int) -> int:
    return address % wat.LIST_TAG // wat.WORD
