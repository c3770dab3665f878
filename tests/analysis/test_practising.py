"""Which bots play in `simulate` and `compare`, and when they practise."""

import io
import shlex
import signal
import sys
import threading
from functools import partial
from pathlib import Path

import pytest
import simulation_fixtures
from simulation_fixtures import GAME

import cardlang
from cardlang.analysis import practising
from cardlang.analysis.play_game import play
from cardlang.cli import experiment, progress
from cardlang.cli.main import main
from cardlang.dsl import disk_cache
from cardlang.interpreter.backends.wasm import machine, practice
from cardlang.interpreter.backends.wasm.calls import Trap
from cardlang.saves.reading import open_save

run_at_random, edited = simulation_fixtures.run, simulation_fixtures.edited

SCORING = "  add card.value to my.score\n"
FAULTY = (
    ("player may play repeatedly", "player must play"),
    ("card.value > 1", "card.value > 1 if possible"),
    (SCORING, SCORING + "  if count(table) > 2:\n    move 99 from deck to table\n"),
)
SAME_BOTS = "The same bots practised and played both versions."


@pytest.fixture
def run(run_at_random):
    return partial(run_at_random, seats=None)


@pytest.fixture
def practices(monkeypatch, tmp_path):
    """Empties the cache. For each practice, in any process that is forked, it gives the number of sets of rules."""
    log, practised = tmp_path / "practices", practice.practised
    log.touch()
    monkeypatch.setattr(disk_cache, "user_cache_path", lambda name: tmp_path / "cache")

    def logged(programs, *rest):
        with log.open("a") as file:
            print(len(programs), file=file)
        return practised(programs, *rest)

    monkeypatch.setattr(practice, "practised", logged)
    return lambda: [*map(int, log.read_text().split())]


def test_the_seats_are_quick_except_with_json(run, practices):
    assert run("simulate", GAME, "--json")["seats"] == ["random"] * 4
    assert SAME_BOTS not in run("compare", GAME, "head_start=1", "--seats", "random")
    assert practices() == []
    assert "Played by 4 quick bots: 200 games, seed 1. In force" in run("simulate", GAME)
    assert f"4 quick bots: 200 games under each set of rules, seed 1. {SAME_BOTS}" in run("compare", GAME, "by_lot=yes")
    assert practices() == [1, 2]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["simulate", GAME, "--players", "2..3"], [1, 1]),
        # The two points have the same base, which each plays with another policy.
        (["compare", GAME, "bonus.game", "--set", "bonus=1..2"], [2, 2]),
    ],
    ids=["simulate", "compare"],
)
def test_workers_never_practise_and_nothing_depends_on_the_jobs_or_the_cache(
    run, practices, monkeypatch, words, expected
):
    rule = "setting bonus = 1\nafter setup:\n  add bonus to seat(2).score\n"
    Path("bonus.game").write_text(f'variant "Bonus" of "{GAME.as_posix()}"\n{rule}', encoding="utf-8")
    words = [*words, "--seats", "quick", "--json"]
    first = run(*words)
    assert run(*words) == first
    assert practices() == expected
    monkeypatch.setattr(disk_cache, "read", lambda *request: None)
    assert run(*words, "--jobs", 2) == first
    assert practices() == expected * 2


def test_one_policy_plays_both_versions(run, monkeypatch):
    adopted, adopt = [], practising.adopt
    monkeypatch.setattr(practising, "adopt", lambda game, policy: adopted.append(policy) or adopt(game, policy))
    run("compare", GAME, "head_start=1", "--players", "2..3", games=2)
    assert adopted[0] == adopted[1] != adopted[2] == adopted[3]


@pytest.mark.parametrize(
    "rule", ["trigger never when count(deck) > 999:\n  everyone loses", "track idle = 1", "zone spare: public"]
)
def test_a_part_that_does_nothing_changes_no_game(run, rule):
    Path("idle.game").write_text(f'variant "Idle" of "{GAME.as_posix()}"\n{rule}\n', encoding="utf-8")
    assert "exactly the same" in run("compare", GAME, "idle.game")


def test_a_variant_for_fewer_players_is_practised_at_its_count(run, edited):
    text = run("compare", GAME, edited(("players 2 to 4", "players 3")))
    assert f"3 quick bots: 200 games under each set of rules, seed 1. {SAME_BOTS}" in text


def test_a_seed_of_simulate_gives_the_same_game_to_bots_that_practise_for_themselves(run):
    run("simulate", GAME, "--csv", "rows.csv", games=5)
    header, *rows = (line.split(",") for line in Path("rows.csv").read_text(encoding="utf-8-sig").splitlines())
    for row in (dict(zip(header, row, strict=True)) for row in rows):
        scores = play(cardlang.load(GAME), ["quick"] * 4, int(row["seed"])).result.scores
        assert [*scores] == [int(row[f"score_{seat}"]) for seat in "1234"]


def test_a_version_that_webassembly_cannot_run_leaves_both_to_random_bots(run, edited, monkeypatch):
    translate = machine.translate

    def refusing(program):
        if program.rules.title == "Huge":
            raise Trap
        return translate(program)

    monkeypatch.setattr(machine, "translate", refusing)
    huge = edited(("High cards", "Huge"))
    text = run("compare", GAME, huge, games=20)
    assert "4 random bots: 20 games under each set of rules, seed 1. Better bots cannot play these rules" in text
    assert "--seats" not in text
    figures = run("compare", GAME, huge, "--seats", "quick", "--json", games=20)
    assert figures["base"]["measures"] == figures["variant"]["measures"]
    assert run("simulate", huge, "--seats", "normal", "--json", games=2)["seats"] == ["random"] * 4


def test_a_worker_that_cannot_run_the_bots_does_not_play_at_random(run, monkeypatch):
    monkeypatch.setattr(experiment, "load_bundle", _left_to_python)
    assert "WebAssembly cannot run this game on a worker" in run("simulate", GAME, "--jobs", 2, status=1)


def _left_to_python(*request):
    game = cardlang.load(GAME)
    game._program.is_left_to_python = True
    return game


def command_in(text):
    return shlex.split(text.rpartition("To watch it: ")[2])[1:]


@pytest.mark.parametrize(
    ("words", "more"),
    [(["compare", GAME], ""), (["simulate", "--seats", "random"], "anytime action wave\n")],
    ids=["compare", "anytime"],
)
def test_a_fault_that_a_table_would_not_meet_is_saved(run, edited, capsys, words, more):
    game = edited(*FAULTY, more=more)
    words = [*words, game] if words[0] == "compare" else [words[0], game, *words[1:]]
    command, path = command_in(run(*words, status=1, games=3))
    assert main([command, path, "--json"]) == 0
    state = open_save(path).steps[-1].state
    with pytest.raises(cardlang.RuleError, match="99"):
        state.apply(next(move for move in state.legal_moves(state.to_move[0]) if move.action == "play"))


def test_a_fault_in_simulate_is_met_again_at_a_table(run, edited, capsys, monkeypatch):
    words = command_in(run("simulate", edited(*FAULTY), status=1, games=3))
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    main([*words, "--plain"])
    assert words[0] == "run"
    assert "move 99 from deck" in "".join(capsys.readouterr())


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def held_until_shown(monkeypatch):
    """Practice waits at its first report until the bar has been told. It gives a list of what then to call."""
    together, practised, shown, calls = practising.practise_together, progress.practised, threading.Event(), []

    def held(games, report):
        return together(games, lambda share: (report(share), shown.wait(60), report(share)))

    def showing(series, jobs, show):
        shown.clear()

        def show_and_go_on(share):
            try:
                show(share)
                for call in calls:
                    call()
            finally:
                shown.set()

        return practised(series, jobs, show_and_go_on)

    monkeypatch.setattr(practising, "practise_together", held)
    monkeypatch.setattr(progress, "practised", showing)
    return calls


def test_a_terminal_shows_practice_unless_it_is_cached(run, practices, held_until_shown, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    assert "practising" not in run("simulate", GAME, "--players", 2)
    for is_cached in (False, True):
        monkeypatch.setattr(sys, "stderr", terminal := Terminal())
        run("simulate", GAME)
        assert ("The bots are practising" in terminal.getvalue()) != is_cached


def test_ctrl_c_gives_practice_up_and_keeps_earlier_results(run, practices, held_until_shown):
    held_until_shown.append(lambda: signal.raise_signal(signal.SIGINT))
    Path("rows.csv").write_text("an earlier run\n")
    threads = threading.active_count()
    assert run("simulate", GAME, "--players", "2..4", "--csv", "rows.csv", status=130) == ""
    assert (Path("rows.csv").read_text(), threading.active_count()) == ("an earlier run\n", threads)
    assert len(practices()) < 3
