"""The cursor, the keys, and the marks that show them on a prompt's options."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardlang.interpreter.views.schema import Outline
from cardlang.presenter.scene import Option, Prompt
from cardlang.presenter.targets import Target
from cardlang.tui.keys import keys_for

ARROWS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1, "up": -1, "down": 1}


class Mark(NamedTuple):
    """How a target looks while a move is being built."""

    state: str  # lit, dim or picked
    key: str = ""
    cursor: bool = False


class Cursor:
    def __init__(self) -> None:
        self.target: Target | None = None
        self.keys: dict[Target, str] = {}
        self.marks: dict[Target, Mark] = {}
        self._options: list[Option] = []
        self._readable: Sequence[Target] = ()
        self._question: int | None = None

    def follow(self, prompt: Prompt, game: Outline, readable: Sequence[Target] = ()) -> None:
        """Goes to the prompt's suggestion if the question is new, or if what it pointed at has gone.

        It can also rest on the `readable` cards, and stays there while others move.
        """
        if prompt.options is not self._options:
            self._options, self.keys = prompt.options, keys_for(prompt, game)
        self._readable = readable
        if prompt.waiting and self.target in readable:
            self._question = prompt.question
        if prompt.question != self._question or self.target not in self._stops():
            self._question, self.target = prompt.question, prompt.suggested
        self.marks = dict.fromkeys(prompt.chosen, Mark("picked"))
        if self.target and self.target in readable:
            self.marks[self.target] = self.marks.get(self.target, Mark("dim"))._replace(cursor=True)
        for option in prompt.options:
            state = "picked" if option.is_picked else "dim" if option.reason else "lit"
            self.marks[option.target] = Mark(state, self.keys.get(option.target, ""), option.target == self.target)

    def _stops(self) -> set[Target]:
        return {*(option.target for option in self._options), *self._readable}

    def target_of(self, key: str) -> Target | None:
        return next((option.target for option in self._options if self.keys.get(option.target) == key), None)

    def move(self, key: str, places: Mapping[Target, tuple[int, int]]) -> None:
        """Moves sideways in reading order; or up or down, to the nearest option in the next row that has any."""
        targets = sorted(self._stops() & places.keys(), key=places.__getitem__)
        at, by = self.target, ARROWS[key]
        if at is None or at not in targets:
            self.target = targets[0] if targets else at
        elif key not in ("up", "down"):
            self.target = targets[(targets.index(at) + by) % len(targets)]
        else:
            y, x = places[at]
            further = [target for target in targets if (places[target][0] - y) * by > 0]
            self.target = min(further, key=lambda t: (abs(places[t][0] - y), abs(places[t][1] - x)), default=at)
