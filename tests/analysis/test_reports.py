"""What the reports of `compare` and `simulate` say."""

import re
from pathlib import Path

import pytest
import simulation_fixtures

from cardlang.analysis.reports import who_played

run, edited = simulation_fixtures.run, simulation_fixtures.edited

GAME = Path(__file__).with_name("high-cards.game")
EXAMPLES = GAME.parents[2] / "examples"
NO_CHANGE = ("too small", "Too small", "nothing changed", "The same in every game", "would notice")


def variant(lines):
    Path("ours.game").write_text(f'variant "Ours" of "{GAME.as_posix()}"\n{lines}', encoding="utf-8")
    return "ours.game"


def conclusion(text):
    return text.partition("Conclusion ────────── ")[2]


def test_a_report_opens_with_the_title_the_changes_the_verdict_and_who_played(run):
    text = run("compare", GAME, variant('about "A gift."\nset head_start = 6\n'))
    assert re.match(
        r"Ours, compared with High cards ═+ A gift. • Points for whoever goes first \(head_start\): 6 instead of 0 "
        r"Going first gets better \(from [\d.]+% to [\d.]+% of the wins\)[a-z (),.\d]*\. "
        r"Played by 4 random bots: 200 games under each set of rules, seed 1\. Changes in results",
        text,
    )


def test_what_a_variant_changes(run):
    lines = """
remove rule no_ones
remove cards Card(9)
set Card(8).copies = 5
add column lucky = no to Card
rule no_twos on play "No twos":
  require card.value != 2
replace goal lowest my.score
after setup:
  add 1 to active.score
"""
    assert (
        "• 3 cards added: 8 ×3 • 2 cards removed: 9 ×2 • New values on cards: “lucky” "
        "• New: the rule “no twos”, a step after “setup” • Changed: the goal • Removed: the rule “no ones” 2 games"
    ) in run("compare", GAME, variant(lines), games=2)


def test_what_an_edited_copy_changes(run, edited):
    copy = edited(("> 27", "> 15"), ("add card.value to", "add card.value + 1 to"))
    assert "═ • Changed: the action “play”, the event “flood” 2 games" in run("compare", GAME, copy, games=2)
    assert "no setting, card or rule differs" in run("compare", GAME, edited(), games=2)


@pytest.mark.parametrize("games", [1, 5, 60, 150])
def test_too_few_games_are_never_taken_for_no_change(run, games):
    text = run("compare", GAME, "extra_shuffle=yes", games=games)
    needed = re.search(r"too few to tell what changes: it would take about ([\d,]+)\.", text)[1].replace(",", "")
    assert games < int(needed) <= 4000
    assert "is too small for a player to notice" in run("compare", GAME, "extra_shuffle=yes", games=needed)


@pytest.mark.parametrize(
    "words",
    [
        ["compare", "by_lot=no"],
        ["compare", "by_lot=no", "--players", "2..3"],
        ["simulate"],
        ["simulate", "--set", "extra_shuffle=no..yes"],
    ],
    ids=" ".join,
)
def test_a_few_games_rule_nothing_out_even_if_they_agree(run, words):
    text = run(words[0], GAME, *words[1:], games=8)
    assert "too few to tell" in text
    assert [phrase for phrase in NO_CHANGE if phrase in text] == []


def test_the_largest_effects_come_first(run, edited):
    text = run("compare", GAME, edited(("add card.value to", "add card.value * 9 to"), ("> 27", "> 24")), games=500)
    assert "“flood” Scores rise" in text
    table = text.partition("Changes in results")[2]
    assert table.index("Score per player") < table.index("Games that nobody wins")


def test_seats_share_a_line_unless_they_differ(run, edited):
    alike = run("compare", GAME, edited(("add card.value to", "add card.value + 2 to")), games=500)
    assert "Score per player" in alike
    assert not re.search(r"Seat \d", alike)
    unlike = run("compare", GAME, "head_start=3", games=500)
    assert "Seat 1: score" in unlike
    assert "Score per player" not in unlike
    even, uneven = run("simulate", GAME, games=1000), run("simulate", GAME, "--set", "head_start=6", games=1000)
    assert (even.count("Each player"), even.count("Seat 2")) == (2, 0)
    assert (uneven.count("Each player"), uneven.count("Seat 2")) == (0, 2)
    assert re.match(r"High cards ═+ A game takes about 7 moves, .* and going first is an edge\. Played by", uneven)


def test_a_rise_in_every_seats_score_is_named_though_one_gains_more(run, edited):
    both = edited(("add card.value to", "add card.value + 2 to"), ("head_start = 0", "head_start = 3"))
    report = run("compare", GAME, both, games=500)
    assert "Seat 1: score" in report
    assert "scores rise (from" in report.lower()


def test_the_score_per_player_is_the_average_of_the_seats(run):
    figures = run("simulate", GAME, "--players", 3, "--set", "head_start=5", "--json")
    assert figures["measures"]["score_per_player"]["value"] == pytest.approx(sum(figures["mean_scores"]) / 3)


def test_mixed_bots_are_named_and_keep_their_own_lines(run):
    text = run("simulate", GAME, "--seats", "random,normal,random", games=3)
    assert "Played by 2 random bots (seats 1, 3) and 1 normal bot (seat 2): 3 games" in text
    assert "Seat 2 (normal)" in text
    assert "try --seats strong" in text


def test_the_advice_is_the_next_better_bot(run, monkeypatch):
    monkeypatch.setattr(who_played, "KINDS", ["random", "middling", "normal"])
    assert "With --seats middling" in run("simulate", GAME, games=2)
    assert "--seats" not in run("simulate", GAME, "--seats", "normal", games=2)


def test_a_sweep_of_simulate_ends_with_what_rises_or_falls(run, edited):
    text = run("simulate", GAME, "--set", "head_start=0..5", "--set", "extra_shuffle=no..yes", games=2000)
    assert re.fullmatch(
        r"As head_start \(with extra_shuffle=\w+\) goes from 0 to 5, going first gets better .*\. "
        r"Over this range of extra_shuffle, any change in .* is too small for a player to notice\.",
        conclusion(text),
    )
    peaked = edited(("add head_start to", "add head_start * (4 - head_start) * 2 to"))
    text = conclusion(run("simulate", peaked, "--set", "head_start=0..4", games=500))
    assert "rises over one part of the range and falls over another" in text


def test_a_smaller_share_of_the_wins_among_more_players_is_no_trend(run):
    text = run("simulate", GAME, "--players", "2..4", games=500)
    assert conclusion(text).startswith("As the number of players goes from 2 to 4, games get longer")
    assert "going first" not in conclusion(text)


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ("head_start * 4", "That effect grows as head_start goes from 0 to 2."),
        ("8 - head_start * 4", "That effect shrinks as head_start goes from 0 to 2."),
        ("head_start * (2 - head_start) * 8", "That effect is smaller at both ends of the range of head_start."),
        ("8 - head_start * 7", "At another value of head_start, the effect is the opposite."),
        ("8", "That effect is about the same whatever head_start is."),
    ],
)
def test_a_sweep_of_compare_ends_with_how_the_effect_depends_on_the_setting(run, points, words):
    ours = variant(f"after setup:\n  for player in everyone:\n    add {points} to player.score\n")
    text = conclusion(run("compare", GAME, ours, "--set", "head_start=0..2"))
    assert text.startswith("The largest effect is with head_start=")
    assert text.endswith(words)


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_reports_fit_a_narrow_terminal(run, monkeypatch, language):
    monkeypatch.setenv("COLUMNS", "40")
    for words in (["simulate"], ["compare", EXAMPLES / "bounties.game"], ["simulate", "--players", "3..4"]):
        assert "random" in run(words[0], "terra", *words[1:], "--lang", language, games=3)
