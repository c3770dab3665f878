"""Converts between an editor's positions and offsets in a `Source`, whose text is normalised and so may differ."""

from __future__ import annotations

import re
from bisect import bisect_right
from difflib import SequenceMatcher
from itertools import accumulate

from lsprotocol.types import Position, Range

from cardlang.dsl.source import Source, Span

_LINE_END = re.compile(r"\r\n|\r|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LONGEST_ALIGNED = 2000


class PositionMap:
    def __init__(self, written: str, source: Source, encoding: str) -> None:
        """`encoding` is what the editor counts columns in."""
        self._written, self._normalised = _LINE_END.split(written), source.text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._normalised)]
        self._codec, self._unit = _CODECS[encoding]

    def range_of(self, span: Span) -> Range:
        return Range(self.position(span.start), self.position(span.end))

    def everything(self) -> Range:
        return Range(Position(0, 0), Position(len(self._written) - 1, self._units(self._written[-1])))

    def position(self, offset: int) -> Position:
        line = min(bisect_right(self._starts, offset) - 1, len(self._normalised) - 1)
        if line >= len(self._written):
            return self.everything().end
        written = self._written[line]
        column = _map_column(self._normalised[line], written, offset - self._starts[line])
        return Position(line, self._units(written[:column]))

    def offset(self, position: Position) -> int:
        line = min(position.line, len(self._written) - 1, len(self._normalised) - 1)
        written = self._written[line]
        before = written.encode(self._codec, "replace")[: position.character * self._unit].decode(self._codec, "ignore")
        return self._starts[line] + _map_column(written, self._normalised[line], len(before))

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "replace")) // self._unit


def _map_column(one: str, other: str, column: int) -> int:
    """Maps a column of the line `one` to the same place in `other`, which is the same line written differently."""
    if (len(one) == len(other) and not re.search("[≤≥≠]", one + other)) or len(one) > _LONGEST_ALIGNED:
        return min(column, len(other))
    for kind, start, end, other_start, other_end in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
        if start <= column < end:
            step = column - start
            return other_start + (step if kind == "equal" else min(step, other_end - other_start))
    return len(other)
