import shutil

import pytest
from helpers import KIT, whole

import cardlang


@pytest.fixture
def write_game(tmp_path):
    """Writes a game file beside a copy of the kit, and gives its path."""

    def write(text, name="test"):
        shutil.copy(KIT, tmp_path)
        path = tmp_path / f"{name}.game"
        path.write_text(whole(text), encoding="utf-8")
        return path

    return write


@pytest.fixture
def start_game(write_game):
    """Loads inline text and plays on to the first decision."""

    def start(text, players=2, seed=1, **options):
        return cardlang.load(write_game(text), players, **options).start(seed=seed)

    return start
