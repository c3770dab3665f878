"""Plays a batch of games, among any bots, into a row of numbers for each."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import compress, count
from operator import not_
from typing import NamedTuple, TypeVar
from weakref import WeakSet

from cardlang.analysis.first_player import opener_of
from cardlang.analysis.play_game import ENDLESS_CHECK_AT, MOST_DECISIONS, play
from cardlang.api import Game
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.interpreter.engine.random_games import NONE, RowLayout, random_games, usage_of_random_game
from cardlang.interpreter.engine.rule_usage import Usage, UsageRecorder
from cardlang.interpreter.engine.simulation import game_seed, opening_seat

T = TypeVar("T")
# Once one game is found to be endless, a long one is handed to `play` sooner. That changes no result.
_found_endless: WeakSet[Game] = WeakSet()
_MOST_IF_ENDLESS = 4 * ENDLESS_CHECK_AT


class Fault(NamedTuple):
    """How many games faulted at one place in a game file, and the seed and report of the first."""

    games: int
    seed: int
    text: str


class Rows:
    """Played games. A game that faulted has in its row only its seed, and the actions taken until then."""

    def __init__(self, game: Game, seats: Sequence[str], series_seed: int, indices: range, studied: int) -> None:
        """The usage of rules and cards is recorded in the games whose index is below `studied`."""
        self.game, self.games = game, len(indices)
        self.layout = layout = RowLayout(game)
        self.faulted: list[int] = []  # These are the numbers of rows.
        self.faults: dict[str, Fault] = {}  # The key is the fault's place.
        self.actions_before_faults: Counter[str] = Counter()
        self.usages: list[Usage | None] = [None] * len(range(indices.start, min(indices.stop, studied)))
        if set(seats) == {"random"}:
            most_decisions = _MOST_IF_ENDLESS if game in _found_endless else MOST_DECISIONS
            self._cells = random_games(game, series_seed, indices, most_decisions)
        else:
            self._cells = array("q")
            for index in indices:
                self._cells += layout.row(game_seed(series_seed, index), NONE, None, {})
        seeds, finished = self.at(layout.SEED), self.at(layout.FINISHED)
        for row in compress(range(len(self.usages)), finished):
            self.usages[row] = usage_of_random_game(game, seeds[row])
        for row in compress(count(), map(not_, finished)):
            self._play(row, seats, seeds[row])
        if opener_of(game).is_at_once:
            self._cells[layout.OPENING_SEAT :: layout.width] = array("q", [NONE]) * self.games

    def at(self, place: int) -> Sequence[int]:
        """One cell of every row."""
        return self._cells[place :: self.layout.width]

    def counts(self, action: str) -> Sequence[int]:
        return self.at(self.layout.counts[self.layout.actions.index(action)])

    def if_finished(self, values: Sequence[T]) -> Sequence[T | None]:
        """Takes a value for each row, and puts None in place of those of the games that faulted."""
        if not self.faulted:
            return values
        kept: list[T | None] = list(values)
        for row in self.faulted:
            kept[row] = None
        return kept

    def _play(self, row: int, seats: Sequence[str], seed: int) -> None:
        recorder = UsageRecorder() if row < len(self.usages) else None
        played = play(self.game, seats, seed, watch=recorder.watch if recorder else None)
        opening = None
        if played.fault:
            if played.actions.total() == ENDLESS_CHECK_AT:
                _found_endless.add(self.game)
            self.faulted.append(row)
            self.actions_before_faults.update(played.actions)
            self._count_fault(played.fault, seed)
        else:
            opening = opening_seat(self.game, seed)
            if recorder:
                self.usages[row] = recorder.findings()
        cells = self.layout.row(seed, opening[0] if opening else NONE, played.result, played.actions)
        self._cells[row * len(cells) : (row + 1) * len(cells)] = cells

    def _count_fault(self, fault: Diagnostic, seed: int) -> None:
        place = fault.span.place if fault.span else ""
        first = self.faults.get(place) or Fault(0, seed, fault._replace(severity="error").render())
        self.faults[place] = first._replace(games=first.games + 1)
