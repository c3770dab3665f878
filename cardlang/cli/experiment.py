"""What `simulate` and `compare` share: from the options to played games, and from those to the output."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from cardlang import shell_quoting
from cardlang.analysis.batches import Series, load_bundle
from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.reports import csv_output, html_output, text_output
from cardlang.analysis.reports.blocks import Block
from cardlang.analysis.sample_sizes import sized
from cardlang.analysis.simulation import FORMAT
from cardlang.analysis.workers import all_cores
from cardlang.api import Game, fresh_seed
from cardlang.bots.registry import KINDS
from cardlang.cli import output_files, progress, streams
from cardlang.cli.main import EXIT_FAULT, EXIT_OK
from cardlang.cli.seats_option import player_count, read_seats
from cardlang.cli.sweeps import Point, points
from cardlang.dsl.bundle import Bundle
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.load import FileStack
from cardlang.dsl.source import printable


class Entry(NamedTuple):
    """One set of rules to be played, and the command-line arguments that name its files."""

    stack: FileStack
    game: Game
    point: Point
    words: list[str]


class Experiment:
    def __init__(self, options: Namespace) -> None:
        self.options = options
        seats = read_seats(options.seats, list(KINDS))
        self._kinds = tuple(seat.kind for seat in seats) or ("random",)
        self.points = [point._replace(players=player_count(point.players, seats)) for point in points(options)]
        self.records: list[GameRecords] = []
        self._entries: Sequence[Entry] = ()
        self._status = EXIT_OK

    def play(self, entries: Sequence[Entry]) -> None:
        options, self._entries = self.options, entries
        sources = [file.source.path for entry in entries for file in entry.stack.files if file.source.path]
        output_files.check([path for path in (options.csv, options.html) if path], sources)
        seed = fresh_seed() % 1_000_000 if options.seed is None else options.seed
        if len({entry.game.players for entry in entries}) > len(options.players or [None]):
            # A setting has ruled out the usual number of players.
            entries = [entry._replace(point=_with_count(entry)) for entry in entries]
        series = []
        for stack, game, point, _words in entries:
            reload = partial(load_bundle, Bundle.of(stack), game.players, point.settings)
            series.append(Series(game, reload, self._kinds * (game.players // len(self._kinds)), seed, 0))
        self.records = [
            GameRecords(one, entry.point.settings, entry.point.label)
            for one, entry in zip(sized(series, options.games), entries, strict=True)
        ]
        self._status = progress.play_games(self.records, options.jobs or all_cores(), options.scheduler)

    def publish(
        self, documents: list[dict[str, Any]], text: list[Block], page: list[Block], versions: Sequence[str] = ()
    ) -> int:
        """Writes the results and returns the exit status. Files go first, since a closed pipe would end the command."""
        options, succeeded = self.options, not any(game_records.tally.errors for game_records in self.records)
        # A run that finished no games does not overwrite the files of an earlier one.
        if any(game_records.tally.games for game_records in self.records):
            if options.csv:
                # Excel needs a byte order mark for anything but ASCII, but other readers put it in the first heading.
                texts = [text for one in self.records for text in (one.rules.title, *one.actions, *one.endings)]
                texts += [text for one in self.records for setting in one.in_force.items() for text in setting]
                encoding = "utf-8" if "".join(texts).isascii() else "utf-8-sig"
                succeeded &= output_files.write(
                    options.csv, lambda file: csv_output.write(file, self.records, versions), encoding
                )
            if options.html:
                succeeded &= output_files.write(options.html, lambda file: file.write(html_output.render(page)))
        if options.json:
            print(json.dumps(documents[0] if len(documents) == 1 else {"format": FORMAT, "sweep": documents}, indent=2))
        else:
            print(text_output.render(text, streams.output_width(at_least=40)))
        sys.stdout.flush()
        for entry, game_records in zip(self._entries, self.records, strict=True):
            _print_faults(entry, game_records)
        return self._status or (EXIT_OK if succeeded else EXIT_FAULT)


def _with_count(entry: Entry) -> Point:
    count = _n(entry.game.players, "{n} player", "{n} players")
    return entry.point._replace(label=f"{entry.point.label}, {count}")


def game_arguments(game: str, variants: Sequence[str]) -> list[str]:
    return [game, *(word for variant in variants for word in ("--with", variant))]


def _print_faults(entry: Entry, game_records: GameRecords) -> None:
    # Workers know a file only by its name.
    paths = {Path(file.source.name).name: file.source.name for file in entry.stack.files}
    for alike in game_records.tally.faults.values():
        seed, (name, colon, rest) = alike[0].seed, str(alike[0].fault).partition(":")
        words = ["cardlang", "run", *entry.words, "--players", str(entry.game.players), "--seed", str(seed)]
        words += [word for setting in entry.point.settings.items() for word in ("--set", "=".join(setting))]
        words += ["--seats", ",".join(game_records.series.seats)]
        count = _n(
            len(alike),
            "{n} game faulted. The first had the seed {seed}:",
            "{n} games faulted. The first had the seed {seed}:",
            seed=seed,
        )
        again = _("To watch it: {command}", command=printable(shell_quoting.join(words)))
        print("", count, paths.get(name, name) + colon + rest, again, sep="\n", file=sys.stderr)
