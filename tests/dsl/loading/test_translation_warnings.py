"""A translation that cannot be read is warned of wherever it is used."""

import io

import pytest

from cardlang.cli.main import main
from cardlang.dsl.i18n import messages
from cardlang.dsl.loading import translation_warnings
from cardlang.table.lobby import LocalLobby

BROKEN = {"yaml": b'names:\n  wait: "open\n', "encoding": 'names:\n  wait: "等待"\n'.encode("big5")}
WARNING = "shown untranslated"


@pytest.fixture
def broken(write_game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())

    def write(fault):
        write_game("phase main:\n  active must wait\n  active may wait\ngoal highest my.score")
        (tmp_path / "test.zh-TW.yaml").write_bytes(BROKEN[fault])

    yield write
    translation_warnings.print_with(None)


@pytest.mark.parametrize("fault", BROKEN)
@pytest.mark.parametrize("command", ["run test.game", "rules test.game", "simulate test.game --games 2", ""])
def test_a_command_warns_once(broken, capsys, command, fault):
    broken(fault)
    assert main([*command.split(), "--lang", "zh-TW"]) == 0
    told = capsys.readouterr().err
    assert told.count(WARNING) == 1
    assert "test.zh-TW.yaml:2:" in told


def test_a_resumed_game_warns(broken, capsys):
    broken("yaml")
    main(["run", "test.game", "--players", "2", "--save", "kept.yaml"])
    assert WARNING not in capsys.readouterr().err
    main(["resume", "kept.yaml", "--lang", "zh-TW"])
    assert capsys.readouterr().err.count(WARNING) == 1


def test_check_tells_of_it_only_as_an_error(broken, capsys):
    broken("yaml")
    assert main(["check", "test.game", "--lang", "zh-TW"]) == 1
    told = capsys.readouterr().err
    assert "error: This cannot be read as YAML" in told
    assert WARNING not in told


def test_a_full_screen_shows_it_and_it_is_printed_afterwards(broken):
    broken("encoding")
    messages.set_default("zh-TW")
    printed, shown = [], []
    translation_warnings.print_with(printed.append)
    with translation_warnings.on_screen(shown.append):
        LocalLobby().listings()
        assert (len(shown), printed) == (1, [])
    assert "not saved as UTF-8" in shown[0]
    assert len(printed) == 1
