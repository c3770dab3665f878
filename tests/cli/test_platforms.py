"""The commands under other locales, with streams sent elsewhere, and on stand-ins for Windows and macOS."""

import errno
import io
import locale
import os
import select
import subprocess
import sys
from importlib.metadata import version
from types import SimpleNamespace

import pytest
import rich.console

from cardlang import shell_quoting
from cardlang.cli import error_output, fmt_command, streams
from cardlang.cli.main import main
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.catalogues import catalogue
from cardlang.plain import console
from cardlang.saves import disk

CARDLANG = [sys.executable, "-m", "cardlang"]
UNTIDY = 'variant   "V" of terra\nset hand_limit=6\n'
posix = pytest.mark.skipif(os.name != "posix", reason="It needs a POSIX system.")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def pretend(monkeypatch, module, platform):
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))


def test_version(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["--version"])
    assert (stop.value.code, capsys.readouterr().out) == (0, f"cardlang {version('cardlang')}\n")


@pytest.mark.parametrize("encoding", ["cp1252", "cp950", "ascii"])
def test_pipes_carry_utf_8(encoding):
    done = subprocess.run(
        [*CARDLANG, "run", "hearts", "--seed", "1", "--lang", "zh-TW"],
        input="\ufeffｈｅｌｐ\n".encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": encoding},
    )
    assert "♣" in done.stdout.decode() and catalogue("zh-TW").gettext("read this help") in done.stdout.decode()
    assert "遊戲" in done.stderr.decode()


@posix
@pytest.mark.parametrize(("words", "status"), [("list >&-", 0), ("run no-such-game 2>&-", 2), ("join <&-", 2)])
def test_a_stream_may_be_closed(words, status):
    done = subprocess.run(["sh", "-c", f'"$@" {words}', "sh", *CARDLANG], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (status, "") and "Traceback" not in done.stderr


@posix
def test_the_table_is_drawn_though_standard_error_goes_elsewhere():
    ours, theirs = os.openpty()
    environment, drawn = os.environ | {"TERM": "xterm"}, b""
    with subprocess.Popen(
        [*CARDLANG, "run", "hearts"], stdin=theirs, stdout=theirs, stderr=subprocess.DEVNULL, env=environment
    ) as process:
        while b"Hearts" not in drawn and select.select([ours], [], [], 60)[0]:
            drawn += os.read(ours, 65_536)
        process.kill()
    os.close(ours)
    os.close(theirs)
    assert b"Hearts" in drawn


def test_a_question_is_asked_where_it_can_be_seen(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(" y\n"))
    monkeypatch.setattr(sys, "stdout", Terminal())
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    assert (streams.ask("Go on? "), sys.stdout.getvalue(), sys.stderr.getvalue()) == ("y", "Go on? ", "")


def test_a_setting_may_have_a_full_width_sign(capsys):
    assert main(["rules", "terra", "--diff", "--set", "hand_limit＝7"]) == 0
    assert "7" in capsys.readouterr().out


def test_a_huge_number_is_called_too_large(capsys):
    with pytest.raises(SystemExit):
        main(["run", "terra", "--players", "9" * 13])
    assert "is too large" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("zh-TW", "zh-TW"),
        ("Chinese (Traditional)_Taiwan.950", "zh-TW"),
        ("Chinese_Taiwan.950", "zh-TW"),
        ("Chinese (Simplified)_China.936", "en"),
        ("en-NL", "en"),
    ],
)
def test_any_name_of_a_windows_locale_will_do(name, language, monkeypatch):
    pretend(monkeypatch, messages, "win32")
    monkeypatch.setattr(locale, "setlocale", lambda category: name)
    assert messages.of_locale({}) == language


@pytest.mark.parametrize(("is_classic", "written", "run"), [(True, "", ["cls"]), (False, "\x1b[H\x1b[2J\x1b[3J", [])])
def test_the_screen_and_its_scrollback_are_cleared(is_classic, written, run, monkeypatch):
    commands = []
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: is_classic)
    monkeypatch.setattr(os, "system", commands.append)
    monkeypatch.setattr(sys, "stdout", Terminal())
    console.clear()
    assert (sys.stdout.getvalue(), commands) == (written, run)


def test_colour_is_left_to_rich_and_the_text_stays_as_it_is(monkeypatch):
    text = "a.game:1:1: error: [red]No[/] :smile: " + "long " * 40 + "line."
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", Terminal())
    error_output.print_error(text)
    assert sys.stderr.getvalue() == text.replace("error:", "\x1b[1;31merror:\x1b[0m") + "\n"
    monkeypatch.setattr(rich.console.Console, "_detect_color_system", lambda self: None)
    monkeypatch.setattr(sys, "stderr", Terminal())
    error_output.print_error(text)
    assert sys.stderr.getvalue() == text + "\n"


@pytest.mark.parametrize(
    ("word", "on_windows", "elsewhere"),
    [
        (r"C:\games\a.game", r"C:\games\a.game", r"'C:\games\a.game'"),
        ("my game", '"my game"', "'my game'"),
        ("a&b", '"a&b"', "'a&b'"),
        ("Ann's", '"Ann\'s"', "'Ann'\"'\"'s'"),
        ("my games\\", '"my games\\\\"', "'my games\\'"),
        ("", '""', "''"),
    ],
)
def test_a_word_is_quoted_for_the_systems_shell(word, on_windows, elsewhere, monkeypatch):
    for platform, quoted in [("win32", on_windows), ("linux", elsewhere)]:
        pretend(monkeypatch, shell_quoting, platform)
        assert shell_quoting.join(["run", word]) == f"run {quoted}"


def test_printed_commands_can_be_pasted_on_windows(tmp_path, monkeypatch, capsys):
    pretend(monkeypatch, shell_quoting, "win32")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    main(["new", "my game"])
    assert 'cardlang run "my game.game"' in capsys.readouterr().out
    main(["run", "hearts", "--save=-my save.yaml"])
    assert 'my save.yaml"\n' in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["my game.game"])
    assert 'cardlang run "my game.game"' in capsys.readouterr().err


def test_fmt_keeps_the_very_file(tmp_path):
    """The file must be rewritten in place, so that it keeps its owner and its access list on any system."""
    path, link = tmp_path / "rule.game", tmp_path / "link.game"
    path.write_text(UNTIDY)
    os.link(path, link)
    assert main(["fmt", str(path)]) == 0
    assert path.samefile(link) and link.read_text() == 'variant "V" of terra\nset hand_limit = 6\n'


def test_fmt_on_a_full_disk_leaves_the_text_as_it_was(tmp_path, monkeypatch, capsys):
    path, overwrite = tmp_path / "rule.game", fmt_command._overwrite
    path.write_text(UNTIDY)

    def fail_halfway(path, data):
        monkeypatch.setattr(fmt_command, "_overwrite", overwrite)
        overwrite(path, data[:20])
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(fmt_command, "_overwrite", fail_halfway)
    assert main(["fmt", str(path)]) == 1
    assert path.read_text() == UNTIDY and "No space left" in capsys.readouterr().err


@posix
@pytest.mark.parametrize(("is_known", "calls"), [(True, [51, 51]), (False, [51, "fsync", 51, "fsync"])])
def test_a_save_on_macos_is_flushed_from_the_drives_cache(is_known, calls, tmp_path, monkeypatch):
    made = []

    def request(descriptor, number):
        made.append(number)
        if not is_known:
            raise OSError(errno.ENOTSUP, "Not supported")

    pretend(monkeypatch, disk, "darwin")
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", request)
    monkeypatch.setattr(os, "fsync", lambda descriptor: made.append("fsync"))
    disk.write(tmp_path / "save.yaml", b"moves", None)
    assert made == calls
