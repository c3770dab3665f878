"""Moves and deals tried on samples, and the random games from which bots learn.

All of it runs in WebAssembly. That back end is slow to import and a table starts without it, so it is imported late.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.state import Move, State
from cardlang.interpreter.playouts.outcomes import ALL_LOST, LEFT_OUT, WON, Method, Outcomes, Playout, TrialGame

if TYPE_CHECKING:
    from cardlang.interpreter.backends.wasm.trials import Trials

__all__ = ["ALL_LOST", "LEFT_OUT", "WON", "Method", "Outcomes", "Playout", "Samples", "TrialGame", "TrialGames"]


class Samples:
    """The positions that one seat cannot tell from a state, as that stood when this was made.

    A seed picks one of them, and the luck of its playouts. A sample that the real game could not have reached may
    break the rules, and then the trial is left out.
    """

    def __init__(self, state: State, seat: int) -> None:
        self._s = state._position
        self._seat = seat

    @cached_property
    def _trials(self) -> Trials:
        from cardlang.interpreter.backends.wasm.trials import Trials

        return Trials(self._s, self._seat)

    def try_moves(self, moves: Sequence[Move | None], method: Method, seeds: range) -> list[Outcomes]:
        """Tries each of the seat's moves in each sample. None stands for waiting.

        A value is the lead of the seat, with its partners, over its rivals.
        """
        return self._trials.of_moves([move._legal_move if move else None for move in moves], method, seeds)

    def try_half_a_deal(
        self, trader: int, gives: Sequence[int], gets: Sequence[int], method: Method, seeds: range
    ) -> list[float | None]:
        """The trader's standing in each sample, if they lose the cards `gives` and get cards with the faces `gets`."""
        outcomes = self._trials.of_half_a_deal(trader, gives, gets, method, seeds)
        return [None if endings[0] == LEFT_OUT else values[0] for values, endings, _ in outcomes]


class TrialGames:
    """Random games from fixed seeds. `backends/wasm/trial_games.py` describes each measure."""

    def __init__(self, game: GameInfo) -> None:
        from cardlang.interpreter.backends.wasm import trial_games

        self._games, self._program = trial_games, game._program

    def steps_taken(self, decisions: int) -> int:
        return self._games.steps_taken(self._program, decisions)

    def are_deals_shorter(self, decisions: int, length: int) -> bool:
        return self._games.are_deals_shorter(self._program, decisions, length)

    def choices_that_hang_on_rivals(self, choices: int) -> int:
        return self._games.choices_that_hang_on_rivals(self._program, choices)

    def anytime_gains(self, decisions: int) -> dict[str, bool]:
        return self._games.anytime_gains(self._program, decisions)

    def weighted_game(self, seed: int, weights: Mapping[str, float], luck: int, longest: int) -> TrialGame | None:
        return self._games.weighted_game(self._program, seed, weights, luck, longest)
