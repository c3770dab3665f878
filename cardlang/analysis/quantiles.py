"""Quantiles of the beta and Student distributions, which the standard library lacks. The tests hold them to SciPy's."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import count

_PRECISION = 1e-14


def beta_quantile(chance: float, a: float, b: float) -> float:
    """The value that Beta(a, b) falls below with this chance, found by bisection."""
    low, high = 0.0, 1.0
    while low < (middle := (low + high) / 2) < high:
        if _beta_cdf(middle, a, b) < chance:
            low = middle
        else:
            high = middle
    return middle


@lru_cache(maxsize=256)
def t_critical(risk: float, degrees: int) -> float:
    """How far from zero, on either side, Student's t falls with this chance."""
    x = beta_quantile(risk, degrees / 2, 1 / 2)
    return math.sqrt(degrees * (1 - x) / x)


def _beta_cdf(x: float, a: float, b: float) -> float:
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    factor = math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta)
    # The fraction converges quickly only below about the mean, so above it the other tail is taken.
    if x < (a + 1) / (a + b + 2):
        return factor / a / _continued_fraction(x, a, b)
    return 1 - factor / b / _continued_fraction(1 - x, b, a)


def _continued_fraction(x: float, a: float, b: float) -> float:
    """The incomplete beta function's 1 + d₁ / (1 + d₂ / (1 + …)), by Lentz's method."""
    value, numerator_ratio, denominator_ratio = 1.0, 1.0, math.inf
    for place in count(1):
        half = place // 2
        weight = -(a + half) * (a + b + half) if place % 2 else half * (b - half)
        term = weight * x / ((a + place - 1) * (a + place))
        numerator_ratio = 1 + term / numerator_ratio
        denominator_ratio = 1 + term / denominator_ratio
        step = numerator_ratio / denominator_ratio
        value *= step
        # An even term can be tiny long before the end.
        if place % 2 and abs(step - 1) < _PRECISION:
            break
    return value
