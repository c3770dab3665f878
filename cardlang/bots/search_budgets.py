"""How hard a bot tries. All of it is counted in playouts and samples, never in time, so a seed fixes the play."""

from __future__ import annotations

from typing import NamedTuple


class SearchBudget(NamedTuple):
    glances: int  # for one choice: looks at how things stand when the turn is over
    playouts: int  # for one choice in a game with no hint
    guided_playouts: int  # for one choice in a game with a hint
    appraisals: int  # playouts for each card weighed in a trade, with no hint
    guided_appraisals: int  # the same with a hint, for the bot's own side of a deal
    offers: int  # in one trade, so that nobody is buried in them
    is_wary: bool = False  # of the faults that a long search against random players falls into


NORMAL = SearchBudget(glances=6, playouts=200, guided_playouts=0, appraisals=2, guided_appraisals=0, offers=2)
STRONG = SearchBudget(
    glances=48, playouts=3000, guided_playouts=96, appraisals=8, guided_appraisals=5, offers=4, is_wary=True
)
