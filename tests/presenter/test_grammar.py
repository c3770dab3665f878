"""A game's own texts read well for their reader, and the log says nothing twice."""

import pytest
from sitting import advanced, can, log_of, presenter_of, started

from cardlang.presenter import reference
from cardlang.presenter.targets import Target

RUNNING = """
    track votes per player = 0 "Bonus votes"
    track marks per player: list of Number = [] "Marks"
    phase main "The lead is with {active}":
      move Card(red, 1) to seat(1).hand
      seat(1) must run
      do counting
      do marking
      do showing
    phase counting "The count":
      add 1 to seat(2).votes
    phase marking:
      add 4 to seat(2).marks
    phase showing:
      turn seat(1).hand face up
      say "It was {top(seat(1).hand)}."
    action run "Run {count(my.hand) + 1} mile(s) with {me}'s dog":
      add 2 to my.score
    goal highest my.score
    tell counting ""
    tell marking "Marks are made"
    """


def test_a_prompt_and_a_description_fit_their_numbers_and_the_name_you(write_game):
    prompt = presenter_of(started(write_game(RUNNING), 2), 0).scene().prompt
    assert prompt.heading == "The lead is with you"
    assert "Run 2 miles with your dog" in next(o for o in prompt.options if o.target == Target("action", "run"))


def test_the_log_leaves_out_what_the_games_own_lines_cover(write_game):
    state = started(write_game(RUNNING), 2)
    state.apply({"seat": 0, "action": "run"})
    log = "\n".join(log_of(state))
    assert "Ash: +1 bonus vote" in log and "votes" not in log
    assert "Marks are made\nIt was red 1" in log
    assert "The count" not in log


def test_the_result_names_an_action_whose_description_has_values(write_game):
    state = started(write_game(RUNNING), 2)
    state.apply({"seat": 0, "action": "run"})
    assert state.view(0).to_dict()["result"]["breakdown"] == [{"label": "Run", "amounts": [2, 0]}]


def test_a_pile_of_the_player_called_you_is_yours(write_game):
    text = """
    phase main:
      do naming(seat(1).hand, seat(2).hand)
    phase naming(one: Pile of Card, other: Pile of Card) "Compare {one} with {other}":
      seat(1) must wait
    """
    assert started(write_game(text), 2).view(0).to_dict()["prompt"] == "Compare your hand with Ash's hand"


def test_cribbage_names_the_hands_at_the_show():
    log = log_of(advanced(started("cribbage", 2), lambda view: can(view, "go_on")))
    assert any(line.startswith("Ash shows ") for line in log)


def test_rummy_names_the_cards_of_every_meld():
    state = advanced(started("rummy", 2, seed=3), lambda view: any(z["name"] == "melds" for z in view["zones"]))
    assert "You meld A♣, 2♣, Joker" in log_of(state, 1)


def test_a_joker_has_no_empty_columns():
    view = started("rummy", 2).view(0).to_dict()
    joker = next(face for face in view["game"]["faces"] if face["label"] == "Joker")
    assert reference.details(view, joker).columns == []


@pytest.mark.parametrize(
    ("effect", "is_lit"),
    [
        ("move 1 from deck to table", True),
        ("add 1 to my.score\n      move 1 from deck to my.hand", True),
        ("add 1 to my.score\n      move 1 from deck to table", False),
        ("move 1 from deck to table\n      move first(table) to bottom of deck", False),
    ],
)
def test_a_pile_stands_for_an_action_only_if_that_is_about_its_cards(write_game, effect, is_lit):
    text = f"""
    phase main:
      move Card to deck
      seat(1) must run
    action run:
      {effect}
    """
    options = presenter_of(started(write_game(text), 2), 0).scene().prompt.options
    assert any(option.target.kind == "pile" for option in options) == is_lit
