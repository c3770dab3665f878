"""The command line: what it prints, where, and its exit status."""

import json
import subprocess
import sys

import pytest

from cardlang.cli.main import main


@pytest.fixture
def outcome(capsys):
    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_python_dash_m_works(tmp_path):
    done = subprocess.run([sys.executable, "-m", "cardlang", "list"], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0
    assert "\n  terra-gentle " in done.stdout
    assert "Terra, 3 to 6 players" in done.stdout
    assert "french_deck" not in done.stdout


def test_check_names_the_place_and_the_cause(outcome, write_game):
    path = write_game('variant "Typo" of terra\nset hand_limt = 6')
    status, out, err = outcome("check", path)
    assert (status, out) == (1, f"{path}: 1 error\n")
    assert err.splitlines()[:4] == [
        f"{path}:2:5: error: There is no setting called `hand_limt`.",
        "  2 | set hand_limt = 6",
        "    |     ^^^^^^^^^",
        "  Did you mean `hand_limit`?",
    ]
    status, out, _ = outcome("check", path, "--json")
    (found,) = json.loads(out)["diagnostics"]
    assert (status, found["line"], found["column"], found["severity"]) == (1, 2, 5, "error")


def test_check_finds_in_a_trial_game_what_only_play_shows(outcome, write_game):
    status, _, err = outcome(
        "check", write_game('variant "Greedy" of terra\nif players == 6:\n  set opening_hand = 16')
    )
    assert status == 1
    assert "`deck` is empty, with 6 cards still to take" in err
    assert "6 players and seed 1" in err


def test_check_passes_a_game_with_added_variants(outcome):
    assert outcome("check", "terra", "--with", "terra-partners", "--set", "hand_limit=7") == (
        0,
        "terra: no faults with 4 or 6 players\n",
        "",
    )


def test_a_failed_scenario_fails_the_command(outcome, write_game):
    path = write_game(
        'scenario "Good" for 2 players:\n  expect yes\nscenario "Bad" for 2 players:\n  expect players == 3'
    )
    status, out, err = outcome("test", path)
    assert status == 1
    assert out.splitlines()[1:] == ["  ok    Good", "  FAIL  Bad", "1 passed, 1 failed"]
    assert err.startswith(f"{path}:7:10: error:")


def test_simulate_adds_up_and_does_not_depend_on_the_number_of_jobs(outcome):
    arguments = ["simulate", "terra", "--players", 3, "--games", 30, "--seed", 5, "--json", "--jobs"]
    status, out, _ = outcome(*arguments, 1)
    figures = json.loads(out)
    assert (status, figures["format"], figures["games"], figures["errors"]) == (0, 1, 30, 0)
    assert sum(figures["wins"]) + figures["all_lost"] == pytest.approx(30)
    assert 0 < figures["all_lost"] == sum(figures["endings"].values()) < 30
    assert figures["decisions"] == sum(figures["actions"].values())
    assert len(figures["mean_scores"]) == 3
    assert outcome(*arguments, 2)[1] == out


def test_simulate_counts_faulty_games_and_shows_a_seed(outcome, write_game):
    path = write_game("phase main:\n  active must wait\n  if random(1 to 2) == 1:\n    move 1 from deck to table")
    status, out, err = outcome("simulate", path, "--games", 20, "--seed", 1, "--jobs", 1, "--json")
    assert status == 1
    assert 0 < json.loads(out)["errors"] < 20
    assert "The first had the seed" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulat terra", "Did you mean `simulate`?"),
        ("terra", "cardlang run terra"),
        ("run terra --player 4", "Did you mean `--players`?"),
        ("run terra -seed=4", "Did you mean `--seed`?"),
        ("run tera", "Did you mean `terra`?"),
        ("run terra --players 9", "Terra is for 3 to 6 players, not 9."),
        ("run terra-partners --players 5", "Partners need 4 or 6 players"),
        ("run terra --set hand_limit=many", "must be a number"),
        ("run terra --set hand_limit", "NAME=VALUE"),
        ("run terra --with hearts", "not a variant"),
        ("run terra --seats human,norml,normal", "Did you mean `normal`?"),
        ("run terra --seats human,normal,normal --players 4", "--seats names 3 seats"),
        ("run french_deck", "is a library"),
        ("simulate terra --seats human", "A seat is random"),
        ("simulate terra --games 0", "1 or more"),
        ("check nothing.game", "There is no game file"),
    ],
)
def test_wrong_usage_says_why(outcome, arguments, message):
    status, out, err = outcome(*arguments.split())
    assert (status, out) == (2, "")
    assert message in err
