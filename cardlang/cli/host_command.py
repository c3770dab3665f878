"""`cardlang host`: open a table for friends, for a new game or a saved one."""

from __future__ import annotations

import os
from argparse import Namespace

from cardlang.cli import open_table
from cardlang.cli.main import EXIT_FAULT
from cardlang.cli.resume_command import confirm_damaged
from cardlang.cli.run_command import read_plan, seed_of
from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _, is_you
from cardlang.dsl.spreadsheet_warnings import warnings_in_brief
from cardlang.network.hosting import HostedGame
from cardlang.network.links import LOOPBACK, Address, is_web_address
from cardlang.network.links_file import LinksFile
from cardlang.network.lobby import hosted_plan, unnamed
from cardlang.saves import paths
from cardlang.saves.reading import Saved, open_save
from cardlang.saves.setup import Setup
from cardlang.table.interface import HUMAN
from cardlang.table.lobby import setup_of
from cardlang.table.session import Session


def main(options: Namespace) -> int:
    address, warnings = _address(options), []
    if options.game.endswith(paths.SUFFIX):
        saved = _saved(options)
        if saved.damage and not confirm_damaged(saved):
            return EXIT_FAULT
        links = LinksFile.new(saved.setup, address, _own_seat(options, saved.setup), [])
        links.has_begun = True
        hosted = HostedGame(Session.resumed(saved), links)
    else:
        plan, stack, _game = read_plan(options, others=HUMAN)
        setup = setup_of(hosted_plan(plan), stack, seed_of(options))
        _check_names(setup)
        own = _own_seat(options, setup)
        hosted = HostedGame.new(setup, address, host_seat=own, unnamed=unnamed(plan), path=options.save, stack=stack)
        warnings = warnings_in_brief([stack])
    return open_table.run(options, hosted.host_table(has_screen=not open_table.is_plain(options)), warnings=warnings)


def _address(options: Namespace) -> Address:
    if options.key and not options.cert:
        raise refusal(_("--key needs --cert."))
    if options.url and not is_web_address(options.url):
        raise refusal(_("--url needs a web address, such as https://cards.example.org"))
    # A resumed game may be started from another folder.
    cert, key = (path and os.path.abspath(path) for path in (options.cert, options.key))
    listen = (options.listen or "").strip("[]")  # as an IPv6 address is written in a link
    return Address(listen or LOOPBACK, options.port, options.url, cert, key)


def _saved(options: Namespace) -> Saved:
    given = [options.players, options.variants, options.settings, options.seats, options.save]
    if any(given) or options.seed is not None:
        raise refusal(_("A saved game has its rules, seats and deal already."))
    saved = open_save(options.game)
    _check_names(saved.setup)
    return saved


def _check_names(setup: Setup) -> None:
    if any(is_you(seat.name) for seat in setup.seats):
        raise refusal(_("A game in which a seat is called “You” cannot be shared."))


def _own_seat(options: Namespace, setup: Setup) -> int | None:
    people = (number for number, seat in enumerate(setup.seats) if seat.kind == HUMAN)
    return None if open_table.is_plain(options) else next(people, None)
