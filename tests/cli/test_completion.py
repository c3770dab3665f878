"""What a shell is told when Tab is pressed."""

import os
import subprocess
import sys

import pytest

from cardlang.cli.main import main


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("re", ["replay", "resume"]),
        ("run terra --pla", ["--plain", "--players"]),
        ("run terra --br", ["--browser"]),
        ("run h", ["hearts", "house.game"]),
        ("run terra --with ", ["house.game", "terra-gentle", "terra-partners"]),
        ("run terra --with ge", ["gentle"]),
        ("run terra --set hand_l", ["hand_limit="]),
        ("new mine --cards ", ["house.csv"]),
        ("run nowhere --set ", []),
    ],
)
def test_tab_completes(line, expected, tmp_path):
    (tmp_path / "house.game").write_text('variant "House" of terra\n')
    (tmp_path / "house.txt").touch()
    (tmp_path / "house.csv").touch()
    line, answer = f"cardlang {line}", tmp_path / "answer"
    asking = {"_ARGCOMPLETE": "1", "COMP_LINE": line, "COMP_POINT": str(len(line))}
    asking["_ARGCOMPLETE_STDOUT_FILENAME"] = str(answer)
    done = subprocess.run(
        [sys.executable, "-m", "cardlang"], env=os.environ | asking, cwd=tmp_path, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert sorted(answer.read_text().split()) == expected


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_has_a_script(shell, capsys):
    assert main(["completion", shell]) == 0
    assert "cardlang" in capsys.readouterr().out
