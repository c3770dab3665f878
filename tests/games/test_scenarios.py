"""Every bundled game and example loads cleanly and passes its own scenarios."""

import pytest
from helpers import ROOT

from cardlang.dsl.diagnostics import GameError, RequestError
from cardlang.dsl.load import FileStack
from cardlang.dsl.validation import validate
from cardlang.interpreter.scenarios.runner import run_scenario

FILES = [path for folder in ("games", "examples") for path in sorted((ROOT / folder).glob("*.game"))]


def every_scenario():
    for path in FILES:
        try:
            stack = FileStack(path)
        except GameError:
            # test_file_is_clean reports it, and the other files' scenarios still run.
            continue
        for scenario in stack.scenarios:
            yield pytest.param(stack, scenario, id=f"{path.stem}: {scenario.title.span.text[1:-1]}")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_file_is_clean(path):
    stack = FileStack(path)
    _, diagnostics = validate(stack, None, {})
    assert not diagnostics, "\n\n".join(diagnostic.render() for diagnostic in diagnostics)
    assert stack.scenarios or stack.is_library


@pytest.mark.parametrize(("stack", "scenario"), list(every_scenario()))
def test_scenario(stack, scenario):
    failure = run_scenario(stack.scenario_rules(scenario))
    assert failure is None, failure.render()


@pytest.mark.parametrize("players", [3, 5])
def test_terra_partners_refuses_an_odd_table(players):
    with pytest.raises(RequestError, match="Partners need 4 or 6 players"):
        FileStack(ROOT / "games" / "terra-partners.game").rules(players)
