"""Reads the command line and hands over to a command."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Sequence

from cardlang.cli import streams
from cardlang.cli.arguments import language_asked_for, parser
from cardlang.cli.error_output import complain
from cardlang.dsl.diagnostics import GameError, RequestError
from cardlang.dsl.i18n import messages
from cardlang.dsl.loading import translation_warnings
from cardlang.interpreter.engine import RuleError
from cardlang.table.interface import Refused

FINE, FAULT, WRONG_USAGE = 0, 1, 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    streams.prepare()
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Before the rest is read, since the help and the complaints are in that language too.
    messages.set_default(language_asked_for(words) or messages.of_locale())
    if "_ARGCOMPLETE" in os.environ:
        from cardlang.cli.shell_completion import answer_the_shell

        answer_the_shell(parser())
    options = parser().parse_args(words)
    translation_warnings.print_with(complain)
    try:
        # Each command imports only what it needs, to start quickly.
        status: int = importlib.import_module(f"cardlang.cli.{options.command or 'lobby'}_command").main(options)
        sys.stdout.flush()
    except (GameError, RuleError) as error:
        complain(str(error))
        return WRONG_USAGE if isinstance(error, RequestError) else FAULT
    except Refused as refusal:
        complain(str(refusal))
        return FAULT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAULT
    return status
