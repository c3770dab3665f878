"""`cardlang check`: faults and warnings at every player count, then a few trial games."""

from __future__ import annotations

import json
from argparse import Namespace

from cardlang.analysis.trial_games import trial_games
from cardlang.cli.error_output import complain
from cardlang.cli.main import FAULT, FINE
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
    # A translation's faults are among the findings.
    translation_warnings.print_with(None)
    findings: list[Diagnostic] = []
    for name in options.file:
        found, verdict = _check(name, options)
        findings += found
        if not options.json:
            for diagnostic in found:
                complain(diagnostic.render(), end="\n\n")
            print(printable(f"{name}: {verdict}"), flush=True)
    if options.json:
        print(
            json.dumps({"format": FORMAT, "diagnostics": [diagnostic.to_dict() for diagnostic in findings]}, indent=2)
        )
    return FAULT if any(diagnostic.severity == "error" for diagnostic in findings) else FINE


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
    return found, " and ".join(counts) or "no faults" + (
        f" with {players} player{'s' * (players != '1')}" if loaded else ""
    )
