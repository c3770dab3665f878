"""`cardlang check`: faults and warnings at every player count, then a few trial games."""

from __future__ import annotations

import json
from argparse import Namespace

from cardlang.analysis.trial_games import trial_games
from cardlang.cli.error_output import print_error
from cardlang.cli.main import EXIT_FAULT, EXIT_OK
from cardlang.dsl.diagnostics import Diagnostic, GameError, RequestError, counted, listing
from cardlang.dsl.ir.rules import Rules
from cardlang.dsl.lint.translations import translation_faults
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading import translation_warnings
from cardlang.dsl.loading.files import FileLoader
from cardlang.dsl.source import printable
from cardlang.dsl.validation import validate

FORMAT = 1


def main(options: Namespace) -> int:
    # A translation's faults are reported with the other diagnostics, so they need no warning of their own.
    translation_warnings.print_with(None)
    diagnostics: list[Diagnostic] = []
    for name in options.file:
        found, summary = _check(name, options)
        diagnostics += found
        if not options.json:
            for diagnostic in found:
                print_error(diagnostic.render(), end="\n\n")
            print(printable(f"{name}: {summary}"), flush=True)
    if options.json:
        report = {"format": FORMAT, "diagnostics": [diagnostic.to_dict() for diagnostic in diagnostics]}
        print(json.dumps(report, indent=2))
    return EXIT_FAULT if any(diagnostic.severity == "error" for diagnostic in diagnostics) else EXIT_OK


def _check(name: str, options: Namespace) -> tuple[list[Diagnostic], str]:
    loaded: list[Rules] = []
    try:
        stack = FileStack(name, options.variants, FileLoader(recover=True))
        loaded, found = validate(stack, options.players, dict(options.settings))
        if stack.is_library:
            loaded = []
        if not any(diagnostic.severity == "error" for diagnostic in found):
            found += trial_games(loaded, stack, dict(options.settings))
        found += translation_faults(stack.files)
    except RequestError:
        raise
    except GameError as error:
        found = list(error.diagnostics)
    errors = sum(diagnostic.severity == "error" for diagnostic in found)
    counts = [counted(number, noun) for number, noun in ((errors, "error"), (len(found) - errors, "warning")) if number]
    players = listing([str(rules.players) for rules in loaded])
    checked = f" with {players} player{'s' * (players != '1')}" if loaded else ""
    return found, " and ".join(counts) or f"no faults{checked}"
