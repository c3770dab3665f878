"""Running totals of how two series differ, seed by seed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import ne
from typing import cast

from cardlang.analysis.columns import Column
from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.measures import FIRST_WINS, LENGTH, STUDIED, Measure
from cardlang.analysis.sums import PairedSums


class Pairing:
    def __init__(self, base: GameRecords, variant: GameRecords) -> None:
        self.base, self.variant = base, variant
        self.sums: defaultdict[Measure, PairedSums] = defaultdict(PairedSums)  # This has what can be compared.
        self.games_changed = 0

    def add(self, base: Mapping[Measure, Column], variant: Mapping[Measure, Column]) -> None:
        """Takes the columns of the same seeds under each set of rules."""
        before, after = [], []
        for measure in {**base, **variant}:
            if is_comparable(measure, self.base, self.variant, is_in_both=measure in base and measure in variant):
                pair = _values(base, measure), _values(variant, measure)
                self.sums[measure] = self.sums[measure].plus(_paired_sums(*pair))
                if measure.kind not in STUDIED:
                    before.append(pair[0])
                    after.append(pair[1])
        self.games_changed += sum(map(ne, zip(*before, strict=True), zip(*after, strict=True)))


def is_comparable(measure: Measure, base: GameRecords, variant: GameRecords, *, is_in_both: bool) -> bool:
    if (measure == FIRST_WINS or measure.side) and len(base.sides) != len(variant.sides):
        return False  # A side's fair share differs between the two.
    return is_in_both or bool(measure.name)


def _values(columns: Mapping[Measure, Column], measure: Measure) -> Sequence[int | None]:
    """An action, rule, trigger or ending that only the other game has counts as zero here."""
    return (columns[measure] if measure in columns else columns[LENGTH].derived(lambda length: 0)).values()


def _paired_sums(base: Sequence[int | None], variant: Sequence[int | None]) -> PairedSums:
    if len(base) == len(variant) and None not in base and None not in variant:
        return PairedSums.of(cast("Sequence[int]", base), cast("Sequence[int]", variant))
    # The column of a rule or a trigger ends with the studied games.
    pairs = [(one, other) for one, other in zip(base, variant, strict=False) if one is not None and other is not None]
    return PairedSums.of([one for one, _ in pairs], [other for _, other in pairs])
