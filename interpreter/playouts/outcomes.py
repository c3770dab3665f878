"""What a bot learns from its policy, and from its trials."""

from __future__ import annotations

from typing import Generic, NamedTuple, TypeVar

M = TypeVar("M")


class Rating(NamedTuple):
    chances: list[float]  # This is how likely the policy makes each move.
    preferred: int  # This is the index of the move that it makes in earnest.


class Outcomes(NamedTuple):
    # This has a row for each sample, with what each move was worth there. A trial that met a fault has None.
    rows: list[list[float | None]]
    work: int  # This counts steps, which stand in for time.


class Proposal(NamedTuple, Generic[M]):
    """A move in a trade, and what the policy makes of the deal that it would bring."""

    move: M
    gain: float  # This is the seat's own gain, in the units of the score.
    envy: float  # This is what the other side's gain counts against it.
    chance: float  # This is the chance that the deal comes about.
