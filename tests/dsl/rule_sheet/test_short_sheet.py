"""`cardlang rules` without `--full`: the sheet to teach from."""

import pytest
from helpers import ROOT

from cardlang.cli.main import main

GAME = """
game "Pairs"
about "Collect points."
players 2
setting goal_points = 9 "Points that end the game"
setting bonus = 2 "Extra points for a five"
setting rain = no "It rains"
cards Card:
  | value       | copies |
  | each 1 to 5 | 4      |
zone deck: hidden
zone hand per player: private
track score per player = 0 "Points"
track plays = 0
track tired = no
phase setup:
  move Card to deck
  shuffle deck
  deal 3 from deck to hand
  say "Welcome!"
phase main:
  take turns until max(everyone.score) >= goal_points:
    add 1 to plays
    do playing
phase playing:
  active must play
  if tired:
    move 1 from deck to active.hand
  set tired = not tired
action play "Score a card":
  choose card from my.hand
  add card.value + (if card.value == 5 then bonus else 0) to my.score
  move card to deck
rule not_first on play "No ones while you are behind":
  if my.score < max(everyone.score):
    require card.value > 1
goal highest my.score
"""
GUIDE = 'guide "The aim" "Be the first to {goal_points} points."\n'


@pytest.fixture
def sheet(capsys):
    def run(*arguments):
        assert main(["rules", *map(str, arguments)]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


def test_a_game_with_no_guide_is_told_in_every_step(sheet, write_game):
    text = sheet(write_game(GAME))
    wanted = [
        "Collect points.",
        "20 cards: value 1 to 5; 4 of each.",
        "Shuffle all the cards into the deck.",
        "Play. Score a card.",
        "Choose a card from your hand.",
        "No ones while you are behind",
        "Move the card to the deck.",
        "is at least 9",
        "The highest score wins.",
    ]
    assert sorted(wanted, key=text.index) == wanted
    assert "Welcome" not in text


def test_with_a_guide_a_description_stands_for_its_steps(sheet, write_game):
    text = sheet(write_game(GAME + GUIDE))
    assert "The aim. Be the first to 9 points." in text
    assert "Play. Score a card. Limits: “No ones while you are behind”." in text
    assert "Choose a card" not in text and "Collect points." not in text
    assert "Choose a card" in sheet(write_game(GAME + GUIDE), "--full")


def test_only_the_settings_that_nothing_else_shows_are_listed(sheet, write_game):
    text = sheet(write_game(GAME + GUIDE))
    assert text.endswith("• Extra points for a five: 2.")
    assert "Points that end the game" not in text and "It rains" not in text


def test_a_track_is_left_out_unless_a_step_reads_it(sheet, write_game):
    text = sheet(write_game(GAME + GUIDE))
    assert "plays" not in text
    assert "Set the “tired” mark" in text


def test_a_page_with_the_name_of_a_phase_stands_for_it(sheet, write_game):
    text = sheet(write_game(GAME + GUIDE + 'guide "The playing" "Play a card, and draw every other turn."'))
    assert "The playing, as described above." in text
    assert "tired" not in text


def test_an_announcement_that_gives_a_secret_away_is_a_rule(sheet, write_game):
    assert "Announce: “Top:" in sheet(write_game(GAME + 'after play:\n  say "Top: {top(deck)}"'))


@pytest.mark.parametrize(
    ("arguments", "change"),
    [
        (["terra", "--set", "bluff_hoards=yes"], "a false set scores nothing: yes instead of no."),
        (["terra", "--with", ROOT / "examples/small-hands.game"], "when a turn ends: 6 instead of 8."),
        (["terra-gentle"], "Removed: 3 Crisis cards"),
        ([ROOT / "examples/omnibus.game"], "Take 10 from the score of whoever last held the J♦."),
        ([ROOT / "examples/no-gifts.game"], "Both sides must give something"),
        ([ROOT / "examples/sell-any-field.game"], "Removed: To harvest:"),
        ([ROOT / "examples/stacking-twos.game"], "Set the “played” mark"),
        (["bohnanza-duel", "--set", "draw_count=1"], "Cards drawn at the end of a turn: 1 instead of 2."),
    ],
)
def test_what_the_guide_does_not_know_of_is_spelt_out(sheet, arguments, change):
    changes = sheet(*arguments).partition("What is different in this game")[2].partition("What you need")[0]
    assert "these changes count" in changes and change in changes


@pytest.mark.parametrize("arguments", ["terra", "terra --set hand_limit=8", "bohnanza-duel"])
def test_a_game_that_its_guide_covers_has_no_list_of_changes(sheet, arguments):
    assert "What is different" not in sheet(*arguments.split())


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize("arguments", ["terra --players 6", "bohnanza --players 3", "bohnanza --players 5"])
def test_the_flagships_fit_four_narrow_columns(capsys, monkeypatch, arguments, language):
    monkeypatch.setenv("COLUMNS", "56")
    assert main(["rules", *arguments.split(), "--lang", language]) == 0
    assert len(capsys.readouterr().out.splitlines()) <= 220
