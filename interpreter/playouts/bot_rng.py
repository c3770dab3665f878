"""The random number generators of bots, which are separate from the game's own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from cardlang.interpreter.state import game_rng

T = TypeVar("T")
_WORD = (1 << 64) - 1


def seat_seeds(seed: int, players: int) -> tuple[int, ...]:
    """A seed for each seat's bot. They follow from the game's seed, but tell nothing of its shuffles."""
    return game_rng.numbers(seed, 0, players)


class BotRng:
    """This is SplitMix64, which is short enough for the WebAssembly back end to give the same numbers."""

    def __init__(self, seed: int) -> None:
        self.state = seed & _WORD

    def _next_word(self) -> int:
        self.state = word = (self.state + 0x9E3779B97F4A7C15) & _WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
        return word ^ word >> 31

    def below(self, limit: int) -> int:
        """The limit must be far below 2 to the power of 32."""
        return (self._next_word() >> 32) * limit >> 32

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def some(self, items: Sequence[T], count: int) -> list[T]:
        made = [*items]
        for place in range(min(count, len(made))):
            other = place + self.below(len(made) - place)
            made[place], made[other] = made[other], made[place]
        return made[:count]

    def seed(self) -> int:
        return self._next_word() >> 11
