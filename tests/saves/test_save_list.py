"""Listing saves, and pruning them."""

import os

import pytest
from saving import random_steps, saved_to, setup_of

from cardlang.saves import validation
from cardlang.saves.save_list import home, prune, saved_games


@pytest.fixture
def put():
    """Puts a save in the data folder, older than all before it."""
    setup = setup_of("terra")
    steps = list(random_steps(setup))
    paths = {finished: saved_to(None, setup, steps if finished else steps[:3]) for finished in (True, False)}
    data = {finished: path.read_bytes() for finished, path in paths.items()}
    for path in paths.values():
        path.unlink()

    def put(name, finished, change=lambda data: data):
        path = home() / "saves" / name
        path.write_bytes(change(data[finished]))
        os.utime(path, (0, 1_700_000_000 - len(os.listdir(path.parent))))
        return path

    return put


def test_no_folder_is_no_saves():
    prune()
    assert saved_games() == []


def test_the_platforms_data_folder_is_the_default(monkeypatch):
    from platformdirs import user_data_path

    monkeypatch.delenv("CARDLANG_HOME")
    assert home() == user_data_path("cardlang", appauthor=False)


def test_saves_are_listed_newest_first(put):
    paths = [put("b.yaml", False), put("c.yaml", True), put("a.yaml", True, lambda data: b"junk")]
    put("notes.txt", True)
    going, over, junk = saved_games()
    assert [going.path, over.path, junk.path] == paths
    assert going[1:5] == ("Terra", ("Player 1", "Player 2", "Player 3", "Player 4"), 3, False)
    assert (going.fault, over.finished, junk.fault) == (None, True, "It is not a saved game.")


def test_a_title_stays_text(put):
    put("a.yaml", False, lambda data: data.replace(b"title: Terra", b'title: "\\e[2J"'))
    assert saved_games()[0].title == "\ufffd[2J"


def test_untouched_saves_are_listed_without_reading_their_moves(put, monkeypatch):
    put("a.yaml", True)
    monkeypatch.setattr(validation, "contents_of", None)
    assert saved_games()[0].finished


def test_only_old_sound_finished_games_are_pruned(put):
    kept = [put(f"unfinished-{number}.yaml", False) for number in range(55)]
    kept += [put(f"finished-{number}.yaml", True) for number in range(50)]
    for number in range(3):
        put(f"old-{number}.yaml", True)
    kept += [
        put("oldest.yaml", False),
        put("cut.yaml", True, lambda data: data[:-300]),
        put("annotated.yaml", True, lambda data: b"# my best game\n" + data),
        put("newer.yaml", True, lambda data: data.replace(b"format: 2", b"format: 3")),
        put("said-to-be-over.yaml", False, lambda data: data.replace(b"finished: false", b"finished: true")),
        put("notes.txt", True),
    ]
    prune()
    assert set(kept[0].parent.iterdir()) == set(kept)


def test_a_draft_that_is_being_written_is_not_litter(put):
    stale, fresh = (put(f".cardlang-{os.getpid()}-0000000{number}.tmp", True) for number in range(2))
    fresh.touch()
    prune()
    assert (stale.exists(), fresh.exists()) == (False, True)
