"""What is cached on disk is used only if it is whole and up to date."""

import subprocess
import sys

import pytest

from cardlang.dsl import disk_cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "cardlang"


def test_an_entry_is_read_only_with_its_own_version(folder, tmp_path):
    code = tmp_path / "code.py"
    code.write_text("one")
    disk_cache.write("entry", disk_cache.version_of([code], 1), b"data")
    assert disk_cache.read("entry", disk_cache.version_of([code], 1)) == b"data"
    assert disk_cache.read("entry", disk_cache.version_of([code], 2)) is None
    code.write_text("edited")
    assert disk_cache.read("entry", disk_cache.version_of([code], 1)) is None


def test_a_damaged_entry_is_ignored(folder):
    version = disk_cache.version_of([])
    disk_cache.write("entry", version, b"data")
    (folder / "entry").write_bytes((folder / "entry").read_bytes()[:-1])
    assert disk_cache.read("entry", version) is None


def test_a_folder_that_cannot_be_made_is_no_error(folder):
    folder.write_text("a file is in the way")
    disk_cache.write("entry", disk_cache.version_of([]), b"data")
    assert disk_cache.read("entry", disk_cache.version_of([])) is None


@pytest.mark.skipif(sys.platform != "linux", reason="The cache folder is chosen by an XDG variable.")
def test_a_bundled_game_is_the_same_from_the_cache_and_needs_no_parser(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    script = "import cardlang, sys; print(cardlang.load('terra').start(1).view(0).to_dict(), 'lark' in sys.modules)"
    first, second = (subprocess.check_output([sys.executable, "-c", script]).rsplit(maxsplit=1) for _ in range(2))
    assert first[0] == second[0]
    assert (first[1], second[1]) == (b"True", b"False")
