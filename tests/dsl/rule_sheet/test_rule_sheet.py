"""`cardlang rules`: the sheet, its differences, and how both are printed."""

import re
import sys

import pytest
from helpers import ROOT

from cardlang.cli.main import main
from cardlang.dsl.ir import builtins, operators
from cardlang.dsl.ir import statements as st
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import FileLoader
from cardlang.dsl.loading.variants import MergedGame
from cardlang.dsl.rule_sheet.full_sheet import full_sheet
from cardlang.dsl.rule_sheet.printing import columns
from cardlang.dsl.rule_sheet.steps.statements import Steps

FILES = sorted(
    path for folder in ("games", "examples", "tests/interpreter/programs") for path in (ROOT / folder).glob("*.game")
)


@pytest.fixture
def rules(capsys, monkeypatch):
    """What the command prints; unless `raw`, as one line, so that wrapping does not matter."""
    monkeypatch.setenv("COLUMNS", "100")

    def run(*arguments, raw=False, status=0, full=True):
        assert main(["rules", *["--full"] * full, *map(str, arguments)]) == status
        text = "".join(capsys.readouterr())
        return text if raw else " ".join(text.split())

    return run


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_game_has_a_sheet_in_words(path, rules):
    stack = FileStack(path, loader=FileLoader(scenarios=False))
    if stack.is_library:
        assert "is a library" in rules(path, status=2)
        return
    steps = Steps(stack.rules())
    full_sheet(steps, MergedGame(stack.files, steps.rules.players, {}))
    # Also the phases and actions that only scenarios use.
    for routine in [*steps.rules.phases.values(), *(action.effect for action in steps.rules.actions.values())]:
        steps.describe(routine)
    assert not steps.words.unworded
    assert all(columns(line) <= 100 for line in rules(path, raw=True, full=False).splitlines())
    assert rules(path, "--diff", "--markdown")


def test_every_expression_in_the_language_tests_has_words():
    stack = FileStack(ROOT / "tests/interpreter/programs/expressions.game")
    for scenario in stack.scenarios:
        steps = Steps(stack.scenario_rules(scenario))
        for statement in st.walk(steps.rules.scenarios[0].body):
            if isinstance(statement, st.Expect | st.Let):
                assert steps.words.of(steps.value(statement.operands[0]))
        assert steps.words.unworded <= {operators.FIRST_IN_PLAY.name, *builtins.SCENARIO_FUNCTIONS}


def test_terra_reads_like_a_rulebook(rules):
    text = rules("terra")
    assert "Deal 4 cards from the deck to each player's hand." in text
    assert "Each player, starting with the active player, may contribute." in text
    assert "Only if the card's colour is the same as the crisis's colour." in text
    assert "every colour 1 and 2 6" in text
    assert text.count("The crisis is solved if") == 1


def test_settings_and_players_decide_what_is_said(rules):
    assert "Deal 2 cards" in rules("terra", "--players", 6)
    assert "Only if the trio is a true set" in rules("terra")
    assert "Only if the trio is a true set" not in rules("terra", "--set", "bluff_hoards=yes")
    assert "seats 1 and 3; 2 and 4" in rules("terra", "--with", "partners")
    assert "Pass three cards to" in rules("hearts")
    assert "Pass three cards to" not in rules("hearts", "--set", "passing=no")


def test_a_full_deck_is_one_row(rules):
    assert "every rank every suit 1" in rules("hearts")


def test_hooks_and_replacements_are_woven_in(rules):
    text = rules("hearts", "--with", ROOT / "examples/omnibus.game")
    assert text.index("Each heart costs 1") < text.index("Take 10 from the score of whoever last held the J♦")
    duel = rules("bohnanza-duel")
    assert "Leftovers." in duel
    assert "Players trade" not in duel
    assert "Buy field" not in duel


@pytest.mark.parametrize(
    ("condition", "wording"),
    [
        ("not (deck is empty or count(my.hand) > 2)", "Only if the deck is not empty and your hand holds at most 2"),
        ("not any(p.hand is empty for p in everyone)", "Only if no player's hand is empty"),
        ("not all(p.hand is empty for p in everyone)", "Only if at least one player's hand is not empty"),
        ("players > 9", "This is not allowed"),
    ],
)
def test_denials_keep_their_meaning(rules, write_game, condition, wording):
    assert wording in rules(write_game(f'rule test on wait "Why":\n  require {condition}'))


def test_a_variant_is_compared_with_its_own_base(rules):
    text = rules("bohnanza-duel", "--diff")
    assert "compared with its rules for 3" in text
    assert "Cards drawn at the end of a turn 3 2 draw_count" in text
    for change in (
        "Added: 46 Bean cards",
        "Removed: 6 Bean cards",
        "Removed: Buy field",
        "New: Weeding",
        "Changed: Main",
    ):
        assert change in text
    assert "opening_hand" not in text
    assert "red: pays 1→1, 2→2, 3→3, 4→4 (was 2→1" in rules(ROOT / "examples/rich-red-beans.game", "--diff")
    assert "New: After Scoring" in rules(ROOT / "examples/omnibus.game", "--diff")


def test_with_and_set_are_compared_with_the_game(rules):
    text = rules("terra-gentle", "--set", "hand_limit=5", "--diff")
    assert "8 5 hand_limit" in text
    assert "Removed" not in text
    assert "Discard" not in text


@pytest.mark.parametrize("arguments", ["terra", "terra --set hand_limit=8", "terra-gentle --players 5"])
def test_no_change_is_said_plainly(rules, arguments):
    assert rules(*arguments.split(), "--diff").startswith("Nothing changes")


def test_bold_is_only_for_a_terminal(rules, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b" not in rules("hearts")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[1mHearts\x1b[0m" in rules("hearts")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in rules("hearts")


def test_wide_characters_line_up_and_wrap(rules, write_game, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    table = "cards 牌:\n  | name | cost |\n  | 小籠包 | 71 |\n  | tea | 72 |"
    lines = rules(write_game(f'about "{"夜市" * 50}"\n{table}'), raw=True).splitlines()
    assert max(map(columns, lines)) <= 40
    assert len({columns(line) for line in lines if line.endswith(("71", "72"))}) == 1


def test_a_term_may_be_explained_in_the_authors_words(rules, write_game):
    text = 'define odds(cards: list of Card) "The odds of the cards: what is left over" = count(cards) mod 2'
    sheet = rules(write_game(text + "\ngoal highest odds(my.hand)"))
    assert "the odds of your hand." in sheet
    assert "The odds of the cards: what is left over." in sheet
    assert "remainder" not in sheet


def test_face_up_cards_and_rows_are_put_into_words(rules, write_game):
    text = "zone heaps: hidden, 2 piles\nphase setup:\n  turn together(heaps) where it is face down face up"
    assert "Turn the cards in the heaps that are face down face up." in rules(write_game(text))


def test_text_stays_text(rules, write_game):
    path = write_game('about "1. <b>x</b> [a](http://b.test) **c** `d`"\nsetting motto = "a | b" "# Motto"')
    text = rules(path, "--markdown", raw=True)
    assert r"1\. \<b\>x\</b\> \[a\](http\://b.test) \*\*c\*\* \`d\`" in text
    assert r"| \# Motto | a \| b | motto |" in text
    assert not re.search("[\x02\x03\x1b]", rules(path, "--set", "motto=\x1b[31m\x02red"))


def chain(line, first, count=45):
    return "\n".join([first, *(line.format(n=n, m=n - 1) for n in range(1, count))])


HOSTILE = {
    "doubling defines": chain("define f{n}(x: Number) = f{m}(x) + f{m}(x)", "define f0(x: Number) = x + x")
    + "\ngoal highest f44(count(deck))",
    "doubling values": "define f(x: Number) = x + x\ngoal highest " + "f(" * 17 + "count(deck)" + ")" * 17,
    "doubling words": 'define f(x: Flag) "The x likes the x and the x" = x\nrule r on wait "r":\n  require '
    + ("f(" * 17 + "deck is empty" + ")" * 17),
    "doubling phases": chain("phase p{n}:\n  do p{m}\n  do p{m}", "phase p0:\n  shuffle deck")
    + "\nphase main:\n  do p44",
    "a long chain": chain("phase p{n}:\n  do p{m}", "phase p0:\n  shuffle deck", 600) + "\nphase main:\n  do p599",
    "a long text": f'setting s = "{"x" * 100_000}"\nphase main:\n' + '  say "{s}"\n' * 500,
    "many cards": "cards Many:\n  | a | b |\n  | each 1 to 70 | each 1 to 70 |",
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_game_stays_small(rules, write_game, name):
    assert len(rules(write_game(HOSTILE[name]))) < 500_000
    assert len(rules(write_game(HOSTILE[name] + '\nguide "Play."'), full=False)) < 500_000


@pytest.mark.parametrize(
    ("ranking", "english", "chinese"),
    [
        (
            "highest(everyone by [it.gold, it.silver])",
            "with the highest gold among the players (ties are broken in the same way by silver)",
            "gold最大的玩家（平手時同樣再比silver）",
        ),
        (
            "lowest(everyone by [it.gold, it.silver, it.score])",
            "with the lowest gold among the players (ties are broken in the same way by silver, then score)",
            "gold最小的玩家（平手時同樣再比silver，再比",
        ),
        (
            "first(sorted(everyone by [it.gold, it.silver]))",
            "from low to high by gold (ties are broken in the same way by silver)",
            "（依gold由小到大排列）（平手時同樣再比silver）",
        ),
    ],
)
def test_a_list_after_by_is_worded_as_a_tie_break(rules, write_game, ranking, english, chinese):
    tracks = "track gold per player = 0\ntrack silver per player = 0\n"
    path = write_game(f"{tracks}phase setup:\n  let champ = {ranking}\n  add 1 to champ.score")
    assert english in rules(path)
    assert chinese in rules(path, "--lang", "zh-TW").translate(dict.fromkeys(map(ord, " 「」")))
