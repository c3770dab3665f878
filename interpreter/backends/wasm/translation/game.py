"""Translates a whole game. Only the blocks that play can reach are translated."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.interpreter.backends.wasm.translation.module import Module
from cardlang.interpreter.backends.wasm.translation.positions import PositionEncoder
from cardlang.interpreter.backends.wasm.translation.statements import Statements
from cardlang.interpreter.backends.wasm.translation.tables import Tables
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.state.program import Program


class Translation(NamedTuple):
    tables: Tables
    game: tuple[int, ...]  # These are the fields of `GAME`, and the next are those of `COUNTS`.
    counts: tuple[int, ...]


def translate(program: Program) -> Translation:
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
    translation = Translation(tables, tables.game(unstarted), tables.counts())
    for function in module.untranslated():
        module.functions.append(Statements(tables, function).translated())
    return translation
