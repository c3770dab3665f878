"""Fixtures for the tests of `simulate` and `compare`."""

import json
import os
from pathlib import Path

import pytest
from rich.cells import cell_len

from cardlang.cli.main import main

GAME = Path(__file__).with_name("high-cards.game")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def run(command, game, *words, status=0, games=200, seats="random"):
        """What it prints on both streams, or else its JSON. What `random` bots do does not depend on practice."""
        usual = ["--seed", "1", "--jobs", "1", *(["--games", str(games)] if games else [])]
        usual += ["--seats", seats] if seats else []
        try:
            ended = main([command, str(game), *usual, *map(str, words)])
        except SystemExit as stop:
            ended = stop.code
        out, err = capsys.readouterr()
        assert ended == status, err
        if "--json" in words:
            return json.loads(out, parse_constant=pytest.fail)
        assert all(cell_len(line) <= int(os.environ["COLUMNS"]) for line in out.splitlines())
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
