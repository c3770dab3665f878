"""Who goes first."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from cardlang.api import Game
from cardlang.interpreter.engine.simulation import opening_seat

_DEALS_TRIED = 32
_FAULTY_DEALS_TRIED = 5  # A setup that runs away takes long to be stopped each time.


class Opener(NamedTuple):
    """Who opens a game. There is a `seat` if it is always the same one."""

    seat: int | None
    varies_by_deal: bool

    @property
    def is_at_once(self) -> bool:
        """Whether the first choice is made `at once`, so that nobody goes first."""
        return self.seat is None and not self.varies_by_deal


@lru_cache(maxsize=256)
def opener_of(game: Game) -> Opener:
    openings: set[tuple[int, bool]] = set()
    for seed in range(_DEALS_TRIED):
        if opening := opening_seat(game, seed):
            openings.add(opening)
        elif not openings and seed + 1 == _FAULTY_DEALS_TRIED:
            break
    if len({seat for seat, _ in openings}) > 1:
        return Opener(None, varies_by_deal=True)
    return Opener(next((seat for seat, is_alone in openings if is_alone), None), varies_by_deal=False)
