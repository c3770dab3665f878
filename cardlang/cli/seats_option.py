"""Reads `--seats`, and works out how many play."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.dsl.diagnostics import counted, listing, refusal, suggest
from cardlang.table.lobby import seats_fault
from cardlang.table.lobby_interface import PlannedSeat


def read_seats(text: str | None, kinds: Sequence[str]) -> list[PlannedSeat]:
    seats: list[PlannedSeat] = []
    for part in [] if text is None else text.split(","):
        name, _, kind = (piece.strip() for piece in part.rpartition("="))
        kind = "normal" if kind == "bot" else kind  # The lobby calls a normal bot "bot".
        if kind not in kinds:
            raise refusal(f"A seat is {listing(kinds)}, not `{kind}`.", suggest(kind, kinds))
        seats.append(PlannedSeat(kind, name or None))
    if fault := seats_fault(tuple(seats)):
        raise refusal(fault)
    return seats


def player_count(players: int | None, seats: list[PlannedSeat]) -> int | None:
    """Several seats say how many play. A single one leaves that to `--players` or the game."""
    if len(seats) > 1 and players not in (None, len(seats)):
        raise refusal(f"--players says {players}, but --seats names {counted(len(seats), 'seat')}.")
    return len(seats) if len(seats) > 1 else players
