"""Loading, and moves as plain data."""

import copy
import pickle

import pytest
from helpers import card, cards_in, face, legal, loaded, move, track, view

import cardlang

HANDS = """
    phase setup:
      move Card(red) to seat(1).hand
      move Card(green) to seat(2).hand
      move Card(blue) to deck
    phase main:
      repeat 3 times:
        seat(1) must play or steal or pair or name or empty_hand
    action steal:
      choose card from seat(2).hand
      move card to my.hand
    action pair:
      choose cards as 2 of my.hand
      require same(cards.value) "They must match"
    action name:
      choose colour from Colour
      choose player from everyone
      choose pile from [deck, table]
      choose number from 1 to 2
    action empty_hand "Only with no cards":
      require table is not empty "The table is bare"
      choose number from 1 to top(table).value
    anytime action drop:
      choose card from my.hand
      move card to discard
    rule no_twos on play "{card} may not be played":
      require card.value != 2
"""
TRADE = """
    phase main:
      move Card(red) to seat(1).hand
      move Card(green) to seat(2).hand
      move Card(blue, 1) to table
      trade among everyone:
        give from my.hand + table
        receive into my.hand
"""


@pytest.fixture
def state(start_game):
    return start_game(HANDS)


@pytest.fixture
def market(start_game):
    state = start_game(TRADE, players=3)
    state.apply(move(0, "offer", partner=1, give=[card("red", 1), card("blue", 1)], want=[face("green", 2)]))
    return state


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "tera"}, "Did you mean `terra`"),
        ({"game": "french_deck"}, "is a library"),
        ({"game": "terra", "players": 9}, "3 to 6 players, not 9"),
        ({"game": "terra", "players": 4.0}, "whole number"),
        ({"game": "terra", "variants": ["hearts"]}, "not a variant"),
        ({"game": "terra", "players": 3, "settings": {"partners": True}}, "Partners need"),
    ],
)
def test_load_refuses_what_is_not_on_offer(arguments, words):
    with pytest.raises(cardlang.GameError, match=words):
        cardlang.load(**arguments)


def test_a_wrong_seat_seed_or_list_of_names_is_the_callers_fault(state):
    for seat in (-1, 2, "0", True):
        with pytest.raises(ValueError, match="seats are 0 to 1"):
            state.view(seat)
    with pytest.raises(TypeError):
        loaded("terra").start(seed="one")
    with pytest.raises(ValueError, match="4 names"):
        loaded("terra").start(names=["Ann"])


def test_a_move_is_plain_data(state):
    first = state.legal_moves(0)[0]
    red_one = face("red", 1) | {"label": "red 1", "ink": "red"}
    assert (first.seat, first.action) == (0, "play")
    assert first.to_dict() == move(
        0, "play", card={"face": red_one, "zone": "hand", "owner": 0, "pile": None, "position": 0}
    )
    named = next(item for item in legal(state, 0) if item["action"] == "name")
    assert named["args"] == {
        "colour": "red",
        "player": 0,
        "pile": {"zone": "deck", "owner": None, "pile": None},
        "number": 1,
    }


def test_interchangeable_moves_are_listed_once(state):
    actions = [item.action for item in state.legal_moves(0)]
    assert (actions.count("play"), actions.count("pair"), actions.count("steal")) == (3, 1, 3)


def test_equal_faces_in_an_ordered_zone_are_different_moves(start_game):
    state = start_game(
        "phase main:\n  move Card(red, 9) to table\n  active must take\naction take:\n  choose c from table"
    )
    assert [item["args"]["c"]["position"] for item in legal(state, 0)] == [0, 1, 2]


def test_a_seat_that_is_not_to_move_has_only_its_anytime_moves(state):
    assert [item.action for item in state.legal_moves(1)] == ["drop"] * 3


def test_a_face_alone_means_the_first_such_card(state):
    state.apply(move(0, "play", card=card("red", 9)))
    assert cards_in(state, "table") == ["red 9"]


def test_a_blind_pick_goes_by_position_and_a_guess_gets_no_answer(state):
    picks = [item["args"]["card"] for item in legal(state, 0) if item["action"] == "steal"]
    assert [(pick["face"], pick["position"]) for pick in picks] == [(None, 0), (None, 1), (None, 2)]
    reasons = set()
    for guess in (card("green", 1), card("blue", 1)):
        with pytest.raises(cardlang.IllegalMove) as caught:
            state.apply(move(0, "steal", card=guess))
        reasons.add(caught.value.reason)
    assert len(reasons) == 1
    state.apply(move(0, "steal", card=picks[1]))
    assert cards_in(state, "hand", 1) == ["green 1", "green 3"]


def test_a_move_of_one_state_applies_to_another(state):
    other = state.sample(0, seed=1)
    other.apply(state.legal_moves(0)[0])
    assert (cards_in(other, "table"), cards_in(state, "table")) == (["red 1"], [])


def test_a_refusal_gives_the_rules_reason_and_name(state):
    with pytest.raises(cardlang.IllegalMove) as caught:
        state.apply(move(0, "play", card=card("red", 2)))
    refusal = pickle.loads(pickle.dumps(caught.value))
    assert (str(refusal), refusal.rule) == ("red 2 may not be played", "no_twos")


@pytest.mark.parametrize(
    "bad",
    [
        None,
        "play",
        [],
        {},
        {"seat": 0},
        {"seat": 0, "action": ["play"]},
        {"seat": 0, "action": "play", "args": 0},
        {"seat": 0, "action": "play", "args": [card("red", 1)]},
        move(2, "play", card=card("red", 1)),
        move(False, "play", card=card("red", 1)),
        move(1, "play", card=card("green", 1)),
        move(0, "fly"),
        move(0, "wait"),
        move(0, "pass"),
        move(0, "offer", partner=1, give=[card("red", 1)], want=[]),
        move(0, "accept", offer=1, give=[]),
        move(0, "play"),
        move(0, "play", card=None),
        move(0, "play", card=0),
        move(0, "play", card={}),
        move(0, "play", card=[card("red", 1)]),
        move(0, "play", card=card("blue", 1)),
        move(0, "play", card=card("red", 1), extra=1),
        move(0, "play", card={"position": -1}),
        move(0, "play", card=card("red", 1) | {"position": 3}),
        move(0, "play", card=card("red", 1) | {"owner": 1}),
        move(0, "pair", cards=card("red", 9)),
        move(0, "pair", cards=[card("red", 9)]),
        move(0, "pair", cards=[card("red", 9)] * 3),
        move(0, "pair", cards=[{"position": 4}, {"position": 4}]),
        move(0, "name", colour="pink", player=0, pile={"zone": "deck"}, number=1),
        move(0, "name", colour="red", player=0, pile={"zone": "deck"}, number=True),
        move(0, "name", colour="red", player=0, pile={"zone": "hand"}, number=1),
        move(0, "play", card=card("red", 1)) | {"revision": 1},
        move(0, "play", card=card("red", 1)) | {"revision": "0"},
    ],
    ids=str,
)
def test_a_bad_move_of_any_shape_is_illegal(state, bad):
    with pytest.raises(cardlang.IllegalMove):
        state.apply(bad)
    assert view(state)["revision"] == 0


def test_nothing_moves_once_the_game_is_over(start_game):
    state = start_game("anytime action shout")
    state.apply(move(0, "wait"))
    assert (state.is_over, state.to_move, state.legal_moves(0)) == (True, [], [])
    assert state.result == cardlang.Result([0, 0], [0, 1], None)
    with pytest.raises(cardlang.IllegalMove, match="The game is over"):
        state.apply(move(0, "shout"))


def test_an_old_revision_is_refused_only_if_what_the_move_refers_to_has_changed(state):
    state.apply(move(1, "drop", card=card("green", 1)))
    with pytest.raises(cardlang.IllegalMove, match="those cards have changed"):
        state.apply(move(0, "steal", card={"position": 0}) | {"revision": 0})
    state.apply(move(0, "play", card=card("red", 1)) | {"revision": 0})
    with pytest.raises(cardlang.IllegalMove, match="the game has moved on"):
        state.apply(move(0, "empty_hand", number=1) | {"revision": 1})
    assert view(state)["revision"] == 2


def test_sealed_choices_made_at_one_revision_all_stand():
    state = loaded("hearts").start(seed=1)
    for item in [legal(state, seat)[0] | {"revision": 0} for seat in (2, 0, 3, 1)]:
        state.apply(item)
    assert len(state.to_move) == 1


def test_copies_and_results_share_nothing_that_can_change(state):
    before = view(state)
    copy.deepcopy(state).apply(state.legal_moves(0)[0])
    view(state)["zones"][0]["cards"][0]["values"].clear()
    assert view(state) == before
    assert track(state, "trail") == []


def test_options_say_why_an_item_is_refused(state):
    step = state.options(0, "play", {})
    assert (step["choice"], step["type"], step["several"], step["min"], step["max"]) == ("card", "card", False, 1, 1)
    assert [(item["label"], item["reason"]) for item in step["items"][:2]] == [
        ("red 1", None),
        ("red 2", "red 2 may not be played"),
    ]
    assert state.options(0, "play", {"card": step["items"][0]["value"]})["choice"] is None


def test_options_narrow_as_several_are_picked(state):
    step = state.options(0, "pair", {}, [card("red", 9)])
    assert [item["reason"] for item in step["items"]] == ["They must match"] * 3 + [None] * 3
    assert not step["complete"]
    assert state.options(0, "pair", {}, [card("red", 9)] * 2)["complete"]


def test_options_do_not_work_out_a_list_that_a_requirement_guards(state):
    with pytest.raises(cardlang.IllegalMove, match="The table is bare"):
        state.options(0, "empty_hand", {})


def test_an_action_offered_twice_has_the_options_of_both(start_game):
    state = start_game("""
        phase main:
          active must bid(0) or bid(1) or bid(3)
        action bid(least: Number):
          require least > 0
          choose amount from least to least + 1
    """)
    assert [item["value"] for item in state.options(0, "bid", {})["items"]] == [1, 2, 3, 4]


def test_an_offer_shows_its_faces_and_only_the_places_that_the_viewer_sees(market):
    (offer,) = view(market, 2)["offers"]
    assert (offer["id"], offer["from"], offer["partner"]) == (1, 0, 1)
    assert [item["label"] for item in offer["give"] + offer["want"]] == ["red 1", "blue 1", "green 2"]
    assert [item and item["zone"] for item in offer["lying"]] == [None, "table"]
    assert cards_in(market, "hand", 0, seat=2) == [None] * 6
    assert view(market, 2)["trade"] == {"traders": [0, 1, 2], "offers_left": [11, 12, 12]}


def test_legal_moves_leave_out_offers_and_declining(market):
    actions = [[item.action for item in market.legal_moves(seat)] for seat in range(3)]
    assert actions == [["withdraw", "pass"], ["accept", "pass"], ["pass"]]
    market.apply(move(1, "accept", offer=1, give=[card("green", 2)]))
    assert cards_in(market, "hand", 1, seat=1) == ["red 1", "green 1", "green 3", "blue 1"]


def test_passing_on_one_offer_declines_it_without_passing(market):
    with pytest.raises(cardlang.IllegalMove, match="not open to you"):
        market.apply(move(2, "pass", offer=1))
    market.apply(move(1, "pass", offer=1))
    assert (view(market)["offers"], market.to_move) == ([], [0, 1, 2])


def test_a_pass_chosen_before_an_offer_came_does_not_decline_it(market):
    with pytest.raises(cardlang.IllegalMove, match="a new offer"):
        market.apply(move(1, "pass") | {"revision": 0})
    market.apply(move(2, "pass") | {"revision": 0})
    assert market.to_move == [0, 1]


@pytest.mark.parametrize(
    "args",
    [
        {"partner": 0, "give": [card("red", 2)]},
        {"partner": 7, "give": [card("red", 2)]},
        {"partner": 1, "give": [card("red", 2)] * 2},
        {"partner": 1, "give": [card("green", 1)]},
        {"partner": 1, "want": [face("green", 8)]},
        {"partner": 1, "want": [face("green", 1)] * 13},
        {"partner": 1, "want": [None]},
        {"partner": 1, "give": None},
    ],
    ids=str,
)
def test_a_bad_offer_is_illegal(market, args):
    with pytest.raises(cardlang.IllegalMove):
        market.apply(move(0, "offer", **args))


def test_nobody_can_tell_whether_a_hand_holds_what_is_wanted(start_game):
    seen = []
    for holder in ("seat(2).hand", "deck"):
        state = start_game(f"""
            phase main:
              move Card(green, 1) to deck
              move Card(green, 2) to deck
              move (if {holder} == deck then Card(green, 1) else Card(green, 2)) to seat(2).hand
              trade among everyone:
                give from my.hand
                receive into my.hand
        """)
        state.apply(move(0, "offer", partner=1, give=[], want=[face("green", 2)]))
        seen.append((view(state, 0), state.events(0), legal(state, 0), len(legal(state, 1))))
    assert seen[0][:3] == seen[1][:3]
    assert (seen[0][3], seen[1][3]) == (2, 1)
