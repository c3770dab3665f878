"""What `simulate` and `compare` share: from the options to played games, and from those to the output."""

from __future__ import annotations

import json
import math
import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from cardlang import shell_quoting
from cardlang.analysis.batches import PlayedBatch, Series, load_bundle
from cardlang.analysis.game_records import GameRecords
from cardlang.analysis.pairing import Pairing
from cardlang.analysis.reports import csv_output, html_output, text_output
from cardlang.analysis.reports.blocks import Block
from cardlang.analysis.rows import Fault
from cardlang.analysis.sample_sizes import USUAL_GAMES, USUAL_SECONDS, sized
from cardlang.analysis.summary import FORMAT
from cardlang.analysis.workers import all_cores
from cardlang.api import Game, fresh_seed
from cardlang.bots.registry import KINDS
from cardlang.cli import output_files, progress, streams
from cardlang.cli.error_output import print_error
from cardlang.cli.main import EXIT_FAULT, EXIT_OK
from cardlang.cli.seats_option import player_count, read_seats
from cardlang.cli.sweeps import Point, points
from cardlang.dsl.bundle import Bundle
from cardlang.dsl.i18n.messages import _, _n
from cardlang.dsl.load import FileStack
from cardlang.dsl.source import printable
from cardlang.dsl.spreadsheet_warnings import warnings_in_brief
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.saves.temporary_saves import temporary_save
from cardlang.table.lobby import setup_of
from cardlang.table.lobby_interface import Plan, PlannedSeat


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
        # Programs that read the JSON rely on the default that it has always had.
        self._kinds = tuple(seat.kind for seat in seats) or ("random" if options.json else "quick",)
        self.points = [point._replace(players=player_count(point.players, seats)) for point in points(options)]
        self.records: list[GameRecords] = []
        self.pairings: list[Pairing] = []
        self._unrecorded: list[tuple[int, PlayedBatch]] = []
        self._csv: output_files.FileInParts | None = None
        self._entries: Sequence[Entry] = ()
        self._status = EXIT_OK

    def play(self, entries: Sequence[Entry], *, in_pairs: bool = False) -> None:
        """With `in_pairs`, each base is followed by the variant that it is compared with."""
        options, self._entries = self.options, entries
        sources = [one.path for entry in entries for file in entry.stack.files for one in file.sources if one.path]
        output_files.check([path for path in (options.csv, options.html) if path], sources)
        seed = fresh_seed() % 1_000_000 if options.seed is None else options.seed
        if len({entry.game.players for entry in entries}) > len(options.players or [None]):
            # A setting has ruled out the usual number of players.
            entries = [entry._replace(point=_with_count(entry)) for entry in entries]
        series = []
        for stack, game, point, _words in entries:
            reload = partial(load_bundle, Bundle.of(stack), game.players, point.settings)
            series.append(
                Series(game, reload, self._kinds * (game.players // len(self._kinds)), seed, 0, is_paired=in_pairs)
            )
        jobs = options.jobs or all_cores()
        series = progress.practise(sized(series, options.games or USUAL_GAMES), jobs)
        self.records = [
            GameRecords(one, entry.point.settings, entry.point.label, entry.point.swept)
            for one, entry in zip(series, entries, strict=True)
        ]
        if in_pairs:
            self.pairings = list(map(Pairing, self.records[::2], self.records[1::2]))
        if options.csv:
            versions = ["base", "variant"] * len(self.pairings)
            self._csv = output_files.FileInParts(options.csv, csv_output.header(self.records, versions))
            writers = csv_output.writers(self.records, versions)
            series = [one._replace(to_csv=writer) for one, writer in zip(series, writers, strict=True)]
        seconds = math.inf if options.games else USUAL_SECONDS
        self._status = progress.play_games(series, self._keep, jobs, options.scheduler, seconds)
        for records in self.records:
            if self._status == EXIT_OK and records.tally.games < records.series.games:
                records.end_for_lack_of_time()
        if self._csv and not self._csv.close():
            self._status = self._status or EXIT_FAULT

    def _keep(self, place: int, played: PlayedBatch) -> int:
        """A base's batch waits for the variant's, so that a run cut short has the same games of both."""
        self._unrecorded.append((place, played))
        if not self.pairings or place % 2:
            if self.pairings:
                self.pairings[place // 2].add(*(batch.columns for _place, batch in self._unrecorded))
            for its_place, batch in self._unrecorded:
                self.records[its_place].tally.add(batch.tally)
                if self._csv:
                    self._csv.append(its_place, batch.csv)
            self._unrecorded.clear()
        return sum(records.tally.games for records in self.records)

    def publish(self, documents: list[dict[str, Any]], text: list[Block], page: list[Block]) -> int:
        """Writes the results and returns the exit status. Files go first, since a closed pipe would end the command."""
        options, succeeded = self.options, not any(game_records.tally.errors for game_records in self.records)
        # A run that finished no games does not overwrite the files of an earlier one.
        if options.html and any(game_records.tally.games for game_records in self.records):
            succeeded &= output_files.write(options.html, lambda: [html_output.render(page).encode(errors="replace")])
        if options.json:
            print(json.dumps(documents[0] if len(documents) == 1 else {"format": FORMAT, "sweep": documents}, indent=2))
        else:
            print(text_output.render(text, streams.output_width(at_least=40)))
        sys.stdout.flush()
        # These follow the report, which would push them off the screen.
        for warning in warnings_in_brief(dict.fromkeys(entry.stack for entry in self._entries)):
            print_error(warning)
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
    for fault in game_records.tally.faults.values():
        seed, (name, colon, rest) = fault.seed, fault.text.partition(":")
        count = _n(
            fault.games,
            "{n} game faulted. The first had the seed {seed}:",
            "{n} games faulted. The first had the seed {seed}:",
            seed=seed,
        )
        print("", count, paths.get(name, name) + colon + rest, sep="\n", file=sys.stderr)
        if words := _command_to_watch(entry, game_records.series, fault):
            print(_("To watch it: {command}", command=printable(shell_quoting.join(words))), file=sys.stderr)


def _command_to_watch(entry: Entry, series: Series, fault: Fault) -> list[str] | None:
    """The seed will do if the bots at a table make the same moves. Otherwise the moves are saved, if they can be.

    Bots at a table have practised only one set of rules, and get their chances of an `anytime` move in another order.
    """
    if fault.moves and ((series.is_paired and not series.is_random) or GameInfo(entry.game).anytime_actions):
        plan = Plan(entry.words[0], settings=entry.point.settings, seats=tuple(map(PlannedSeat, series.seats)))
        path = temporary_save(setup_of(plan, entry.stack, fault.seed), fault.moves)
        return ["cardlang", "replay", str(path)] if path else None
    words = ["cardlang", "run", *entry.words, "--players", str(entry.game.players), "--seed", str(fault.seed)]
    words += [word for setting in entry.point.settings.items() for word in ("--set", "=".join(setting))]
    return [*words, "--seats", ",".join(series.seats)]
