"""`simulate` and `compare`, from the command line."""

import csv
import errno
import io
import json
import os
import pickle
import re
import runpy
import shutil
import signal
import subprocess
import sys
from array import array
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
import simulation_fixtures

from cardlang.analysis import batch_sizes, sample_sizes
from cardlang.analysis.tally import Tally
from cardlang.cli import output_files, progress
from cardlang.cli.experiment import Experiment
from cardlang.interpreter.engine.whole_games import RowLayout, whole_games

run, edited = simulation_fixtures.run, simulation_fixtures.edited

GAME = Path(__file__).with_name("high-cards.game")
ROOT = GAME.parents[2]
RUN = "from cardlang.cli.main import main; sys.exit(main())"
SCORING = "  add card.value to my.score\n"
SOME_FAULTS = "".join(f"  if my.score == {score}:\n    move 99 from deck to table\n" for score in (9, 12))


@pytest.fixture
def before_each_batch(monkeypatch):
    """Has a function called with the number of games in a series so far, before each batch is recorded."""
    add = Tally.add

    def install(call):
        monkeypatch.setattr(Tally, "add", lambda tally, later: (call(tally.games), add(tally, later)))

    return install


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def test_an_extra_shuffle_is_seldom_taken_for_a_change():
    benchmark = runpy.run_path(ROOT / "benchmarks" / "false_alarms.py")
    runs = benchmark["comparisons"](benchmark["small_games"](extra_shuffle=True), "random", games=100, runs=60)
    assert sum(bool(benchmark["changes"](one)) for one in runs) <= 3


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
    assert "Going first makes no difference that a player would notice." in run("simulate", GAME, games=1000)


def test_compare_finds_a_planted_edge(run):
    Path("kind.game").write_text(f'variant "Kind" of "{GAME.as_posix()}"\nset head_start = 6\n', encoding="utf-8")
    text = run("compare", GAME, "kind.game")
    assert "Kind, compared with High cards" in text
    assert "Going first gets better (from" in text
    assert "The same in every game: Moves in a game;" in text
    figures = run("compare", GAME, "kind.game", "--json")
    assert figures["base"]["games"] == figures["variant"]["games"] == 200
    assert next(one for one in figures["differences"] if one["measure"] == "first_player_wins")["low"] > 0


def test_compare_takes_a_setting_or_an_edited_copy(run, edited):
    assert "exactly the same" in run("compare", GAME, "head_start=0")
    assert "too small for a player to notice" in run("compare", GAME, "extra_shuffle=yes", games=1000)
    assert "inning gets harder" in run("compare", GAME, edited(("> 27", "> 15")))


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
    assert "Each team" in text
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
    assert "3 players, head_start=1 ─" in run("compare", GAME, "by_lot=yes", *words)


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


@pytest.mark.parametrize("games", [0, 3])
def test_results_are_kept_if_their_folder_goes(run, before_each_batch, monkeypatch, tmp_path, games):
    if games and os.name == "nt":
        pytest.skip("An open file cannot be removed.")
    Path("out").mkdir()
    before_each_batch(lambda so_far: so_far == games and shutil.rmtree("out"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "Who wins" in run("simulate", GAME, "--csv", "out/rows.csv", status=1)
    assert len(rows_of(next(tmp_path.glob("cardlang-*.csv")))) == 200


@pytest.mark.parametrize("share", [0.2, 0.7], ids=["in the run", "at the end"])
def test_results_are_kept_if_their_disk_fills(run, monkeypatch, tmp_path, share):
    run("compare", GAME, "head_start=2", "--csv", "whole.csv")
    room = int(Path("whole.csv").stat().st_size * share)

    class SmallDisk(io.FileIO):
        def write(self, data):
            if self.tell() >= room:
                raise OSError(errno.ENOSPC, "No room")
            return super().write(data[: room - self.tell()])

    def open_on_a_small_disk(path, mode, buffering=-1):
        if path != Path("rows.csv"):
            return open(path, mode, buffering)
        return io.BufferedWriter(SmallDisk(path, mode)) if buffering else SmallDisk(path, mode)

    monkeypatch.setattr(output_files, "open", open_on_a_small_disk, raising=False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "No room" in run("compare", GAME, "head_start=2", "--csv", "rows.csv", status=1)
    assert [spare.read_bytes() for spare in tmp_path.glob("cardlang-*")] == [Path("whole.csv").read_bytes()]


def test_rows_are_written_as_the_games_are_played(run, before_each_batch):
    Path("rows.csv").write_text("an earlier run\n")
    written = []
    before_each_batch(lambda so_far: written.append((so_far, len(rows_of("rows.csv")))))
    run("simulate", GAME, "--csv", "rows.csv")
    assert len(written) > 2
    assert all(games == lines for games, lines in written)


@pytest.mark.skipif(os.name == "nt", reason="It makes a named pipe.")
def test_rows_can_go_to_a_pipe(run):
    os.mkfifo("pipe")
    with ThreadPoolExecutor(1) as reader:
        piped = reader.submit(Path("pipe").read_bytes)
        run("compare", GAME, "head_start=2", "--csv", "pipe")
    run("compare", GAME, "head_start=2", "--csv", "rows.csv")
    assert piped.result() == Path("rows.csv").read_bytes()
    assert [row["version"] for row in rows_of("rows.csv")] == ["base"] * 200 + ["variant"] * 200


@pytest.mark.parametrize("words", [["simulate"], ["compare", "head_start=3"]], ids=lambda words: words[0])
def test_nothing_depends_on_the_batches(run, edited, monkeypatch, words):
    game = edited((SCORING, SCORING + SOME_FAULTS))

    def results(*more):
        figures = run(words[0], game, *words[1:], "--json", "--csv", "rows.csv", *more, status=1)
        return json.dumps(figures), Path("rows.csv").read_bytes()

    usual = results()
    assert results("--jobs", 2) == usual
    monkeypatch.setattr(batch_sizes, "LARGEST_BATCH", 1)
    assert results() == usual


def test_faults_are_counted_by_place(run, edited):
    figures = run("simulate", edited((SCORING, SCORING + SOME_FAULTS)), "--json", "--csv", "rows.csv", status=1)
    faulted = [row for row in rows_of("rows.csv") if row["fault"] == "1"]
    assert len(figures["faults"]) == 2
    assert figures["faults"][0]["seed"] == int(faulted[0]["seed"])
    assert sum(fault["games"] for fault in figures["faults"]) == figures["errors"] == len(faulted)
    assert figures["measures"]["length"]["games"] == 200 - len(faulted)
    assert figures["decisions"] == sum(int(row["moves"]) for row in rows_of("rows.csv"))
    assert {(row["first_player"], row["win_1"], row["score_1"]) for row in faulted} == {("", "", "")}


def test_a_game_that_the_engine_leaves_unfinished_is_played_again(run, monkeypatch):
    words = ["simulate", GAME, "--set", "by_lot=yes", "--json", "--csv", "rows.csv"]
    usual = run(*words), rows_of("rows.csv")

    def spoiled(game, *request):
        cells, width = whole_games(game, *request), RowLayout(game).width
        for start in range(0, len(cells), width):
            if cells[start] % 2:
                cells[start + 1 : start + width] = array("q", [0] + [99] * (width - 2))
        return cells

    monkeypatch.setattr("cardlang.analysis.rows.whole_games", spoiled)
    assert (run(*words), rows_of("rows.csv")) == usual


def test_nobody_goes_first_where_all_choose_at_once(run):
    figures = run("simulate", "goofspiel", "--games", 5, "--json", "--csv", "rows.csv")
    assert "first_player_wins" not in figures["measures"]
    assert {row["first_player"] for row in rows_of("rows.csv")} == {""}


def test_what_is_kept_does_not_grow_with_the_games(run, edited, monkeypatch):
    game, kept = edited((SCORING, SCORING + SOME_FAULTS)), []

    def measure(experiment, *output):
        pairing = experiment.pairings[0]
        kept.append(len(pickle.dumps([pairing.base.tally, pairing.variant.tally, pairing.sums])))
        return 0

    monkeypatch.setattr(Experiment, "publish", measure)
    for games in (300, 1500):
        run("compare", game, "head_start=1", "--games", games)
    assert kept[1] < 1.1 * kept[0]


def test_a_games_text_stays_text(run, edited):
    title = "=<script>[red]x</script>"
    game = edited(("High cards", title))
    assert title in run("simulate", game, "--csv", "rows.csv", "--html", "page.html")
    assert rows_of("rows.csv")[0]["game"] == "'" + title
    page = Path("page.html").read_text(encoding="utf-8")
    assert "<svg" in page
    assert not any(mark in page for mark in ("<script", "src=", "href=", "url("))


def test_chinese(run):
    assert "由 4 個 random 電腦" in run("simulate", GAME, "--lang", "zh-TW")
    assert "先手變得更有利" in run("compare", GAME, "head_start=6", "--lang", "zh-TW")


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    "words",
    [["simulate"], ["compare", "head_start=3"], ["compare", "head_start=3", "--players", "2..3"]],
    ids=" ".join,
)
def test_play_stops_after_a_minute_with_figures_that_can_be_had_again(run, monkeypatch, words, jobs):
    command, *rest = words
    clock = count(step=3)  # Each batch takes three seconds.
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    figures = run(command, GAME, *rest, "--jobs", jobs, "--json", "--csv", "timed.csv", games=None)
    assert next(clock) > 60
    points = figures.get("sweep", [figures])
    (games,) = {point.get(side, point)["games"] for point in points for side in ("base", "variant")}
    assert 1 < games < 1000
    assert run(command, GAME, *rest, "--json", "--csv", "again.csv", games=games) == figures
    assert Path("timed.csv").read_bytes() == Path("again.csv").read_bytes()
    said = re.search(
        r" Play stopped after a minute; --games (\d+) --seed 1 gives these figures again.",
        text := run(command, GAME, *rest, games=None),
    )
    assert run(command, GAME, *rest, games=said[1]) == text.replace(said[0], "")


def test_a_thousand_games_are_played_if_they_fit_and_games_that_are_asked_for_have_no_time_limit(run, monkeypatch):
    monkeypatch.setattr(progress, "monotonic", lambda: 0)
    assert "Played by 4 random bots: 1,000 games, seed 1. In force" in run("simulate", GAME, games=None)
    monkeypatch.setattr(progress, "monotonic", count(step=1000).__next__)
    assert "Played by 4 random bots: 50 games, seed 1. In force" in run("simulate", GAME, games=50)


def test_ctrl_c_gives_whole_games(run, before_each_batch):
    before_each_batch(lambda games: games >= 30 and signal.raise_signal(signal.SIGINT))
    figures = run("simulate", GAME, "--json", "--jobs", 2, "--games", 10**9, "--csv", "rows.csv", status=130)
    assert 30 < figures["games"] == figures["measures"]["length"]["games"] == len(rows_of("rows.csv"))
    assert not figures["complete"]
    assert "Stopped after" in run("compare", GAME, "head_start=1", status=130)
    stopped = run("compare", GAME, "head_start=1", "--json", status=130)
    assert stopped["base"]["games"] == stopped["variant"]["games"]


@pytest.mark.skipif(os.name == "nt", reason="It sends a signal.")
def test_a_killed_process_leaves_the_figures_so_far(run, before_each_batch):
    from multiprocessing import active_children

    others = set(active_children())
    before_each_batch(lambda games: games == 3 and (set(active_children()) - others).pop().kill())
    text = run("simulate", GAME, "--jobs", 2, "--games", 10**9, status=1)
    assert "could not go on" in text
    assert "Who wins" in text


def test_a_cluster_that_loses_a_worker_gives_the_same_figures(run, edited, before_each_batch):
    distributed = pytest.importorskip("distributed")
    game, words = edited(), ["--seats", "quick", "--json", "--games", 300]
    alone = run("simulate", game, *words)
    where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **where) as cluster:
        victim = cluster.workers[0]
        first_process = victim.pid

        def kill(games):
            if games == 0:
                game.unlink()  # The worker that takes over has only what is sent to it.
            if games == 5:
                os.kill(first_process, getattr(signal, "SIGKILL", signal.SIGTERM))

        before_each_batch(kill)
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
from cardlang.analysis.tally import Tally
multiprocessing.set_start_method({start!r})
Tally.add = lambda *both: os.kill(os.getpid(), signal.{name})
{RUN}"""
    words = [sys.executable, "-c", code, "simulate", GAME, "--jobs=3", "--games=1000000"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, start_new_session=True) as command:
        try:
            command.communicate(timeout=60)  # The pipe closes only when the last worker has gone.
        except subprocess.TimeoutExpired:
            os.killpg(command.pid, signal.SIGKILL)
            raise
    assert command.returncode == -getattr(signal, name)


@pytest.mark.skipif(os.name == "nt", reason="It forks.")
def test_workers_can_play_though_another_thread_was_compiling_as_they_started():
    code = f"""
import multiprocessing, os, sys, threading
from cardlang.interpreter.backends.wasm import machine
multiprocessing.set_start_method("fork")
def compile_for_a_while():
    machine._compiling.acquire()
    threading.Timer(0.3, machine._compiling.release).start()
os.register_at_fork(before=compile_for_a_while)
{RUN}"""
    words = [sys.executable, "-c", code, "simulate", GAME, "--jobs=2", "--games=4", "--seats=random", "--json"]
    assert json.loads(subprocess.run(words, capture_output=True, timeout=60, check=True).stdout)


def test_a_sweep_says_when_a_setting_changes_the_number_of_players(run):
    report = run("simulate", "oh-hell", "--set", "most_cards=13..14", "--games", 2)
    assert "most_cards=13, 4 players" in report and "most_cards=14, 3 players" in report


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
    assert line.replace("In force", "In force before the change") in text
    assert {row["version"]: row["set_extra_shuffle"] for row in rows_of("rows.csv")} == {"base": "no", "variant": "yes"}


def test_a_sweep_shows_a_setting_that_follows_another(run, edited):
    game = edited(more="setting twice = head_start * 2\n")
    text = run("simulate", game, "--set", "head_start＝１．．２", "--games", 2)
    assert "In force: 4 players, extra_shuffle=no, by_lot=no. [head_start=1] In force: twice=2." in text
    assert "[head_start=2] In force: twice=4." in text


def test_an_effect_that_asks_nothing_is_not_called_unused(run):
    report = run(
        "simulate", Path(__file__).parents[1] / "interpreter" / "games" / "skirmish.game", "--games", "40", "--json"
    )
    assert report["never"]["actions"] == []
    assert "knock_out" in report["actions"] and "heal" not in report["actions"]
