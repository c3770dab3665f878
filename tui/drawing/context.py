"""The marks of the move being built, and pictures that are kept until something that they show has changed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from cardlang.presenter.targets import Mark, Target

T = TypeVar("T")
_SOME_CARD = "some card"
_MOST_KEPT = 4  # looks of one thing, so that going back and forth draws nothing


class Marks:
    """It notes which marks and facts a drawing asks about, and so knows when it must be drawn again."""

    def __init__(self) -> None:
        self._facts: dict[Hashable, object] = {}
        self._known: dict[Hashable, Any] = {}
        self._asked: dict[Hashable, object] = {}
        self._kept: dict[Hashable, list[tuple[dict[Hashable, object], Any]]] = {}

    def learn(self, facts: Mapping[Hashable, object]) -> None:
        """One that has not changed stays the same object, which is quick to compare."""
        self._facts = {key: self._facts[key] if self._facts.get(key) == fact else fact for key, fact in facts.items()}

    def change(self, marks: Mapping[Target, Mark]) -> None:
        self._known = {**self._facts, Target(_SOME_CARD, None): bool(marks) or None}
        self._known.update((Target(_SOME_CARD, target.key), True) for target in marks if target.kind == "card")
        self._known.update(marks.items())

    def rely_on(self, fact: Hashable) -> None:
        self._asked[fact] = self._known.get(fact)

    def get(self, target: Target) -> Mark | None:
        mark: Mark | None = self._known.get(target)
        self._asked[target] = mark
        return mark

    def __contains__(self, target: Target) -> bool:
        return self.get(target) is not None

    def __bool__(self) -> bool:
        return Target(_SOME_CARD, None) in self

    def on_a_card_of(self, pile: Target) -> bool:
        return Target(_SOME_CARD, pile.key) in self

    def drawn(self, key: Hashable, draw: Callable[[], T]) -> T:
        looks, mark_of = self._kept.setdefault(key, []), self._known.get
        for asked, kept in looks:
            if list(map(mark_of, asked)) == list(asked.values()):
                self._asked |= asked
                found: T = kept
                return found
        outer, self._asked = self._asked, {}
        picture = draw()
        looks[:] = [(self._asked, picture), *looks[: _MOST_KEPT - 1]]
        self._asked = outer | self._asked
        return picture
