"""What a lobby tells of a game before it is played: its cards, its length and the player's record."""

from __future__ import annotations

import time
from pathlib import Path
from statistics import median_low

from cardlang.api import Game, load
from cardlang.dsl.diagnostics import GameError
from cardlang.interpreter.engine import RuleError
from cardlang.interpreter.engine.simulation import random_game
from cardlang.saves import records
from cardlang.table.lobby_interface import Listing, Preview, Record

_GAMES = 5
_SECONDS = 0.3  # of work, after which no further random game is begun
_MOST_DECISIONS = (300, 1500, 6000)  # A game is tried briefly first, in case its moves are very slow.
_NOT_COUNTED = ("pass", "offer", "accept", "decline", "withdraw")  # Random players make far more of these than people.


def preview(listing: Listing) -> Preview:
    record = _record(records.results(Path(listing.path).stem))
    try:
        game = load(listing.path, listing.usual_players)
        outline = game.start(0).view(None).to_dict()["game"]
    except (GameError, RuleError):
        return Preview(None, None, record)
    return Preview(outline, None if record.seconds else _moves_each(game), record)


def _record(results: list[records.Played]) -> Record:
    """Scores are compared only among games with the goal of the first, since a variant may turn it round."""
    goal = next((played.goal for played in results if played.goal), None)
    scores = [played.score for played in results if played.goal == goal]
    best = (min if goal == "lowest" else max)(scores) if scores else None
    times = [played.seconds for played in results if played.seconds]
    return Record(len(results), sum(played.won for played in results), best, median_low(times) if times else None)


def _moves_each(game: Game) -> int | None:
    """The median number of moves that a player makes in a few random games, or None if none of them ends."""
    deadline, totals = time.thread_time() + _SECONDS, []
    for seed in range(_GAMES):
        for most in _MOST_DECISIONS:
            if finished := random_game(game, seed, most):
                totals.append(sum(times for action, times in finished[1].items() if action not in _NOT_COUNTED))
            if finished or time.thread_time() > deadline:
                break
        if time.thread_time() > deadline:
            break
    return max(1, round(median_low(totals) / game.players)) if totals else None
