"""How often a report takes an extra shuffle for a change, and how often it finds a head start for the first player."""

import sys
from pathlib import Path

import cardlang
from cardlang.analysis.batches import Series
from cardlang.analysis.comparison import Comparison
from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.pairing import Pairing
from cardlang.analysis.reports.effects import Effects

GAME = Path(__file__).parent.parent / "tests" / "analysis" / "high-cards.game"
STUDIED = 10


def comparisons(settings, games, runs):
    both = [cardlang.load(GAME, 3), cardlang.load(GAME, 3, settings=settings)]
    for seed in range(runs):
        pairing = Pairing(
            *(GameRecords(Series(game, None, ("random",) * 3, seed, games, STUDIED, True)) for game in both)
        )
        base, variant = (
            one.series.batch(range(games)).play(one.series.game) for one in (pairing.base, pairing.variant)
        )
        pairing.base.tally.add(base.tally)
        pairing.variant.tally.add(variant.tally)
        pairing.add(base.columns, variant.columns)
        yield Comparison.of_pairs(pairing)


def changes(comparison):
    """Every measure that the JSON calls changed. A report names no others."""
    return [one.measure.key for one in comparison.differences if one.direction]


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 200
    for games in (10, 100, 500, 1000):
        alarms = in_sweeps = settled = 0
        for comparison in comparisons({"extra_shuffle": True}, games, runs):
            effects = Effects(comparison)
            alarms += bool(changes(comparison))
            in_sweeps += bool(changes(Comparison.of_totals(comparison.base, comparison.variant)))
            settled += effects.has_enough_games and not effects.clear
        print(
            f"{games:4} games, {runs} runs: {alarms} false alarms in `compare` and {in_sweeps} in a `simulate` sweep;"
            f" `compare` ruled out a noticeable change in {settled}",
            flush=True,
        )
    found = sum("first_player_wins" in changes(one) for one in comparisons({"head_start": 2}, 500, runs // 10))
    print(f" 500 games: a head start of 2 points found in {found} of {runs // 10} runs")
