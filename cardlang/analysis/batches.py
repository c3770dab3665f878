"""The work of a simulation, in pieces that can be sent to another process or machine."""

from __future__ import annotations

import pickle
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardlang.analysis.first_player import first_player
from cardlang.analysis.play_game import play
from cardlang.api import Game, game_of
from cardlang.dsl.bundle import Bundle
from cardlang.dsl.i18n import messages
from cardlang.interpreter.engine import Result
from cardlang.interpreter.engine.rule_usage import Usage, UsageRecorder
from cardlang.interpreter.engine.simulation import game_seed


class Record(NamedTuple):
    seed: int
    result: Result | None
    actions: Counter[str]
    fault: str | None
    first: int | None = None
    usage: Usage | None = None


class Series(NamedTuple):
    """Games under one set of rules. The usage of rules and cards is recorded in the first `studied` of them."""

    game: Game
    reload: Callable[[], Game]
    seats: tuple[str, ...]
    seed: int
    games: int
    studied: int = 0

    @property
    def is_random(self) -> bool:
        return set(self.seats) == {"random"}


class Batch(NamedTuple):
    seats: tuple[str, ...]
    seed: int
    indices: range
    studied: int

    def records(self, game: Game) -> Iterator[Record]:
        for index in self.indices:
            yield _record(game, self.seats, game_seed(self.seed, index), index < self.studied)


def load_bundle(bundle: Bundle, players: int, settings: dict[str, str]) -> Game:
    return game_of(bundle.stack(), players, settings)


def play_in_worker(pickled_reload: bytes, batch: Batch, language: str) -> list[Record]:
    with messages.using(language):
        return list(batch.records(_loaded(pickled_reload, threading.get_ident(), language)))


@lru_cache(maxsize=256)
def _loaded(pickled_reload: bytes, thread: int, language: str) -> Game:
    """Each of a worker's threads loads its own game, since a game compiles parts of itself as it goes."""
    game: Game = pickle.loads(pickled_reload)()
    return game


def _record(game: Game, seats: Sequence[str], seed: int, is_studied: bool) -> Record:
    recorder = UsageRecorder() if is_studied else None
    played = play(game, seats, seed, watch=recorder.watch if recorder else None)
    if played.fault:
        return Record(seed, None, played.actions, played.fault._replace(severity="error").render())
    usage = recorder.findings() if recorder else None
    return Record(seed, played.result, played.actions, None, first_player(game, seed), usage)
