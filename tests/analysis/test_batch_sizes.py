"""The sizes of batches, given how long games are said to take."""

from itertools import chain, islice

import pytest

from cardlang.analysis.batch_sizes import LARGEST_BATCH, BatchSizes


def batches(games, seconds_a_game):
    sizes = BatchSizes(games, workers=2)
    for place, indices in sizes:
        sizes.note(place, len(indices), len(indices) * seconds_a_game[place])
        yield place, indices


@pytest.mark.parametrize(
    ("seconds", "size"), [(0, LARGEST_BATCH), (1e-5, LARGEST_BATCH), (3e-4, 333), (0.1, 1), (9, 1)]
)
def test_a_batch_suits_the_speed_of_its_games(seconds, size):
    sizes = [len(indices) for _, indices in islice(batches([10**7], [seconds]), 200)]
    assert (sizes[0], sizes[-1], max(sizes)) == (1, size, size)


def test_series_take_turns_with_the_same_games_at_the_pace_of_the_slowest():
    found = list(batches([5000, 5000], [1e-5, 3e-3]))
    base, variant = ([indices for place, indices in found[side::2] if place == side] for side in (0, 1))
    assert base == variant
    assert list(chain(*base)) == list(range(5000))
    assert (max(map(len, base)), len(base[-1])) == (33, 1)
