"""How often a report takes an extra shuffle for a change, and how often it finds a head start for the first player.

    python benchmarks/false_alarms.py RUNS [CASE…]

The cases are `random` and `quick`, for those bots at a small game, and `terra` and `bohnanza`, for `quick` bots.
As in `compare`, the `quick` bots practise both versions together, once, and each run then has its own seed.
"""

import argparse
import tempfile
from pathlib import Path

import cardlang
from cardlang.analysis.batches import Series
from cardlang.analysis.comparison import Comparison
from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.pairing import Pairing
from cardlang.analysis.practising import practised
from cardlang.analysis.reports.effects import Effects
from cardlang.analysis.sample_sizes import USUAL_GAMES, sized

GAME = Path(__file__).parent.parent / "tests" / "analysis" / "high-cards.game"
EXTRA_SHUFFLE = 'variant "Extra shuffle" of {game}\nafter setup:\n  shuffle deck\n'
CASES = ("random", "quick", "terra", "bohnanza")


def small_games(**settings):
    return [cardlang.load(GAME, 3), cardlang.load(GAME, 3, settings=settings)]


def with_an_extra_shuffle(name):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "extra-shuffle.game"
        path.write_text(EXTRA_SHUFFLE.format(game=name), encoding="utf-8")
        return [cardlang.load(name), cardlang.load(path)]


def comparisons(both, kind, games, runs):
    series = [Series(game, None, (kind,) * game.players, 0, 0, is_paired=True) for game in both]
    series = practised(sized(series, games), jobs=1)
    for seed in range(runs):
        pairing = Pairing(*(GameRecords(one._replace(seed=seed)) for one in series))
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


def count_false_alarms(both, kind, games, runs):
    alarms = in_sweeps = settled = 0
    for comparison in comparisons(both, kind, games, runs):
        effects = Effects(comparison)
        alarms += bool(changes(comparison))
        in_sweeps += bool(changes(Comparison.of_totals(comparison.base, comparison.variant)))
        settled += effects.has_enough_games and not effects.clear
    # Each point of a real sweep has a policy of its own, so this count would say nothing of `quick` bots.
    sweeps = f" and {in_sweeps} in a `simulate` sweep" if kind == "random" else ""
    print(
        f"{games:4} games, {runs} runs: {alarms} false alarms in `compare`{sweeps};"
        f" `compare` ruled out a noticeable change in {settled}",
        flush=True,
    )


def measure_the_small_game(kind, runs):
    print(f"High cards, {kind} bots")
    for games in (10, 100, 500, 1000):
        count_false_alarms(small_games(extra_shuffle=True), kind, games, runs)
    fewer = max(runs // 10, 1)
    found = sum("first_player_wins" in changes(one) for one in comparisons(small_games(head_start=2), kind, 500, fewer))
    print(f" 500 games: a head start of 2 points found in {found} of {fewer} runs")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("runs", type=int, nargs="?", default=200)
    parser.add_argument("cases", nargs="*", default=CASES)
    parser.add_argument("--games", type=int, default=USUAL_GAMES, help="in each run of a bundled game")
    options = parser.parse_args()
    for case in options.cases:
        if case in ("random", "quick"):
            measure_the_small_game(case, options.runs)
        else:
            print(f"{case}, quick bots")
            count_false_alarms(with_an_extra_shuffle(case), "quick", options.games, options.runs)
