"""Checks the deals that the policy proposes, by making each in samples and playing on."""

from __future__ import annotations

from statistics import fmean

from cardlang.interpreter.engine import Move
from cardlang.interpreter.engine.playouts import Samples

# The seeds are always the same, so that to ask again never gets a different answer.
_SEEDS = range(8)
_TRUST = 0.3  # The policy's own view of a deal has this weight, and the trials have the rest.


def best_deal(samples: Samples) -> Move | None:
    """The best move in the open trade, if any is better than a pass."""
    proposals = samples.proposals()
    if not proposals or proposals[0].move.action == "withdraw":
        return proposals[0].move if proposals else None
    rows = samples.try_moves([None, *(one.move for one in proposals)], _SEEDS, horizon=0).rows
    ranked = []
    for column, (move, gain, envy, chance) in enumerate(proposals, 1):
        tried = [after - row[0] for row in rows if row[0] is not None and (after := row[column]) is not None]
        own = _TRUST * gain + (1 - _TRUST) * fmean(tried) if tried else gain
        if own > envy:
            # A deal in hand comes before any offer.
            ranked.append(((move.action == "accept", (own - envy) * chance), move))
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None
