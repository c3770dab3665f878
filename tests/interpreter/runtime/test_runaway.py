"""A stranger's file cannot hang the game or fill the memory."""

import re

import pytest
from helpers import some_of
from runaway_games import RUNAWAYS, refusal_of


@pytest.mark.parametrize("name", some_of(RUNAWAYS, 2))
def test_a_runaway_is_refused(tmp_path, name):
    assert re.search(RUNAWAYS[name][1], refusal_of(name, tmp_path))
