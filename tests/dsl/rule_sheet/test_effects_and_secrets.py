"""How the sheet words effects, free actions, rules on passing, secrets, elimination and grids."""

import pytest
from helpers import TESTS

from cardlang.cli.main import main

SKIRMISH, MASQUERADE = (TESTS / "interpreter" / "games" / f"{name}.game" for name in ("skirmish", "masquerade"))
PLAYED = "phase main:\n  active must play\nafter play:\n  do effect of card\n"


@pytest.fixture
def sheet(capsys):
    def run(*arguments):
        assert main(["rules", "--full", *map(str, arguments)]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        (
            SKIRMISH,
            [
                "The active player may play. Before that, burn may be chosen any number of times.",
                "A player who is out of the game takes no turns",
                "4. Carry out the effect of the card.",
                "Burn. It does not use up your move.",
                "you can always pass. • Rule: Only if your hand holds fewer than 5 cards. (“Your hand is too full”)",
                "What the cards do",
                "Strike card: “Put a player out.” 1. Choose a player still in the game, called",
                "Mend card: “Bring everyone back.” • Bring everyone back into the game.",
                "to your hand (or as many as there are).",
            ],
        ),
        (
            MASQUERADE,
            [
                "Keep these secret: • Cash (one for each player): 6 at first. Only its owner sees it.",
                "Victim: nobody at first. Nobody sees it.",
                "The wolves must maul, secretly.",
                "Show the buyer's Bid to everyone.",
                "nobody else learns who was asked",
                "In private, to you: “You look at",
            ],
        ),
    ],
    ids=["skirmish", "masquerade"],
)
def test_a_whole_sheet_says_each_thing_in_its_place(sheet, path, wanted):
    text = sheet(path)
    assert [words for words in wanted if words not in text] == []
    assert sorted(wanted, key=text.index) == wanted


@pytest.mark.parametrize(
    ("fragment", "words"),
    [
        (PLAYED + 'effect gain of Card(red, 9) "Score {this.value}."', "Red 9 card: “Score 9.”"),
        (PLAYED + 'effect gain of Card(red) "{this.value} {this.colour.label}."', "red: “‹value› red.”"),
        (PLAYED + "effect gain of Card:\n  add this.value to my.score", "Add this card's value to your score."),
        (PLAYED + "effect win of Card(red, 1):\n  me wins", "It can end by the effect of the red 1 card."),
        ("phase setup:\n  do effect of top(deck) for active", "Have the active player carry out the effect of the top"),
        ("phase setup:\n  move 2 from Card(red, 9) to deck", "Move 2 red 9 cards to the deck."),
        (
            "after wait:\n  move my.score from Card(red, 9) to deck",
            "Move as many cards as your score, from the end of all the red 9 cards to the deck.",
        ),
        (
            "after wait:\n  move 1 from (deck where it.value > 1) to table",
            "Move the last card in the deck whose value is more than 1 to the table.",
        ),
        (
            "zone supply: public, 3 piles\nafter wait:\n  move item(supply, 1) to item(supply, my.score + 2)",
            "in the first of the supply piles to pile number (your score plus 2) of the supply piles.",
        ),
        ("after wait:\n  eliminate me", "You drop out of the game."),
        ("zone grid per player: hidden, 3 by 2", "A grid of piles, 3 wide and 2 high, numbered row by row."),
        ("free action peek\nphase setup:\n  active must peek", "The active player may peek, as often as they like."),
        (
            'rule low on play "Low":\n  require card.value < 9\nafter wait:\n  me may play\n  do play(top(deck))',
            "Carry out Play for the top card of the deck. Its rules do not apply here.",
        ),
        ("action score_one:\n  add 1 to my.score\nafter wait:\n  do score_one", "Wait. • Add 1 to your score."),
    ],
)
def test_a_form_is_worded(sheet, write_game, fragment, words):
    assert words in sheet(write_game(fragment))


def test_a_game_without_these_forms_is_not_told_of_them(sheet):
    text = sheet("hearts")
    assert not [words for words in ("What the cards do", "secretly", "out of the game", "always pass") if words in text]


def test_the_differences_of_a_house_rule(sheet, write_game):
    house_rule = f"""
        variant "House" of "{SKIRMISH.as_posix()}"
        remove effect heal
        replace effect knock_out of Ploy(strike) "Cost a player a point.":
          choose target from remaining
          add -1 to target.score
        effect shrug of Ploy(dud) "Score."
        replace rule use_a_full_hand on pass "Play on":
          require my.hand is empty
        free action peek alongside play "Look"
        hidden track bomb = 3
    """
    text = sheet(write_game(house_rule), "--diff")
    wanted = [
        "New: Bomb: 3 at first. Nobody sees it.",
        "New: Peek. Look. It does not use up your move. Open wherever play is.",
        "What the cards do",
        "Changed: Strike card: “Cost a player a point.”",
        "It was: Strike card: “Put a player out.”",
        "New: Dud card: “Score.”",
        "Removed: Mend card: “Bring everyone back.”",
        "Changed: To pass: Only if your hand is empty. (“Play on”)",
    ]
    assert [words for words in wanted if text.count(words) != 1] == []


def test_the_texts_of_effects_and_of_rules_on_passing_are_translated(sheet, write_game):
    path = write_game(
        PLAYED.replace("must", "may")
        + 'effect gain of Card(red, 9) "Score {this.value}."\n'
        + 'rule stay on pass "Play on":\n  require my.score > 0 "Score first"'
    )
    texts = 'texts:\n  "Score {this.value}.": "得 {this.value} 分。"\n  "Score first": "先得分"\n'
    path.with_suffix(".zh-TW.yaml").write_text(texts, encoding="utf-8")
    text = sheet(path, "--lang", "zh-TW")
    assert "「得 9 分。」" in text and "「先得分」" in text
