"""How hard a bot tries. All of it is counted in playouts and samples, never in time, so a seed fixes the play."""

from __future__ import annotations

from typing import NamedTuple


class SearchBudget(NamedTuple):
    glances: int  # A choice gets this many playouts to the end of the turn.
    playouts: int  # A choice gets this many random playouts in a game with no hint.
    guided_playouts: int  # A choice gets this many guided playouts in a game with a hint.
    appraisals: int  # Each card weighed in a trade gets this many playouts in a game with no hint.
    guided_appraisals: int  # With a hint, each card on the bot's own side of a deal gets this many.
    offers: int  # The bot makes this many offers in one trade, so that nobody is buried in them.
    is_wary: bool = False  # The bot guards against the habits that a long search against random players falls into.


NORMAL = SearchBudget(glances=6, playouts=200, guided_playouts=0, appraisals=2, guided_appraisals=0, offers=2)
STRONG = SearchBudget(
    glances=48, playouts=3000, guided_playouts=96, appraisals=8, guided_appraisals=5, offers=4, is_wary=True
)
