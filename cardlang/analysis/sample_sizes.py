"""How many games to play and to study. It goes by moves, never by the clock, so that a seed fixes the figures."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.analysis.batches import Series
from cardlang.api import Game
from cardlang.bots import game_profile
from cardlang.bots.search import DILEMMA_SHARE
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.random_games import random_game_length

USUAL_GAMES = 1000
# Each of these is well under a minute's work for two cores.
_RANDOM_MOVES = 4_000_000
_NORMAL_MOVES = 60_000  # These are moves with no random playouts, as in a game with a hint.
_STEPS_THAT_DOUBLE = 50  # With its playouts, a move of `normal` costs as much again for each so many steps in a move.
_STRONG_COSTS = 8  # A move of `strong` costs as much as this many moves of `normal`.

_STUDIED_MOVES = 10_000
_FEWEST_STUDIED, _MOST_STUDIED = 5, 200
_TRIAL_GAMES, _LONGEST_TRIAL = 5, 20_000


def sized(series: Sequence[Series], games: int | None) -> list[Series]:
    """Sets how many games each series plays and studies. All get the same numbers, so that their games pair up."""
    lengths = [_usual_length(one.game) for one in series]
    if games is None:
        cost = sum(length * _cost_of_a_move(one.game, one.seats) for one, length in zip(series, lengths, strict=True))
        games = max(1, min(USUAL_GAMES, int(float(f"{1 / cost:.2g}"))))
    studied = games  # Studying a game costs next to nothing beside a bot's thinking.
    if all(one.is_random for one in series):
        studied = min(games, _MOST_STUDIED, max(_FEWEST_STUDIED, int(_STUDIED_MOVES / max(lengths))))
    return [one._replace(games=games, studied=studied) for one in series]


def _cost_of_a_move(game: Game, seats: Sequence[str]) -> float:
    thinking = sum({"random": 0, "normal": 1}.get(kind, _STRONG_COSTS) for kind in seats)
    if not thinking:
        return 1 / _RANDOM_MOVES
    return thinking / len(seats) * (1 + _cost_of_playouts(GameInfo(game))) / _NORMAL_MOVES


def _cost_of_playouts(game: GameInfo) -> float:
    if game.has_hint:
        return 0
    share = DILEMMA_SHARE if game_profile.dilemma(game) else 1
    return share * game_profile.steps_in_a_move(game) / _STEPS_THAT_DOUBLE


def _usual_length(game: Game) -> float:
    trials = (random_game_length(game, seed, _LONGEST_TRIAL) for seed in range(_TRIAL_GAMES))
    lengths = [length for length in trials if length is not None]
    return max(1, sum(lengths) / len(lengths)) if lengths else _LONGEST_TRIAL
