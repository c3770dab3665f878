"""The kinds of bot, by name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from cardlang.api import Move, State, fresh_seed
from cardlang.bots.practised_bot import NORMAL, STRONG, PractisedBot
from cardlang.bots.random_bot import RandomBot
from cardlang.interpreter.engine.simulation import seat_seeds

KINDS: dict[str, Callable[[int], RandomBot | PractisedBot]] = {
    "random": RandomBot,
    "quick": partial(PractisedBot, budget=None),
    "normal": partial(PractisedBot, budget=NORMAL),
    "strong": partial(PractisedBot, budget=STRONG),
}


class Bot(Protocol):
    def choose(self, state: State, seat: int) -> Move:
        """A move for a seat that is to move."""


def bot(kind: str, seed: int | None = None) -> Bot:
    if kind not in KINDS:
        raise ValueError(f"There is no bot called {kind!r}. The bots are: {', '.join(KINDS)}.")
    return KINDS[kind](fresh_seed() if seed is None else seed)


def seat_bots(kinds: Sequence[str], seed: int) -> dict[int, RandomBot | PractisedBot]:
    """The bots of one game, by seat."""
    seeds = seat_seeds(seed, len(kinds))
    return {seat: KINDS[kind](seeds[seat]) for seat, kind in enumerate(kinds) if kind in KINDS}
