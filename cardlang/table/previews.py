"""What a lobby tells of a game before it is played: its cards, its length and the player's record."""

from __future__ import annotations

from pathlib import Path
from statistics import median_low

from cardlang.api import load
from cardlang.dsl.diagnostics import GameError
from cardlang.interpreter.engine import RuleError
from cardlang.saves import records
from cardlang.table.lobby_interface import Listing, Preview, Record


def preview(listing: Listing) -> Preview:
    record = _record(records.results(Path(listing.path).stem))
    try:
        game = load(listing.path, listing.usual_players)
        outline = game.start(0).view(None).to_dict()["game"]
    except (GameError, RuleError):
        return Preview(None, record)
    return Preview(outline, record)


def _record(results: list[records.Played]) -> Record:
    """Scores are compared only among games with the goal of the first, since a variant may turn it round."""
    goal = next((played.goal for played in results if played.goal), None)
    scores = [played.score for played in results if played.goal == goal]
    best = (min if goal == "lowest" else max)(scores) if scores else None
    times = [played.seconds for played in results if played.seconds]
    return Record(len(results), sum(played.won for played in results), best, median_low(times) if times else None)
