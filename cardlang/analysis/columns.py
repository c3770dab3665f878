"""One measure's values in a batch of games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple


class Column(NamedTuple):
    """Each game has a key, or None if it has no value. Without `value_of`, the keys are the values.

    Several measures can follow from one key, such as who won. The games are then counted once for them all, and
    Python works out a value only for each distinct key.
    """

    keys: Sequence[Any]
    games_with: Mapping[Any, int]
    value_of: Mapping[Any, int | None] | None = None

    @classmethod
    def of(cls, keys: Sequence[Any]) -> Column:
        games_with = Counter(keys)
        del games_with[None]
        return cls(keys, games_with)

    def derived(self, value: Callable[[Any], int | None]) -> Column:
        return self._replace(value_of={key: value(key) for key in self.games_with})

    def values(self) -> Sequence[int | None]:
        return self.keys if self.value_of is None else list(map(self.value_of.get, self.keys))

    def frequencies(self) -> Mapping[int, int]:
        """How many games have each value."""
        if self.value_of is None:
            return self.games_with
        found: dict[int, int] = {}
        for key, value in self.value_of.items():
            if value is not None:
                found[value] = found.get(value, 0) + self.games_with[key]
        return found
