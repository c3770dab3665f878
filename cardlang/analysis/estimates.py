"""Intervals. A column has a value for each game, or NaN where that game has none."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

Column = NDArray[np.float64]
RISK = 0.05


class Estimate(NamedTuple):
    """One game gives a mean no bounds."""

    value: float
    low: float | None
    high: float | None
    games: int

    def side_of(self, mark: float) -> int:
        """1 if it is surely above, -1 if surely below, and 0 if one cannot tell."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > mark) - (self.high < mark)


def known(column: Column) -> Column:
    return column[~np.isnan(column)]


def share(column: Column, risk: float = RISK) -> Estimate:
    """Clopper and Pearson's interval, which holds for rare events too. Split wins only make it safer."""
    values = known(column)
    hits, games = float(values.sum()), len(values)
    low = stats.beta.ppf(risk / 2, hits, games - hits + 1) if hits > 0 else 0
    high = stats.beta.isf(risk / 2, hits + 1, games - hits) if hits < games else 1
    return Estimate(hits / games, float(low), float(high), games)


def mean(column: Column, least: float = -math.inf) -> Estimate:
    values = known(column)
    games = len(values)
    error = math.hypot(values.std(ddof=1) / math.sqrt(games), _doubt(1, games)) if games > 1 else 0
    return _student(float(values.mean()), error, games, RISK, least, math.inf)


def change(base: Column, variant: Column, risk: float, largest: float = math.inf) -> Estimate:
    """From one mean to the other, where the columns' games pair up. With no gaps, it is the paired t interval."""
    games = min(len(known(base)), len(known(variant)))
    pulls = _pulls(variant) - _pulls(base)
    steps = known(variant - base)
    steps = steps[steps != 0]
    step = max(1, math.sqrt(np.mean(steps**2))) if len(steps) else 1
    error = math.sqrt(np.sum(pulls**2) * games / max(games - 1, 1) + _doubt(step, games) ** 2)
    return _student(float(np.nanmean(variant) - np.nanmean(base)), error, games, risk, -largest, largest)


def _pulls(column: Column) -> Column:
    """How far each game draws the mean its way."""
    pulls: Column = np.nan_to_num(column - np.nanmean(column)) / len(known(column))
    return pulls


def _doubt(step: float, games: int) -> float:
    """As if one more game had come out a step higher, and one a step lower: a few that agree prove nothing."""
    return math.sqrt(2) * step / games


def _student(value: float, error: float, games: int, risk: float, least: float, most: float) -> Estimate:
    if games < 2:
        return Estimate(value, None, None, games)
    low, high = stats.t.interval(1 - risk, games - 1, loc=value, scale=error)
    return Estimate(value, max(least, float(low)), min(most, float(high)), games)
