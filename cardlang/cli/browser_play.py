"""`--browser`: play alone in a browser on this computer, until Ctrl-C."""

from __future__ import annotations

import os
import sys
import time
import webbrowser
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardlang.cli import open_table
from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _
from cardlang.network.hosting import HostedGame
from cardlang.table.session import Session


def check(options: Namespace) -> None:
    for flag in ("plain", "watch"):
        if getattr(options, flag, False):
            raise refusal(_("{option} is for the terminal, so it does not go with --browser.", option=f"--{flag}"))


def play(session: Session, picture_folders: Sequence[Path] | None = None) -> int:
    """Returns the exit status."""
    if len(session.people) > 1:
        raise refusal(_("--browser is for one person."), _("To give each person a link, use cardlang host."))
    hosted = HostedGame(session, None, picture_folders)
    try:
        with suppress(KeyboardInterrupt):
            print(_("Play in your browser, at this link. Ctrl-C here closes the table."), file=sys.stderr)
            print(hosted.host_link, flush=True)
            if _has_a_desktop():
                with suppress(webbrowser.Error):
                    webbrowser.open(hosted.host_link)
            while True:
                time.sleep(60)  # On Windows, Ctrl-C would not end a wait for a lock.
    finally:
        hosted.close()
    return open_table.report_outcome(hosted.session, hosted.session.fault)


def _has_a_desktop() -> bool:
    """Without one, `webbrowser` would fill the terminal with a text browser, which cannot show the table."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
