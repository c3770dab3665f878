"""Files that run away, or that are as large as the limits allow, in WebAssembly."""

import pytest
from agreement import assert_agree
from runaway_games import HEAD, RUNAWAYS

import cardlang

LOOPS = [name for name, (text, _) in RUNAWAYS.items() if "repeat until no:" in text and "scenario" not in name]


@pytest.mark.parametrize("name", LOOPS)
def test_a_few_rounds_of_a_runaway_cost_enough_steps(write_game, name):
    text = RUNAWAYS[name][0].replace("repeat until no:", "repeat 3 times:")
    assert_agree(cardlang.load(write_game(HEAD + text)), 1, 1)
