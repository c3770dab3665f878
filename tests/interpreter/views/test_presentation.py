"""Looks, figures, groups, gauges, log lines, tips and guides, as views and events give them."""

import pytest
from helpers import card, events_of, labels, move, played, said, view, whole, zone

import cardlang
from cardlang.dsl.load import FileStack

RULES = """
setting limit = 4 "Cards on the table"
phase setup:
  move Card(red, 1) + Card(green, 3) + Card(red, 2) to seat(1).hand
  move Card(blue, 1) + Card(blue, 2) to seat(2).hand
  move Card(red, 9) to deck
phase main:
  take turns until deck is empty:
    active must play or bury or wait
action bury:
  choose card from my.hand
  move card to deck
phase tidy(pile: Pile):
  move pile to discard
goal highest my.score
"""


@pytest.fixture
def start(write_game):
    def start(lines, variant=None, **settings):
        path = write_game(whole(RULES + lines))
        variants = []
        if variant is not None:
            variants.append(path.with_name("house.game"))
            variants[0].write_text(f'variant "House" of "{path.name}"\nabout "Our way."\n{variant}\n', encoding="utf-8")
        return cardlang.load(path, 2, variants=variants, settings=settings).start(seed=1)

    return start


def looks(state):
    return {face["label"]: face["look"] for face in view(state)["game"]["faces"]}


def test_a_later_look_wins_field_by_field(start):
    lines = 'look of Card:\n  corner "{it.value}!"\n  icon "a"\n  footer {2: it.value}\nlook of Card(red): icon "b"\n'
    found = looks(start(lines + "look of table: ink teal"))
    assert found["red 2"] == {"corner": "2!", "icon": "b", "footer": [[2, 2]]}
    assert found["blue 1"]["icon"] == "a"


def test_figures_of_seats_and_of_the_table_show_only_what_the_viewer_sees(start):
    state = start('show sum(my.hand.value) per player "Total"\nshow count(deck) of limit "Deck"')
    assert view(state, 1)["figures"] == [
        {"label": "Total", "value": 3, "text": "3", "owner": 1},
        {"label": "Deck", "value": 3, "text": "3", "limit": 4, "owner": None},
    ]


def test_a_pile_knows_the_card_that_it_belongs_to(start):
    state = start('zone under per Card: public\nshow count(it) of it.card.value on under "Full"')
    piles = [pile for pile in view(state, 1)["zones"] if pile["name"] == "under"]
    assert [pile["figures"][0]["limit"] for pile in piles] == [1, 2]


def test_a_figure_of_cards_is_for_those_who_see_them(start):
    state = start('show subsets(it, 2) where same(it.colour) on hand "Pairs"')
    assert [labels(pair) for pair in zone(state, "hand", 0, seat=0)["figures"][0]["value"]] == [["red 1", "red 2"]]
    assert zone(state, "hand", 0, seat=1)["figures"] == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("by it.colour", [("red", ["red 1", "red 2"]), ("green", ["green 3"]), ("blue", [])]),
        ("by 0 - it.value", [("", ["green 3"]), ("", ["red 2"]), ("", ["red 1"])]),
        ("as [it where it.value > 1, it where it.value == 2]", [("", ["red 2", "green 3"]), ("", ["red 1"])]),
    ],
)
def test_groups_hold_each_card_once_and_leave_the_positions_alone(start, line, expected):
    state = start(f"arrange hand {line}")
    hand = zone(state, "hand", 0, seat=0)
    groups = [(one["label"], [hand["cards"][at]["label"] for at in one["positions"]]) for one in hand["groups"]]
    assert groups == expected
    assert hand["cards"] == zone(start(""), "hand", 0, seat=0)["cards"]
    assert zone(state, "hand", 0, seat=1)["groups"] == []


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("count(table) >= limit", [("Table", 0, 4, False)]),
        ("limit + 1 < count(table)", [("Table", 0, 6, False)]),
        ("any(player.score == 5 for player in everyone)", [("Points", 0, 5, False)]),
        (
            "any(player.hand is empty for player in everyone) or count(deck) < 2",
            [("Hand", 2, 0, True), ("Deck", 3, 1, True)],
        ),
        ("count(table) >= 4 and count(deck) > 9", []),
        ("sum(deck.value) >= 99", []),
    ],
)
def test_an_ending_with_a_public_limit_becomes_a_gauge(start, condition, expected):
    *found, deck = view(start(f"trigger over when {condition}:\n  everyone loses"), 0)["gauges"]
    assert [(one["label"], one["value"], one["limit"], one["counts_down"]) for one in found] == expected
    assert all(one["outcome"] == "loss" for one in found)
    assert (deck["label"], deck["value"], deck["outcome"]) == ("Deck", 3, "end")


def test_most_keeps_a_tally_and_a_house_rule_moves_the_limit(start):
    state = start("trigger over when most(table.colour) >= limit:\n  end game", "set limit = 2")
    state.apply(move(0, "play", card=card("green", 3)))
    gauge = view(state, 1)["gauges"][0]
    assert (gauge["label"], gauge["value"], gauge["limit"]) == ("Colour", 1, 2)
    assert [(one["label"], one["value"]) for one in gauge["tallies"]] == [("red", 0), ("green", 1), ("blue", 0)]


def test_a_tell_follows_the_move_of_its_card_and_speaks_for_that_move_alone(start):
    lines = 'tell play if card.value > 2 "{me} plays a big {card.colour}"\ntell play "{me} plays {card}"\n'
    state = start(lines + "after play:\n  do tidy(table)")
    state.apply(move(0, "play", card=card("green", 3)))
    state.apply(move(1, "play", card=card("blue", 1)))
    assert said(state, None) == ["Player 1 plays a big green", "Player 2 plays blue 1"]
    assert [event["tells"] for event in events_of(state, "say")] == ["play", "play"]
    assert [event["told"] for event in events_of(state, "move")][-4:] == [True, False, True, False]


@pytest.mark.parametrize(
    ("text", "for_the_mover", "for_others"),
    [
        ('"{card}"', ["red 1"], ["a card"]),
        ('"{card.value}"', [], []),
        ('if card.value == 1 "low"', [], []),
        ('"{top(deck).value}"', [], []),
        ('"{count(deck)}"', ["3"], ["3"]),
    ],
)
def test_a_tell_gives_no_hidden_card_away(start, text, for_the_mover, for_others):
    state = start(f"tell bury {text}")
    state.apply(move(0, "bury", card=card("red", 1)))
    assert (said(state, 0), said(state, 1)) == (for_the_mover, for_others)


@pytest.mark.parametrize("text", ["{1 / count(table)}", "{count([count(1 to 9000) for x in 1 to 9000])}"])
def test_a_tell_that_fails_or_runs_away_does_not_stop_play(start, text):
    state = start(f'tell wait "{text}"')
    state.apply(move(0, "wait"))
    assert (said(state), state.to_move) == ([], [1])


def test_announce_is_a_banner_and_still_a_name(start):
    lines = 'after wait:\n  let announce = everyone\n  announce "Hush!"\n  announce where it == me may play at once'
    state = start(lines)
    state.apply(move(0, "wait"))
    assert [(event["text"], event["banner"]) for event in events_of(state, "say")] == [("Hush!", True)]
    assert state.to_move == [0]


def test_the_guide_is_followed_by_what_has_changed_since(start):
    lines = 'guide "Aim" "Lay {limit} card(s) in {1} row(s)."\ntip play "At most {limit}."'
    game = view(start(lines, "set limit = 6"))["game"]
    assert game["guide"] == [{"title": "Aim", "text": "Lay 6 cards in 1 row."}]
    assert game["house_rules"] == [{"title": "House", "about": "Our way."}]
    assert [one["is_changed"] for one in game["settings"]] == [True]
    assert [one.get("tip") for one in game["actions"] if one["name"] == "play"] == ["At most 6."]
    covered = view(start(lines, 'set limit = 6\nguide "More."'))["game"]
    assert (len(covered["guide"]), covered["house_rules"], covered["settings"][0]["is_changed"]) == (2, [], False)


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("", [20, 30]),
        ("length 10 minutes", [10, 10]),
        ("replace length 5 to 10 minutes", [5, 10]),
        ("if players == 2:\n  length 15 minutes", [15, 15]),
        ("if players == 3:\n  length 15 minutes", [20, 30]),
        ("remove length", None),
    ],
)
def test_a_variant_keeps_replaces_or_removes_the_length(start, variant, expected):
    assert view(start("length 20 to 30 minutes", variant))["game"]["minutes"] == expected


def test_the_words_of_a_length_are_still_names(start):
    lines = """
setting minutes = 3
track length = 1
define minute = 2
length 5 minutes
after wait:
  add minutes + minute to length
  say "{length}"
"""
    state = start(lines)
    state.apply(move(0, "wait"))
    assert (said(state), view(state)["game"]["minutes"]) == (["6"], [5, 5])


@pytest.mark.parametrize("word", ["look", "arrange", "tell", "tip", "guide", "length"])
def test_a_word_of_presentation_is_a_name_at_the_left_edge_inside_brackets(start, word):
    state = start(f'setting {word} = 7\nshow max(\n{word}, 3) "Most"')
    assert [figure["value"] for figure in view(state)["figures"]] == [7]


SHOWN = """
track spare = 0
define _spare_cards = spare + count(table)
show _spare_cards "Spare"
show count(it) on table "Laid"
look of Card: corner 6 / it.value
arrange hand by it.value + spare
tell wait "{me} waits {spare}"
tip wait "Patience."
guide "Wait."
"""


def test_inherited_lines_that_no_longer_fit_are_dropped(start):
    state = start(SHOWN, "remove track spare\ncards Card:\n  | colour | value |\n  | red | 0 |")
    state.apply(move(0, "wait"))
    assert (view(state)["figures"], zone(state, "hand", 0)["groups"], said(state)) == ([], [], [])
    assert looks(state)["red 0"] == {}
    assert zone(state, "table")["figures"][0]["label"] == "Laid"


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("replace action wait:\n  add 1 to spare", []),
        ("replace action wait:\n  add 1 to spare\n  do original", ["Player 1 waits 1"]),
        ('tell wait "Zzz"', ["Zzz"]),
        ("remove tell wait", []),
    ],
)
def test_a_tell_goes_with_the_version_that_it_was_written_for(start, variant, expected):
    state = start(SHOWN, variant)
    state.apply(move(0, "wait"))
    assert said(state) == expected


def test_a_variant_removes_or_takes_over_each_sort_of_line(start):
    removals = 'remove show "Spare"\nremove look of Card\nremove arrange hand\nremove tip wait\nremove guide\n'
    state = start(SHOWN, removals + 'show 7 on table "Laid"')
    game = view(state)["game"]
    assert (view(state)["figures"], zone(state, "hand", 0)["groups"], game["guide"]) == ([], [], [])
    assert not any(looks(state).values())
    assert not any("tip" in action for action in game["actions"])
    assert [figure["value"] for figure in zone(state, "table")["figures"]] == [7]


def test_presentation_changes_no_move_and_no_position(write_game):
    lines = 'define _hue(card: Card) = card.colour\narrange hand by _hue(it)\ntell play "{card.colour}"\n'
    bare, shown = (cardlang.load(write_game(whole(RULES + text)), 2) for text in ("", lines))
    (first, made), (second, again) = played(bare, 3, 12), played(shown, 3, 12)
    assert [one.to_dict() for one in made] == [one.to_dict() for one in again]
    assert first._position.program.rules.columns_read == second._position.program.rules.columns_read
    assert first._position.steps == second._position.steps


def test_a_seats_figure_reads_a_hidden_pile_only_while_everyone_has_seen_its_cards_go_in(start):
    lines = """
zone won: hidden
show sum(won.value) "Won"
after play:
  move table to won
after bury:
  move 1 from deck to won
"""
    state = start(lines)
    state.apply(move(0, "play", card=card("green", 3)))
    assert [figure["value"] for figure in view(state, None)["figures"]] == [3]
    state.apply(move(1, "bury", card=card("blue", 1)))
    assert view(state, None)["figures"] == []


def test_a_figure_that_is_dropped_does_not_change_the_order_of_a_hand(write_game):
    def columns_read(first_line):
        path = write_game(f"""
            track bonus = 0
            {first_line}
            show sum(it.value) + bonus on table "Sum"
            """)
        house = path.with_name("house.game")
        house.write_text(f'variant "House" of "{path.name}"\nremove track bonus\n')
        return FileStack(house).rules(2).columns_read

    assert columns_read('show count(it) on deck "Cards"') == columns_read("")


def test_a_picture_whose_file_is_missing_gets_a_warning(write_game):
    path = write_game('look of Card: picture "{it.colour}.png"')

    def warnings():
        return [warning.message for warning in FileStack(path).rules(2).warnings]

    assert warnings() == ["There is no picture `red.png`, nor 2 more that this line names."]
    for colour in "red", "green", "blue":
        path.with_name(f"{colour}.png").touch()
    assert warnings() == []
