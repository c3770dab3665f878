"""The moves that a game has made, from which its positions and log are rebuilt when they are needed."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from cardlang.interpreter.moves import make_move, plain_moves
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.state.position import Position

_CARDS_FOR_A_MOVE = 16  # A history keeps one position in every (cards in the game / this number) moves.
_RECENT = 4  # A history also keeps this many of the positions that were used last.


class Origin:
    """A position from which a chain of moves starts. It may be worked out only when it is first needed."""

    __slots__ = ("_make", "_reached", "_sampler")

    def __init__(self, make: Callable[[], Position] | None, reached: Position | None = None) -> None:
        self._make = make
        self._reached = reached
        self._sampler: Sampler | None = None

    @classmethod
    def at(cls, position: Position) -> Origin:
        return cls(None, position)

    def position(self) -> Position:
        if self._reached is None:
            assert self._make
            self._reached = self._make()
        return self._reached

    def sampler(self, viewer: int) -> Sampler:
        """The latest sampler is kept, since a search draws many samples for one seat."""
        sampler = self._sampler
        if sampler is None or sampler.viewer != viewer:
            self._sampler = sampler = Sampler(self.position(), viewer)
        return sampler


class Archived(Origin):
    """A position in a game's history. Most are dropped, and made again from the last one that was kept.

    The larger a position is, the fewer are kept, so a move takes about the same memory in any game.
    """

    __slots__ = ("_before", "_distance", "_move", "_recent")

    def __init__(self, before: Origin, move: Mapping[str, Any], reached: Position) -> None:
        super().__init__(None, reached)
        self._before, self._move = before, move
        distance = before._distance + 1 if isinstance(before, Archived) else 1
        # This counts the moves since the last position that is kept for good.
        self._distance: int = distance % (1 + len(reached.where) // _CARDS_FOR_A_MOVE)
        self._recent: deque[Archived] = before._recent if isinstance(before, Archived) else deque()
        self._keep_for_now()

    def position(self) -> Position:
        dropped: list[Archived] = []
        known: Origin = self
        while (s := known._reached) is None and isinstance(known, Archived):
            dropped.append(known)
            known = known._before
        s = s or known.position()
        for step in reversed(dropped):
            legal_move, s = plain_moves.read(s, step._move), s.copy()
            make_move.perform(s, legal_move)
        if dropped:
            self._reached = s
            self._keep_for_now()
        return s

    def _keep_for_now(self) -> None:
        if self._distance:
            self._recent.append(self)
        if len(self._recent) > _RECENT:
            oldest = self._recent.popleft()
            oldest._reached = oldest._sampler = None
