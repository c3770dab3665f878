"""Confidence intervals for shares, means and changes."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

from cardlang.analysis.quantiles import beta_quantile, t_critical
from cardlang.analysis.sums import PairedSums, Sums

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


def share(hits: float, games: int, risk: float = RISK) -> Estimate:
    """Clopper and Pearson's interval, which holds for rare events too. Split wins only make it safer."""
    low = beta_quantile(risk / 2, hits, games - hits + 1) if hits > 0 else 0.0
    high = 1 - beta_quantile(risk / 2, games - hits, hits + 1) if hits < games else 1.0
    return Estimate(hits / games, low, high, games)


def mean(sums: Sums, least: float = -math.inf, unit: int = 1, risk: float = RISK) -> Estimate:
    games = sums.games
    error = math.sqrt(variance(sums, unit) / games + _extra_error(1, games) ** 2)
    return _student(sums.total / (games * unit), error, games, risk, least, math.inf)


def variance(sums: Sums, unit: int = 1) -> Fraction:
    return _spread(sums) / max(sums.games - 1, 1) / unit**2


def change(
    base: Sums, variant: Sums, both: PairedSums, risk: float, largest: float = math.inf, unit: int = 1
) -> Estimate:
    """The change in the mean between series whose games pair up. With no gaps, this is the paired t interval.

    The sums count a value of 1 as `unit`.
    """
    games = min(base.games, variant.games)
    before, after = Fraction(base.total, base.games), Fraction(variant.total, variant.games)
    # A game adds to the error of each mean in which it has a value, and what it adds to both cancels out.
    shared = both.products - before * both.variant - after * both.base + both.games * before * after
    squares = sum(_spread(one) / one.games**2 for one in (base, variant)) - 2 * shared / (base.games * variant.games)
    step = max(1, math.sqrt(both.squared_changes / both.changes) / unit) if both.changes else 1
    error = math.sqrt(squares / unit**2 * games / max(games - 1, 1) + _extra_error(step, games) ** 2)
    return _student(float((after - before) / unit), error, games, risk, -largest, largest)


def _spread(sums: Sums) -> Fraction:
    """The sum of the squared distances from the mean. Floats would lose it where the values are large and close."""
    return sums.squares - Fraction(sums.total**2, sums.games)


def _extra_error(step: float, games: int) -> float:
    """Extra error, as if one more game came out a step higher and one lower, since a few that agree prove nothing."""
    return math.sqrt(2) * step / games


def _student(value: float, error: float, games: int, risk: float, least: float, most: float) -> Estimate:
    if games < 2:
        return Estimate(value, None, None, games)
    margin = t_critical(risk, games - 1) * error
    return Estimate(value, max(least, value - margin), min(most, value + margin), games)
