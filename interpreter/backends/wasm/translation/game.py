"""Translates a whole game. Only the blocks that play can reach are translated."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.interpreter.backends.wasm.translation.module import Module
from cardlang.interpreter.backends.wasm.translation.positions import PositionEncoder
from cardlang.interpreter.backends.wasm.translation.schema import SchemaEncoder
from cardlang.interpreter.backends.wasm.translation.statements import Statements
from cardlang.interpreter.backends.wasm.translation.tables import Tables
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Program

# These are in characters, of which a word of the constants counts as one. They are over ten times what any bundled
# game needs. The time and memory that compiling a function takes grow with the square of its length.
_LONGEST_FUNCTION, _LONGEST_MODULE = 600_000, 3_000_000


class Translation(NamedTuple):
    tables: Tables
    game: tuple[int, ...]  # These are the fields of `GAME`, and the next are those of `COUNTS`.
    counts: tuple[int, ...]
    schema: SchemaEncoder


def translate(program: Program) -> Translation:
    """Raises `Trap` for a game that is better left to Python."""
    module = Module(program)
    tables = Tables(module)
    for source in program.decisions:
        tables.source(source)
    # All records are made before the snapshot, since both are written after the constants so far.
    for place in program.layout.places:
        tables.place(place)
    encoder = PositionEncoder(module.constants.end, tables)
    unstarted = encoder.snapshot(Position(program, 0, logged=False))
    module.constants.words += encoder.words
    translation = Translation(tables, tables.game(unstarted), tables.counts(), SchemaEncoder(module))
    length = sum(map(len, module.functions))
    for function in module.untranslated():
        module.functions.append(text := Statements(tables, function).translated())
        length += len(text)
        if len(text) > _LONGEST_FUNCTION or length + len(module.constants.words) > _LONGEST_MODULE:
            raise Trap
    return translation
