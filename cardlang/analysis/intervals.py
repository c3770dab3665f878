"""Confidence intervals for shares, means and changes."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator
from typing import NamedTuple

from cardlang.analysis.columns import Column, average, known
from cardlang.analysis.quantiles import beta_quantile, t_critical

RISK = 0.05


class Estimate(NamedTuple):
    """A figure and its confidence interval. A mean of a single game has no bounds."""

    value: float
    low: float | None
    high: float | None
    games: int

    def side_of(self, mark: float) -> int:
        """1 if it is surely above, -1 if surely below, and 0 if one cannot tell."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > mark) - (self.high < mark)


def share(column: Column, risk: float = RISK) -> Estimate:
    """Clopper and Pearson's interval, which holds for rare events too. Split wins only make it safer."""
    values = known(column)
    hits, games = math.fsum(values), len(values)
    low = beta_quantile(risk / 2, hits, games - hits + 1) if hits > 0 else 0.0
    high = 1 - beta_quantile(risk / 2, games - hits, hits + 1) if hits < games else 1.0
    return Estimate(hits / games, low, high, games)


def mean(column: Column, least: float = -math.inf) -> Estimate:
    values = known(column)
    games = len(values)
    centre = math.fsum(values) / games
    variance = math.fsum((value - centre) ** 2 for value in values) / max(games - 1, 1)
    error = math.sqrt(variance / games + _extra_error(1, games) ** 2)
    return _student(centre, error, games, RISK, least, math.inf)


def change(base: Column, variant: Column, risk: float, largest: float = math.inf) -> Estimate:
    """The change in the mean between columns whose games pair up. With no gaps, this is the paired t interval."""
    games = min(len(known(base)), len(known(variant)))
    squares = math.fsum(residual**2 for residual in map(operator.sub, _residuals(variant), _residuals(base)))
    steps = known(filter(None, map(operator.sub, variant, base)))
    step = max(1, math.sqrt(math.fsum(one**2 for one in steps) / len(steps))) if steps else 1
    error = math.sqrt(squares * games / max(games - 1, 1) + _extra_error(step, games) ** 2)
    return _student(average(variant) - average(base), error, games, risk, -largest, largest)


def _residuals(column: Column) -> Iterator[float]:
    """Each game's contribution to the error of the mean."""
    centre, games = average(column), len(known(column))
    return (0 if math.isnan(value) else (value - centre) / games for value in column)


def _extra_error(step: float, games: int) -> float:
    """Extra error, as if one more game came out a step higher and one lower, since a few that agree prove nothing."""
    return math.sqrt(2) * step / games


def _student(value: float, error: float, games: int, risk: float, least: float, most: float) -> Estimate:
    if games < 2:
        return Estimate(value, None, None, games)
    margin = t_critical(risk, games - 1) * error
    return Estimate(value, max(least, value - margin), min(most, value + margin), games)
