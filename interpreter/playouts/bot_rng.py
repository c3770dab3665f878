"""The random number generators of bots, which are separate from the game's own."""

from __future__ import annotations

import random
from collections.abc import Sequence
from math import floor
from typing import TypeVar

from cardlang.interpreter.state import game_rng

T = TypeVar("T")


def seat_seeds(seed: int, players: int) -> tuple[int, ...]:
    """A seed for each seat's bot. They follow from the game's seed, but tell nothing of its shuffles."""
    return game_rng.numbers(seed, 0, players)


class BotRng:
    """It uses only `random()`, the one method whose numbers Python keeps from version to version."""

    def __init__(self, seed: int) -> None:
        self.fraction = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[floor(self.fraction() * len(items))]

    def some(self, items: Sequence[T], count: int) -> list[T]:
        fraction, draws = self.fraction, []
        for _ in items:
            draws.append(fraction())
        if count < 2:
            return [items[draws.index(min(draws))]] if count and items else []
        return [items[index] for index in sorted(range(len(items)), key=draws.__getitem__)[:count]]

    def seed(self) -> int:
        return self.below(1 << 53)
