"""Warnings about secrets that are not cards. faults/secret_warnings.txt is marked as in test_language_faults."""

import re

import pytest
import test_language_faults as faults
from helpers import TESTS

from cardlang.dsl.load import FileStack
from cardlang.dsl.validation import validate

PLAY = "phase main:\n  move Card to deck\n  active must play\n  active must wait\n"
TRACKS = {
    "cash": "private track cash per player = 5\n",
    "is_wolf": "private track is_wolf per player = no\n",
    "answer": "hidden track answer = 4\n",
    "victim": "hidden track victim: Player = none\n",
}


@pytest.mark.parametrize("text", list(faults.cases("secret_warnings")))
def test_check_warns_of_each_exposed_secret_and_of_nothing_else(tmp_path, request, text):
    tracks = "".join(line for name, line in TRACKS.items() if re.search(rf"\b{name}\b", text))
    text = text.replace("phase main:\n  active must wait\n", PLAY) + tracks
    faults.test_check_tells_of_each_fault_and_of_nothing_else(tmp_path, request, text)


@pytest.mark.parametrize("name", ["skirmish", "masquerade"])
def test_a_sound_game_of_effects_or_secrets_gets_no_warning(name):
    found = validate(FileStack(TESTS / "interpreter" / "games" / f"{name}.game"), None, {})[1]
    assert [diagnostic.render() for diagnostic in found] == []
