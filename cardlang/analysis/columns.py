"""A column has a value for each game, or NaN where that game has none. It takes eight bytes a game."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse

Column = Sequence[float]


def column_of(values: Iterable[float]) -> Column:
    return array("d", values)


def known(values: Iterable[float]) -> Column:
    return column_of(filterfalse(math.isnan, values))


def average(column: Column) -> float:
    values = known(column)
    return math.fsum(values) / len(values)


def unequal(first: Column, second: Column) -> Iterator[bool]:
    """Whether the columns differ, for each game. Two missing values count as equal."""
    for one, other in zip(first, second, strict=True):
        yield one != other and not (math.isnan(one) and math.isnan(other))
