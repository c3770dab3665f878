"""What one series of games shows."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from cardlang.analysis import intervals
from cardlang.analysis.first_player import opener_of
from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.intervals import RISK, Estimate
from cardlang.analysis.measures import ALL_LOST, COUNTS, FIRST_WINS, MEAN_SCORES, Measure
from cardlang.interpreter.engine.rule_usage import rules_on

FORMAT = 1


class Summary:
    def __init__(self, records: GameRecords) -> None:
        self.records = records
        self.sums = records.tally.sums
        self.figures = {
            measure: measure.estimate(sums)
            for measure, sums in self.sums.items()
            if (sums.total if measure.kind == "ending" else sums.games)
        }
        self.opener = opener_of(records.series.game)

    def of_kind(self, *kinds: str) -> dict[Measure, Estimate]:
        return {measure: figure for measure, figure in self.figures.items() if measure.kind in kinds}

    @property
    def fair_share(self) -> float:
        return 1 / len(self.records.sides)

    @property
    def games_won(self) -> int:
        """How many games somebody won."""
        return self.sums[ALL_LOST].games - self.sums[ALL_LOST].total

    @property
    def is_won_together(self) -> bool:
        """Whether no side has ever beaten another."""
        # The squares of a win's parts add up to the least, 1 / sides, only if the parts are equal.
        wins = self.of_kind("wins")
        squares = sum(Fraction(self.sums[measure].squares, measure.unit**2) for measure in wins)
        return squares * len(wins) == self.games_won

    def share_of_wins(self, wins: Measure, risk: float = RISK) -> Estimate:
        """A side's share of the games that someone wins."""
        return intervals.share(self.sums[wins].total / wins.unit, self.games_won, risk)

    def uneven_sides(self) -> dict[tuple[int, ...], Estimate]:
        """The sides that surely do not get a fair share of the games that someone wins."""
        # The first player's edge, where there is one to look for, has used up most of the risk.
        risk = RISK / len(self.records.sides) / (5 if FIRST_WINS in self.figures else 1)
        shares = {measure.side: self.share_of_wins(measure, risk) for measure in self.of_kind("wins")}
        return {side: share for side, share in shares.items() if share.side_of(self.fair_share)}

    def has_uneven_scores(self) -> bool:
        """Whether some side surely scores more or less than the average."""
        scores = [self.sums[measure] for measure in self.of_kind("score")]
        return any(
            intervals.mean(sums, risk=RISK / 2 / len(scores)).side_of(average.value)
            for average in self.of_kind(*MEAN_SCORES).values()
            for sums in scores
        )

    def never(self) -> dict[str, list[str]]:
        """The actions, rules, triggers and cards that played no part in any game."""
        rules, tally = self.records.rules, self.records.tally
        idle = [measure for measure, figure in self.of_kind(*COUNTS).items() if not figure.value]
        # Only a few offers are tried, and only some games studied, so these may have mattered unseen.
        on_offers = rules_on(rules.actions["offer"]) if "offer" in rules.actions else []
        excused = {"action": ["pass"], "rule": on_offers, "trigger": list(tally.endings)}
        found = {
            f"{kind}s": [measure.name for measure in idle if measure.kind == kind and measure.name not in excused[kind]]
            for kind in COUNTS
        }
        in_play, chosen = tally.faces_in_play, tally.faces_chosen
        types_chosen = {rules.faces[face].type for face in chosen}
        unseen = set(rules.cards) - in_play if tally.studied else set()
        unchosen = {face for face in in_play - chosen if rules.faces[face].type in types_chosen}
        for key, faces in (("cards_in_play", unseen), ("cards_chosen", unchosen)):
            found[key] = [rules.faces[face].label for face in sorted(faces)]
        return found

    def to_dict(self) -> dict[str, Any]:
        records, tally = self.records, self.records.tally
        wins, scores = [0.0] * records.rules.players, [0.0] * records.rules.players
        for measure, figure in self.of_kind("wins", "score").items():
            for seat in measure.side:
                if measure.kind == "wins":
                    wins[seat] = self.sums[measure].total / (measure.unit * len(measure.side))
                else:
                    scores[seat] = figure.value
        return {
            "format": FORMAT,
            "game": records.rules.title,
            "seats": list(records.series.seats),
            "seed": records.series.seed,
            "games": tally.games,
            "wins": wins,
            "mean_scores": scores,
            "endings": dict(tally.endings.most_common()),
            "all_lost": self.sums[ALL_LOST].total,
            "actions": dict(tally.actions.most_common()),
            "decisions": tally.actions.total(),
            "errors": tally.errors,
            "players": records.rules.players,
            "settings": records.settings,
            "settings_in_force": records.in_force,
            "variants": records.rules.variants,
            "complete": tally.games == records.series.games,
            "studied": tally.studied,
            "measures": {measure.key: figure._asdict() for measure, figure in self.figures.items()},
            "never": self.never(),
            "faults": [{"games": fault.games, "seed": fault.seed} for fault in tally.faults.values()],
        }
