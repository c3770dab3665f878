"""The sums from which means and their intervals follow.

They are whole numbers, so they come out exactly the same however the games are split into batches.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from operator import add, mul, sub
from typing import NamedTuple


class Sums(NamedTuple):
    """How many games have a value, and the sums of those values and of their squares."""

    games: int = 0
    total: int = 0
    squares: int = 0

    @classmethod
    def of(cls, values: Sequence[int]) -> Sums:
        return cls(len(values), sum(values), sum(map(mul, values, values)))

    @classmethod
    def of_frequencies(cls, games_with: Mapping[int, int]) -> Sums:
        totals = list(map(mul, games_with, games_with.values()))
        return cls(sum(games_with.values()), sum(totals), sum(map(mul, games_with, totals)))

    def plus(self, other: Sums) -> Sums:
        return Sums(*map(add, self, other))


class PairedSums(NamedTuple):
    """Sums over the seeds for which both sides of a comparison have a value."""

    games: int = 0
    base: int = 0
    variant: int = 0
    products: int = 0
    changes: int = 0  # The two values differ in this many games.
    squared_changes: int = 0

    @classmethod
    def of(cls, base: Sequence[int], variant: Sequence[int]) -> PairedSums:
        changes = Sums.of(list(filter(None, map(sub, variant, base))))
        return cls(len(base), sum(base), sum(variant), sum(map(mul, base, variant)), changes.games, changes.squares)

    def plus(self, other: PairedSums) -> PairedSums:
        return PairedSums(*map(add, self, other))
