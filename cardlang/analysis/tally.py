"""Running totals of games, which take the same room however many are played."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping

from cardlang.analysis.columns import Column
from cardlang.analysis.measures import LENGTH, MARGIN, Measure
from cardlang.analysis.rows import Fault, Rows
from cardlang.analysis.sums import Sums


class Tally:
    def __init__(self) -> None:
        self.games = 0
        self.sums: defaultdict[Measure, Sums] = defaultdict(Sums)
        # A histogram's bars depend on the least and greatest values, so each distinct value is counted until the end.
        self.frequencies: dict[Measure, Counter[int]] = {LENGTH: Counter(), MARGIN: Counter()}
        self.faults: dict[str, Fault] = {}  # The key is the fault's place in the game file.
        self.actions_before_faults: Counter[str] = Counter()
        self.studied = 0
        self.faces_in_play: set[int] = set()
        self.faces_chosen: set[int] = set()

    @classmethod
    def of(cls, rows: Rows, columns: Mapping[Measure, Column]) -> Tally:
        tally = cls()
        tally.games, tally.faults, tally.actions_before_faults = rows.games, rows.faults, rows.actions_before_faults
        for measure, column in columns.items():
            frequencies = column.frequencies()
            tally.sums[measure] = Sums.of_frequencies(frequencies)
            if measure in tally.frequencies:
                tally.frequencies[measure].update(frequencies)
        for usage in filter(None, rows.usages):
            tally.studied += 1
            tally.faces_in_play |= usage.in_play
            tally.faces_chosen |= usage.chosen
        return tally

    def add(self, later: Tally) -> None:
        self.games += later.games
        for measure, sums in later.sums.items():
            self.sums[measure] = self.sums[measure].plus(sums)
        for measure, frequencies in later.frequencies.items():
            self.frequencies[measure].update(frequencies)
        for place, fault in later.faults.items():
            first = self.faults.get(place)
            self.faults[place] = first._replace(games=first.games + fault.games) if first else fault
        self.actions_before_faults.update(later.actions_before_faults)
        self.studied += later.studied
        self.faces_in_play |= later.faces_in_play
        self.faces_chosen |= later.faces_chosen

    @property
    def errors(self) -> int:
        return sum(fault.games for fault in self.faults.values())

    @property
    def endings(self) -> Counter[str]:
        """How many games each trigger ended, if it ended any."""
        return self._totals("ending")

    @property
    def actions(self) -> Counter[str]:
        """How often each action was taken, in the games that faulted too."""
        return self._totals("action") + self.actions_before_faults

    def _totals(self, kind: str) -> Counter[str]:
        return Counter({one.name: sums.total for one, sums in self.sums.items() if one.kind == kind and sums.total})
