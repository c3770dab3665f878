"""How hard a bot tries. All of it is counted in playouts and samples, never in time, so a seed fixes the play."""

from __future__ import annotations

from typing import NamedTuple


class SearchBudget(NamedTuple):
    shallow_playouts: int  # A choice gets this many playouts to the end of the turn.
    playouts: int  # A choice gets this many random playouts in a game with no hint.
    guided_playouts: int  # A choice gets this many guided playouts in a game with a hint.
    trade_playouts: int  # Each card weighed in a trade gets this many playouts in a game with no hint.
    guided_trade_playouts: int  # With a hint, each card on the bot's own side of a deal gets this many.
    offers: int  # The bot makes this many offers in one trade, so that nobody is buried in them.
    avoids_overfitting: bool = (
        False  # The bot guards against the habits that a long search against random players falls into.
    )


NORMAL = SearchBudget(
    shallow_playouts=6, playouts=200, guided_playouts=0, trade_playouts=2, guided_trade_playouts=0, offers=2
)
STRONG = SearchBudget(
    shallow_playouts=48,
    playouts=3000,
    guided_playouts=96,
    trade_playouts=8,
    guided_trade_playouts=5,
    offers=4,
    avoids_overfitting=True,
)
