"""Many games among random players at a time, each as a row of whole numbers."""

from __future__ import annotations

from array import array
from collections.abc import Mapping

from cardlang.interpreter.engine.rule_usage import Usage
from cardlang.interpreter.engine.simulation import (
    game_seed,
)
from cardlang.interpreter.engine.state import Game
from cardlang.interpreter.state.position import Result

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


def random_games(game: Game, series_seed: int, indices: range, most_decisions: int) -> array[int]:
    """The rows, end to end, of the games that `random` bots play at these indices of a series.

    A game that is not finished here must be played again with a `State`, which explains its fault or finishes it.
    """
    return _rows(game, [game_seed(series_seed, index) for index in indices], most_decisions)


def random_game_length(game: Game, seed: int, most_decisions: int) -> int | None:
    """The number of decisions in the game that `random` bots play from this seed, or None if it faulted."""
    row, layout = _rows(game, [seed], most_decisions), RowLayout(game)
    return None if row[layout.OPENING_SEAT] == NONE else sum(row[layout.counts.start :])


def usage_of_random_game(game: Game, seed: int) -> Usage | None:
    """The rules and cards that mattered in a game that `random_games` finished.

    It is None if nobody had a decision to make, or if trying the moves that nobody made meets a fault.
    """
    from cardlang.interpreter.backends.wasm import whole_games as random_games

    found = random_games.usage(game._program, seed)
    return found and Usage(*found)


def _rows(game: Game, seeds: list[int], most_decisions: int) -> array[int]:
    from cardlang.interpreter.backends.wasm import (
        whole_games as random_games,  # It is slow to import, and a table starts without it.
    )

    layout = RowLayout(game)
    rows = layout.row(0, NONE, None, {}) * len(seeds)
    rows[layout.SEED :: layout.width] = array("q", seeds)
    random_games.fill(game._program, rows, layout.width, most_decisions)
    return rows
