"""The kinds of playout that a bot can ask for, and what comes of them."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import NamedTuple

# These say how a trial ended for its seat. One that met a fault is left out.
LEFT_OUT, UNFINISHED, WON, LOST, ALL_LOST = range(5)


class Playout(IntEnum):
    NONE = auto()  # The position is judged straight after the move.
    SHALLOW = auto()  # The seat takes what looks best until the turn ends. The ending is that of the move itself.
    GUIDED = auto()  # The seat takes what looks best, through its next turns.
    RANDOM = auto()  # All move at random until the deal is scored.
    LOOKAHEAD = auto()  # So they do here, but at first they sometimes compare a few moves.
    TO_THE_END = auto()  # All move at random, deal after deal. It has an ending, but no value.


class Method(NamedTuple):
    """How a trial is played on."""

    playout: Playout
    horizon: int = 0  # Random play stops after this many decisions.
    urgent: frozenset[str] = frozenset()  # Until a deal is scored, the players look out for these `anytime` actions.


class Outcomes(NamedTuple):
    """What came of the trials in one sample. Each list has an item for each trial."""

    values: list[float]  # More is better.
    endings: list[int]
    lengths: list[int]  # This is the number of decisions in each playout.


class TrialGame(NamedTuple):
    """What came of a whole game among random players."""

    taken: dict[str, int]  # This says how often each action was taken.
    is_lost: bool  # Everyone lost.
    lead: float  # This is the first seat's lead by the goal.
