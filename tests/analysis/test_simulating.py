"""`simulate` and `compare`, from the command line."""

import csv
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

import cardlang
from cardlang.analysis import sample_sizes
from cardlang.analysis.batches import Series
from cardlang.analysis.game_records import GameRecords
from cardlang.cli.main import main

GAME = Path(__file__).with_name("high-cards.game")
ROOT = GAME.parents[2]
RUN = "from cardlang.cli.main import main; sys.exit(main())"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.chdir(tmp_path)

    def run(command, game, *words, status=0):
        """What it prints on both streams, or else its JSON."""
        try:
            ended = main([command, str(game), "--seed", "1", "--jobs", "1", "--games", "200", *map(str, words)])
        except SystemExit as stop:
            ended = stop.code
        out, err = capsys.readouterr()
        assert ended == status, err
        if "--json" in words:
            return json.loads(out, parse_constant=pytest.fail)
        assert all(cell_len(line) <= 80 for line in out.splitlines())
        return " ".join((out + err).split())

    return run


@pytest.fixture
def edited(tmp_path):
    def edit(*swaps, more=""):
        text = GAME.read_text(encoding="utf-8")
        for old, new in swaps:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "edited.game").write_text(text + more, encoding="utf-8")
        return tmp_path / "edited.game"

    return edit


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def test_an_extra_shuffle_is_seldom_taken_for_a_change():
    changes = runpy.run_path(ROOT / "benchmarks" / "false_alarms.py")["changes"]
    assert sum(map(bool, changes({"extra_shuffle": True}, games=60, runs=60))) <= 3


def test_the_figures_agree_with_the_rows(run):
    figures, rows = run("simulate", GAME, "--json", "--csv", "rows.csv"), rows_of("rows.csv")
    measures = {key: figure["value"] for key, figure in figures["measures"].items()}
    assert len(rows) == 200
    assert sum(int(row["moves"]) for row in rows) == figures["decisions"] == round(measures["length"] * 200)
    assert sum(float(row["win_2"]) for row in rows) == pytest.approx(figures["wins"][1], abs=0.001)
    assert measures["wins.1"] * 200 == pytest.approx(figures["wins"][1])
    assert measures["score.3"] == pytest.approx(figures["mean_scores"][3])
    assert all(one["low"] <= one["value"] <= one["high"] for one in figures["measures"].values())


def test_studying_a_game_does_not_change_it(run, monkeypatch):
    studied = run("simulate", GAME, "--json")
    monkeypatch.setattr(sample_sizes, "_MOST_STUDIED", 3)
    hardly = run("simulate", GAME, "--json")
    assert (studied["studied"], hardly["studied"]) == (200, 3)
    assert (studied["wins"], studied["actions"]) == (hardly["wins"], hardly["actions"])


def test_the_edge_belongs_to_whoever_is_drawn_to_go_first(run):
    text = run("simulate", GAME, "--set", "by_lot=yes", "--set", "head_start=6", "--csv", "rows.csv")
    assert "Going first is an edge." in text
    assert ": an edge" not in text
    assert {row["first_player"] for row in rows_of("rows.csv")} == set("1234")
    assert "No first-player edge shows." in run("simulate", GAME)


def test_compare_finds_a_planted_edge(run):
    Path("kind.game").write_text(f'variant "Kind" of "{GAME.as_posix()}"\nset head_start = 6\n', encoding="utf-8")
    text = run("compare", GAME, "kind.game")
    assert "High cards against Kind" in text
    assert "The game gets less fair. Going first gets better." in text
    assert "before and after, with no game changed." in text
    figures = run("compare", GAME, "kind.game", "--json")
    assert figures["base"]["games"] == figures["variant"]["games"] == 200
    assert next(one for one in figures["differences"] if one["measure"] == "first_player_wins")["low"] > 0


def test_compare_takes_a_setting_or_an_edited_copy(run, edited):
    assert "exactly the same" in run("compare", GAME, "head_start=0")
    assert "No change shows" in run("compare", GAME, "extra_shuffle=yes")
    assert "The game gets harder." in run("compare", GAME, edited(("> 27", "> 15")))


def test_what_never_mattered(run, edited):
    more = """
cards Joker "joker":
  | copies |
  | 1      |
action idle
rule no_tens on play "No tens":
  require card.value < 10
trigger drought when count(table) > 50:
  everyone loses
"""
    assert run("simulate", edited(more=more), "--json")["never"] == {
        "actions": ["idle"],
        "rules": ["no_tens"],
        "triggers": ["drought"],
        "cards_in_play": ["joker"],
        "cards_chosen": ["1"],
    }


def test_teams_solo_cooperative_and_lowest_wins(run, edited):
    text = run("simulate", edited(("players 2 to 4", "players 4\nteams of 2")))
    assert "Seats 1+3" in text
    assert "an even share is 50.0%" in text
    text = run("simulate", edited(("players 2 to 4", "players 1")))
    assert "goes first" not in text
    assert "margin" not in text
    text = run("simulate", edited(more="phase finish:\n  everyone wins\n"))
    assert "All together" in text
    assert "goes first" not in text
    lowest = edited(("highest", "lowest"))
    assert "Going first is a handicap." in run("simulate", lowest, "--set", "head_start=6")
    assert run("simulate", lowest, "--json")["measures"]["margin"]["low"] > 0


@pytest.mark.parametrize("words", [["simulate"], ["compare", "head_start=3"]], ids=lambda words: words[0])
def test_one_game_and_games_that_all_fault(run, edited, words):
    command, *rest = words
    assert "too few games" in run(command, GAME, *rest, "--games", 1, "--html", "page.html")
    run(command, GAME, *rest, "--games", 1, "--json")
    broken = edited(("deal 2 from deck to hand", "move 99 from deck to table"))
    text = run(command, broken, *rest, "--games", 4, "--html", "page.html", "--csv", "rows.csv", status=1)
    assert f"{broken}:" in text
    assert "To watch it: cardlang run" in text
    assert {row["fault"] for row in rows_of("rows.csv")} == {"1"}
    run(command, broken, *rest, "--games", 4, "--json", status=1)


def test_sweeps(run):
    words = ["--players", "2..3", "--set", "head_start=0..1", "--games", 20]
    sweep = run("simulate", GAME, *words, "--json", "--jobs", 2)["sweep"]
    assert [(one["players"], one["settings"]["head_start"]) for one in sweep] == [(n, v) for n in (2, 3) for v in "01"]
    assert sweep[3] == run("simulate", GAME, "--players", 3, "--set", "head_start=1", "--games", 20, "--json")
    assert "3 players, head_start=1" in run("simulate", GAME, *words)
    assert "[3 players, head_start=1]" in run("compare", GAME, "by_lot=yes", *words)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--players 4..2", "smaller number first"),
        ("--players 3..5", "not 5"),
        ("--set head_start=9..5", "smaller number first"),
        ("--set head_start=1..999999999", "at most 60"),
        ("--csv mine.game", "names a game file"),
        ("--html notes.txt", "notes.txt exists"),
        ("--csv nowhere/rows.csv", "cannot be written"),
        ("--csv .", "cannot be written"),
        ("--csv a --html a", "different files"),
    ],
)
def test_wrong_usage_is_refused_before_any_play(run, words, complaint):
    shutil.copy(GAME, "mine.game")
    Path("notes.txt").write_text("mine")
    assert complaint in run("simulate", "mine.game", "--games", 10**9, *words.split(), status=2)
    assert (Path("mine.game").read_bytes(), Path("notes.txt").read_text()) == (GAME.read_bytes(), "mine")


def test_results_are_kept_if_their_folder_goes(run, monkeypatch, tmp_path):
    Path("out").mkdir()
    add = GameRecords.add
    monkeypatch.setattr(GameRecords, "add", lambda *both: (add(*both), shutil.rmtree("out", ignore_errors=True)))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "Who wins" in run("simulate", GAME, "--csv", "out/rows.csv", status=1)
    assert len(rows_of(next(tmp_path.glob("cardlang-*.csv")))) == 200


def test_a_games_text_stays_text(run, edited):
    title = "=<script>[red]x</script>"
    game = edited(("High cards", title))
    assert title in run("simulate", game, "--csv", "rows.csv", "--html", "page.html")
    assert rows_of("rows.csv")[0]["game"] == "'" + title
    page = Path("page.html").read_text(encoding="utf-8")
    assert "<svg" in page
    assert not any(mark in page for mark in ("<script", "src=", "href=", "url("))


def test_chinese(run):
    assert "看不出先手優勢" in run("simulate", GAME, "--lang", "zh-TW")
    assert "先手變得更有利" in run("compare", GAME, "head_start=6", "--lang", "zh-TW")


def test_thinking_bots_get_fewer_games():
    game = cardlang.load("hearts")
    counts = [
        sample_sizes.sized([Series(game, None, (kind,) * 4, 1, 0)], None)[0].games for kind in ("random", "normal")
    ]
    assert counts[0] == 1000
    assert 1 < counts[1] < 50


def test_ctrl_c_gives_whole_games(run, monkeypatch):
    add = GameRecords.add

    def add_and_interrupt(records, record):
        if records.tally.games == 30:
            signal.raise_signal(signal.SIGINT)
        add(records, record)

    monkeypatch.setattr(GameRecords, "add", add_and_interrupt)
    figures = run("simulate", GAME, "--json", "--jobs", 2, "--games", 10**9, status=130)
    assert (figures["games"], figures["measures"]["length"]["games"], figures["complete"]) == (31, 31, False)
    assert "Stopped after" in run("compare", GAME, "head_start=1", status=130)


@pytest.mark.skipif(os.name == "nt", reason="It sends a signal.")
def test_a_killed_process_leaves_the_figures_so_far(run, monkeypatch):
    from multiprocessing import active_children

    add, others = GameRecords.add, set(active_children())

    def add_and_kill(records, record):
        if records.tally.games == 30:
            (set(active_children()) - others).pop().kill()
        add(records, record)

    monkeypatch.setattr(GameRecords, "add", add_and_kill)
    text = run("simulate", GAME, "--jobs", 2, "--games", 10**9, status=1)
    assert "could not go on" in text
    assert "Who wins" in text


def test_a_cluster_that_loses_a_worker_gives_the_same_figures(run, edited, monkeypatch):
    distributed = pytest.importorskip("distributed")
    game, words = edited(), ["--json", "--games", 300]
    alone, add = run("simulate", game, *words), GameRecords.add
    where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **where) as cluster:
        victim = cluster.workers[0]
        first_process = victim.pid

        def add_and_kill(records, record):
            if records.tally.games == 0:
                game.unlink()  # The worker that takes over has only what is sent to it.
            if records.tally.games == 5:
                os.kill(first_process, getattr(signal, "SIGKILL", signal.SIGTERM))
            add(records, record)

        monkeypatch.setattr(GameRecords, "add", add_and_kill)
        assert run("simulate", game, *words, "--scheduler", cluster.scheduler_address) == alone
        assert victim.pid != first_process


def test_the_cluster_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[cluster]" in run("simulate", GAME, "--scheduler", "unused", status=2)


def test_reports_need_neither_numpy_nor_scipy():
    code = f"import sys; sys.modules.update(numpy=None, scipy=None); {RUN}"
    for words in (["simulate", GAME], ["compare", GAME, "head_start=2"]):
        done = subprocess.run([sys.executable, "-c", code, *words, "--games=5"], capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        assert b"Moves in a game" in done.stdout


@pytest.mark.skipif(os.name == "nt", reason="It sends a signal.")
@pytest.mark.parametrize(
    ("start", "name"), [("fork", "SIGKILL"), ("fork", "SIGTERM"), ("spawn", "SIGKILL"), ("forkserver", "SIGKILL")]
)
def test_workers_end_with_a_killed_command(start, name):
    code = f"""
import multiprocessing, os, signal, sys
from cardlang.analysis.game_records import GameRecords
multiprocessing.set_start_method({start!r})
GameRecords.add = lambda *both: os.kill(os.getpid(), signal.{name})
{RUN}"""
    words = [sys.executable, "-c", code, "simulate", GAME, "--jobs=3", "--games=1000000"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, start_new_session=True) as command:
        try:
            command.communicate(timeout=60)  # The pipe closes only when the last worker has gone.
        except subprocess.TimeoutExpired:
            os.killpg(command.pid, signal.SIGKILL)
            raise
    assert command.returncode == -getattr(signal, name)


def test_a_sweep_says_when_a_setting_changes_the_number_of_players(run):
    report = run("simulate", "oh-hell", "--set", "most_cards=13..14", "--games", 2)
    assert "most_cards=13, 4 players" in report and "most_cards=14, 3 players" in report


def test_compare_leads_with_what_changed_and_does_not_doubt_what_cannot_vary(run):
    report = " ".join(run("compare", GAME, "head_start=2", "--games", 30).split())
    assert "before and after, with no game changed" in report
    assert "length is too small" not in report


def test_every_report_shows_the_values_in_force(run):
    Path("lot.game").write_text(f'variant "Lot" of "{GAME.as_posix()}"\nset by_lot = yes\n', encoding="utf-8")
    words = ["--with", "lot.game", "--set", "head_start=2*3", "--games", 5]
    line = "In force: 4 players, “Lot”, head_start=6, extra_shuffle=no, by_lot=yes."
    assert line in run("simulate", GAME, *words, "--html", "page.html", "--csv", "rows.csv")
    assert line in Path("page.html").read_text(encoding="utf-8")
    values = {"head_start": "6", "extra_shuffle": "no", "by_lot": "yes"}
    assert {name: rows_of("rows.csv")[0][f"set_{name}"] for name in values} == values
    figures = run("simulate", GAME, *words, "--json")
    assert (figures["settings_in_force"], figures["variants"]) == (values, ["Lot"])
    assert figures["settings"] == {"head_start": "2*3"}
    text = run("compare", GAME, "extra_shuffle＝on", *words, "--csv", "rows.csv")
    assert f"{line} With the change: extra_shuffle=yes." in text
    assert {row["version"]: row["set_extra_shuffle"] for row in rows_of("rows.csv")} == {"base": "no", "variant": "yes"}


def test_a_sweep_shows_a_setting_that_follows_another(run, edited):
    game = edited(more="setting twice = head_start * 2\n")
    text = run("simulate", game, "--set", "head_start＝１．．２", "--games", 2)
    assert "In force: 4 players, extra_shuffle=no, by_lot=no. [head_start=1] In force: twice=2." in text
    assert "[head_start=2] In force: twice=4." in text
