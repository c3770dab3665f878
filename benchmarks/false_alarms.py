"""How often `compare` takes an extra shuffle for a change, and how often it finds a head start for the first player."""

import sys
from pathlib import Path

import cardlang
from cardlang.analysis.batches import Series
from cardlang.analysis.comparison import Comparison
from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.workers import play_all

GAME = Path(__file__).parent.parent / "tests" / "analysis" / "high-cards.game"
STUDIED = 10


def changes(settings, games, runs):
    """For each run, the measures that were said to change."""
    both = [cardlang.load(GAME, 3), cardlang.load(GAME, 3, settings=settings)]
    for seed in range(runs):
        all_records = [GameRecords(Series(game, None, ("random",) * 3, seed, games, STUDIED)) for game in both]
        for place, record in play_all([records.series for records in all_records], jobs=1):
            all_records[place].add(record)
        yield [one.measure.key for one in Comparison(*all_records).differences if one.direction]


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 300
    for games in (10, 100, 500):
        alarms = sum(map(bool, changes({"extra_shuffle": True}, games, runs)))
        print(f"{games:4} games: {alarms} false alarms in {runs} runs", flush=True)
    found = sum("first_player_wins" in keys for keys in changes({"head_start": 2}, 500, runs // 6))
    print(f" 500 games: a head start of 2 points found in {found} of {runs // 6} runs")
