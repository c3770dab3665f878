"""Finds the best of several moves from their values in the same samples, dropping those that fall behind."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

Candidates = list[int]  # These are the numbers of the moves that are still in the race.
Row = dict[int, float]  # This is each move's value in one sample.

DROP_MARGIN = 2.8  # A move is dropped when it is this many standard errors behind.
FEWEST_SAMPLES = 10  # Standard errors are trusted only after this many samples.
ROUNDS = 10  # A race checks about this many times which moves are behind.
_ROUNDING = 1e-9


class Race:
    def __init__(self, candidates: Candidates, bonuses: Row, priors: Row) -> None:
        """Ties go to the earliest candidate. `bonuses` are in units of value, and `priors` in standard errors."""
        self.candidates = candidates
        self.bonuses = bonuses
        self.priors = priors
        self.rows: list[Row] = []

    def run(self, budget: int, evaluate: Callable[[Candidates, int], list[Row]]) -> int:
        """Spends about `budget` values, or fewer once the choice is plain. `evaluate` takes a number of samples."""
        entrants, spent = len(self.candidates), 0
        while len(self.candidates) > 1 and spent < budget:
            samples = max(1, budget // ROUNDS // len(self.candidates))
            spent += samples * len(self.candidates)
            self.rows += evaluate(self.candidates, samples)
            if len(self.rows) > 2 or spent >= budget:
                self._eliminate(max(2, math.ceil(entrants ** (1.15 - spent / budget))))
        return self.candidates[0]

    def _eliminate(self, room: int) -> None:
        rows = self.rows
        if not rows:
            return
        means = {move: sum([row[move] for row in rows]) / len(rows) for move in self.candidates}
        top = max(self.candidates, key=means.__getitem__)
        errors = [self._error(move, top) for move in self.candidates]
        mean_error = sum(errors) / max(len(errors) - 1, 1)
        worth = {
            move: round((mean + self.bonuses.get(move, 0) + mean_error * self.priors.get(move, 0)) / _ROUNDING)
            for move, mean in means.items()
        }
        leader, *rest = sorted(self.candidates, key=lambda move: (-worth[move], move))[:room]
        if len(rows) >= FEWEST_SAMPLES:
            # Moves that have always come to the same may yet differ in a rarer case.
            is_settled = len(rows) >= 3 * FEWEST_SAMPLES
            gaps = {move: (worth[leader] - worth[move]) * _ROUNDING for move in rest}
            margins = {move: DROP_MARGIN * self._error(move, leader) for move in rest}
            rest = [move for move in rest if gaps[move] < margins[move] or not (gaps[move] or is_settled)]
        self.candidates = [leader, *rest]

    def _error(self, move: int, other: int) -> float:
        return deviation([row[move] - row[other] for row in self.rows]) / math.sqrt(len(self.rows))


def deviation(values: Sequence[float]) -> float:
    mean = sum(values) / len(values)
    return math.sqrt(sum([(value - mean) ** 2 for value in values]) / max(len(values) - 1, 1))
