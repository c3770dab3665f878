"""Quantiles and intervals, with SciPy as the oracle."""

import math
import random

import pytest
from scipy import stats

from cardlang.analysis import intervals
from cardlang.analysis.quantiles import beta_quantile, t_critical

# A long sweep of a game with many measures leaves each a very small risk.
RISKS = (0.05, 0.001, 1e-6)


@pytest.mark.parametrize("games", [1, 2, 7, 100, 1000, 100_000, 10_000_000])
def test_beta_quantiles(games):
    for hits in {0.05, 1 / 3, 1, games / 7, games / 2, games - 0.5, games}:
        for risk in RISKS:
            shape = hits, games - hits + 1
            assert beta_quantile(risk / 2, *shape) == pytest.approx(stats.beta.ppf(risk / 2, *shape), rel=1e-6, abs=0)


@pytest.mark.parametrize("degrees", [1, 2, 3, 9, 99, 999, 100_000, 10_000_000])
def test_critical_values_of_t(degrees):
    for risk in RISKS:
        assert t_critical(risk, degrees) == pytest.approx(stats.t.isf(risk / 2, degrees), rel=1e-6)


@pytest.mark.parametrize("hits", [0, 1, 3, 25, 49, 50])
def test_a_share_has_the_exact_interval(hits):
    column = [1.0] * hits + [math.nan] + [0.0] * (50 - hits)
    assert intervals.share(column)[1:3] == pytest.approx(stats.binomtest(hits, 50).proportion_ci())


def test_means_and_changes_have_students_interval():
    luck = random.Random(1)
    base, variant = ([luck.gauss(50, 10) for _ in range(500)] for _ in range(2))
    alone, paired = stats.ttest_1samp(base, 0), stats.ttest_rel(variant, base)
    assert intervals.mean([*base, math.nan])[1:3] == pytest.approx(alone.confidence_interval(), abs=0.001)
    assert intervals.change(base, variant, 0.05)[1:3] == pytest.approx(paired.confidence_interval(), abs=0.01)


def test_a_few_games_that_agree_prove_nothing():
    assert intervals.change([0] * 3, [40] * 3, 0.05).side_of(0) == 0
    assert intervals.change([0] * 50, [40] * 50, 0.05).side_of(0) == 1
    assert intervals.change([0] * 1000, [1] * 5 + [0] * 995, 0.05).side_of(0) == 0
