"""`cardlang lsp`: the language server, on standard input and output."""

from __future__ import annotations

import logging
from argparse import Namespace

from cardlang.cli.main import FINE
from cardlang.dsl import lang
from cardlang.dsl.lsp.server import server


def main(options: Namespace) -> int:
    lang.use(lang.ENGLISH)  # as all that is said about a game file is
    # pygls would log a refused rename as a crash. The editor is told of every error anyway.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server.start_io()
    return FINE
