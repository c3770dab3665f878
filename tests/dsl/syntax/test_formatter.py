"""`cardlang fmt`."""

import random
import re
from textwrap import dedent

import pytest
from helpers import ROOT, some_of

from cardlang.cli.main import main
from cardlang.dsl.source import Source, Span
from cardlang.dsl.syntax import nodes
from cardlang.dsl.syntax.error_recovery import TokenBudget, parse
from cardlang.dsl.syntax.formatter import format_source

BUNDLED = sorted([*ROOT.glob("games/*.game"), *ROOT.glob("examples/*.game")])
QUOTED = re.compile(r'("(?:[^"\\\n]|\\.)*"|#.*)')


def tidied(text):
    return format_source(Source("test.game", text))


def meaning(tree):
    if isinstance(tree, nodes.Node):
        return type(tree).__name__, [meaning(part) for part in vars(tree).values() if not isinstance(part, Span)]
    return [meaning(part) for part in tree] if isinstance(tree, list) else tree


def meaning_of(text):
    parsed = parse(Source("test.game", text), str, TokenBudget())
    assert not parsed.faults
    return meaning(parsed.items)


def test_all_bundled_files_are_tidy():
    assert main(["fmt", "--check", *map(str, BUNDLED)]) == 0


def test_the_usual_layout():
    untidy = """

        game   "Mess"   #keeps  its comment
        players 2  to 3



        setting a=1 "First"
        setting longer= -2   "Second"
        cards 牌:
        \t|名稱|value|
        \t|-|-|
        \t|"紅心皇后"|-1| # dear
        \t\t# between rows
        \t|"x"|each [ 1,2 ]|
        define f( n :Number )=
              if(n>1) then f (n- 1)*-1
              else {1:2,3:4}at n
        phase main :
            # first
            for p in everyone :
                add -1 to p . score
                # last
        """
    assert tidied(dedent(untidy)) == dedent("""\
        game "Mess"  #keeps  its comment
        players 2 to 3

        setting a = 1        "First"
        setting longer = -2  "Second"
        cards 牌:
          | 名稱       | value       |
          |------------|-------------|
          | "紅心皇后" | -1          |  # dear
          # between rows
          | "x"        | each [1, 2] |
        define f(n: Number) =
              if (n > 1) then f(n - 1) * -1
              else {1: 2, 3: 4} at n
        phase main:
          # first
          for p in everyone:
            add -1 to p.score
            # last
        """)


def test_words_that_are_keywords_only_in_places_are_spaced_as_they_are_used():
    tidy = dedent("""\
        game "G"
        private track debt per player = -1
        zone grid: hidden, (1 + 2) by 2
        effect swap of Card(red) "Swap":
          swap (first(grid)) with deck
          eliminate (remaining - me)
          eliminate(me) must swap(-1) secretly
          bring back (everyone)
          do effect of (this) for (me)
          say "Done" to (me)
        """)
    assert tidied(tidy.replace(" (", "(").replace("e(me)", "e (me)").replace("-1", "- 1")) == tidy


@pytest.mark.parametrize(
    "path", some_of(BUNDLED + sorted(ROOT.glob("tests/interpreter/programs/*.game")), 3), ids=lambda p: p.stem
)
def test_it_keeps_meaning_and_comments_and_is_idempotent(path):
    rng, clean = random.Random(1), path.read_text(encoding="utf-8")

    def loosened(code):
        return re.sub(r"(?<=\S) +|(?<=[,(:])", lambda _: " " * rng.randint(1, 3), code)

    messy = "".join(part if n % 2 else loosened(part) for n, part in enumerate(QUOTED.split(clean)))
    messy = re.sub(r"^ +", lambda m: m[0] * 2, messy, flags=re.MULTILINE)
    once = tidied(messy)
    assert once != messy or messy == clean
    assert meaning_of(once) == meaning_of(clean)
    assert QUOTED.findall(once) == QUOTED.findall(clean)
    assert tidied(once) == once


def test_the_command_rewrites_only_what_it_can_read(tmp_path, capsys):
    untidy, faulty = tmp_path / "untidy.game", tmp_path / "faulty.game"
    untidy.write_bytes("game  “U”\r\nplayers ２".encode("utf-16"))
    faulty.write_text('game  "F"\nplayers two\n')
    before = untidy.read_bytes()
    assert main(["fmt", "--check", str(untidy)]) == 1
    assert untidy.read_bytes() == before
    assert main(["fmt", str(faulty), str(untidy)]) == 1
    assert untidy.read_bytes() == b'game "U"\r\nplayers 2\r\n'
    assert faulty.read_text() == 'game  "F"\nplayers two\n'
    assert f"{faulty}:2:9: error:" in capsys.readouterr().err
    assert sorted(tmp_path.iterdir()) == [faulty, untidy]
