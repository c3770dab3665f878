"""Many games among random players at a time, each as a row of whole numbers."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from itertools import cycle

from cardlang.interpreter.engine.rule_usage import Usage, UsageRecorder
from cardlang.interpreter.engine.simulation import (
    BotRng,
    game_seed,
    next_after,
    occasional_anytime_move,
    opening_seat,
    random_game,
    random_move,
    seat_seeds,
)
from cardlang.interpreter.engine.state import Game
from cardlang.interpreter.state.errors import RuleError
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
    layout, rows = RowLayout(game), array("q")
    for index in indices:
        seed = game_seed(series_seed, index)
        played = random_game(game, seed, most_decisions)
        opening = opening_seat(game, seed) if played else None
        rows += layout.row(seed, opening[0], *played) if played and opening else layout.row(seed, NONE, None, {})
    return rows


def usage_of_random_game(game: Game, seed: int) -> Usage | None:
    """The rules and cards that mattered in a game that `random_games` finished.

    It is None if nobody had a decision to make, or if the game faults.
    """
    recorder, seat = UsageRecorder(), NONE
    rngs = [BotRng(one) for one in seat_seeds(seed, game.players)]
    try:
        state = game.start(seed)
        for bystander in cycle(range(game.players)):
            if state.is_over:
                break
            move = None if bystander in state.to_move else occasional_anytime_move(state, bystander, rngs[bystander])
            if move is None:
                seat = next_after(seat, state.to_move)
                move = random_move(state, seat, rngs[seat])
            recorder.watch(state, move)
            state.apply(move)
    except RuleError:
        return None
    return recorder.findings()
