"""Who sees what, in views and in events."""

import re
import subprocess
import sys

import pytest
from helpers import TESTS, card, cards_in, events_of, labels, loaded, move, played, said, view, zone

import cardlang
from cardlang import REFEREE

GREENS = ["green 1", "green 2", "green 3"]
UNKNOWN = [None] * 3


@pytest.mark.parametrize(
    ("sight", "owner", "other", "spectator"),
    [
        ("public", GREENS, GREENS, GREENS),
        ("private", GREENS, UNKNOWN, UNKNOWN),
        ("hidden", UNKNOWN, UNKNOWN, UNKNOWN),
        ("hidden from owner", UNKNOWN, GREENS, UNKNOWN),
        ("top visible", *[[None, None, "green 3"]] * 3),
    ],
)
def test_a_zone_says_who_sees_its_cards(start_game, sight, owner, other, spectator):
    state = start_game(f"zone pile per player: {sight}\nphase setup:\n  move Card(green) to active.pile")
    seen = [cards_in(state, "pile", 0, seat=seat) for seat in (0, 1, None, REFEREE)]
    assert seen == [owner, other, spectator, GREENS]
    assert zone(state, "pile", 0, seat=None)["count"] == 3


def test_a_zone_is_listed_sorted_unless_it_is_ordered_or_the_referee_looks(start_game):
    state = start_game("""
        phase setup:
          move Card(green) + Card(blue) to deck
          move 3 from deck to table
          move 3 from deck to active.hand
          reveal Card(green, 1) + Card(green, 2)
    """)
    assert cards_in(state, "table", seat=0) == ["blue 3", "blue 2", "blue 1"]
    assert cards_in(state, "hand", 0, seat=0) == GREENS
    assert cards_in(state, "hand", 0, seat=1) == ["green 1", "green 2", None]
    assert cards_in(state, "hand", 0) == GREENS[::-1]


def test_an_uncounted_zone_shows_no_size():
    state = loaded("bazaar").start(seed=1)
    assert (zone(state, "deck", seat=0)["count"], zone(state, "deck", seat=0)["cards"]) == (None, [])
    assert zone(state, "deck")["count"] == 12


def test_a_row_has_an_entry_for_each_pile(start_game):
    state = start_game(
        "zone row per player: public, 1 piles\nphase setup:\n  move Card(green) to new pile in active.row"
    )
    rows = [(item["owner"], item["pile"], item["count"]) for item in view(state, 1)["zones"] if item["name"] == "row"]
    assert rows == [(0, 0, 0), (0, 1, 3), (1, 0, 0)]


def test_a_zone_or_track_per_team_belongs_to_the_partners(start_game):
    state = start_game(
        """
        teams of 2
        zone pool per team: private
        track tricks per team = 0
        phase main:
          move Card(green) to seat(4).pool
          add 1 to seat(2).tricks
          seat(2) must take
        action take:
          choose card from my.pool
        """,
        players=4,
    )
    for seat, cards in enumerate([UNKNOWN, GREENS] * 2):
        pools = [(item["team"], labels(item["cards"])) for item in view(state, seat)["zones"] if item["name"] == "pool"]
        assert pools == [(0, []), (1, cards)]
    assert [(item["team"], item["value"]) for item in view(state, 0)["tracks"] if item["name"] == "tricks"] == [
        (0, 0),
        (1, 1),
    ]
    assert state.legal_moves(1)[0].to_dict()["args"]["card"]["team"] == 1


def test_a_zone_or_track_per_card_is_in_view_only_while_its_card_is(start_game):
    state = start_game("""
        zone under per Card: public
        track marks per Card = 0
        phase main:
          move Card(red, 1) to active.hand
          move Card(green, 1) to Card(red, 1).under
          add 2 to Card(red, 1).marks
          active must take
        action take:
          choose card from Card(red, 1).under
    """)

    def hosts(seat, part, name):
        return labels(item["card"] for item in view(state, seat)[part] if item["name"] == name)

    assert sorted(hosts(0, "zones", "under")) == sorted(hosts(0, "tracks", "marks")) == ["green 1", "red 1"]
    assert hosts(1, "zones", "under") == hosts(1, "tracks", "marks") == []
    assert not re.search("red|green", repr(state.events(1)))
    assert events_of(state, "track", 1)[0]["value"] is None
    taken = state.legal_moves(0)[0].to_dict()["args"]["card"]
    assert (taken["zone"], taken["card"]["label"], taken["at"]["zone"]) == ("under", "red 1", "hand")


def test_a_figure_is_shown_to_those_who_see_all_that_it_is_worked_out_from(start_game):
    state = start_game("""
        zone stock: hidden, uncounted
        show sum(it.value) on hand "Total"
        show count(it) on hand "Cards"
        show top(it).value on discard "Top"
        show sum(it.value) on discard "All"
        show count(it) on stock "Size"
        show top(deck).value on table "Next"
        show Card(red, 1) in deck on table "Still to come"
        phase setup:
          move Card(green) to active.hand
          move Card(blue) to discard
          move Card(red) to deck
    """)

    def figures(name, owner, seat):
        return {item["label"]: item["value"] for item in zone(state, name, owner, seat=seat)["figures"]}

    assert figures("hand", 0, 0) == {"Total": 6, "Cards": 3}
    assert figures("hand", 0, 1) == {"Cards": 3}
    assert figures("discard", None, 0) == {"Top": 3}
    assert figures("stock", None, 0) == figures("table", None, 0) == {}
    assert figures("table", None, REFEREE) == {"Next": 9, "Still to come": True}


@pytest.mark.parametrize("then", ["move Card(green) to bottom of deck", "shuffle deck"])
def test_a_reveal_lasts_until_the_card_moves_or_is_shuffled(start_game, then):
    state = start_game(f"""
        phase main:
          move Card(green) to deck
          reveal top(deck) to seat(2)
          active must wait
          {then}
          active must wait
    """)
    assert [cards_in(state, "deck", seat=seat) for seat in (0, 1, None)] == [UNKNOWN, [None, None, "green 3"], UNKNOWN]
    assert [(labels(event["cards"]), event["to"]) for event in events_of(state, "reveal", 0)] == [([None], [1])]
    state.apply(move(0, "wait"))
    assert cards_in(state, "deck", seat=1) == UNKNOWN


def test_a_moving_card_is_seen_if_either_end_shows_it(start_game):
    state = start_game("""
        phase setup:
          move Card(green) to seat(1).hand
          move Card(green, 1) to seat(2).hand
          move Card(green, 2) to table
          move table to deck
          move Card(blue) to discard
    """, players=3)  # fmt: skip
    seen = [[labels(event["cards"]) for event in events_of(state, "move", seat)][1:] for seat in range(3)]
    public = [["green 2"], ["green 2"], ["blue 3", None, None]]
    assert seen == [[["green 1"], *public], [["green 1"], *public], [[None], *public]]


def test_a_card_that_a_viewer_has_not_seen_is_said_as_a_card(start_game):
    state = start_game("""
        track best: Card = none
        phase setup:
          move Card(red, 1) to active.hand
          set best = Card(red, 1)
          say "{active} holds {best} in {active.hand}"
    """)
    assert said(state, 0) == ["Player 1 holds red 1 in Player 1's hand"]
    assert said(state, 1) == ["Player 1 holds a card in Player 1's hand"]
    assert "red" not in repr((state.events(1), view(state, 1)["tracks"]))


def test_a_sealed_choice_shows_only_once_it_is_applied(start_game):
    state = start_game("phase main:\n  everyone must bid at once\naction bid:\n  choose amount from 1 to 3")
    state.apply(move(1, "bid", amount=3))
    assert state.events(0) == [{"index": 0, "revision": 1, "kind": "sealed", "seat": 1}]
    state.apply(move(0, "bid", amount=1))
    assert [(event["seat"], event["args"]) for event in events_of(state, "action", None)] == [
        (0, {"amount": 1}),
        (1, {"amount": 3}),
    ]


def test_the_prompt_does_not_tell_others_what_a_description_tells_the_mover(start_game):
    state = start_game("""
        phase main:
          move Card(green) to active.hand
          active must lead or bid(2)
        action lead "Lead from your {sum(my.hand.value)} points"
        action bid(least: Number) "Bid {least + 1}"
    """)
    assert view(state, 0)["prompt"] == "Lead from your 6 points / Bid 3"
    assert view(state, 1)["prompt"] == view(state, None)["prompt"] == "Lead / Bid 3"


def test_a_phases_description_is_the_prompt_and_actions_say_why_they_are_closed(start_game):
    state = start_game('phase main "Round {players}":\n  active may play')
    assert view(state, 1)["prompt"] == "Round 2"
    assert [(item["name"], item["allowed"], item["reason"]) for item in view(state, 0)["actions"]] == [
        ("play", False, "There is no card to choose."),
        ("pass", True, None),
    ]
    assert view(state, 1)["actions"] == []


def test_the_result_says_why_the_game_ended_and_how_the_scores_came_about(start_game):
    state = start_game("""
        phase main:
          move Card(green) to active.hand
          active must play
        after play:
          add 5 to my.score
        trigger done when table is not empty "A card is down":
          end game
        goal highest my.score - count(my.hand), then lowest 7
    """)
    state.apply(move(0, "play", card=card("green", 1)))
    result = view(state, None)["result"]
    assert (result["scores"], result["winners"], result["ending"], result["why"]) == (
        [3, 0],
        [0],
        "done",
        "A card is down",
    )
    assert [line["amounts"] for line in result["breakdown"]] == [[5, 0], [-2, 0]]
    assert result["tie_breaks"] == [[7], [7]]


def test_a_rule_error_names_no_card(start_game):
    with pytest.raises(cardlang.RuleError) as caught:
        start_game("""
            cards Coin:
              | cost |
              | 1    |
            zone purse: hidden, holds Coin
            phase setup:
              move Card to deck
              move 1 from deck to purse
        """)
    assert not re.search(r"\b(red|green|blue)\b", str(caught.value))


@pytest.mark.parametrize("name", ["terra", "spies", "bazaar"])
def test_every_viewer_gets_every_event(name):
    state, _ = played(loaded(name), 3, 60)
    everything = [(event["index"], event["kind"]) for event in state.events(REFEREE)]
    assert [index for index, _ in everything] == list(range(len(everything)))
    for seat in (0, None):
        assert [(event["index"], event["kind"]) for event in state.events(seat)] == everything
        assert state.events(seat, since=10) == state.events(seat)[10:]


def test_the_reference_names_every_key_and_kind_of_event():
    def keys(data):
        if isinstance(data, list):
            return {key for item in data for key in keys(item)}
        if not isinstance(data, dict):
            return set()
        return {*data} | keys(
            [value for key, value in data.items() if key not in ("values", "columns", "args", "types")]
        )

    names = set()
    for name in ("terra", "spies", "bazaar"):
        for length in (5, 20, 5000):
            state, _ = played(loaded(name), 2, length)
            steps = [state.options(seat, item.action, {}) for seat in state.to_move for item in state.legal_moves(seat)]
            names |= keys([view(state, 0), state.events(0), steps]) | {event["kind"] for event in state.events(0)}
    page = (TESTS.parent / "docs/authors/api.md").read_text(encoding="utf-8")
    assert {name for name in names if not re.search(f'[`"]{name}[`"]', page)} == set()


def test_the_example_program_plays_a_game():
    program = TESTS.parent / "examples" / "play_one_game.py"
    output = subprocess.run([sys.executable, program, "terra"], capture_output=True, text=True, check=True).stdout
    assert re.search(r"^Scores: \[\d+, \d+, \d+, \d+\]", output, re.MULTILINE)


def test_a_part_of_the_score_is_named_after_the_zone_that_it_scores(start_game):
    text = "phase main:\n  move Card(red, 3) to active.hand\n  add 1 to active.score\n"
    result = view(start_game(text + "goal highest my.score + 2 * sum(my.hand.value)"))["result"]
    assert [(line["label"], line["amounts"]) for line in result["breakdown"]][-1] == ("Hand", [6, 0])


def test_a_multiple_in_the_score_is_named_after_its_define_or_track(start_game):
    text = 'track cash per player = 8 "Coins"\ndefine sets(player: Player) = 1\nphase main:\n  end game\n'
    result = view(start_game(text + "goal highest 5 * sets(me) + my.cash / 4"))["result"]
    assert [(line["label"], line["amounts"][0]) for line in result["breakdown"]] == [("Sets", 5), ("Coins", 2)]
