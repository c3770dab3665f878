"""What differs between two series of games on the same seeds."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardlang.analysis import estimates
from cardlang.analysis.estimates import RISK, Column, Estimate
from cardlang.analysis.ledger import Ledger
from cardlang.analysis.measures import ALL_LOST, COUNTS, FIRST_WINS, LENGTH, MARGIN, Measure, columns
from cardlang.analysis.simulation import FORMAT
from cardlang.analysis.summary import Summary

HEADLINES = (LENGTH, ALL_LOST, FIRST_WINS, MARGIN)


class Difference(NamedTuple):
    measure: Measure
    base: float
    variant: float
    change: Estimate
    is_untouched: bool  # the same in every pair of games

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
    def __init__(self, base: Ledger, variant: Ledger, risk: float = RISK) -> None:
        """`risk` is the chance that luck alone shows as a change in any measure at all."""
        self.base, self.variant = Summary(base), Summary(variant)
        self.games = min(base.tally.games, variant.tally.games)
        pairs = _paired(columns(base, self.games), columns(variant, self.games))
        if len(base.sides) != len(variant.sides):
            pairs.pop(FIRST_WINS, None)  # their fair shares differ
        outcomes = [pair for measure, pair in pairs.items() if measure.kind not in ("rule", "trigger")]
        self.games_changed = int(np.sum(np.any([~_same(*pair) for pair in outcomes], axis=0)))
        self.is_identical = all(_same(*pair).all() for pair in pairs.values())
        # Bonferroni's rule. The headlines have half the risk, so that a game with many actions does not drown them.
        groups = [[one for one in HEADLINES if one in pairs], [one for one in pairs if one not in HEADLINES]]
        self.differences = [
            _difference(measure, *pairs[measure], risk / 2 / len(group)) for group in groups for measure in group
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "base": self.base.to_dict(),
            "variant": self.variant.to_dict(),
            "differences": [difference.to_dict() for difference in self.differences],
        }


def _paired(base: dict[Measure, Column], variant: dict[Measure, Column]) -> dict[Measure, tuple[Column, Column]]:
    pairs = {}
    for measure in base | variant:
        before, after = _column(base, measure), _column(variant, measure)
        is_an_ending = measure.kind == "trigger" and all(
            Measure("ending", measure.name) in one for one in (base, variant)
        )
        if before is None or after is None or is_an_ending:
            continue
        if measure in HEADLINES or np.nan_to_num(before).any() or np.nan_to_num(after).any():
            pairs[measure] = before, after
    return pairs


def _column(found: dict[Measure, Column], measure: Measure) -> Column | None:
    """What only the other game has, this one did not do."""
    if measure in found or measure.kind not in (*COUNTS, "ending") or LENGTH not in found:
        return found.get(measure)
    return found[LENGTH] * 0


def _difference(measure: Measure, base: Column, variant: Column, risk: float) -> Difference:
    change = estimates.change(base, variant, risk, 1 if measure.is_share else math.inf)
    before, after = float(np.nanmean(base)), float(np.nanmean(variant))
    return Difference(measure, before, after, change, bool(_same(base, variant).all()))


def _same(base: Column, variant: Column) -> NDArray[np.bool_]:
    return np.isclose(base, variant, rtol=0, atol=0, equal_nan=True)
