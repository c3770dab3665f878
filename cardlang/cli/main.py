"""Reads the command line and hands over to a command."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Sequence

from cardlang.cli import streams
from cardlang.cli.arguments import parser, requested_language
from cardlang.cli.error_output import print_error
from cardlang.dsl.diagnostics import GameError, RequestError
from cardlang.dsl.i18n import messages
from cardlang.dsl.loading import translation_warnings
from cardlang.interpreter.engine import RuleError
from cardlang.table.interface import Refused

EXIT_OK, EXIT_FAULT, EXIT_USAGE = 0, 1, 2
EXIT_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    streams.prepare()
    words = list(sys.argv[1:] if arguments is None else arguments)
    # The language is set before the arguments are parsed, since help and usage errors are translated too.
    messages.set_default(requested_language(words) or messages.of_locale())
    if "_ARGCOMPLETE" in os.environ:
        from cardlang.cli.shell_completion import autocomplete

        autocomplete(parser())
    options = parser().parse_args(words)
    translation_warnings.print_with(print_error)
    try:
        # Each command imports only what it needs, to start quickly.
        status: int = importlib.import_module(f"cardlang.cli.{options.command or 'lobby'}_command").main(options)
        sys.stdout.flush()
    except (GameError, RuleError, Refused) as error:
        print_error(str(error))
        return EXIT_USAGE if isinstance(error, RequestError) else EXIT_FAULT
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_FAULT
    return status
