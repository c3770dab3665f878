"""Many games among bots at a time, each as a row of whole numbers."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cardlang.interpreter.engine.practice import policy_of
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.rule_usage import Usage
from cardlang.interpreter.engine.simulation import game_seed
from cardlang.interpreter.engine.state import Game
from cardlang.interpreter.state.position import Result

if TYPE_CHECKING:
    from cardlang.interpreter.backends.wasm.whole_games import Bots

NONE = -1  # This stands in a cell for no ending, or no seat.


class RowLayout:
    """The places of the cells in one game's row. If the game is not finished, only its seed has a meaning.

    After the four fixed cells come each seat's score, whether each seat won, and how often each action was taken.
    """

    SEED, FINISHED, OPENING_SEAT, ENDING = range(4)

    def __init__(self, game: Game) -> None:
        self.actions = [*game._program.actions, "pass"]
        # An ending's cell holds the first index of its name in this list.
        self.endings = [trigger.name for trigger in game._program.rules.triggers]
        self.scores = range(self.ENDING + 1, self.ENDING + 1 + game.players)
        self.wins = range(self.scores.stop, self.scores.stop + game.players)
        self.counts = range(self.wins.stop, self.wins.stop + len(self.actions))
        self.width = self.counts.stop

    def row(self, seed: int, opener: int, result: Result | None, actions: Mapping[str, int]) -> array[int]:
        scores, winners, ending = result or ([0] * len(self.scores), [], None)
        cells = [seed, result is not None, opener, self.endings.index(ending) if ending else NONE, *scores]
        cells += [seat in winners for seat in range(len(self.wins))]
        cells += [actions.get(name, 0) for name in self.actions]
        return array("q", cells)


def whole_games(game: Game, seats: Sequence[str], series_seed: int, indices: range, most_decisions: int) -> array[int]:
    """The rows, end to end, of the games that these kinds of bot play at these indices of a series.

    A game that is not finished here must be played again with a `State`, which explains its fault or finishes it.
    None is finished here if a bot searches.
    """
    return _rows(game, seats, [game_seed(series_seed, index) for index in indices], most_decisions)


def random_game_length(game: Game, seed: int, most_decisions: int) -> int | None:
    """The number of decisions in the game that `random` bots play from this seed, or None if it faulted."""
    row, layout = _rows(game, ["random"] * game.players, [seed], most_decisions), RowLayout(game)
    return None if row[layout.OPENING_SEAT] == NONE else sum(row[layout.counts.start :])


def usage_of_game(game: Game, seats: Sequence[str], seed: int) -> Usage | None:
    """The rules and cards that mattered in a game that `whole_games` finished.

    It is None if nobody had a decision to make, or if trying the moves that nobody made meets a fault.
    """
    from cardlang.interpreter.backends.wasm.whole_games import usage

    bots = _bots(game, seats)
    found = bots and usage(game._program, bots, seed)
    return found and Usage(*found)


def is_left_to_python(game: Game) -> bool:
    """Whether WebAssembly has been found unable to run the game here. Every bot then moves at random."""
    return game._program.is_left_to_python


def _bots(game: Game, seats: Sequence[str]) -> Bots | None:
    """It gives None if these bots cannot play in WebAssembly alone."""
    from cardlang.interpreter.backends.wasm.whole_games import Bots

    if not {*seats} <= {"random", "quick"}:
        return None
    if quick_seats := sum(1 << seat for seat, kind in enumerate(seats) if kind == "quick"):
        policy = policy_of(GameInfo(game))
        return policy and Bots(quick_seats, policy)
    return Bots()


def _rows(game: Game, seats: Sequence[str], seeds: list[int], most_decisions: int) -> array[int]:
    # It is slow to import, and a table starts without it.
    from cardlang.interpreter.backends.wasm.whole_games import fill

    layout = RowLayout(game)
    rows = layout.row(0, NONE, None, {}) * len(seeds)
    rows[layout.SEED :: layout.width] = array("q", seeds)
    if bots := _bots(game, seats):
        fill(game._program, bots, rows, layout.width, most_decisions)
    return rows
