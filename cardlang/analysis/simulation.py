"""Plays many games, and keeps running totals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cardlang.analysis.batches import Record, Series
from cardlang.analysis.workers import play_all
from cardlang.api import Game

FORMAT = 1


class Tally:
    def __init__(self, game: Game, seats: Sequence[str], seed: int) -> None:
        self.game = game
        self.seats = list(seats)
        self.seed = seed
        self.games = 0
        self.wins = [0.0] * game.players
        self.scores = [0] * game.players
        self.endings: Counter[str] = Counter()
        self.all_lost = 0
        self.actions: Counter[str] = Counter()
        self.errors = 0
        self.faults: dict[str, list[Record]] = {}  # The key is the fault's place in the game file.

    def add(self, record: Record) -> None:
        self.games += 1
        self.actions += record.actions
        if record.result is None:
            self.errors += 1
            self.faults.setdefault(str(record.fault).partition(": ")[0], []).append(record)
            return
        scores, winners, ending = record.result
        self.scores = [total + score for total, score in zip(self.scores, scores, strict=True)]
        for seat in winners:
            self.wins[seat] += 1 / len(winners)
        self.all_lost += not winners
        if ending:
            self.endings[ending] += 1

    def to_dict(self) -> dict[str, Any]:
        finished = self.games - self.errors
        return {
            "format": FORMAT,
            "game": self.game.title,
            "seats": self.seats,
            "seed": self.seed,
            "games": self.games,
            "wins": self.wins,
            "mean_scores": [total / finished if finished else 0.0 for total in self.scores],
            "endings": dict(self.endings.most_common()),
            "all_lost": self.all_lost,
            "actions": dict(self.actions.most_common()),
            "decisions": self.actions.total(),
            "errors": self.errors,
        }


def records(
    game: Game, reload: Callable[[], Game], seats: Sequence[str], seed: int, games: int, jobs: int
) -> Iterator[Record]:
    """Plays games in an order that `jobs` does not affect. A game cannot be pickled, so workers call `reload`."""
    return (record for _, record in play_all([Series(game, reload, tuple(seats), seed, games)], jobs))
