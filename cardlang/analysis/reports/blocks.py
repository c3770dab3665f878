"""The blocks of a report. All their text is plain, and whatever shows them must keep it so."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.analysis.intervals import Estimate


class Title(NamedTuple):
    text: str


class Heading(NamedTuple):
    text: str


class Verdict(NamedTuple):
    """A paragraph that answers the reader's question."""

    text: str


class Bullets(NamedTuple):
    items: list[str]


class Paragraph(NamedTuple):
    text: str
    is_aside: bool = False


class Line(NamedTuple):
    cells: tuple[str, ...]  # The first cell is a label, and the others are figures.
    bar: Estimate | None = None


class Chart(NamedTuple):
    """A table, whose first head is its title."""

    heads: tuple[str, ...]
    lines: list[Line]

    @property
    def extent(self) -> tuple[float, float]:
        """What the bars and their intervals span, with zero."""
        ends = [0.0, *(end for line in self.lines if line.bar for end in line.bar[:3] if end is not None)]
        return min(ends), max(ends) if max(ends) > min(ends) else 1


class Histogram(NamedTuple):
    title: str
    least: int
    step: int
    counts: list[int]

    @property
    def most(self) -> int:
        return self.least + self.step * len(self.counts) - 1


Block = Title | Heading | Verdict | Bullets | Paragraph | Chart | Histogram
