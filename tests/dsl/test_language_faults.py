"""Faulty files. In faults/, `#! PLACE => WORDS` stands beside each faulty line.

The message must hold WORDS, and point to where PLACE first stands on that line; `$` is the line's end.
`#?` is the same for a warning, and `#>` for a further place that a message shows. `=== NAME` starts another file.
"""

import ast
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import KIT, played, said, so_many, view, whole

import cardlang
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import BUNDLED, FileLoader
from cardlang.dsl.validation import validate

FAULTS = Path(__file__).parent / "faults"
NOTE = re.compile(r"  #! (.+?) => (.+)")
ANY_NOTE = re.compile(r"  #([!?>]) (.+?) => (.+)")
JARGON = re.compile(
    r"(?i)\b(tokens?|pars(e|er|ing)|python|lark|exception|traceback|syntax|identifier|boolean|None\w)\b"
)
EXAMINED = ("declarations", "checking", "several", "variants", "warnings")


def cases(*names):
    for name in names:
        _, *pieces = re.split(r"^--- (.+)\n", (FAULTS / f"{name}.txt").read_text(encoding="utf-8"), flags=re.MULTILINE)
        for title, text in zip(pieces[::2], pieces[1::2], strict=True):
            if text.startswith("game ") and "main" not in title + text.casefold():
                text += "phase main:\n  stop\n"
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


def validated(text, folder):
    """What `cardlang check` finds in the first file, and each note as its mark, place and words."""
    (folder / KIT.name).write_bytes(KIT.read_bytes())
    pieces = ["test", *re.split(r"^=== (.+)\n", text, flags=re.MULTILINE)]
    notes = []
    for name, body in sorted(zip(pieces[::2], pieces[1::2], strict=True)):
        path = folder / f"{name}.game"
        path.write_text(ANY_NOTE.sub("", body), encoding="utf-8")
        for number, line in enumerate(body.split("\n"), 1):
            if note := ANY_NOTE.search(line):
                notes.append((note[1], f"{path}:{number}:{line.index(note[2]) + 1}", note[3]))
    try:
        return validate(FileStack(folder / "test.game", loader=FileLoader(recover=True)), None, {})[1], notes
    except cardlang.GameError as error:
        return error.diagnostics, notes


@pytest.mark.parametrize("text", list(cases(*EXAMINED)))
def test_check_tells_of_each_fault_and_of_nothing_else(tmp_path, request, text):
    if text.startswith('game "Test"') and "goal" not in text:
        text += "goal highest my.score\n"
    found, notes = validated(text, tmp_path)
    if "warnings:" not in request.node.name:
        assert any(mark == "!" for mark, _, _ in notes)
    report = "\n\n".join(diagnostic.render() for diagnostic in found)
    told = [note for note in notes if note[0] != ">"]
    marks = {"error": "!", "warning": "?"}
    assert [(marks[item.severity], item.span.place) for item in found] == [note[:2] for note in told], report
    for diagnostic, (_, _, words) in zip(found, told, strict=True):
        assert words in f"{diagnostic.message} {diagnostic.hint}", report
        assert diagnostic.hint, report
        assert not JARGON.search(f"{diagnostic.message} {diagnostic.hint}"), report
    related = [(span.place, words) for diagnostic in found for span, words in diagnostic.related]
    for _, place, words in (note for note in notes if note[0] == ">"):
        assert any(place == at and words in text for at, text in related), report


def test_every_fault_of_loading_and_checking_is_given_a_hint():
    folder = BUNDLED.parent / "dsl"
    paths = [folder / "loading" / f"{name}.py" for name in ("variants", "settings", "card_tables", "constants")]
    for path in [*paths, folder / "load.py", folder / "validation.py", *folder.glob("check/*.py")]:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("fault", "LimitExceeded"):
                assert len(call.args) >= 3, f"{path.name}:{call.lineno}"


def test_a_variant_added_to_a_game_is_blamed_for_what_it_breaks(write_game):
    variant = write_game('variant "V" of hearts\nremove track broken', "mine")
    with pytest.raises(cardlang.GameError) as caught:
        cardlang.load("hearts", variants=[variant])
    (diagnostic,) = caught.value.diagnostics
    assert diagnostic.span.source.path == variant
    assert {Path(place["file"]).stem for place in diagnostic.to_dict()["related"]} == {"hearts"}


def test_tie_breaks_may_be_of_different_types(start_game):
    state = start_game("""
        phase setup:
          say "{sorted(Card where it.value < 3 by [it.colour, -it.value])}"
    """)
    assert said(state) == ["red 2, red 1, green 2, green 1, blue 2, blue 1"]


def test_a_chain_of_defines_that_each_call_themselves_loads(write_game):
    links = "".join(f"define d{n}(k: Number) = if k > 0 then d{n}(k - 1) else d{n + 1}(k)\n" for n in range(40))
    cardlang.load(write_game(links + "define d40(k: Number) = k"))


def test_a_thousand_scenarios_are_all_checked(write_game):
    lines = [f'scenario "S" for 2 players with size = {n}:\n  expect size > {n}\n' for n in range(1000)]
    path = write_game("setting size = 1\n" + "".join(lines) + "  expect sise > 1")
    assert [found.span.text for found in validate(FileStack(path), None, {})[1]] == ["sise"]


def test_all_player_counts_together_have_a_limit(write_game):
    text = 'game "G"\nplayers 1 to 20\nsetting a = (1 to 20) where it in (1 to 9000)\nphase main:\n  stop'
    cardlang.load(write_game(text))
    (found,) = validate(FileStack(write_game(text)), None, {})[1]
    assert "all its player counts" in found.message


@pytest.mark.parametrize("text", list(cases("syntax")))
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
        ("setting a = 1 to 9999\n" + "set a = a where it > 0\n" * 99, "more than 1,000,000 steps"),
        ("setting a = 1 to 9999\ncards Coin:\n  | a | b |\n  | each 1 to 999 | a |", "more than 1,000,000 steps"),
        ('setting a = 1 to 9999\ncards Coin "{a}":\n  | b |\n  | each 1 to 999 |', "more than 1,000,000 steps"),
        ("setting a = 1 to 200\nsetting b = [" + "a, " * 200 + "a]", "at most 10,000 items"),
        ("setting s0 = 1\n" + "".join(f"setting s{n + 1} = [s{n}]\n" for n in range(99)), "lists inside one another"),
        ("phase p:\n  let s0 = 1\n" + "".join(f"  let s{n + 1} = [s{n}]\n" for n in range(99)), "lists inside one"),
        ("".join(f"define d{n} = missing{n}\n" for n in range(99)), "more than 50 faults"),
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


def mutated(text, rng):
    pieces = re.findall(r"\w+|\n *|\S| +", text)
    solid = [index for index, piece in enumerate(pieces) if piece.strip(" ")]
    index, other = rng.choice(solid), pieces[rng.choice(solid)]
    if rng.random() < 0.5:
        # A word for a word usually still parses, and so reaches the checker and play.
        words = [index for index in solid if pieces[index][0].isalnum()]
        pieces[rng.choice(words)] = rng.choice([pieces[rng.choice(words)]] * 5 + ["none", "[]", "0", "-1", "me"])
    elif rng.random() < 0.5:
        pieces[index] = rng.choice(["", other, f"{pieces[index]} {other}"])
    else:
        lines = text.split("\n")
        lines[rng.randrange(len(lines))] = rng.choice(["", rng.choice(lines)])
        return "\n".join(lines)
    return "".join(pieces)


@pytest.mark.parametrize("name", ["terra", "hearts"])
def test_no_slip_of_the_pen_gives_a_traceback(tmp_path, name):
    text = (BUNDLED / f"{name}.game").read_text(encoding="utf-8").split("\nscenario ")[0]
    text, rng, path, refused = re.sub(r"#.*", "", text), random.Random(name), tmp_path / "slip.game", 0
    for seed in range(slips := so_many(30, 100)):
        path.write_text(mutated(text, rng), encoding="utf-8")
        try:
            game = cardlang.load(path)
        except cardlang.GameError as error:
            assert "error: " in str(error)
            refused += 1
            continue
        with suppress(cardlang.RuleError):
            view(played(game, seed, 20)[0], 0)
    assert 0 < refused < slips
