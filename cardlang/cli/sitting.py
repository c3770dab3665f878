"""Sits a person at a table or in the lobby, on screen or by plain prompts, and says what is left afterwards."""

from __future__ import annotations

import gc
import os
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from cardlang.cli.main import FAULT, FINE
from cardlang.dsl.lang import _
from cardlang.dsl.source import printable
from cardlang.table.lobby import LocalLobby
from cardlang.table.local import LocalTable
from cardlang.table.protocol import Replay
from cardlang.table.session import NO_WAITING, Pace


def is_plain(options: Namespace) -> bool:
    has_screen = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return bool(getattr(options, "plain", False) or not has_screen)


def pace_for(options: Namespace) -> Pace | None:
    return NO_WAITING if is_plain(options) else None


@contextmanager
def starting_up() -> Iterator[None]:
    """It makes many objects and next to no garbage, so looking for some only delays the first frame."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def sit(options: Namespace, table: LocalTable | None = None, replay: Replay | None = None) -> int:
    """With neither a table nor a replay, in the lobby."""
    lobby = LocalLobby(pace_for(options))
    if is_plain(options):
        from cardlang.plain import prompts

        table, fault = prompts.sit(lobby, table, replay)
        return _afterwards(table, fault)
    with starting_up():
        from cardlang.tui.app import TableApp
    app = TableApp(table, lobby=lobby, replay=replay)
    try:
        app.run()
    finally:
        app.leave_table()
    screen = app.table_screen
    if screen and screen.farewell:
        print(screen.farewell)
    last = screen.table if screen and isinstance(screen.table, LocalTable) else None
    return _afterwards(last, screen.fault if screen else None) or app.return_code or FINE


def _afterwards(table: LocalTable | None, fault: str | None) -> int:
    if table is None:
        return FINE
    from cardlang.saves import folder

    folder.prune()
    session = table.session
    if fault:
        print(f"{fault}\n  The game's seed was {session.seed}.", file=sys.stderr)
    if session.save_trouble:
        print(session.save_trouble, file=sys.stderr)
    elif session.keeper and not session.state.is_over:
        path = session.keeper.path
        command = "cardlang resume" + ("" if folder.home() in path.parents else f" {shlex.quote(str(path))}")
        print(printable(_("The game is saved. To go on: {command}", command=command)), file=sys.stderr)
    return FAULT if fault else FINE
