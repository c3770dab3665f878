"""Faulty files. In faults/, `#! PLACE => WORDS` stands beside each faulty line.

The message must hold WORDS, and point to where PLACE first stands on that line; `$` is the line's end.
"""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import KIT, played, view, whole

import cardlang
from cardlang.dsl.files import BUNDLED

FAULTS = Path(__file__).parent / "faults"
NOTE = re.compile(r"  #! (.+?) => (.+)")


def cases(*names):
    for name in names:
        _, *pieces = re.split(r"^--- (.+)\n", (FAULTS / f"{name}.txt").read_text(encoding="utf-8"), flags=re.MULTILINE)
        for title, text in zip(pieces[::2], pieces[1::2], strict=True):
            yield pytest.param(text if title == "no header" else whole(text), id=f"{name}: {title}")


def check(text, folder, error_type):
    (folder / KIT.name).write_bytes(KIT.read_bytes())
    (folder / "test.game").write_text(NOTE.sub("", text), encoding="utf-8")
    with pytest.raises(error_type) as caught:
        cardlang.load(folder / "test.game", 2).start(seed=1)
    found = caught.value.diagnostics if error_type is cardlang.GameError else [caught.value.diagnostic]
    notes = [(number, note) for number, line in enumerate(text.split("\n"), 1) if (note := NOTE.search(line))]
    assert len(found) == len(notes), str(caught.value)
    for diagnostic, (line, note) in zip(found, notes, strict=True):
        column = 1 + (note.start() if note[1] == "$" else note.string.index(note[1]))
        assert diagnostic.render().startswith(f"{folder / 'test.game'}:{line}:{column}: error: "), str(caught.value)
        assert note[2] in f"{diagnostic.message} {diagnostic.hint}"


@pytest.mark.parametrize("text", list(cases("syntax", "declarations", "checking")))
def test_a_faulty_file_is_refused_at_its_line(tmp_path, text):
    check(text, tmp_path, cardlang.GameError)


@pytest.mark.parametrize("text", list(cases("play")))
def test_a_fault_in_play_points_to_its_line(tmp_path, text):
    check(text, tmp_path, cardlang.RuleError)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("define deep = " + "-(" * 60 + "1" + ")" * 60, "inside one another"),
        ("define long = " + "1 + " * 5000 + "1", "inside one another"),
        ("phase deep:\n" + "".join(f"{' ' * n}if yes:\n" for n in range(1, 20)) + " " * 20 + "stop", "nested more"),
        ("".join(f"define d{n} = d{n + 1}\n" for n in range(80)) + "define d80 = 1", "in a chain"),
        ("".join(f"setting s{n} = s{n + 1}\n" for n in range(900)) + "setting s900 = 1", "in a chain"),
        ("set Card(red).copies = 2000", "at most 5,000 cards"),
        ("cards Coin:\n  | a | b |\n  | each 1 to 100 | each 1 to 100 |", "at most 5,000 rows"),
        ("zone row: public, 30000 piles", "at most 20,000 piles"),
        ("setting long = 1 to 10001", "at most 10,000 items"),
        ('game "Crowd"\nplayers 2 to 21', "1 to 20 players"),
        ("# " + "x" * 1_000_000, "at most 1,000,000 bytes"),
        ('about "\x1b[2J"', "invisible control character"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_file_past_a_limit_is_refused(write_game, text, words):
    with pytest.raises(cardlang.GameError, match=words):
        cardlang.load(write_game(text), 2)


def test_triggers_that_set_each_other_off_are_stopped(start_game):
    with pytest.raises(cardlang.RuleError, match=r"test\.game:\d+:\d+: .*(setting each other off|steps)"):
        start_game("""
        track lit = no
        trigger light when not lit:
          set lit = yes
        trigger douse when lit:
          set lit = no
        """)


def test_zones_that_refill_each_other_for_ever_are_stopped(start_game):
    with pytest.raises(cardlang.RuleError, match=r"test\.game:\d+:\d+: .*more than 100 deep"):
        start_game("""
        trigger there when deck runs out:
          move table to deck
        trigger back when table runs out:
          move deck to table
        phase setup:
          move Card(red, 1) to deck
          move deck to table
        """)


def test_a_file_that_is_not_utf8_is_refused(tmp_path):
    (tmp_path / "old.game").write_bytes('game "Café"'.encode("latin-1"))
    with pytest.raises(cardlang.GameError, match=r":1:10: error: This file is not saved as UTF-8"):
        cardlang.load(tmp_path / "old.game")


def mutated(text, dice):
    pieces = re.findall(r"\w+|\n *|\S| +", text)
    solid = [index for index, piece in enumerate(pieces) if piece.strip(" ")]
    index, other = dice.choice(solid), pieces[dice.choice(solid)]
    if dice.random() < 0.5:
        # A word for a word usually still parses, and so reaches the checker and play.
        words = [index for index in solid if pieces[index][0].isalnum()]
        pieces[dice.choice(words)] = dice.choice([pieces[dice.choice(words)]] * 5 + ["none", "[]", "0", "-1", "me"])
    elif dice.random() < 0.5:
        pieces[index] = dice.choice(["", other, f"{pieces[index]} {other}"])
    else:
        lines = text.split("\n")
        lines[dice.randrange(len(lines))] = dice.choice(["", dice.choice(lines)])
        return "\n".join(lines)
    return "".join(pieces)


@pytest.mark.parametrize("name", ["terra", "hearts"])
def test_no_slip_of_the_pen_gives_a_traceback(tmp_path, name):
    text = (BUNDLED / f"{name}.game").read_text(encoding="utf-8").split("\nscenario ")[0]
    text, dice, path, refused = re.sub(r"#.*", "", text), random.Random(name), tmp_path / "slip.game", 0
    for seed in range(100):
        path.write_text(mutated(text, dice), encoding="utf-8")
        try:
            game = cardlang.load(path)
        except cardlang.GameError as error:
            assert "error: " in str(error)
            refused += 1
            continue
        with suppress(cardlang.RuleError):
            view(played(game, seed, 20)[0], 0)
    assert 0 < refused < 100
