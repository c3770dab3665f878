"""`cardlang lsp`: the language server, on standard input and output."""

from __future__ import annotations

import logging
import sys
from argparse import Namespace

from cardlang.cli.main import EXIT_FAULT, EXIT_OK
from cardlang.dsl.i18n import messages
from cardlang.dsl.lsp.server import lifecycle, server


def main(options: Namespace) -> int:
    messages.set_default(messages.ENGLISH)  # Messages for authors are always in English.
    # pygls would log a refused rename as a crash. The editor is told of every error anyway.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    # pygls closes the stream that it is given, and standard output must outlive it.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
    return EXIT_FAULT if lifecycle.has_exited and not lifecycle.has_shut_down else EXIT_OK
