"""The moves that a game has made in quick code, from which its position and log are rebuilt when they are needed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from cardlang.interpreter import moves
from cardlang.interpreter.listing import Group
from cardlang.interpreter.position import Position
from cardlang.interpreter.sample import Sampler

# What the moves of one group share: the step before, the seat, and the group.
Menu: TypeAlias = "tuple[Origin | Step, int, Group]"
_KEPT_EVERY = 16  # steps of a replay, so that asking for earlier positions does not start from the beginning each time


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

    _after = position

    def sampler(self, viewer: int) -> Sampler:
        """The latest is kept, since a search draws many samples for one seat."""
        sampler = self._sampler
        if sampler is None or sampler.viewer != viewer:
            self._sampler = sampler = Sampler(self.position(), viewer)
        return sampler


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
    def _intent(self) -> moves.Intent:
        return self._intent_in(self._position)

    def _intent_in(self, s: Position) -> moves.Intent:
        _, seat, (verb, params, picks, anytime) = self._menu
        choices = (picks[self._index],) if verb and verb.is_bare else picks[self._index]
        return moves.Intent(seat, verb and s.program.verbs[verb.name], params, choices, anytime)

    def _after(self) -> Position:
        steps: list[Step] = []
        known: Origin | Step = self
        while isinstance(known, Step) and not hasattr(known, "_reached"):
            steps.append(known)
            known = known._menu[0]
        s = known.position() if isinstance(known, Origin) else known._reached
        while steps:
            step, s = steps.pop(), s.copy()
            moves.perform(s, step._intent_in(s))
            if len(steps) % _KEPT_EVERY == 0:
                step._reached = s
        return s
