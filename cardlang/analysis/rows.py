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
from cardlang.api import Game, Move, State
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.interpreter.engine.rule_usage import Usage, UsageRecorder
from cardlang.interpreter.engine.simulation import opening_seat
from cardlang.interpreter.engine.whole_games import NONE, RowLayout, usage_of_game, whole_games
from cardlang.interpreter.views import schema

T = TypeVar("T")
# Once one game is found to be endless, a long one among `random` bots is handed to `play` sooner.
_found_endless: WeakSet[Game] = WeakSet()
_MOST_IF_ENDLESS = 4 * ENDLESS_CHECK_AT
_MOST_MOVES_KEPT = 5000


class Fault(NamedTuple):
    """How many games faulted at one place in a game file, and the seed, report and moves of the first."""

    games: int
    seed: int
    text: str
    moves: list[schema.Move]  # The last may be the one that faulted. Of a very long game, only the start is kept.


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
        self._is_random = set(seats) == {"random"}
        most_decisions = _MOST_IF_ENDLESS if self._is_random and game in _found_endless else MOST_DECISIONS
        self._cells = whole_games(game, seats, series_seed, indices, most_decisions)
        seeds, finished = self.at(layout.SEED), self.at(layout.FINISHED)
        for row in compress(range(len(self.usages)), finished):
            self.usages[row] = usage_of_game(game, seats, seeds[row])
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
        moves: list[Move] = []

        def watch(state: State, move: Move) -> None:
            if len(moves) < _MOST_MOVES_KEPT:
                moves.append(move)
            if recorder:
                recorder.watch(state, move)

        # On a `State`, `quick` bots would take minutes to reach the limit again. The start shows where they go round.
        start, stop = row * self.layout.width, (row + 1) * self.layout.width
        counts = self._cells[start + self.layout.counts.start : stop]
        is_given_up = not self._is_random and sum(counts) >= MOST_DECISIONS
        played = play(self.game, seats, seed, _MOST_IF_ENDLESS if is_given_up else MOST_DECISIONS, watch)
        opening = None
        if played.fault:
            if played.actions.total() == ENDLESS_CHECK_AT:
                _found_endless.add(self.game)
            self.faulted.append(row)
            self.actions_before_faults.update(played.actions)
            fault = played.fault
            if is_given_up and fault.severity == "warning":
                fault = fault._replace(notes=(*fault.notes, f"It was given up after {MOST_DECISIONS:,} decisions."))
            self._count_fault(fault, seed, moves)
        else:
            opening = opening_seat(self.game, seed)
            if recorder:
                self.usages[row] = recorder.findings()
        self._cells[start:stop] = self.layout.row(seed, opening[0] if opening else NONE, played.result, played.actions)

    def _count_fault(self, fault: Diagnostic, seed: int, moves: list[Move]) -> None:
        place = fault.span.place if fault.span else ""
        first = self.faults.get(place) or Fault(
            0, seed, fault._replace(severity="error").render(), [move.to_dict() for move in moves]
        )
        self.faults[place] = first._replace(games=first.games + 1)
