"""Clues and face-up cards: what they show, to whom, and what a sample makes of them."""

import pytest
from helpers import cards_in, events_of, move, zone

import cardlang

RACK = """
    zone rack per player: hidden from owner, ordered
    phase main:
      move Card(red, 1) + Card(blue, 2) + Card(red, 3) to deck
      move Card(green) + Card(red, 9) + Card(blue, 1) to deck
      shuffle deck
      move deck where it.value < 4 and it.colour != green to seat(1).rack
      shuffle seat(1).rack
      {}
      seat(1) must drop
      seat(1) must wait
    action drop:
      choose card from my.rack
      move card to table
    """


def told(state, seat):
    return {clue["position"]: clue["text"] for clue in zone(state, "rack", 0, seat=seat)["clues"]}


def truth(state):
    return [face["values"] for face in zone(state, "rack", 0)["cards"]]


def test_a_column_is_told_of_each_card_and_binds_every_sample(start_game):
    state = start_game(RACK.format("reveal colour of seat(1).rack"))
    colours = [values["colour"] for values in truth(state)]
    assert cards_in(state, "rack", 0, seat=0) == [None] * 4
    assert [text.split(",")[0] for text in told(state, 0).values()] == colours
    samples = [state.sample(0, seed) for seed in range(30)]
    assert all([values["colour"] for values in truth(sample)] == colours for sample in samples)
    assert len({str(truth(sample)) for sample in samples}) > 5
    assert all((sample.view(0), sample.events(0)) == (state.view(0), state.events(0)) for sample in samples)
    assert samples[0].sample(0, 1).view(cardlang.REFEREE) == samples[1].view(cardlang.REFEREE)


def test_whether_tells_no_more_than_yes_or_no_and_clues_add_up(start_game):
    state = start_game(RACK.format("reveal whether it.value == 1 of seat(1).rack"))
    assert list(told(state, 0).values()) == ["1" if values["value"] == 1 else "not 1" for values in truth(state)]
    state = start_game(RACK.format("reveal whether it.value == 1 of seat(1).rack\n      reveal colour of seat(1).rack"))
    assert {"red, 1", "blue, 1"} < set(told(state, 0).values())


def test_a_clue_for_one_player_is_nothing_to_the_others_even_in_a_sample(start_game):
    state = start_game(RACK.format("reveal value of seat(1).rack to seat(2)"))
    assert told(state, 0) == told(state, None) == {}
    assert events_of(state, "clue", 0)[0]["cards"] == [None] * 4
    assert len(told(state, 1)) == 4
    for sample in (state.sample(0, seed) for seed in range(10)):
        assert events_of(sample, "clue", 1)[0]["cards"] == [None] * 4
        assert [clue["known"][-1] for clue in zone(sample, "rack", 0, seat=1)["clues"]] == [
            str(values["value"]) for values in truth(sample)
        ]


def test_a_clue_stays_with_its_card_until_that_moves(start_game):
    state = start_game(RACK.format("reveal value of seat(1).rack"))
    before = list(told(state, 0).values())
    state.apply(move(0, "drop", card={"position": 1}))
    assert list(told(state, 0).values()) == before[:1] + before[2:]
    assert zone(state, "table")["clues"] == []


def test_a_face_up_card_is_seen_anywhere_and_remembered_once_turned_down(start_game):
    state = start_game(RACK.format("turn first(seat(1).rack) face up"))
    first = cards_in(state, "rack", 0)[0]
    assert cards_in(state, "rack", 0, seat=None) == cards_in(state, "rack", 0, seat=0) == [first, None, None, None]
    assert zone(state, "rack", 0, seat=0)["face_up"] == [0]
    state = start_game(RACK.format("turn first(seat(1).rack) face up\n      turn seat(1).rack face down"))
    assert cards_in(state, "rack", 0, seat=0) == [None] * 4
    assert {cards_in(state.sample(0, seed), "rack", 0)[0] for seed in range(10)} == {first}


@pytest.mark.parametrize("line", ["reveal whether it in deck of table", "reveal owner of table"])
def test_a_clue_is_only_about_what_is_printed(start_game, line):
    with pytest.raises(cardlang.GameError, match="A clue"):
        start_game(RACK.format(line))
