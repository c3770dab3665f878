"""The moves that a game has made, from which its positions and log are rebuilt when they are needed."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from cardlang.interpreter.moves import make_move, plain_moves
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.state.pending import Group
from cardlang.interpreter.state.position import Position

# The moves of one group share this: the step before them, the seat, and the group.
GroupLink: TypeAlias = "tuple[Origin | LinkedMove, int, Group]"
# A replay keeps a position every so many steps, so that the next one need not start from the beginning.
_KEPT_EVERY = 16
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

    def _after(self) -> Position:
        return self.position()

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


class LinkedMove:
    """A legal move, linked to the moves before it, from which its position can be worked out."""

    __slots__ = ("_index", "_link", "_reached")
    _link: GroupLink
    _index: int  # This is its place in the group, which may produce a move's choices only on demand.
    _reached: Position  # This is the position after the move. It is not set until it has been worked out.

    @property
    def _position(self) -> Position:
        return self._link[0]._after()

    @property
    def _legal_move(self) -> make_move.LegalMove:
        return self._legal_move_in(self._position)

    def _legal_move_in(self, s: Position) -> make_move.LegalMove:
        _, seat, (action, params, picks, anytime) = self._link
        choices = (picks[self._index],) if action and action.has_unwrapped_choice else picks[self._index]
        return make_move.LegalMove(seat, action and s.program.actions[action.name], params, choices, anytime)

    def _after(self) -> Position:
        steps: list[LinkedMove] = []
        known: Origin | LinkedMove = self
        while isinstance(known, LinkedMove) and not hasattr(known, "_reached"):
            steps.append(known)
            known = known._link[0]
        s = known.position() if isinstance(known, Origin) else known._reached
        while steps:
            step, s = steps.pop(), s.copy()
            make_move.perform(s, step._legal_move_in(s))
            if len(steps) % _KEPT_EVERY == 0:
                step._reached = s
        return s
