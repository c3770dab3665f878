"""Sits a person at a table or in the lobby, on screen or by plain prompts, and says what is left afterwards."""

from __future__ import annotations

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from cardlang import shell
from cardlang.cli import streams
from cardlang.cli.error_output import complain
from cardlang.cli.main import FAULT, FINE
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.loading import translation_warnings
from cardlang.dsl.source import printable
from cardlang.network.lobby import NetworkLobby
from cardlang.table.interface import Replay, Table
from cardlang.table.session import NO_WAITING, Pace, Session


def is_plain(options: Namespace) -> bool:
    has_screen = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return bool(getattr(options, "plain", False) or not (has_screen or getattr(options, "in_a_tab", False)))


def pace_for(options: Namespace) -> Pace | None:
    return NO_WAITING._replace(is_timed=bool(sys.stdin and sys.stdin.isatty())) if is_plain(options) else None


def lobby_for(options: Namespace) -> NetworkLobby:
    return NetworkLobby(pace_for(options), has_screen=not is_plain(options))


@contextmanager
def starting_up() -> Iterator[None]:
    """It makes many objects and next to no garbage, so looking for some only delays the first frame."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def sit(options: Namespace, table: Table | None = None, replay: Replay | None = None) -> int:
    """With neither a table nor a replay, in the lobby."""
    lobby = lobby_for(options)
    if is_plain(options):
        from cardlang.plain import app as prompts

        table, fault = prompts.sit(lobby, table, replay)
        return _afterwards(table, fault)
    with starting_up():
        from cardlang.tui.app import TableApp
    app = TableApp(table, lobby=lobby, replay=replay)
    try:
        warn = partial(app.notify, severity="warning", timeout=15, markup=False)
        with translation_warnings.on_screen(warn), streams.drawing_on_stdout():
            app.run()
    finally:
        app.leave_table()
    screen = app.table_screen
    if screen and screen.farewell:
        print(screen.farewell)
    return _afterwards(app.table, app.trouble or (screen.fault if screen else None)) or app.return_code or FINE


def _afterwards(table: Table | None, fault: str | None) -> int:
    session: Session | None = getattr(table, "session", None)
    if session is None:
        if fault:
            complain(fault)
        return FAULT if fault else FINE
    from cardlang.saves import save_list

    save_list.prune()
    if fault:
        complain(f"{fault}\n  The game's seed was {session.seed}.")
    if session.save_trouble:
        print(session.save_trouble, file=sys.stderr)
    elif session.keeper and not session.state.is_over:
        path = session.keeper.path
        latest = next((game.path for game in save_list.saved_games() if not game.finished), None)
        command = "cardlang resume" + ("" if path == latest else f" {shell.file_argument(path)}")
        print(printable(_("The game is saved. To go on: {command}", command=command)), file=sys.stderr)
    return FAULT if fault else FINE
