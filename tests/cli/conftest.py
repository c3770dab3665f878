import pytest

from cardlang.cli.main import main


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, checks its exit status, and gives all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        found = main(list(arguments))
        text = "".join(capsys.readouterr())
        assert found == status, text
        return text

    return run
