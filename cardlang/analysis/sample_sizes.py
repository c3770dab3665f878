"""How many games to play and to study."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.analysis.batches import Series
from cardlang.api import Game
from cardlang.interpreter.engine.whole_games import random_game_length

USUAL_GAMES = 1000
USUAL_SECONDS = 60  # Unless a number of games is asked for, play stops once this much time has passed.

# Studying a game is slow. The limit is in moves, never in seconds, so that a seed fixes the figures.
_STUDIED_MOVES = 10_000
_FEWEST_STUDIED, _MOST_STUDIED = 5, 200
_TRIAL_GAMES, _LONGEST_TRIAL = 5, 20_000


def sized(series: Sequence[Series], games: int) -> list[Series]:
    """Sets how many games each series plays and studies. All get the same numbers, so that their games pair up."""
    longest = max(_usual_length(one.game) for one in series)
    studied = min(games, _MOST_STUDIED, max(_FEWEST_STUDIED, int(_STUDIED_MOVES / longest)))
    return [one._replace(games=games, studied=studied) for one in series]


def _usual_length(game: Game) -> float:
    trials = (random_game_length(game, seed, _LONGEST_TRIAL) for seed in range(_TRIAL_GAMES))
    lengths = [length for length in trials if length is not None]
    return max(1, sum(lengths) / len(lengths)) if lengths else _LONGEST_TRIAL
