"""Finds the best of several moves from their values in the same samples, dropping those that fall behind."""

from __future__ import annotations

import math
from collections.abc import Sequence

Row = dict[int, float]  # This is each move's value in one sample.

DROP_MARGIN = 2.8  # A move is dropped when it is this many standard errors behind.
FEWEST_SAMPLES = 10  # Standard errors are trusted only after this many samples.


class Race:
    def __init__(self, bonuses: Row, priors: Row) -> None:
        """`bonuses` are in units of value, and `priors` in squared standard errors. Their keys are the moves."""
        self.bonuses, self.priors = bonuses, priors
        self.candidates = sorted(bonuses, key=lambda move: -bonuses[move])  # The leader comes first.
        self.rows: list[Row] = []

    def eliminate(self, share_spent: float) -> None:
        """The further the search has got, the fewer moves it keeps."""
        rows = self.rows
        if not rows:
            return
        room = max(2, math.ceil(len(self.bonuses) ** (1.15 - share_spent)))
        means = {move: sum([row[move] for row in rows]) / len(rows) for move in self.candidates}
        top = max(self.candidates, key=means.__getitem__)
        errors = [self._error(move, top) for move in self.candidates]
        mean_error = sum(errors) / max(len(errors) - 1, 1)
        worth = {move: mean + self.bonuses[move] + mean_error**2 * self.priors[move] for move, mean in means.items()}
        leader, *rest = sorted(self.candidates, key=lambda move: -worth[move])[:room]
        if len(rows) >= FEWEST_SAMPLES:
            # Moves that have always come to the same may yet differ in a rarer case.
            is_settled = len(rows) >= 3 * FEWEST_SAMPLES
            margins = {move: DROP_MARGIN * self._error(move, leader) for move in rest}
            rest = [
                one for one in rest if worth[leader] - worth[one] < margins[one] or not (margins[one] or is_settled)
            ]
        self.candidates = [leader, *rest]

    def _error(self, move: int, other: int) -> float:
        return deviation([row[move] - row[other] for row in self.rows]) / math.sqrt(len(self.rows))


def deviation(values: Sequence[float]) -> float:
    mean = sum(values) / len(values)
    return math.sqrt(sum([(value - mean) ** 2 for value in values]) / max(len(values) - 1, 1))
