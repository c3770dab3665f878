"""The work of a simulation, in pieces that can be sent to another process or machine."""

from __future__ import annotations

import pickle
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cardlang.analysis.columns import Column
from cardlang.analysis.measures import Measure, columns
from cardlang.analysis.rows import Rows
from cardlang.analysis.tally import Tally
from cardlang.api import Game, game_of
from cardlang.dsl.bundle import Bundle
from cardlang.dsl.i18n import messages
from cardlang.interpreter.engine.practice import adopt
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.whole_games import is_left_to_python


class Series(NamedTuple):
    """Games under one set of rules. The usage of rules and cards is recorded in the first `studied` of them."""

    game: Game
    reload: Callable[[], Game]
    seats: tuple[str, ...]
    seed: int
    games: int
    studied: int = 0
    is_paired: bool = False  # It is compared with another series, game by game.
    to_csv: Callable[[Rows], bytes] | None = None
    policy: bytes | None = None  # This is what the bots learned in practice.
    could_not_practise: bool = False  # The seats are `random` for that reason.

    @property
    def is_random(self) -> bool:
        return set(self.seats) == {"random"}

    def batch(self, indices: range) -> Batch:
        return Batch(self.seats, self.seed, indices, self.studied, self.is_paired, self.to_csv)


class PlayedBatch(NamedTuple):
    tally: Tally
    columns: dict[Measure, Column]  # This is empty unless the series is paired.
    csv: bytes
    seconds: float


class Batch(NamedTuple):
    """Some games of a series. Unlike the series, it can be pickled."""

    seats: tuple[str, ...]
    seed: int
    indices: range
    studied: int
    is_paired: bool = False
    to_csv: Callable[[Rows], bytes] | None = None

    def play(self, game: Game) -> PlayedBatch:
        """The rows are added up and written here, or the process that collects them would hold up many workers."""
        started = time.perf_counter()
        rows = Rows(game, self.seats, self.seed, self.indices, self.studied)
        found = columns(rows)
        tally, csv = Tally.of(rows, found), self.to_csv(rows) if self.to_csv else b""
        return PlayedBatch(tally, found if self.is_paired else {}, csv, time.perf_counter() - started)


def load_bundle(bundle: Bundle, players: int, settings: dict[str, str]) -> Game:
    return game_of(bundle.stack(), players, settings)


def play_in_worker(pickled_reload: bytes, policy: bytes | None, batch: Batch, language: str) -> PlayedBatch:
    with messages.using(language):
        game = _loaded(pickled_reload, policy, threading.get_ident(), language)
        played = batch.play(game)
    if policy and is_left_to_python(game):
        raise RuntimeError("WebAssembly cannot run this game on a worker, so its bots would move at random.")
    return played


@lru_cache(maxsize=256)
def _loaded(pickled_reload: bytes, policy: bytes | None, thread: int, language: str) -> Game:
    """Each of a worker's threads loads its own game, since a game compiles parts of itself as it goes."""
    game: Game = pickle.loads(pickled_reload)()
    if policy:
        adopt(GameInfo(game), policy)
    return game
