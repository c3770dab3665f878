"""Finds the best of several moves from their values in the same samples, dropping those that fall behind."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

Field = list[int]  # These are the numbers of the moves that are still in the race.
Row = dict[int, float]  # This is each move's value in one sample.

CLEAR = 2.8  # A move is dropped when it is this many standard errors behind.
FEWEST_SAMPLES = 10  # Standard errors are trusted only after this many samples.
LOOKS = 10  # A race checks about this many times which moves are behind.
_ROUNDING = 1e-9


class Race:
    def __init__(self, field: Field, head_starts: Row, leanings: Row) -> None:
        """Ties go to the earliest candidate. `bonuses` are in units of value, and `priors` in standard errors."""
        self.field = field
        self.head_starts = head_starts
        self.leanings = leanings
        self.rows: list[Row] = []

    def run(self, budget: int, sample: Callable[[Field], Row | None]) -> int:
        """Spends about `budget` values, or fewer once the choice is plain."""
        entrants, spent = len(self.field), 0
        while len(self.field) > 1 and spent < budget:
            for _ in range(max(1, budget // LOOKS // len(self.field))):
                spent += len(self.field)
                if row := sample(self.field):
                    self.rows.append(row)
            if len(self.rows) > 2 or spent >= budget:
                self._thin(max(2, math.ceil(entrants ** (1.15 - spent / budget))))
        return self.field[0]

    def _thin(self, room: int) -> None:
        rows = self.rows
        if not rows:
            return
        means = {move: sum([row[move] for row in rows]) / len(rows) for move in self.field}
        top = max(self.field, key=means.__getitem__)
        errors = [self._error(move, top) for move in self.field]
        doubt = sum(errors) / max(len(errors) - 1, 1)
        worth = {
            move: round((mean + self.head_starts.get(move, 0) + doubt * self.leanings.get(move, 0)) / _ROUNDING)
            for move, mean in means.items()
        }
        leader, *rest = sorted(self.field, key=lambda move: (-worth[move], move))[:room]
        if len(rows) >= FEWEST_SAMPLES:
            # Moves that have always come to the same may yet differ in a rarer case.
            is_settled = len(rows) >= 3 * FEWEST_SAMPLES
            gaps = {move: (worth[leader] - worth[move]) * _ROUNDING for move in rest}
            margins = {move: CLEAR * self._error(move, leader) for move in rest}
            rest = [move for move in rest if gaps[move] < margins[move] or not (gaps[move] or is_settled)]
        self.field = [leader, *rest]

    def _error(self, move: int, other: int) -> float:
        return deviation([row[move] - row[other] for row in self.rows]) / math.sqrt(len(self.rows))


def deviation(values: Sequence[float]) -> float:
    mean = sum(values) / len(values)
    return math.sqrt(sum([(value - mean) ** 2 for value in values]) / max(len(values) - 1, 1))
