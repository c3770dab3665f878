"""`cardlang join`: sit at a friend's table."""

from __future__ import annotations

import os
import threading
import time
from argparse import Namespace

from cardlang.cli import open_table, streams
from cardlang.cli.main import EXIT_FAULT, EXIT_OK
from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _, in_current_language
from cardlang.network import links
from cardlang.network.remote_table import RemoteTable
from cardlang.saves.setup import seat_name_fault


def main(options: Namespace) -> int:
    link = options.link or os.environ.pop(links.VARIABLE, None) or streams.ask(_("Paste the link:") + " ")
    if links.socket_url(link) is None:
        raise refusal(links.not_a_link())
    if options.name is not None and (fault := seat_name_fault(options.name)):
        raise refusal(fault)
    table = RemoteTable(link, has_screen=not open_table.is_plain(options), name=options.name, trusted=options.cert)
    if options.in_a_tab:
        from cardlang.tui.app import TableApp

        threading.Thread(target=in_current_language(_exit_with_the_host), args=[table], daemon=True).start()
        # A tab gets no lobby, since it would show the files of the host's computer.
        TableApp(table, teaches=True).run()
        return EXIT_OK
    return open_table.run(options, table)


def _exit_with_the_host(table: RemoteTable) -> None:
    """Ends a tab's process when the host's ends. If the host is killed, nothing else would stop it."""
    host = os.getppid()
    while os.getppid() == host and (table.is_connected or table.closed_reason):
        time.sleep(0.5)
    os._exit(EXIT_FAULT)
