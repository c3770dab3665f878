"""The whole games and variants printed in the docs work, and the reference agrees with the code."""

import re
import textwrap
from pathlib import Path

import pytest

from cardlang.dsl import limits
from cardlang.dsl.check.calls import BUILT_IN, SCENARIO_VALUES
from cardlang.dsl.load import Stack, examine
from cardlang.dsl.syntax_errors import RESERVED
from cardlang.interpreter.scenarios import run_scenario

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
FENCED = re.compile(r"^ *```[^\n]*\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def whole_files():
    for page in PAGES:
        for block in FENCED.findall(page.read_text(encoding="utf-8")):
            text = textwrap.dedent(block)
            if header := re.match(r'(?:game|variant) "([^"]*)', text):
                yield pytest.param(text, id=f"{page.name}: {header[1]}")


def test_the_docs_hold_whole_files():
    assert list(whole_files())


@pytest.mark.parametrize("text", list(whole_files()))
def test_whole_file_loads_and_passes_its_scenarios(text, tmp_path):
    path = tmp_path / "example.game"
    path.write_text(text, encoding="utf-8")
    stack = Stack(path)
    _, diagnostics = examine(stack, None, {})
    assert not diagnostics, "\n\n".join(diagnostic.render() for diagnostic in diagnostics)
    for scenario in stack.scenarios:
        failure = run_scenario(stack.scenario_rules(scenario))
        assert failure is None, failure.render()


def test_limits_table_agrees_with_the_code():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", REFERENCE.partition("\n## Limits\n")[2])
    documented = {name: int(value.replace(",", "")) for value, name in rows}
    assert documented == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_every_built_in_is_in_the_reference():
    assert [name for name in [*BUILT_IN, *SCENARIO_VALUES] if not re.search(f"`{name}[(`]", REFERENCE)] == []


def test_reserved_words_agree_with_the_code():
    listed = re.search(r"These words cannot be names: `([^`]*)`", REFERENCE)
    assert listed
    assert set(listed[1].split()) == set(RESERVED)
