"""`cardlang rules` without `--full`: the sheet to teach from."""

import pytest
from helpers import ROOT

import cardlang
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
    assert "Play. Score a card. No ones while you are behind." in text
    assert "Choose a card" not in text and "Collect points." in text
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


STALLS = """
game "Stalls"
players 2 to 4
setting rounds = 8 "Lots sold in a game"
cards Card:
  | name   | type    | stock | says                         | copies |
  | cart   | "Stall" | 3     | ""                           | 3      |
  | busker | "Help"  | 2     | "Gain a coin in every turn." | 2      |
  | gossip | "Event" | 4     | "Draw two cards at once."    | 4      |
zone deck: hidden
zone hand per player: private
track coins per player = 2 "Coins"
track round = 0
phase main:
  move Card to deck
  repeat until round == rounds:
    add 1 to round
    do dealing
    active may play
phase dealing:
  let spare = count(deck)
  if spare > 5:
    for player in everyone:
      move at most 2 from deck to player.hand
action play "Play a card":
  choose card from my.hand
  require my.coins * 2 > count(my.hand) + count(deck) "You can't afford that"
  do effect of card
effect chatter of Card(gossip):
  choose rival from everyone where it != me and it.coins > 0
  choose stall from rival.hand where it.type == "Stall"
  move stall to my.hand
define pairs(p: Player) "The pairs of p: two cards of one type" = count(p.hand where it.type != "Event") / 2
goal highest my.coins, then highest 2 * pairs(me) + count(my.hand where it is Card(cart))
"""


@pytest.mark.parametrize(
    "wording",
    [
        "For 2 to 4 players.",
        "Name Type Copies",
        "Busker: Gain a coin in every turn.",
        "Gossip: Draw two cards at once. 1. Choose another player whose Coins are more than 0",
        "Choose a Stall card from the rival's hand.",
        "each player draws 2 cards from the deck.",
        "8 rounds have been played",
        "The player with the most Coins wins.",
        "The player's pairs: two cards of one type.",
        "the number of cart cards in your hand",
    ],
)
def test_common_steps_are_in_a_rulebooks_words(sheet, write_game, wording):
    assert wording in sheet(write_game(STALLS))


def test_with_a_guide_a_cards_text_stands_for_its_effect(sheet, write_game):
    text = sheet(write_game(STALLS + 'guide "Get rich."'))
    assert "Gossip: Draw two cards at once." in text and "Choose" not in text
    assert "Play a card. Not allowed if you can't afford it." in text


def test_a_test_that_the_original_repeats_is_told_once(sheet, write_game, tmp_path):
    variant = tmp_path / "careful.game"
    variant.write_text(
        f'variant "Careful" of {write_game(STALLS).stem}\n'
        "replace phase dealing:\n  let spare = count(deck)\n  if spare > 5:\n    do original\n  else:\n    end game\n"
    )
    text = sheet(variant)
    assert text.count("is more than 5") == 1 and "draws 2 cards" in text


def test_a_house_rule_says_where_an_unnamed_phase_is(sheet, tmp_path):
    variant = tmp_path / "thanks.game"
    variant.write_text('variant "Thanks" of terra\nbefore clear:\n  add 1 to active.score\n')
    assert "Before Clear (a part of " in (text := sheet(variant))
    assert "Defuse. The first card" in text


def test_a_count_of_reshuffles_is_not_named(sheet):
    text = sheet("bohnanza")
    assert "If this is the third time" in text and "passes" not in text
    assert "As soon as the last card leaves the deck, the game ends at once." in sheet("bohnanza-duel")


def test_a_setting_that_is_only_a_label_is_no_reason_for_the_end(write_game):
    state = cardlang.load(write_game(STALLS)).start(seed=1)
    while state.to_move:
        state.apply(next(move for move in state.legal_moves(state.to_move[0]) if move.action == "pass"))
    assert state.view(0).to_dict()["result"]["why"].startswith("8 rounds have been played")
