"""Whatever is done to a save, opening it names the cause and gives only moves that were really made."""

import os
import random
import re

import pytest
import yaml
from helpers import so_many
from saving import moves_of, saved_to, setup_of, short_game

from cardlang import GameError
from cardlang.dsl.source import printable
from cardlang.saves import checksums
from cardlang.saves.reading import open_save
from cardlang.saves.save_list import saved_games
from cardlang.saves.writing import MOST_BYTES


@pytest.fixture
def path():
    return saved_to(None, *short_game())


def edit(path, change):
    before = path.read_bytes()
    after = change(before.decode())
    after = after if isinstance(after, bytes) else after.encode()
    assert after != before
    path.write_bytes(after)


def swap(pattern, new):
    return lambda text: re.sub(pattern, lambda found: new, text, count=1)


def at_move(number, change):
    def changed(text):
        head, mark, moves = text.partition("\nmoves:\n")
        lines = moves.splitlines(keepends=True)
        lines[number - 1] = change(lines[number - 1])
        return head + mark + "".join(lines)

    return changed


def cut_at_move(number, keep):
    return lambda text: at_move(number, lambda line: line[:keep] + "✂")(text).partition("✂")[0]


HARMLESS = {
    "comments": lambda text: "# mine\n" + at_move(3, lambda line: f"# oops\n\n{line[:-1]} # here\n")(text),
    "a comment in the game": swap(r"\n(?=        players )", "\n        # mine\n\n"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "UTF-16": lambda text: text.encode("utf-16"),
    "spaces at the ends of lines": lambda text: text.replace("\n", " \n"),
    "capitals": lambda text: text.replace("undo: true", "undo: TRUE").replace("finished: false", "finished: FALSE"),
    "Python's spelling": swap("undo: true", "undo: True"),
    "YAML 1.1's spelling": swap("undo: true", "undo: yes"),
    "no last newline": str.rstrip,
    "laid out afresh": lambda text: yaml.safe_dump(yaml.safe_load(text)),
}
PARTLY_GOOD = {
    "cut in a move": (cut_at_move(8, 30), 7, "cut short at line"),
    "cut between moves": (cut_at_move(8, 0), 7, "has 7 of 20"),
    "cut before the moves": (lambda text: text.partition("\nmoves:")[0] + "\n", 0, "has 0 of 20"),
    "a move taken out": (at_move(15, lambda line: ""), 14, "Move 15, on line"),
    "a move twice": (at_move(15, lambda line: line * 2), 15, "Move 16, on line"),
    "a move added": (at_move(20, lambda line: line * 2), 20, "in `moves`"),
    "the last move cut": (cut_at_move(20, 30), 19, "cut short"),
    "an illegal move": (at_move(8, swap(r"action: \w+", 'action: "\\e[2J"')), 7, "cannot be made"),
    "a wrong check": (at_move(8, swap("check: [^}]+", "check: abc")), 7, "does not lead"),
    "a wrong type": (at_move(8, swap(r"seat: \d", "seat: [1]")), 7, "Move 8"),
    "not a move": (at_move(8, lambda line: "  - 5\n"), 7, "not a whole move"),
    "a broken line": (at_move(8, lambda line: "@" + line), 7, "broken"),
    "an open quote": (at_move(8, lambda line: '  - "' + line), 7, "line"),
    "zeros": (at_move(8, lambda line: "\0" * 99), 7, "not text"),
    "bad bytes": (
        lambda text: at_move(8, lambda line: "✂")(text).encode().replace("✂".encode(), b"\xff"),
        7,
        "not text",
    ),
    "an alias": (at_move(8, lambda line: "  - [&a [1], *a]\n"), 7, "alias"),
    "a tag": (at_move(8, lambda line: "  - !!python/name:len x\n"), 7, "tag"),
    "nesting": (at_move(8, lambda line: "  - " + "[" * 99 + "]" * 99 + "\n"), 7, "too deeply"),
    "endless nesting": (at_move(8, lambda line: "  - " + "[" * 200_000), 7, "line"),
    "a long number": (at_move(8, swap(r"seat: \d", "seat: " + "9" * 9000)), 7, "Move 8"),
    "a repeated key": (lambda text: text + "seed: 2\n", 20, "repeated"),
    "two documents": (lambda text: text + "---\na: 1\n", 20, "Something else follows"),
    "oversized": (lambda text: text + "#" * MOST_BYTES, 20, "too large"),
    "a name": (swap("Player 2", "Bob"), 20, "in `seats`"),
    "undo": (swap("undo: true", "undo: false"), 20, "in `undo`"),
    "undo in capitals": (swap("undo: true", "undo: FALSE"), 20, "in `undo`"),
    "the game's words": (swap('about "', 'about "Oh. '), 20, "in `sources`"),
    "a newer format": (swap("format: 2", "format: 3"), 20, "newer cardlang"),
}
HOPELESS = {
    "empty": (lambda text: "", "empty"),
    "binary": (lambda text: random.Random(1).randbytes(5000), "not a saved game"),
    "a list": (lambda text: "- 1\n", "not a saved game"),
    "a game file": (lambda text: 'game "Hearts"\n', "not a saved game"),
    "aliases": (lambda text: "format: 1\na: &a [x, x]\nb: &b [*a, *a]\n", "alias"),
    "nesting": (lambda text: "format: 1\na: " + "{a: " * 200_000, "too deeply"),
    "huge": (lambda text: "a" * (MOST_BYTES + 1), "too large"),
    "a newer format": (lambda text: "format: 7\nall: different\n", "format 7, from a newer"),
    "no number for a format": (swap("format: 2", "format: true"), "`format`"),
    "cut in the head": (lambda text: text[: len(text) // 3], "cut short"),
    "the seed": (swap("seed: 1", "seed: 2"), "in `seed`"),
    "the seed's type": (swap("seed: 1", "seed: [1]"), "`seed` is missing or wrong"),
    "a setting": (swap("settings: {}", "settings: {nothing: 3}"), "in `settings`"),
    "the rules": (swap("        players ", "        playerz "), "in `sources`"),
    "a link in a circle": (swap(r"builds_on: \[0\]", "builds_on: [1]"), "`builds_on`"),
    "a lost link": (swap(r"builds_on: \[0\]", "builds_on: []"), "not saved with the game"),
    "a control character": (swap("Player 2", "\\e[2J"), "plain text"),
    "a seat's kind": (swap("kind: human", "kind: wizard"), "`kind`"),
}


@pytest.mark.parametrize("name", HARMLESS)
def test_an_edit_that_changes_no_meaning_is_no_damage(name, path):
    edit(path, HARMLESS[name])
    saved = open_save(path)
    assert (saved.damage, len(saved.steps), saved.autosave().path) == (None, 20, path)
    assert saved_games()[0].fault is None
    assert saved.autosave().keep(saved.steps) is None
    assert open_save(path).damage is None


@pytest.mark.parametrize("name", PARTLY_GOOD)
def test_the_good_moves_go_on_in_a_new_file(name, path):
    change, good, words = PARTLY_GOOD[name]
    edit(path, change)
    damaged, saved = path.read_bytes(), open_save(path)
    assert words in saved.damage
    assert saved.damage.endswith(f" {good} moves are still good.")
    assert printable(saved.damage) == saved.damage
    assert moves_of(saved.steps) == moves_of(short_game()[1][:good])
    assert saved_games()[0].fault
    autosave = saved.autosave()
    assert autosave.keep(saved.steps) is None
    assert (path.read_bytes(), open_save(autosave.path).damage) == (damaged, None)


@pytest.mark.parametrize("name", HOPELESS)
def test_a_hopeless_file_is_refused_with_its_cause(name, path):
    change, words = HOPELESS[name]
    edit(path, change)
    with pytest.raises(GameError, match=words):
        open_save(path)
    assert saved_games()[0].fault


def test_what_is_no_file_is_refused(tmp_path):
    cases = {tmp_path: "is a folder", tmp_path / "none": "no such file"}
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        cases[tmp_path / "pipe"] = "not an ordinary file"
    for path, words in cases.items():
        with pytest.raises(GameError, match=words):
            open_save(path)


def test_an_interpreter_that_plays_differently_is_noticed(path, monkeypatch):
    real = checksums.of_position
    monkeypatch.setattr(checksums, "of_position", lambda state: real(state) * (1 + (state._position.revision > 4)))
    assert re.search("plays the game differently.* Move 5, .* 4 moves are still good", open_save(path).damage)


def test_every_move_changes_the_checksum_and_labels_do_not():
    plays = short_game()[1][12:]
    assert len({checksums.of_position(step.state) for step in plays}) == len(plays)
    setup = setup_of("hearts")
    files = tuple(file._replace(text=file.text.replace("♥", "H")) for file in setup.bundle.files)
    relabelled = setup._replace(bundle=setup.bundle._replace(files=files))
    assert relabelled != setup
    assert checksums.of_position(relabelled.start()) == checksums.of_position(setup.start())


def test_mutated_saves_never_crash_and_never_mislead(path):
    original, rng, script = path.read_bytes(), random.Random(1), moves_of(short_game()[1])
    tokens = [
        b"",
        b"null",
        b"[]",
        b"{}",
        b"-1",
        b"true",
        b'"\\e"',
        b'"\\ud800"',
        b"*a",
        b"\n",
        b"? ",
        b"\xff",
        b"{a: 1}",
    ]
    top, bottom = original.index(b"text: |"), original.index(b"\nmoves:")
    words = [word.span() for word in re.finditer(rb'\w+|"[^"\n]*"|\{[^{}\n]*\}|\[[^\n]*?\]|\W', original)]
    outside = [span for span in words if not top < span[0] < bottom]
    for _ in range(int(os.environ.get("SAVE_MUTANTS", so_many(60, 150)))):
        start, end = rng.choice(words if rng.random() < 0.05 else outside)
        rest = b"" if rng.random() < 0.1 else rng.choice([*tokens, rng.randbytes(1)]) + original[end:]
        path.write_bytes(original[:start] + rest)
        saved_games()
        try:
            saved = open_save(path)
        except GameError as error:
            assert all(printable(line) == line for line in str(error).split("\n"))
            continue
        assert moves_of(saved.steps) == script[: len(saved.steps)]
        assert saved.damage or (len(saved.steps), saved.setup[1:]) == (len(script), short_game()[0][1:])
