"""The moves that a game has made, from which its positions and log are rebuilt when they are needed."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from cardlang.interpreter.moves import make_move, plain_moves
from cardlang.interpreter.moves.legal_moves import Group
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.state.position import Position

# What the moves of one group share: the step before, the seat, and the group.
Menu: TypeAlias = "tuple[Origin | Step, int, Group]"
_KEPT_EVERY = 16  # steps of a replay, so that asking for earlier positions does not start from the beginning each time
_CARDS_FOR_A_MOVE = 16  # a history keeps one position in as many moves as the game has such lots of cards
_RECENT = 4  # positions of a history that are kept for having just been used


class Origin:
    """Where a trail begins."""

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
        """The latest is kept, since a search draws many samples for one seat."""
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
        self._distance: int = distance % (1 + len(reached.where) // _CARDS_FOR_A_MOVE)  # in moves, from a kept one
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


class Step:
    """A legal move, which knows the way to the position that it is a move of."""

    __slots__ = ("_index", "_menu", "_reached")
    _menu: Menu
    _index: int  # in the group, which need not have made the choices of every move
    _reached: Position  # not set until it has been worked out

    @property
    def _position(self) -> Position:
        return self._menu[0]._after()

    @property
    def _legal_move(self) -> make_move.LegalMove:
        return self._legal_move_in(self._position)

    def _legal_move_in(self, s: Position) -> make_move.LegalMove:
        _, seat, (action, params, picks, anytime) = self._menu
        choices = (picks[self._index],) if action and action.is_bare else picks[self._index]
        return make_move.LegalMove(seat, action and s.program.actions[action.name], params, choices, anytime)

    def _after(self) -> Position:
        steps: list[Step] = []
        known: Origin | Step = self
        while isinstance(known, Step) and not hasattr(known, "_reached"):
            steps.append(known)
            known = known._menu[0]
        s = known.position() if isinstance(known, Origin) else known._reached
        while steps:
            step, s = steps.pop(), s.copy()
            make_move.perform(s, step._legal_move_in(s))
            if len(steps) % _KEPT_EVERY == 0:
                step._reached = s
        return s
