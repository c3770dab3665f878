"""Warnings of mistakes that would pass in silence. faults/card_warnings.txt is marked as in test_language_faults."""

import pytest
import test_language_faults as faults
from helpers import ROOT, cards_in

from cardlang.dsl.lint.warnings import card_warnings
from cardlang.dsl.load import FileStack
from cardlang.dsl.validation import validate

PLAY = "phase main:\n  move Card to deck\n  active must play\n  active must wait\n"


@pytest.mark.parametrize("text", list(faults.cases("card_warnings")))
def test_check_warns_of_each_mistake_and_of_nothing_else(tmp_path, request, text):
    text = text.replace("phase main:\n  active must wait\n", PLAY)
    faults.test_check_tells_of_each_fault_and_of_nothing_else(tmp_path, request, text)


@pytest.mark.parametrize(
    "path", sorted([*ROOT.glob("games/*.game"), *ROOT.glob("examples/*.game")]), ids=lambda path: path.stem
)
def test_no_bundled_game_is_warned_of_its_cards(path):
    assert [warning.render() for warning in card_warnings(FileStack(path).rules())] == []


def test_a_leak_is_found_for_one_number_of_players(write_game):
    path = write_game('phase setup:\n  say "{top(deck).label}"')
    assert [found.span.text for found in validate(FileStack(path), 3, {})[1]] == ["top(deck).label"]


def test_defines_that_double_at_every_link_do_not_hang_the_check(write_game):
    links = "".join(f"define d{n} = d{n + 1} + d{n + 1}\n" for n in range(40))
    path = write_game(links + 'define d40 = 1\nphase setup:\n  say "{d0}"')
    assert card_warnings(FileStack(path).rules()) == []


def test_the_advised_let_keeps_the_cards(start_game):
    state = start_game("""
        phase setup:
          move Card(red, 1) to seat(1).hand
          move Card(blue, 2) to seat(2).hand
          let held = [card for card in seat(1).hand]
          move seat(2).hand to seat(1).hand
          move held to seat(2).hand
    """)
    assert [cards_in(state, "hand", seat) for seat in (0, 1)] == [["blue 2"], ["red 1"]]
