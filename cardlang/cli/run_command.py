"""`cardlang run`: play a game."""

from __future__ import annotations

import gc
import sys
from argparse import Namespace

from cardlang.api import fresh_seed
from cardlang.bots.roster import KINDS
from cardlang.cli.main import FAULT, FINE
from cardlang.cli.seating import Seat, loader, read_seats
from cardlang.dsl.diagnostics import refusal
from cardlang.table.local import HUMAN, LocalTable

BOT_NAMES = ("Ash", "Birch", "Cedar", "Daisy", "Elm", "Fern", "Gorse", "Hazel", "Ivy", "Juniper")


def main(options: Namespace) -> int:
    # Starting up makes many objects and next to no garbage, so looking for some only delays the first frame.
    gc.disable()
    try:
        table, seed = _lay_table(options)
        from cardlang.tui.app import TableApp
    finally:
        gc.freeze()
        gc.enable()
    app = TableApp(table)
    try:
        app.run()
    finally:
        table.leave()
    if app.fault:
        print(f"{app.fault}\n  The game's seed was {seed}.", file=sys.stderr)
        return FAULT
    if app.table_screen.farewell:
        print(app.table_screen.farewell)
    return app.return_code or FINE


def _lay_table(options: Namespace) -> tuple[LocalTable, int]:
    seats = read_seats(options.seats, [HUMAN, *KINDS]) or [Seat(HUMAN)]
    game = loader(options, seats)()
    seats += [Seat("normal" if seats[0].kind == HUMAN else seats[0].kind)] * (game.players - len(seats))
    kinds = [seat.kind for seat in seats]
    if kinds.count(HUMAN) > 1:
        raise refusal("Only one seat can be `human`.")
    seed = fresh_seed() if options.seed is None else options.seed
    table = LocalTable(game.start(seed, _names(seats)), kinds, seed)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise refusal("The table needs a terminal.", "To let bots play without one, use `cardlang simulate`.")
    return table, seed


def _names(seats: list[Seat]) -> list[str]:
    taken = {seat.name for seat in seats}
    spare = (name for name in (*BOT_NAMES, *(f"Bot {number}" for number in range(11, 60))) if name not in taken)
    return [seat.name or ("You" if seat.kind == HUMAN else next(spare)) for seat in seats]
