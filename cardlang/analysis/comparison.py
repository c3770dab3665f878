"""What differs between two series of games on the same seeds."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from cardlang.analysis import intervals
from cardlang.analysis.intervals import Estimate
from cardlang.analysis.measures import LENGTH, MAIN, Measure
from cardlang.analysis.pairing import Pairing, is_comparable
from cardlang.analysis.summary import FORMAT, Summary
from cardlang.analysis.sums import PairedSums, Sums

# The promise is one false alarm in 20 runs at most. The intervals are approximate, so they aim well below that.
FALSE_ALARMS = 0.02


class Difference(NamedTuple):
    measure: Measure
    base: float
    variant: float
    change: Estimate
    is_untouched: bool  # The measure was the same in every pair of games.
    spread: float  # This is the standard deviation from game to game.
    risk: float  # This is the chance that the interval of the change misses the truth.

    @property
    def direction(self) -> int:
        return self.change.side_of(0)

    def to_dict(self) -> dict[str, Any]:
        return {
            "measure": self.measure.key,
            "base": self.base,
            "variant": self.variant,
            "low": self.change.low,
            "high": self.change.high,
            "changed": bool(self.direction),
        }


class Comparison:
    def __init__(self, base: Summary, variant: Summary, paired: Mapping[Measure, PairedSums], risk: float) -> None:
        """`risk` is the chance that luck alone shows as a change in any measure at all."""
        self.base, self.variant = base, variant
        self.games = min(base.records.tally.games, variant.records.tally.games)
        self.games_changed: int | None = None
        pairs = _paired(base, variant, paired)
        # This is Bonferroni's correction. The main measures have half the risk, so that many actions do not drown them.
        groups = [[one for one in MAIN if one in pairs], [one for one in pairs if one not in MAIN]]
        self.differences = [
            _difference(measure, *pairs[measure], risk / 2 / len(group)) for group in groups for measure in group
        ]
        self.is_identical = all(difference.is_untouched for difference in self.differences)

    @classmethod
    def of_pairs(cls, pairing: Pairing, risk: float = FALSE_ALARMS) -> Comparison:
        comparison = cls(Summary(pairing.base), Summary(pairing.variant), pairing.sums, risk)
        comparison.games_changed = pairing.games_changed
        return comparison

    @classmethod
    def of_totals(cls, base: Summary, variant: Summary, risk: float = FALSE_ALARMS) -> Comparison:
        """Compares two series that were not paired game by game, which gives wider intervals."""
        comparable = {
            one: PairedSums()
            for one in base.sums | variant.sums
            if is_comparable(one, base.records, variant.records, is_in_both=one in base.sums and one in variant.sums)
        }
        return cls(base, variant, comparable, risk)

    @property
    def has_games(self) -> bool:
        return LENGTH in self.base.figures and LENGTH in self.variant.figures

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "base": self.base.to_dict(),
            "variant": self.variant.to_dict(),
            "differences": [difference.to_dict() for difference in self.differences],
        }


def _paired(
    base: Summary, variant: Summary, paired: Mapping[Measure, PairedSums]
) -> dict[Measure, tuple[Sums, Sums, PairedSums]]:
    pairs = {}
    for measure in base.figures | variant.figures:
        is_an_ending = measure.kind == "trigger" and all(
            Measure("ending", measure.name) in one.figures for one in (base, variant)
        )
        if measure not in paired or is_an_ending:
            continue
        # What only the other game has counts as zero in each finished game.
        before, after = (one.sums.get(measure, Sums(one.sums[LENGTH].games)) for one in (base, variant))
        if before.games and after.games and (measure in MAIN or before.squares or after.squares):
            pairs[measure] = before, after, paired[measure]
    return pairs


def _difference(measure: Measure, base: Sums, variant: Sums, both: PairedSums, risk: float) -> Difference:
    change = intervals.change(base, variant, both, risk, 1 if measure.is_share else math.inf, measure.unit)
    is_untouched = base.games == variant.games == both.games and not both.changes
    spread = math.sqrt(sum(intervals.variance(one, measure.unit) for one in (base, variant)) / 2)
    return Difference(measure, measure.average(base), measure.average(variant), change, is_untouched, spread, risk)
