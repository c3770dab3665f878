"""`cardlang run`: play a game."""

from __future__ import annotations

import sys
from argparse import Namespace

from cardlang.api import Game, fresh_seed, game_of
from cardlang.bots.registry import KINDS
from cardlang.cli import open_table
from cardlang.cli.error_output import print_error
from cardlang.cli.seats_option import player_count, read_seats
from cardlang.dsl.diagnostics import GameError, RequestError, refusal
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import FileLoader
from cardlang.dsl.spreadsheet_warnings import warnings_in_brief
from cardlang.interpreter.engine import RuleError
from cardlang.saves.autosave import refuse_path
from cardlang.table.hot_seat import table_for
from cardlang.table.interface import HUMAN
from cardlang.table.lobby import setup_of
from cardlang.table.lobby_interface import Plan, PlannedSeat
from cardlang.table.session import Session


def main(options: Namespace) -> int:
    if options.browser:
        return _run_in_a_browser(options)
    if options.watch:
        return _run_workshop(options)
    with open_table.starting_up():
        plan, stack, game = read_plan(options, others="normal")
        session = Session.of(setup_of(plan, stack, seed_of(options)), open_table.pace_for(options), options.save, game)
    return open_table.run(options, table_for(session), warnings=warnings_in_brief([stack]))


def _run_in_a_browser(options: Namespace) -> int:
    from cardlang.cli import browser_play
    from cardlang.web import pictures

    browser_play.check(options)
    plan, stack, game = read_plan(options, others="normal")
    for warning in warnings_in_brief([stack]):
        print_error(warning)
    setup = setup_of(plan, stack, seed_of(options))
    return browser_play.play(Session.of(setup, None, options.save, game), pictures.note_folders(stack, setup.bundle))


def _run_workshop(options: Namespace) -> int:
    """A game that does not load yet has no table to show, so until it does its faults are printed."""
    from cardlang.workshop.file_watcher import WatchedFiles
    from cardlang.workshop.workshop_table import WorkshopTable, short_seed

    if open_table.is_plain(options):
        raise refusal(_("The workshop needs the full screen, in a terminal and without --plain."))
    files, seed = WatchedFiles(), short_seed() if options.seed is None else options.seed
    while True:
        try:
            plan, stack, _game = read_plan(options, "normal", files.loader())
            table = WorkshopTable(plan, seed, files, path=options.save)
            break
        except RequestError:
            raise
        except (GameError, RuleError) as error:
            print_error(str(error), end="\n\n")
            print(_("Waiting for the file to be saved again. Ctrl-C gives up."), end="\n\n", file=sys.stderr)
            files.wait_for_a_change(is_broken=True)
    return open_table.run(options, table, warnings=warnings_in_brief([stack]))


def read_plan(options: Namespace, others: str, loader: FileLoader | None = None) -> tuple[Plan, FileStack, Game]:
    """Reads the game, settings and seats from the options. If only one person is named, `others` fills the rest."""
    if options.save and (reason := refuse_path(options.save)):
        raise refusal(reason)
    seats = read_seats(options.seats, [HUMAN, *KINDS]) or [PlannedSeat(HUMAN)]
    settings = dict(options.settings)
    stack = FileStack(options.game, options.variants, loader or FileLoader(scenarios=False))
    game = game_of(stack, player_count(options.players, seats), settings)
    seats += [PlannedSeat(others if seats[0].kind == HUMAN else seats[0].kind)] * (game.players - len(seats))
    return Plan(options.game, tuple(options.variants), settings, tuple(seats)), stack, game


def seed_of(options: Namespace) -> int:
    return fresh_seed() if options.seed is None else int(options.seed)
