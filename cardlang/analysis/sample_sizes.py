"""How many games to play and to study. It goes by moves, never by the clock, so that a seed fixes the figures."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.analysis.batches import Series
from cardlang.api import Game
from cardlang.interpreter.engine.random_games import random_game_length

USUAL_GAMES = 1000
# Each of these is well under a minute's work for two cores.
_RANDOM_MOVES = 4_000_000
_NORMAL_MOVES = 1500
_STRONG_COSTS = 8  # A move of `strong` costs as much as this many moves of `normal`.

_STUDIED_MOVES = 10_000
_FEWEST_STUDIED, _MOST_STUDIED = 5, 200
_TRIAL_GAMES, _LONGEST_TRIAL = 5, 20_000


def sized(series: Sequence[Series], games: int | None) -> list[Series]:
    """Sets how many games each series plays and studies. All get the same numbers, so that their games pair up."""
    lengths = [_usual_length(one.game) for one in series]
    if games is None:
        cost = sum(length * _cost_of_a_move(one.seats) for one, length in zip(series, lengths, strict=True))
        games = max(1, min(USUAL_GAMES, int(float(f"{1 / cost:.2g}"))))
    studied = games  # Studying a game costs next to nothing beside a bot's thinking.
    if all(one.is_random for one in series):
        studied = min(games, _MOST_STUDIED, max(_FEWEST_STUDIED, int(_STUDIED_MOVES / max(lengths))))
    return [one._replace(games=games, studied=studied) for one in series]


def _cost_of_a_move(seats: Sequence[str]) -> float:
    thinking = sum({"random": 0, "normal": 1}.get(kind, _STRONG_COSTS) for kind in seats)
    return thinking / len(seats) / _NORMAL_MOVES or 1 / _RANDOM_MOVES


def _usual_length(game: Game) -> float:
    trials = (random_game_length(game, seed, _LONGEST_TRIAL) for seed in range(_TRIAL_GAMES))
    lengths = [length for length in trials if length is not None]
    return max(1, sum(lengths) / len(lengths)) if lengths else _LONGEST_TRIAL
