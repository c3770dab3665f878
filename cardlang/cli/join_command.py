"""`cardlang join`: sit at a friend's table."""

from __future__ import annotations

import os
from argparse import Namespace

from cardlang.cli import open_table, streams
from cardlang.dsl.diagnostics import refusal
from cardlang.dsl.i18n.messages import _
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
    return open_table.run(options, table)
