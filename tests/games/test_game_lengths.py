"""A bundled game stays short enough to read as a rulebook."""

import re

import pytest

from cardlang.dsl.loading.files import BUNDLED, bundled_names

NAMES = [name for name in bundled_names() if not name.startswith(("terra", "bohnanza"))]


def length(text):
    """Lines that are neither blank nor part of a scenario or of presentation. Comments count."""
    rules = re.sub(r"(?m)^(?:scenario|look of|show|arrange|tell|tip|guide|length)\b.*(?:\n(?:[ \t].*)?$)*", "", text)
    # A private define that no rule calls serves presentation alone.
    for found in re.finditer(r"(?m)^define (_\w+).*(?:\n[ \t].*)*", rules):
        if len(re.findall(rf"\b{found[1]}\b", rules)) == 1:
            rules = rules.replace(found[0], "")
    return sum(1 for line in rules.splitlines() if line.strip())


def test_blank_lines_and_scenarios_are_left_out():
    assert length('game "G"\n\n# Why.\nscenario "S" for 2 players:\n  a\n\n  b\nphase main:\n  stop\n') == 4


def test_presentation_is_left_out():
    assert length('look of Card:\n  icon "*"\ntell play ""\nguide "Win."\ndefine shown = 1\n') == 1
    assert length('define _a =\n  1\nshow _a "A"\ndefine _b = 2\ngoal highest _b\n') == 2


@pytest.mark.parametrize("name", NAMES)
def test_a_game_is_short(name):
    assert length((BUNDLED / f"{name}.game").read_text("utf-8")) <= (80 if name == "hearts" else 150)
