"""Plays many games, on several cores, and adds up what happened."""

from __future__ import annotations

import signal
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from cardlang.analysis.games import play
from cardlang.api import Game
from cardlang.interpreter import rng
from cardlang.interpreter.position import Result

FORMAT = 1


class Record(NamedTuple):
    seed: int
    result: Result | None
    actions: Counter[str]
    fault: str | None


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
        self.faults: dict[str, list[Record]] = {}  # by their place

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
    """In an order that does not depend on `jobs`. A compiled game cannot be sent, so each worker calls `reload`."""
    seeds = (rng.numbers(seed, index, 1)[0] >> 16 for index in range(games))
    if min(jobs, games) == 1:
        yield from (_record(game, seats, one) for one in seeds)
        return
    from multiprocessing import Pool

    with Pool(min(jobs, games), _start_worker, (reload,)) as pool:
        batch = max(1, min(20, games // (jobs * 8))) if set(seats) == {"random"} else 1
        yield from pool.imap(partial(_record_in_worker, seats), seeds, batch)


def _record(game: Game, seats: Sequence[str], seed: int) -> Record:
    played = play(game, seats, seed)
    fault = played.fault and played.fault._replace(severity="error").render()
    return Record(seed, played.result, played.actions, fault)


_worker_game: list[Game] = []


def _start_worker(reload: Callable[[], Game]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _worker_game.append(reload())


def _record_in_worker(seats: Sequence[str], seed: int) -> Record:
    return _record(_worker_game[0], seats, seed)
