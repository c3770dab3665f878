"""Reads `--seats`, and loads the game for that many players."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from cardlang.api import Game, load
from cardlang.dsl.diagnostics import counted, listing, refusal, suggest
from cardlang.dsl.source import printable

LONGEST_NAME = 20


class Seat(NamedTuple):
    kind: str
    name: str | None = None


def read_seats(text: str | None, kinds: Sequence[str]) -> list[Seat]:
    seats: list[Seat] = []
    for part in [] if text is None else text.split(","):
        name, _, kind = (piece.strip() for piece in part.rpartition("="))
        if kind not in kinds:
            raise refusal(f"A seat is {listing(kinds)}, not `{kind}`.", suggest(kind, kinds))
        if printable(name) != name or len(name) > LONGEST_NAME:
            raise refusal(f"A seat's name is plain text of at most {LONGEST_NAME} letters, not `{name}`.")
        if name and name in [seat.name for seat in seats]:
            raise refusal(f"Two seats are called {name}.")
        seats.append(Seat(kind, name or None))
    return seats


def loader(options: Namespace, seats: list[Seat]) -> Callable[[], Game]:
    """Several seats say how many play. A single one leaves that to `--players` or the game."""
    if len(seats) > 1 and options.players not in (None, len(seats)):
        raise refusal(f"--players says {options.players}, but --seats names {counted(len(seats), 'seat')}.")
    players = len(seats) if len(seats) > 1 else options.players
    return partial(load, options.game, players, options.variants, dict(options.settings))
