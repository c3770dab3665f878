"""Who goes first."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from cardlang.api import Game
from cardlang.interpreter.engine.simulation import opening_seat

_DEALS_TRIED = 32


class Opener(NamedTuple):
    """Who opens a game. If there is no `seat` and it does not vary by deal, the first choice is made `at once`."""

    seat: int | None
    varies_by_deal: bool


@lru_cache(maxsize=256)
def opener_of(game: Game) -> Opener:
    """Most games always open from one seat, and knowing so saves dealing each of them twice."""
    openings = {opening for seed in range(_DEALS_TRIED) if (opening := opening_seat(game, seed))}
    if len({seat for seat, _ in openings}) > 1:
        return Opener(None, varies_by_deal=True)
    return Opener(next((seat for seat, is_alone in openings if is_alone), None), varies_by_deal=False)


def first_player(game: Game, seed: int) -> int | None:
    opener = opener_of(game)
    opening = opening_seat(game, seed) if opener.varies_by_deal else None
    return opening[0] if opening else opener.seat
