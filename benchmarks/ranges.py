"""How often a range holds the true figure, where a rare event adds 100 points to a score that is otherwise 0 to 10."""

import random
import sys

from cardlang.analysis import intervals
from cardlang.analysis.sums import PairedSums, Sums

CASES = [(100, 0), (10, 0), (100, 0.01), (100, 0.03), (100, 0.1), (100, 0.3), (1000, 0.001), (1000, 0.01), (1000, 0.03)]


def holds(figure, truth):
    return figure.low <= truth <= figure.high


def coverage(games, chance, runs):
    """The coverage of the mean score, its change from games without the event, and the share with the event."""
    luck, hits = random.Random(1), []
    for _ in range(runs):
        events = [luck.random() < chance for _ in range(games)]
        plain = luck.choices(range(11), k=games)
        scores = [score + 100 * event for score, event in zip(plain, events, strict=True)]
        change = intervals.change(Sums.of(plain), Sums.of(scores), PairedSums.of(plain, scores), intervals.RISK)
        hits.append(
            (
                holds(intervals.mean(Sums.of(scores)), 5 + 100 * chance),
                holds(change, 100 * chance),
                holds(intervals.share(sum(events), games), chance),
            )
        )
    return [sum(column) / runs for column in zip(*hits, strict=True)]


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 4000
    for games, chance in CASES:
        mean, change, share = coverage(games, chance, runs)
        print(f"{games:5} games, {games * chance:2.0f} events: mean {mean:.1%}, change {change:.1%}, share {share:.1%}")
