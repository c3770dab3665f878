"""Runs every scenario in programs/, and checks that a scenario which should fail does."""

from functools import cache
from pathlib import Path

import pytest

from cardlang.dsl.load import FileStack
from cardlang.interpreter.scenarios.runner import run_scenario

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.game"))
stack_of = cache(FileStack)


@pytest.mark.parametrize(
    ("path", "scenario"),
    [
        pytest.param(path, scenario, id=f"{path.stem}: {scenario.title.span.text}")
        for path in PROGRAMS
        for scenario in stack_of(path).scenarios
    ],
)
def test_scenario(path, scenario):
    failure = run_scenario(stack_of(path).scenario_rules(scenario))
    assert failure is None, failure.render()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("expect count(active.hand) == 5", "Here `count(active.hand)` is 2."),
        ("expect winners is empty", "The game is not over"),
        ("put 4 Card(red, 9) in deck", "The box has 3 cards left"),
        ("active chooses play(Card(red, 2))", "refused by `only_ones`: Ones only"),
        ("seat(2) chooses play(Card(red, 1))", "The game is waiting for seat(1)"),
        ("active passes", "You cannot pass now"),
        ("active cannot play(Card(red, 1))", "should be refused, but it is allowed"),
        ("active cannot play(Card(red, 3)) because only_ones", "refused for another reason"),
        ("move 1 from deck to table", "`deck` is empty"),
    ],
)
def test_a_failing_scenario_names_its_line(write_game, line, words):
    stack = FileStack(
        write_game(f"""
        phase setup:
          move Card to deck
        phase main:
          active must play
        rule only_ones on play "Ones only":
          require card.value == 1
        scenario "Fails" for 2 players:
          put Card(red, 1), Card(red, 2) in active.hand
          start main
          {line}
        """)
    )
    failure = run_scenario(stack.scenario_rules(stack.scenarios[0]))
    assert failure.span.line_text.strip() == line
    assert words in failure.render()
