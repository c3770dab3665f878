"""What one series of games shows."""

from __future__ import annotations

from itertools import compress
from typing import Any

from cardlang.analysis import intervals
from cardlang.analysis.columns import column_of, unequal
from cardlang.analysis.first_player import opener_of
from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.intervals import RISK, Estimate
from cardlang.analysis.measures import ALL_LOST, COUNTS, FIRST_WINS, Measure, columns
from cardlang.interpreter.engine.rule_usage import rules_on


class Summary:
    def __init__(self, records: GameRecords) -> None:
        self.records = records
        self.columns = columns(records)
        self.figures = {measure: measure.estimate(column) for measure, column in self.columns.items()}
        self.opener = opener_of(records.series.game)

    def of_kind(self, *kinds: str) -> dict[Measure, Estimate]:
        return {measure: figure for measure, figure in self.figures.items() if measure.kind in kinds}

    @property
    def fair_share(self) -> float:
        return 1 / len(self.records.sides)

    @property
    def is_won_together(self) -> bool:
        """Whether no side has ever beaten another."""
        wins = [self.columns[measure] for measure in self.of_kind("wins")]
        return not any(any(unequal(wins[0], other)) for other in wins[1:])

    def uneven_sides(self) -> dict[tuple[int, ...], Estimate]:
        """The sides that surely do not get a fair share of the games that someone wins."""
        # The first player's edge, where there is one to look for, has used up most of the risk.
        risk = RISK / len(self.records.sides) / (5 if FIRST_WINS in self.figures else 1)
        is_won = bytes(lost == 0 for lost in self.columns[ALL_LOST])
        shares = {
            measure.side: intervals.share(column_of(compress(self.columns[measure], is_won)), risk)
            for measure in self.of_kind("wins")
        }
        return {side: share for side, share in shares.items() if share.side_of(self.fair_share)}

    def never(self) -> dict[str, list[str]]:
        """The actions, rules, triggers and cards that played no part in any game."""
        rules, usages = self.records.rules, self.records.usages.values()
        idle = [measure for measure, figure in self.of_kind(*COUNTS).items() if not figure.value]
        # Only a few offers are tried, and only some games studied, so these may have mattered unseen.
        on_offers = rules_on(rules.actions["offer"]) if "offer" in rules.actions else []
        excused = {"action": ["pass"], "rule": on_offers, "trigger": list(self.records.tally.endings)}
        found = {
            f"{kind}s": [measure.name for measure in idle if measure.kind == kind and measure.name not in excused[kind]]
            for kind in COUNTS
        }
        in_play = {face for usage in usages for face in usage.in_play}
        chosen = {face for usage in usages for face in usage.chosen}
        types_chosen = {rules.faces[face].type for face in chosen}
        unseen = set(rules.cards) - in_play if usages else set()
        unchosen = {face for face in in_play - chosen if rules.faces[face].type in types_chosen}
        for key, faces in (("cards_in_play", unseen), ("cards_chosen", unchosen)):
            found[key] = [rules.faces[face].label for face in sorted(faces)]
        return found

    def to_dict(self) -> dict[str, Any]:
        records = self.records
        return records.tally.to_dict() | {
            "players": records.rules.players,
            "settings": records.settings,
            "settings_in_force": records.in_force,
            "variants": records.rules.variants,
            "complete": records.tally.games == records.series.games,
            "studied": len(records.usages),
            "measures": {measure.key: figure._asdict() for measure, figure in self.figures.items()},
            "never": self.never(),
            "faults": [{"games": len(alike), "seed": alike[0].seed} for alike in records.tally.faults.values()],
        }
