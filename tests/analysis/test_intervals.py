"""Quantiles and intervals, with SciPy as the oracle."""

import random

import pytest
from scipy import stats

from cardlang.analysis import intervals
from cardlang.analysis.quantiles import beta_quantile, t_critical
from cardlang.analysis.sums import PairedSums, Sums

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
    assert intervals.share(hits, 50)[1:3] == pytest.approx(stats.binomtest(hits, 50).proportion_ci())


def change(base, variant):
    return intervals.change(Sums.of(base), Sums.of(variant), PairedSums.of(base, variant), 0.05)


@pytest.mark.parametrize("offset", [0, 10**12])
def test_means_and_changes_have_students_interval(offset):
    luck = random.Random(1)
    base, variant = ([round(luck.gauss(50, 10)) for _ in range(500)] for _ in range(2))
    alone, paired = stats.ttest_1samp(base, 0), stats.ttest_rel(variant, base)
    base, variant = ([value + offset for value in values] for values in (base, variant))
    ends = [end - offset for end in intervals.mean(Sums.of(base))[1:3]]
    assert ends == pytest.approx(alone.confidence_interval(), abs=0.001)
    assert change(base, variant)[1:3] == pytest.approx(paired.confidence_interval(), abs=0.01)


def test_a_change_between_games_that_do_not_pair_up_has_the_error_of_two_samples():
    luck = random.Random(1)
    base, variant = ([round(luck.gauss(50, 10)) for _ in range(500)] for _ in range(2))
    found = intervals.change(Sums.of(base), Sums.of(variant), PairedSums(), 0.05)
    assert found[1:3] == pytest.approx(stats.ttest_ind(variant, base).confidence_interval(), abs=0.01)


def test_a_few_games_that_agree_prove_nothing():
    assert change([0] * 3, [40] * 3).side_of(0) == 0
    assert change([0] * 50, [40] * 50).side_of(0) == 1
    assert change([0] * 1000, [1] * 5 + [0] * 995).side_of(0) == 0
