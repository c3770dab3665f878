"""`cardlang test`: run the scenarios of some files."""

from __future__ import annotations

from argparse import Namespace

from cardlang.cli.error_output import print_error
from cardlang.cli.main import EXIT_FAULT, EXIT_OK
from cardlang.dsl.diagnostics import GameError, RequestError
from cardlang.dsl.load import FileStack
from cardlang.dsl.source import printable
from cardlang.dsl.syntax import declarations as d
from cardlang.interpreter.engine.authoring import run_scenario


def main(options: Namespace) -> int:
    settings = dict(options.settings)
    passed = failed = 0
    for name in options.file:
        try:
            stack = FileStack(name, options.variants)
            stack.rules(options.players, settings)
        except RequestError:
            raise
        except GameError as error:
            print_error(str(error), end="\n\n")
            failed += 1
            continue
        scenarios = [scenario for scenario in stack.scenarios if options.players in (None, scenario.players.value)]
        print(printable(name) + ("" if scenarios else ": no scenarios"))
        for scenario in scenarios:
            failure = _failure(stack, scenario, settings)
            print(f"  {'FAIL' if failure else 'ok':4}  {scenario.title.span.text[1:-1]}", flush=True)
            if failure:
                print_error(failure, end="\n\n")
            passed, failed = passed + (not failure), failed + bool(failure)
    print(f"{passed} passed, {failed} failed")
    return EXIT_FAULT if failed else EXIT_OK


def _failure(stack: FileStack, scenario: d.Scenario, settings: dict[str, object]) -> str | None:
    try:
        failure = run_scenario(stack.scenario_rules(scenario, settings))
    except GameError as error:
        return str(error)
    return failure and failure.render()
