"""A bot's own luck."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `random()` alone, the one method whose numbers Python keeps from version to version."""

    def __init__(self, seed: int) -> None:
        self.fraction = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def some(self, items: Sequence[T], count: int) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())[:count]

    def seed(self) -> int:
        return self.below(1 << 53)
