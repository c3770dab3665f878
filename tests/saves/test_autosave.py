"""Writing saves: kills, full disks, and files that are not ours to replace."""

import errno
import os
import random
import signal
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

import pytest
from saving import moves_of, random_steps, saved_to, short_game

from cardlang.saves import checksums, disk, writing
from cardlang.saves.autosave import Autosave, refuse_path
from cardlang.saves.reading import open_save
from cardlang.saves.save_list import prune, saved_games
from cardlang.saves.setup import Step, seat_name_fault

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, limits or modes")


def play_until_killed(saved, script, pipe):
    """Reports each move when it is made, which is before it is saved."""
    try:
        autosave, steps = saved.autosave(), list(saved.steps)
        state = (steps[-1].state if steps else saved.first).clone()
        for move in script[len(steps) :]:
            state.apply(move)
            steps.append(Step(move, state.clone()))
            os.write(pipe, b".")
            assert autosave.keep(steps) is None
        time.sleep(30)
    finally:
        os._exit(1)


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_hundred_kills_lose_at_most_the_last_move():
    setup, steps = short_game("terra", 120)
    script, rng, saved, lost = moves_of(steps), random.Random(1), None, 0
    for _ in range(100):
        if saved is None or len(saved.steps) > 60:
            saved = open_save(saved_to(None, setup, []))
        reports, pipe = os.pipe()
        child = os.fork()
        if child == 0:
            play_until_killed(saved, script, pipe)
        os.close(pipe)
        with open(reports, "rb", buffering=0) as heard:
            try:
                made = len(saved.steps) + len(heard.read(1))
                time.sleep(rng.uniform(0, 0.012))
            finally:
                os.kill(child, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
            made += len(heard.read())
        saved = open_save(saved.path)
        assert saved.damage is None
        assert moves_of(saved.steps) in (script[:made], script[: made - 1])
        lost += made - len(saved.steps)
    assert lost, "No kill came in the middle of a save."
    prune()
    assert {path.suffix for path in saved.path.parent.iterdir()} == {".yaml"}


@posix
@pytest.mark.parametrize("room", [-5000, -10, 0, 30])
def test_a_real_limit_on_size_is_reported_and_saving_recovers(room, tmp_path):
    import resource

    setup, steps = short_game()
    autosave = Autosave(setup, tmp_path / "game.yaml")
    autosave.keep(steps[:5])
    before, limits = autosave.path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + room, limits[1]))
    try:
        said = autosave.keep(steps[:6])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "no room" in said
    saved = open_save(autosave.path)
    assert (saved.damage, len(saved.steps), os.listdir(tmp_path)) == (None, 5, ["game.yaml"])
    assert autosave.keep(steps[:7]) is None
    assert len(open_save(autosave.path).steps) == 7


def failing(number):
    def fail(*args, **options):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize("call", ["open", "fsync", "replace"])
@pytest.mark.parametrize(
    ("number", "words"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.EACCES, "read-only")]
)
def test_a_failure_leaves_the_earlier_save_and_no_litter(call, number, words, tmp_path, monkeypatch):
    setup, steps = short_game()
    autosave = Autosave(setup, tmp_path / "game.yaml")
    autosave.keep(steps[:5])
    before = autosave.path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, call, failing(number))
        assert words in autosave.keep(steps[:4])
    assert (autosave.path.read_bytes(), os.listdir(tmp_path)) == (before, ["game.yaml"])
    assert autosave.keep(steps) is None


@pytest.mark.parametrize("sound", range(3))
def test_a_failure_at_any_stage_of_adding_a_move_is_reported_and_saving_recovers(sound, monkeypatch):
    setup, steps = short_game()
    autosave, calls = Autosave(setup), iter([os.fsync] * sound)
    autosave.keep(steps[:5])
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda file: next(calls, failing(errno.ENOSPC))(file))
        assert "disk is full" in autosave.keep(steps[:6])
    saved = open_save(autosave.path)
    assert (saved.damage, len(saved.steps)) == (None, 6 if sound == 2 else 5)
    assert autosave.keep(steps) is None
    assert autosave.path.read_bytes() == saved_to(None, setup, steps).read_bytes()


def test_moves_are_added_in_place_and_give_the_same_file(monkeypatch):
    setup, steps = short_game()
    whole, autosave = saved_to(None, setup, steps).read_bytes(), Autosave(setup)
    autosave.keep(steps[:1])
    monkeypatch.setattr(disk, "write", None)
    assert {autosave.keep(steps[:count]) for count in (1, 2, 3, 9, 10, 20)} == {None}
    assert autosave.path.read_bytes() == whole
    assert writing.is_as_written(whole)


def test_a_power_cut_at_any_byte_of_a_move_is_no_damage(monkeypatch):
    setup = open_save(Path(__file__).with_name("fixtures") / "format-2-peeks.yaml").setup
    steps, autosave, synced = list(islice(random_steps(setup), 4)), Autosave(setup), []
    autosave.keep(steps[:2])
    with monkeypatch.context() as patch:
        patch.setattr(disk, "_sync", lambda file: synced.append(autosave.path.read_bytes()))
        autosave.keep(steps[:3])
    marked, added, _done = synced
    old = marked.ljust(len(added), b"\0")
    for cut in range(len(marked) - writing.SEAL_BYTES, len(added) + 1):
        for torn in (added[:cut] + marked[cut:], added[:cut] + old[cut:], old[:cut] + added[cut:]):
            autosave.path.write_bytes(torn)
            saved = open_save(autosave.path)
            assert (saved.damage, moves_of(saved.steps)) == (None, moves_of(steps[:2]))
    assert [(one.moves, one.fault) for one in saved_games()] == [(2, None)]
    autosave.path.write_bytes(added.replace(b"check: ", b"automatic: true, check: ", 1))
    assert "in `moves`" in open_save(autosave.path).damage
    autosave.path.write_bytes(added)
    assert open_save(autosave.path).autosave().keep(steps) is None
    assert writing.is_as_written(autosave.path.read_bytes())


def test_a_save_that_is_read_while_a_move_is_added_is_no_damage(monkeypatch):
    setup, steps = short_game()
    before, path = saved_to(None, setup, steps[:5]).read_bytes(), saved_to(None, setup, steps[:6])
    torn, read = [before[:512] + path.read_bytes()[512:]], disk.read
    monkeypatch.setattr(disk, "read", lambda *args: torn.pop() if torn else read(*args))
    assert open_save(path).damage is None


@pytest.mark.parametrize("new", [b"Player 2", b"Player X"])
def test_a_file_that_is_edited_during_play_is_left_alone_but_one_only_touched_is_not(new):
    setup, steps = short_game()
    autosave = Autosave(setup)
    autosave.keep(steps[:5])
    path, edited = autosave.path, autosave.path.read_bytes().replace(b"Player 2", new)
    path.write_bytes(edited)
    os.utime(path, (0, 1_700_000_000))
    autosave.keep(steps)
    assert (autosave.path != path) == (path.read_bytes() == edited) == (new == b"Player X")
    assert len(open_save(autosave.path).steps) == len(steps)


def test_another_terminals_move_is_noticed_though_the_files_stamp_does_not_show_it(monkeypatch):
    monkeypatch.setattr(disk, "stamp", lambda path: (1,))
    setup, steps = short_game()
    one = Autosave(setup)
    one.keep(steps[:5])
    other = open_save(one.path).autosave()
    assert other.keep(steps[:6]) is None
    assert "Something else changed" in one.keep(steps[:7])
    assert (len(open_save(other.path).steps), len(open_save(one.path).steps)) == (6, 7)


def test_a_data_folder_that_cannot_be_made_is_reported(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CARDLANG_HOME", str(tmp_path / "file"))
    assert "not saved" in Autosave(short_game()[0]).keep([])


def test_a_game_too_long_to_open_again_is_not_written(monkeypatch):
    setup, steps = short_game()
    autosave = Autosave(setup)
    autosave.keep(steps[:5])
    monkeypatch.setattr(writing, "MOST_BYTES", autosave.path.stat().st_size)
    assert "no room" in autosave.keep(steps)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_new_game_never_takes_the_place_of_a_file(has_links, tmp_path, monkeypatch):
    if not has_links:
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    setup, steps = short_game()
    autosave = Autosave(setup, tmp_path / "notes.yaml")
    (tmp_path / "notes.yaml").write_text("mine")
    said = autosave.keep(steps)
    assert str(autosave.path) in said
    assert (tmp_path / "notes.yaml").read_text() == "mine"
    assert open_save(autosave.path).damage is None


def test_one_game_in_two_terminals_becomes_two_saves():
    setup, steps = short_game()
    path = saved_to(None, setup, steps[:5])
    one, other = open_save(path).autosave(), open_save(path).autosave()
    assert one.keep(steps[:6]) is None
    assert "Something else changed" in other.keep(steps[:7])
    assert (one.keep(steps[:8]), other.keep(steps[:9])) == (None, None)
    assert (len(open_save(path).steps), len(open_save(other.path).steps)) == (8, 9)


def test_a_deleted_save_is_written_again():
    setup, steps = short_game()
    autosave = open_save(saved_to(None, setup, steps[:5])).autosave()
    autosave.path.unlink()
    autosave.path.parent.rmdir()
    assert autosave.keep(steps) is None
    assert len(open_save(autosave.path).steps) == len(steps)


def test_moves_may_be_taken_back_and_others_made():
    setup, steps = short_game()
    autosave, state = Autosave(setup), steps[1].state.clone()
    other = next(move for move in state.legal_moves(state.to_move[0]) if move.to_dict() != steps[2].move)
    state.apply(other)
    for played in (steps[:6], [*steps[:2], Step(other.to_dict(), state)], steps[:2], [], steps):
        assert autosave.keep(played) is None
        saved = open_save(autosave.path)
        assert (saved.damage, moves_of(saved.steps)) == (None, moves_of(played))


def test_only_new_moves_are_worked_out(monkeypatch):
    setup, steps = short_game()
    autosave, seen = Autosave(setup), []
    autosave.keep(steps[:-1])
    monkeypatch.setattr(checksums, "of_position", lambda state: seen.append(state) or "x")
    autosave.keep(steps)
    assert seen == [steps[-1].state]


@posix
def test_a_save_is_private_and_stays_behind_its_link(tmp_path, a_home_of_its_own):
    setup, steps = short_game()
    path = saved_to(None, setup, [])
    assert (path.parent, path.name[:7]) == (a_home_of_its_own / "saves", "hearts-")
    (tmp_path / "link").symlink_to(path)
    assert open_save(tmp_path / "link").autosave().keep(steps) is None
    assert (len(open_save(path).steps), path.stat().st_mode & 0o777) == (len(steps), 0o600)


def test_where_a_new_game_may_be_saved(tmp_path):
    (tmp_path / "taken").touch()
    assert refuse_path(tmp_path / "new.yaml") is None
    assert "exists already" in refuse_path(tmp_path / "taken")
    assert "is a folder" in refuse_path(tmp_path)
    assert "no folder" in refuse_path(tmp_path / "nowhere" / "new.yaml")


def test_seat_names():
    assert [name for name in ("", " ", "a" * 21, "\x1b[2J", "a\nb", "\u202eabc") if not seat_name_fault(name)] == []
    assert [name for name in ("a" * 20, "小明", "[red]") if seat_name_fault(name)] == []


def test_a_game_starts_without_importing_yaml():
    code = "import sys, cardlang.saves.autosave, cardlang.saves.save_list; sys.exit('yaml' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
