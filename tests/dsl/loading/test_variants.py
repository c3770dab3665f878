"""Settings, variants and how they stack, and the parts of the language that no scenario can test."""

import re

import pytest
from helpers import cards_in, legal, move, said, track, view

import cardlang
from cardlang.dsl.load import FileStack

BASE = """
    about "The base"
    setting size = 2 "Size"
    setting double = 2 * size
    setting fancy = no
    require size < 9 "That is too big"
    define worth(n: Number) = n
    define _secret = 1
    zone spare: public
    track unused = 0
    phase setup:
      move Card to active.hand
      do note(worth(double))
    phase note(n: Number):
      add n to trail
    phase main:
      active must play or wait
      active must wait
    rule low on play "Low cards only":
      require card.value == 1
    trigger played when table is not empty:
      add 50 to trail
    goal highest my.score
"""


@pytest.fixture
def changed(write_game):
    """Loads the base with variants called v1, v2 and so on."""

    def load(*variants, players=2, **settings):
        base = write_game(BASE, "base")
        paths = [
            write_game(text if text.startswith("variant") else f'variant "V{n}" of base\n{text}', f"v{n}")
            for n, text in enumerate(variants, 1)
        ]
        return cardlang.load(base, players, paths, settings)

    return load


def trail(game):
    return track(game.start(seed=1), "trail")


@pytest.mark.parametrize(
    ("variants", "expected"),
    [
        ([], [4]),
        (["set size = 3"], [6]),
        (["set size = size + 1", "set size = size * 2"], [12]),
        (["set size = 3\nset size = 4"], [8]),
        (["set size = 3", "set size = 4"], [8]),
        (["if players == 3:\n  set size = 3\nelse if players == 2:\n  set size = 4\nelse:\n  set size = 5"], [8]),
        (["if fancy:\n  set size = 3", "set fancy = yes"], [6]),
        (["replace setting size = 1"], [2]),
        (["replace define worth(n: Number) = 7"], [7]),
        (
            ["replace define worth(n: Number) = original(n) + 1", "replace define worth(n: Number) = 2 * original(n)"],
            [10],
        ),
        (["replace phase note(n: Number):\n  do original\n  do original(n + 1)"], [4, 5]),
        (["before note:\n  add 1 to trail", "after note:\n  add n + 1 to trail"], [1, 4, 5]),
        (["after note:\n  add 1 to trail", "replace phase note(n: Number):\n  add 0 to trail"], [0, 1]),
        (["remove phase note"], []),
        (['if playing("v2"):\n  set size = 3', ""], [6]),
        (["replace track trail = [9]"], [9, 4]),
        (["define _secret = 2\nafter setup:\n  add _secret to trail"], [4, 2]),
        (
            ["add column cost = 1 to Card\nset Card(red).cost = it.value\nafter setup:\n  add sum(Card.cost) to trail"],
            [4, 39],
        ),
        (["add column heat = 1 to Colour\nset red.heat = 5\nafter setup:\n  add Colour.heat to trail"], [4, 5, 1, 1]),
        (["kind Colour: pink\nafter setup:\n  add position(pink, Colour) to trail"], [4, 4]),
        (["after setup:\n  add 1 to trail", 'variant "V2" of v1\nafter setup:\n  add 2 to trail'], [4, 1, 2]),
        (["replace define worth(n: Number) = 7", 'variant "V2" of v1\nreplace define worth(n: Number) = 8'], [8]),
    ],
)
def test_changes_apply_in_order(changed, variants, expected):
    assert trail(changed(*variants)) == expected


@pytest.mark.parametrize(
    ("variant", "count"),
    [
        ("remove cards Card(red), Card(green, 1)", 5),
        ("remove cards Card where it.value > 1", 3),
        ("set Card(red, 9).copies = 1", 10),
        ("cards Card:\n  | colour | value |\n  | each [red, blue] | each 4 to 5 |", 16),
        ("cards Card:\n  | colour | value |\n  | red | 1 |", 13),
        ("replace cards Card:\n  | value |\n  | 1 |", 1),
        ("if players > 2:\n  remove cards Card(red)", 12),
    ],
)
def test_cards_can_be_added_and_removed(changed, variant, count):
    assert len(cards_in(changed(variant).start(), "hand", 0)) == count


@pytest.mark.parametrize(
    ("variant", "actions"),
    [
        ("", ["play"] * 3 + ["wait"]),
        ("remove rule low", ["play"] * 10 + ["wait"]),
        ("remove action play", ["wait"]),
        ('replace rule low on play "Nines":\n  require card.value == 9', ["play", "wait"]),
        ('rule reds on play "Reds":\n  require card.colour == red', ["play", "wait"]),
        ("action shout alongside wait", ["play"] * 3 + ["wait", "shout"]),
        ("replace action play:\n  require card.colour != red\n  do original", ["play", "play", "wait"]),
    ],
)
def test_actions_and_rules_can_be_changed(changed, variant, actions):
    assert [item["action"] for item in legal(changed(variant).start(), 0)] == actions


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("", [4, 50]),
        ("remove trigger played", [4]),
        ("replace trigger played when table is not empty:\n  add 49 to trail\n  do original", [4, 49, 50]),
        ("replace action play:\n  do original\n  add card.value to trail", [4, 1, 50]),
    ],
)
def test_effects_and_triggers_can_be_changed(changed, variant, expected):
    state = changed(variant).start()
    state.apply(state.legal_moves(0)[0])
    assert track(state, "trail") == expected


def test_zones_tracks_and_the_goal_can_be_changed(changed):
    game = changed(
        "remove zone spare\nremove track unused\nreplace zone hand per player: public\nreplace goal lowest 1"
    )
    seen = view(game.start(), 1)
    assert not {"spare", "unused"} & {entry["name"] for entry in seen["zones"] + seen["tracks"]}
    assert None not in cards_in(game.start(), "hand", 0, seat=1)
    assert seen["game"]["goal"] == ["lowest"]


def test_a_variants_about_and_players_take_the_place_of_the_bases(changed):
    variant = 'about "Size {size}"\nplayers 5'
    outline = view(changed(variant, players=5).start())["game"]
    assert (outline["about"], outline["variants"], outline["players"]) == ("Size 2", ["V1"], 5)
    with pytest.raises(cardlang.GameError, match="is for 5 players, not 2"):
        changed(variant)


@pytest.mark.parametrize("size", [5, "5", "2 + 3"])
def test_a_requested_setting_beats_every_set(changed, size):
    assert trail(changed("set size = 3", size=size)) == [10]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"size": 9}, "That is too big"),
        ({"size": "lots"}, "must be a number"),
        ({"size": 1.5}, "must be a whole number"),
        ({"fancy": 3}, "must be yes or no"),
        ({"sise": 1}, "Did you mean `size`"),
    ],
)
def test_a_bad_request_is_refused_with_its_reason(changed, settings, words):
    with pytest.raises(cardlang.GameError, match=words):
        changed(**settings)


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("replace define worth(n: Number) = 7", "replace define worth(n: Number) = 8", "v2 throws away what v1"),
        ("replace phase note(n: Number):\n  stop", "remove phase note", "v2 throws away what v1"),
        ("remove rule low", 'replace rule low on play "No":\n  require no', "v2 changes what v1 removed"),
        ("zone extra: public", "zone extra: hidden", r"(?s)already a zone called `extra`.*v1\.game:2:6"),
        ("", "define mine = _secret", "only in the file that declares it"),
        ("", 'variant "V2" of hearts', "v2 is a variant of"),
    ],
)
def test_variants_that_clash_are_refused(changed, first, second, words):
    with pytest.raises(cardlang.GameError, match=words):
        changed(first, second)


def test_siblings_that_set_one_setting_earn_a_warning(changed, tmp_path):
    changed("set size = 3", "set size = 4", 'variant "V3" of v1\nset size = 5')
    (warning,) = FileStack(tmp_path / "base.game", ["v1", "v2"]).rules(2).warnings
    assert "`size` is also set by v1" in warning.message
    assert FileStack(tmp_path / "base.game", ["v1", "v3"]).rules(2).warnings == []


def test_reading_a_place_in_a_zone_that_is_shown_sorted_earns_a_warning(write_game):
    (warning,) = (
        FileStack(write_game("define a = first(active.hand)\ndefine b = top(deck)\ndefine c = top(table)"))
        .rules()
        .warnings
    )
    assert (warning.severity, warning.span.text) == ("warning", "first(active.hand)")


def test_a_base_is_found_beside_the_file_then_among_the_bundled_games_or_by_path(write_game, tmp_path):
    variant = write_game('variant "V" of hearts', "mine")
    assert cardlang.load(variant).players == 4
    write_game('game "Other"\nplayers 7\nphase main:\n  stop', "hearts")
    assert cardlang.load(variant).players == 7
    (tmp_path / "below").mkdir()
    assert cardlang.load(write_game('variant "V" of "../hearts.game"', "below/far")).players == 7


def test_files_may_not_build_on_each_other_in_a_circle(write_game):
    write_game('variant "A" of two', "one")
    with pytest.raises(cardlang.GameError, match="in a circle"):
        cardlang.load(write_game('variant "B" of one', "two"))


def test_text_shows_values_and_has_three_escapes(start_game):
    state = start_game(r"""
        phase setup:
          move Card(red, 1) to table
          say "{active} has {1 + 1}: {top(table)}, {[red, blue]} \"\\\{x} # no comment"
    """)
    assert said(state) == ['Player 1 has 2: red 1, red, blue "\\{x} # no comment']


def test_a_byte_order_mark_and_any_newlines_are_read(tmp_path):
    (tmp_path / "dos.game").write_bytes('\ufeffgame "Dos"\r\nplayers 1\r\nphase main:\r\n\tstop'.encode())
    assert cardlang.load(tmp_path / "dos.game").start().is_over


def test_labels_and_inks_come_from_columns_or_from_values(start_game):
    state = start_game("""
        kind Metal:
          | name | label | ink       |
          | tin  | "Sn"  | "#c0c0c0" |
        cards Coin:
          | metal | cost | label   | ink  |
          | tin   | 1    |         |      |
          | tin   | 2    | "Crown" | gold |
    """)
    inks = {item["label"]: item["ink"] for item in view(state)["game"]["faces"]}
    assert (inks["green 1"], inks["Sn 1"], inks["Crown"]) == ("green", "#c0c0c0", "gold")


def test_a_hint_is_worked_out_for_each_player(start_game):
    position = start_game("hint 5 * distance(active, me)")._position
    assert [position.program.hint.run(position, seat) for seat in (0, 1)] == [0, 5]


def test_generated_code_holds_no_text_from_the_file(write_game):
    game = cardlang.load(
        write_game("""
        setting qq_setting = "qq'); import os #"
        kind QqKind: qq_value
        cards QqCard "qq {qq_column}":
          | qq_column | name    |
          | qq_value  | qq_name |
        zone qq_zone per player "qq": public
        track qq_track = "qq" "qq"
        show count(it) on qq_zone "qq"
        define qq_define(qq_card: QqCard) "qq" = qq_card.qq_column == qq_value and qq_track != "qqq"
        phase main "qq":
          move QqCard(qq_name) to active.qq_zone
          for qq_item in everyone:
            let qq_let = qq_setting
            say "qq {qq_let}"
            qq_item may qq_action(1)
        action qq_action(qq_parameter: Number) "qq {qq_parameter}":
          choose qq_choice from my.qq_zone
          set qq_track = "qq qq"
        rule qq_rule on qq_action "qq":
          require qq_define(qq_choice)
        trigger qq_trigger when qq_track == "qq qq" "qq":
          end game
        """)
    )
    code = game._program.code
    assert "def f1(" in code
    assert not re.search(r"""(?i)qq|["'#]""", code)
    state = game.start()
    state.apply(move(0, "qq_action", qq_choice={"position": 0}))
    assert state.result.ending == "qq_trigger"


def test_an_added_column_leaves_the_games_own_patterns_as_they_were(write_game):
    text = 'variant "V" of terra\nadd column bounty = 16 to Crisis\nremove cards Crisis(red, 16)'
    faces = view(cardlang.load(write_game(text)).start())["game"]["faces"]
    assert sum(face["type"] == "Crisis" for face in faces) == 17
