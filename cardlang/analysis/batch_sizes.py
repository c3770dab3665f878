"""How many games go into each batch. It goes by the clock, which is safe since no result depends on the batches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

LARGEST_BATCH = 8192
# This is long enough to make the cost of sending a batch small, and short enough that Ctrl-C loses little.
_SECONDS_A_BATCH = 0.1
_DECAY = 0.75  # Older batches count for less, since the first games are slowed by compiling and by being studied.


class BatchSizes:
    def __init__(self, games: Sequence[int], workers: int) -> None:
        """`games` has the length of each series."""
        self._games, self._workers = games, workers
        self._recent = [(0.0, 0.0)] * len(games)  # These are the games played in each series, and their seconds.

    def note(self, place: int, games: int, seconds: float) -> None:
        """Notes how long a batch of one series took."""
        earlier_games, earlier_seconds = self._recent[place]
        self._recent[place] = earlier_games * _DECAY + games, earlier_seconds * _DECAY + seconds

    def __iter__(self) -> Iterator[tuple[int, range]]:
        """Yields a series' place and the indices of its next games. The series take turns, with the same indices."""
        start, most = 0, max(self._games)
        while start < most:
            in_time = min(games * _SECONDS_A_BATCH / max(seconds, 1e-9) for games, seconds in self._recent)
            # Batches start small, while the speed is a guess, and end small, so that the workers finish together.
            size = max(1, min(int(in_time), start // 4, (most - start) // (self._workers * 2), LARGEST_BATCH))
            for place, games in enumerate(self._games):
                if indices := range(start, min(start + size, games)):
                    yield place, indices
            start += size
