"""Runs a table, a replay or the lobby, full screen or with plain prompts, and then reports on the save."""

from __future__ import annotations

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from cardlang import shell_quoting
from cardlang.cli import streams
from cardlang.cli.error_output import print_error
from cardlang.cli.main import EXIT_FAULT, EXIT_OK
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.loading import translation_warnings
from cardlang.dsl.source import printable
from cardlang.network.lobby import NetworkLobby
from cardlang.table.interface import Replay, Table
from cardlang.table.session import NO_WAITING, Pace, Session


def is_plain(options: Namespace) -> bool:
    has_screen = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return bool(getattr(options, "plain", False) or not has_screen)


def pace_for(options: Namespace) -> Pace | None:
    return NO_WAITING._replace(is_timed=bool(sys.stdin and sys.stdin.isatty())) if is_plain(options) else None


def lobby_for(options: Namespace) -> NetworkLobby:
    return NetworkLobby(pace_for(options), has_screen=not is_plain(options))


@contextmanager
def starting_up() -> Iterator[None]:
    """Pauses the garbage collector. Starting makes little garbage, so collecting only delays the first frame."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def run(
    options: Namespace, table: Table | None = None, replay: Replay | None = None, warnings: Sequence[str] = ()
) -> int:
    """Runs the table or the replay, or the lobby if neither is given. Returns the exit status."""
    for warning in warnings:
        print_error(warning)
    lobby = lobby_for(options)
    if is_plain(options):
        from cardlang.plain import app as prompts

        table, fault = prompts.sit(lobby, table, replay)
        return report_outcome(getattr(table, "session", None), fault)
    with starting_up():
        from cardlang.tui.app import TableApp
    app = TableApp(table, lobby=lobby, replay=replay, teaches=True)
    try:
        warn = partial(app.notify, severity="warning", timeout=15, markup=False)
        for warning in warnings:  # The full screen hides what was printed.
            warn(warning)
        with translation_warnings.on_screen(warn), streams.drawing_on_stdout():
            app.run()
    finally:
        app.leave_table()
    screen = app.table_screen
    if screen and screen.farewell:
        print(screen.farewell)
    fault = app.trouble or (screen.fault if screen else None)
    return report_outcome(getattr(app.table, "session", None), fault) or app.return_code or EXIT_OK


def report_outcome(session: Session | None, fault: str | None) -> int:
    """Prints the fault, if there was one, and how to go on with the game. Returns the exit status."""
    if session is None:
        if fault:
            print_error(fault)
        return EXIT_FAULT if fault else EXIT_OK
    from cardlang.saves import save_list

    save_list.prune()
    if fault:
        print_error(f"{fault}\n  The game's seed was {session.seed}.")
    if session.save_error:
        print(session.save_error, file=sys.stderr)
    elif session.autosave and not session.state.is_over:
        path = session.autosave.path
        latest = next((game.path for game in save_list.saved_games() if not game.finished), None)
        command = "cardlang resume" + ("" if path == latest else f" {shell_quoting.file_argument(path)}")
        print(printable(_("The game is saved. To go on: {command}", command=command)), file=sys.stderr)
    return EXIT_FAULT if fault else EXIT_OK
