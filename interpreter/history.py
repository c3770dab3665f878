"""The moves that a game has made, from which its positions and log are rebuilt when they are needed."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from cardlang.interpreter.moves import make_move, plain_moves
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.state.position import Position

if TYPE_CHECKING:
    from cardlang.interpreter.backends.wasm.single_moves import Snapshot

_CARDS_FOR_A_MOVE = 16  # A history keeps one position in every (cards in the game / this number) moves.
_RECENT = 4  # A history also keeps this many of the positions that were used last.


class Replay:
    """Works out the position after a move that only WebAssembly has made, which keeps no log."""

    __slots__ = ("_source",)

    def __init__(self, source: tuple[Replay, int, int] | Callable[[], Position] | Position) -> None:
        # A move is the replay before it, a seat, and an index among that seat's legal moves. A function starts a game.
        # The position takes the place of either, which frees the moves before it.
        self._source = source

    def position(self) -> Position:
        unmade: list[tuple[Replay, int, int]] = []
        replay = self
        while isinstance(source := replay._source, tuple):
            unmade.append((replay, source[1], source[2]))
            replay = source[0]
        s = replay._source = source if isinstance(source, Position) else source()
        while unmade:
            replay, seat, index = unmade.pop()
            s = replay._source = make_move.after(s, make_move.legal(s, seat)[index])
        return s


class Origin:
    """The point that a game has reached, which clones share. `engine/listed_moves.py` sets its public fields."""

    __slots__ = ("_reached", "_sampler", "is_played_from_lists", "snapshot")

    def __init__(self, reached: Position | Replay, snapshot: Snapshot | None = None) -> None:
        self._reached: Position | Replay | None = reached
        self._sampler: Sampler | None = None
        self.snapshot = snapshot
        self.is_played_from_lists = False

    def position(self) -> Position:
        reached = self._reached
        assert reached
        return reached.position() if isinstance(reached, Replay) else reached

    def replay_of(self, seat: int, index: int) -> Replay:
        """It does not refer to this object, so a long game does not keep a snapshot for each move."""
        reached = self._reached
        return Replay((reached if isinstance(reached, Replay) else Replay(self.position()), seat, index))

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
        super().__init__(reached)
        self._before, self._move = before, move
        distance = before._distance + 1 if isinstance(before, Archived) else 1
        # This counts the moves since the last position that is kept for good.
        self._distance: int = distance % (1 + len(reached.where) // _CARDS_FOR_A_MOVE)
        self._recent: deque[Archived] = before._recent if isinstance(before, Archived) else deque()
        self._keep_for_now()

    def position(self) -> Position:
        dropped: list[Archived] = []
        known: Origin = self
        while (reached := known._reached) is None and isinstance(known, Archived):
            dropped.append(known)
            known = known._before
        s = reached if isinstance(reached, Position) else known.position()
        for step in reversed(dropped):
            s = make_move.after(s, plain_moves.read(s, step._move))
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
