"""`cardlang simulate`: bots play many games, and the figures are printed."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace
from functools import partial

from cardlang.analysis.simulation import Tally, records
from cardlang.api import fresh_seed, load
from cardlang.bots.roster import KINDS
from cardlang.cli.main import FAULT, FINE, INTERRUPTED
from cardlang.cli.seating import player_count, read_seats
from cardlang.dsl.diagnostics import counted
from cardlang.dsl.values import words
from cardlang.table.plans import Place


def main(options: Namespace) -> int:
    seats = read_seats(options.seats, list(KINDS)) or [Place("random")]
    reload = partial(load, options.game, player_count(options, seats), options.variants, dict(options.settings))
    game = reload()
    kinds = [seat.kind for seat in seats] * (game.players // len(seats))
    seed = fresh_seed() % 1_000_000 if options.seed is None else options.seed
    tally = Tally(game, kinds, seed)
    status = FINE
    try:
        for record in records(game, reload, kinds, seed, options.games, options.jobs or os.cpu_count() or 1):
            tally.add(record)
            _progress(f"{tally.games:,} of {counted(options.games, 'game')}")
    except KeyboardInterrupt:
        status = INTERRUPTED
    _progress("")
    print(json.dumps(tally.to_dict(), indent=2) if options.json else _report(tally))
    for alike in tally.faults.values():
        print(f"\n{counted(len(alike), 'game')} faulted. The first had the seed {alike[0].seed}:", file=sys.stderr)
        print(alike[0].fault, file=sys.stderr)
    return status or (FAULT if tally.errors else FINE)


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)


def _report(tally: Tally) -> str:
    figures, games = tally.to_dict(), max(tally.games, 1)
    lines = [
        f"{tally.game.title}: {counted(tally.games, 'game')}, seed {tally.seed}",
        "",
        "Seat  Bot       Wins  Mean score",
    ]
    for seat, kind in enumerate(tally.seats):
        lines.append(f"{seat + 1:4}  {kind:6}  {tally.wins[seat] / games:6.1%}  {figures['mean_scores'][seat]:10.1f}")
    endings = [(words(name), count) for name, count in tally.endings.most_common()]
    endings.append(("no trigger", tally.games - tally.errors - tally.endings.total()))
    lines += ["", "Endings", *(f"  {count / games:6.1%}  {name}" for name, count in endings if count)]
    if tally.all_lost:
        lines.append(f"  Everyone lost in {tally.all_lost / games:.1%} of the games.")
    lines += ["", f"Moves in a game: {figures['decisions'] / games:.1f}"]
    lines += [f"  {count / games:6.1f}  {words(name)}" for name, count in tally.actions.most_common()]
    return "\n".join(lines)
