"""What differs between two series of games on the same seeds."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from cardlang.analysis import intervals
from cardlang.analysis.intervals import RISK, Estimate
from cardlang.analysis.measures import ALL_LOST, FIRST_WINS, LENGTH, MARGIN, Measure
from cardlang.analysis.pairing import Pairing
from cardlang.analysis.summary import FORMAT, Summary
from cardlang.analysis.sums import PairedSums, Sums

HEADLINES = (LENGTH, ALL_LOST, FIRST_WINS, MARGIN)


class Difference(NamedTuple):
    measure: Measure
    base: float
    variant: float
    change: Estimate
    is_untouched: bool  # The measure was the same in every pair of games.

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
    def __init__(self, pairing: Pairing, risk: float = RISK) -> None:
        """`risk` is the chance that luck alone shows as a change in any measure at all."""
        self.base, self.variant = Summary(pairing.base), Summary(pairing.variant)
        self.games, self.games_changed = pairing.base.tally.games, pairing.games_changed
        pairs = _paired(self.base, self.variant, pairing)
        # This is Bonferroni's correction. The headlines have half the risk, so that many actions do not drown them.
        groups = [[one for one in HEADLINES if one in pairs], [one for one in pairs if one not in HEADLINES]]
        self.differences = [
            _difference(measure, *pairs[measure], risk / 2 / len(group)) for group in groups for measure in group
        ]
        self.is_identical = all(difference.is_untouched for difference in self.differences)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "base": self.base.to_dict(),
            "variant": self.variant.to_dict(),
            "differences": [difference.to_dict() for difference in self.differences],
        }


def _paired(base: Summary, variant: Summary, pairing: Pairing) -> dict[Measure, tuple[Sums, Sums, PairedSums]]:
    pairs = {}
    for measure in base.figures | variant.figures:
        is_an_ending = measure.kind == "trigger" and all(
            Measure("ending", measure.name) in one.figures for one in (base, variant)
        )
        if measure not in pairing.sums or is_an_ending:
            continue
        # What only the other game has counts as zero in each finished game.
        before, after = (one.sums.get(measure, Sums(one.sums[LENGTH].games)) for one in (base, variant))
        if before.games and after.games and (measure in HEADLINES or before.squares or after.squares):
            pairs[measure] = before, after, pairing.sums[measure]
    return pairs


def _difference(measure: Measure, base: Sums, variant: Sums, both: PairedSums, risk: float) -> Difference:
    change = intervals.change(base, variant, both, risk, 1 if measure.is_share else math.inf, measure.unit)
    is_untouched = base.games == variant.games == both.games and not both.changes
    return Difference(measure, measure.average(base), measure.average(variant), change, is_untouched)
