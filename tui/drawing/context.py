"""What the drawing of a board needs besides the board: the marks on it, and a cache of its pictures."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from cardlang.presenter.scene import Board
from cardlang.presenter.targets import Target
from cardlang.tui.cursor import Mark
from cardlang.tui.drawing import card_faces, cards

T = TypeVar("T")
_SOME_CARD = "some card"
_MOST_CACHED = 4  # pictures of one thing, so that moving the cursor back and forth draws nothing


class Context:
    """It notes which marks each drawing asks about, and so knows when a cached picture is out of date."""

    def __init__(self, board: Board) -> None:
        self.board = board
        cards.use(board.looks)
        self.looks: dict[tuple[int, int], Any] = {}  # the look that this board has taken, by the size of the window
        self._marks: dict[Target, Mark] = {}
        self._asked: dict[Target, Mark | None] = {}
        self._cache: dict[Hashable, tuple[object, list[tuple[dict[Target, Mark | None], Any]]]] = {}

    def update(self, board: Board, marks: Mapping[Target, Mark]) -> None:
        if board is not self.board:
            self.board, self.looks = board, {}
        cards.use(board.looks)
        summaries = [Target(_SOME_CARD, target.key) for target in marks if target.kind == "card"]
        self._marks = dict.fromkeys(summaries + [Target(_SOME_CARD, None)] * bool(marks), Mark("")) | dict(marks)
        self._asked = {}

    def mark(self, target: Target) -> Mark | None:
        mark = self._asked[target] = self._marks.get(target)
        return mark

    def has_marks(self) -> bool:
        return bool(self.mark(Target(_SOME_CARD, None)))

    def marks_a_card_of(self, pile: Target) -> bool:
        return bool(self.mark(Target(_SOME_CARD, pile.key)))

    def card_width(self, card_type: str | None, size: int) -> int:
        """The width inside the frame of a card of this type."""
        if size == cards.CHIP:
            return 0
        types = [looks for name, looks in self.board.looks.types.items() if card_type in (None, name)]
        return min((card_faces.width_for(looks, size) for looks in types), default=3)

    def cached(self, key: Hashable, shown: object, draw: Callable[[], T]) -> T:
        """`shown` is the part of the board that `draw` reads. It is drawn again if that or its marks have changed."""
        before, pictures = self._cache.get(key, (None, []))
        pictures = pictures if before is shown or before == shown else []
        self._cache[key] = shown, pictures
        for asked, picture in pictures:
            if list(map(self._marks.get, asked)) == list(asked.values()):
                self._asked |= asked
                found: T = picture
                return found
        outer, self._asked = self._asked, {}
        picture = draw()
        pictures[:] = [(self._asked, picture), *pictures[: _MOST_CACHED - 1]]
        self._asked = outer | self._asked
        return picture
