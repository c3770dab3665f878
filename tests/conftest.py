import gc
import os
import shutil
import signal

import pytest
from helpers import KIT, whole

import cardlang
from cardlang.dsl.i18n import messages

# A worker holds thousands of tests and many loaded games, which are slow to look through for garbage.
gc.set_threshold(20_000, 20, 50)
# Hundreds of games are played, and most tests need only a legal move from a bot. Commands inherit this too.
os.environ["CARDLANG_PRACTICE"] = "0.5"
# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def a_home_of_its_own(tmp_path_factory, monkeypatch):
    """No test touches the saves or preferences of whoever runs it, or depends on their language or terminal."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CARDLANG_HOME", str(home))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "none")
    for name in ("NO_COLOR", "COLORFGBG"):
        monkeypatch.delenv(name, raising=False)
    yield home
    messages.set_default(messages.ENGLISH)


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


@pytest.fixture
def some_practice(monkeypatch):
    """Bots learn enough to play sensibly. The game must be loaded afresh, since a loaded one keeps its policy."""
    monkeypatch.setenv("CARDLANG_PRACTICE", "10")


@pytest.fixture
def full_practice(monkeypatch):
    monkeypatch.delenv("CARDLANG_PRACTICE")
