"""Runs the snippets of a page of the docs from top to bottom, in one folder, as a reader would.

A fenced block is claimed by its language, or by a comment on the line above it, which readers do not see.

    ```sh                        Each line is a command that must succeed.
    ```console                   The same after each `$`, and what follows is what it prints.
    ```toml, ```lua              An editor's set-up.
    ```python                    Runs, with the names that earlier blocks on the page have made.
    ```                          With no comment, a whole file: it has no faults and passes its scenarios.
    <!-- fails -->               The commands of this block must report a fault.
    <!-- practised -->           A report on bots that practise. Only THOROUGH=1 gives them the time that a user's have,
                                 and so checks or rewrites the figures. Otherwise its title and players are checked.
    <!-- save NAME -->           A whole file, kept for later commands. It may be a spreadsheet, in a ```csv block.
    <!-- add to NAME -->         Goes at the end of a saved file. With `faulty` after NAME, neither is checked.
    <!-- contents of NAME -->    What a file holds at this point.
    <!-- end of NAME -->         The same, from its last blank line on.
    <!-- change NAME OLD NEW --> Makes the edit that the text asks for, before the commands of this block.
    <!-- house rule PATH -->     That file of the project, without its scenarios.
    <!-- quoted from PATH -->    Some lines of that file of the project.
    <!-- part of PATH -->        That file, with all its parts on the page, makes a game with no faults.
    <!-- play NAME seed=1 -->    The table's log of a game of random moves. It may begin `back=N` lines before the
                                 first that holds `at="TEXT"`, and stop after `lines=N`.

A block of output may leave out lines at the end, with a last line of `…`. A whole `cardlang` command in the running
text is run too.
"""

import io
import os
import re
import shlex
import shutil
import textwrap
import tomllib
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from helpers import ROOT, THOROUGH

import cardlang
from cardlang.analysis.play_game import bots_moves
from cardlang.cli.arguments import parser
from cardlang.cli.main import EXIT_FAULT, EXIT_OK, main
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import BUNDLED
from cardlang.dsl.validation import validate
from cardlang.interpreter.scenarios.runner import run_scenario
from cardlang.presenter.narration import Narrator
from cardlang.table.lobby_interface import BOT_NAMES

SNIPPET = re.compile(
    r"(?:^ *<!-- (?P<claim>[^\n]*) -->\n)?^(?P<indent> *)(?P<fence>```+|~~~+)(?P<language>[^\n]*)\n"
    r"(?P<body>.*?)^ *(?P=fence)$"
    r"|`(?P<inline>cardlang [a-z]+ [a-z][^`A-Z…]*)`",
    re.MULTILINE | re.DOTALL,
)
# .ci/run runs the first three. The last builds a wheel and installs it, as .ci/check_wheel.py does.
INSTALL = re.compile(r"python3 -m venv \S+|\.venv/bin/pip install .*|\.venv/bin/pytest|(pipx|uv tool) install \.")
MORE = "…\n"
FEW_GAMES = 3


class Reader:
    """Works in the current folder."""

    def __init__(self, page: Path) -> None:
        self.page = page
        self.text = page.read_text(encoding="utf-8")
        self.names: dict[str, object] = {}
        self.parts: dict[str, list[str]] = {}
        for folder in ("games", "examples"):
            shutil.copytree(ROOT / folder, folder)

    def read(self) -> str:
        """The page as it should be."""
        text = SNIPPET.sub(self._corrected, self.text)
        for context, parts in self.parts.items():
            name = Path(context).name
            save(name, "\n".join([project_file(context), *parts]))
            assert_sound(name)
            command(f"cardlang check {name}")
        return text

    def _corrected(self, snippet: re.Match[str]) -> str:
        try:
            if snippet["inline"]:
                command(snippet["inline"])
                return snippet[0]
            body = textwrap.dedent(snippet["body"])
            real = self._run(shlex.split(snippet["claim"] or ""), snippet["language"], body)
        except Exception as error:
            line = self.text.count("\n", 0, snippet.start()) + 1
            error.add_note(f"In the snippet at {self.page.name}:{line}")
            raise
        if real is None or (real := shortened_like(body, real)) == body:
            return snippet[0]
        head, tail = self.text[snippet.start() : snippet.start("body")], self.text[snippet.end("body") : snippet.end()]
        return head + textwrap.indent(real, snippet["indent"]) + tail

    def _run(self, claim: list[str], language: str, body: str) -> str | None:
        """What the block should show, unless it is its own source."""
        status = EXIT_FAULT if claim == ["fails"] else EXIT_OK
        match language, claim:
            case "sh", [] | ["fails"]:
                for line in body.splitlines():
                    for step in line.split(" && "):
                        if step.strip() and not INSTALL.fullmatch(step):
                            command(step, status)
            case "console", [] | ["fails"]:
                lines = re.findall(r"^\$ (.*)", body, re.MULTILINE)
                assert lines, "A console block needs a command, after `$ `."
                return "".join(f"$ {line}\n{command(line, status)}" for line in lines)
            case "console", ["practised"] if THOROUGH:
                with patch.dict(os.environ, CARDLANG_PRACTICE="100"):
                    return self._run([], language, body)
            case "console", ["practised"]:
                real = self._run([], language, body)
                assert heading_of(body) == heading_of(real), real
            case "toml", []:
                tomllib.loads(body)
            case "lua", []:
                pass  # tests/dsl/lsp/test_neovim.py runs it
            case "python", []:
                with redirect_stdout(io.StringIO()):
                    exec(compile(body, self.page.name, "exec"), self.names)
            case "", [] if re.match(r'(game|variant|library) "', body):
                save("untitled.game", body)
                assert_sound("untitled.game")
            case "", ["save", name] | ["save", name, "faulty"]:
                save(name, body)
                if "faulty" not in claim:
                    assert_sound(name)
            case "csv", ["save", name]:
                save(name, body)
            case "", ["add", "to", name] | ["add", "to", name, "faulty"]:
                save(name, Path(name).read_text(encoding="utf-8") + "\n" + body)
                if "faulty" not in claim:
                    assert_sound(name)
            case "", ["contents", "of", name]:
                return Path(name).read_text(encoding="utf-8")
            case "", ["end", "of", name]:
                return Path(name).read_text(encoding="utf-8").rpartition("\n\n")[2]
            case "console", ["change", name, old, new]:
                save(name, Path(name).read_text(encoding="utf-8").replace(old, new))
                return self._run([], language, body)
            case "", ["house", "rule", path]:
                return project_file(path).partition("\nscenario ")[0]
            case "", ["quoted", "from", path]:
                assert "\n" + body in "\n" + project_file(path), f"{path} does not have these lines."
            case "", ["part", "of", path]:
                self.parts.setdefault(path, []).append(body)
            case "text", ["play", name, *options]:
                return log_of(name, **dict(option.split("=", 1) for option in options))
            case _:
                raise AssertionError("No test claims this block. tests/docs/snippets.py lists the ways to claim one.")
        return None


def project_file(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8")


def save(name: str, text: str) -> None:
    Path(name).write_text(text, encoding="utf-8")


def shortened_like(shown: str, real: str) -> str:
    kept, lines = shown.count("\n") - 1, real.splitlines(keepends=True)
    return "".join(lines[:kept]) + MORE if shown.endswith("\n" + MORE) and len(lines) > kept else real


def heading_of(report: str) -> list[str]:
    """The parts of a command and its report that do not depend on how the bots play."""
    paragraphs = report.removesuffix(MORE).strip().split("\n\n")
    return [paragraphs[0], *(one for one in paragraphs if one.startswith(("•", "Played by")))]


def assert_sound(name: str) -> None:
    stack = FileStack(name)
    _, diagnostics = validate(stack, None, {})
    assert not diagnostics, "\n\n".join(diagnostic.render() for diagnostic in diagnostics)
    for scenario in stack.scenarios:
        failure = run_scenario(stack.scenario_rules(scenario))
        assert failure is None, failure.render()


def command(line: str, expected: int = EXIT_OK) -> str:
    """What a command prints, on both streams. `run` goes as far as its first prompt."""
    program, *words = shlex.split(line, comments=True)
    assert program in ("cardlang", ".venv/bin/cardlang"), f"No test can run `{line}`."
    if words[0] in ("simulate", "compare"):
        words += ["--jobs", "1"] + ([] if "--games" in words else ["--games", str(FEW_GAMES)])
    if words[0] in ("host", "join") or "--watch" in words:
        # These need a screen, or would use addresses outside the test. They have tests of their own.
        parser().parse_args(words)
        return ""
    stream = io.StringIO()
    with redirect_stdout(stream), redirect_stderr(stream), patch("sys.stdin", io.StringIO()):
        try:
            status = main(words)
        except SystemExit as leaving:
            status = leaving.code
    printed = stream.getvalue()
    assert status == expected, f"$ {line}\n{printed}"
    for folder, short in ((BUNDLED, "games/"), (Path.cwd(), "")):
        printed = printed.replace(f"{folder}/", short)
    return printed


def log_of(name: str, seed: str, players: str = "", at: str = "", back: str = "0", lines: str = "") -> str:
    game = cardlang.load(name, int(players) if players else None)
    state = game.start(int(seed), ["You", *BOT_NAMES][: game.players])
    for move in bots_moves(state, ["random"] * game.players, int(seed)):
        state.apply(move)
    narrator = Narrator(state.view(0).to_dict())
    narrator.tell(state.events(0))
    log = [line.text + "\n" for line in narrator.lines]
    found = [index for index, line in enumerate(log) if at in line]
    assert found, f"The log never says {at!r}. Try another seed."
    return "".join(log[max(found[0] - int(back), 0) :][: int(lines) if lines else None])
