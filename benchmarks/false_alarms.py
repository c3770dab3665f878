"""How often `compare` takes an extra shuffle for a change, and how often it finds a head start for the first player."""

import sys
from pathlib import Path

import cardlang
from cardlang.analysis.batches import Series
from cardlang.analysis.comparison import Comparison
from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.pairing import Pairing

GAME = Path(__file__).parent.parent / "tests" / "analysis" / "high-cards.game"
STUDIED = 10


def changes(settings, games, runs):
    """For each run, the measures that were said to change."""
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
        yield [one.measure.key for one in Comparison(pairing).differences if one.direction]


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 300
    for games in (10, 100, 500):
        alarms = sum(map(bool, changes({"extra_shuffle": True}, games, runs)))
        print(f"{games:4} games: {alarms} false alarms in {runs} runs", flush=True)
    found = sum("first_player_wins" in keys for keys in changes({"head_start": 2}, 500, runs // 6))
    print(f" 500 games: a head start of 2 points found in {found} of {runs // 6} runs")
