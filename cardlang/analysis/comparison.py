"""What differs between two series of games on the same seeds."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from cardlang.analysis import intervals
from cardlang.analysis.columns import Column, average, column_of, known, unequal
from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.intervals import RISK, Estimate
from cardlang.analysis.measures import ALL_LOST, COUNTS, FIRST_WINS, LENGTH, MARGIN, Measure, columns
from cardlang.analysis.simulation import FORMAT
from cardlang.analysis.summary import Summary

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
    def __init__(self, base: GameRecords, variant: GameRecords, risk: float = RISK) -> None:
        """`risk` is the chance that luck alone shows as a change in any measure at all."""
        self.base, self.variant = Summary(base), Summary(variant)
        self.games = min(base.tally.games, variant.tally.games)
        pairs = _paired(_first(self.base, self.games), _first(self.variant, self.games))
        if len(base.sides) != len(variant.sides):
            pairs.pop(FIRST_WINS, None)  # The first player's fair share differs between the two.
        outcomes = [pair for measure, pair in pairs.items() if measure.kind not in ("rule", "trigger")]
        self.games_changed = sum(map(any, zip(*(unequal(*pair) for pair in outcomes), strict=True)))
        self.is_identical = not any(any(unequal(*pair)) for pair in pairs.values())
        # This is Bonferroni's correction. The headlines have half the risk, so that many actions do not drown them.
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


def _first(summary: Summary, games: int) -> dict[Measure, Column]:
    """The columns of the first so many games. A run that was cut short may have more games on one side."""
    return summary.columns if summary.records.tally.games == games else columns(summary.records, games)


def _paired(base: dict[Measure, Column], variant: dict[Measure, Column]) -> dict[Measure, tuple[Column, Column]]:
    pairs = {}
    for measure in base | variant:
        before, after = _column(base, measure), _column(variant, measure)
        is_an_ending = measure.kind == "trigger" and all(
            Measure("ending", measure.name) in one for one in (base, variant)
        )
        if before is None or after is None or is_an_ending:
            continue
        if measure in HEADLINES or any(known(before)) or any(known(after)):
            pairs[measure] = before, after
    return pairs


def _column(found: dict[Measure, Column], measure: Measure) -> Column | None:
    """A measure's column. An action, rule, trigger or ending that only the other game has counts as zero here."""
    if measure in found or measure.kind not in (*COUNTS, "ending") or LENGTH not in found:
        return found.get(measure)
    return column_of(length * 0 for length in found[LENGTH])


def _difference(measure: Measure, base: Column, variant: Column, risk: float) -> Difference:
    change = intervals.change(base, variant, risk, 1 if measure.is_share else math.inf)
    return Difference(measure, average(base), average(variant), change, not any(unequal(base, variant)))
