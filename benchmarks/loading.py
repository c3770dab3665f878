"""How loading grows with a file's size, and what a refusal costs. Run: python benchmarks/loading.py [WORDS]

Each refusal is timed in a process of its own, in processor seconds: reading the file, then checking it for 1 to 20
players. WORDS picks the refusals whose titles hold them.
"""

import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cardlang
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import BUNDLED, FileLoader
from cardlang.dsl.syntax import parse_cache
from cardlang.dsl.validation import validate

ROUNDS = 5
HEAD = 'game "Big"\nplayers 1 to 20\nzone deck: hidden\nphase main:\n  stop\n'
LONG = "setting long = 1 to 9999\n"
DECK = "cards Coin:\n  | cost |\n  | each 1 to 5000 |\n"


def lines(template, count):
    return "".join(template.replace("@+", str(n + 1)).replace("@", str(n)) + "\n" for n in range(count))


PAST_A_LIMIT = {
    "cards": "cards Coin:\n  | cost | copies |\n  | 1 | 1000000000 |",
    "rows": "cards Coin:\n  | a | b | c |\n  | each 1 to 999 | each 1 to 999 | each 1 to 999 |",
    "a table replaced again and again": DECK + f"replace {DECK}" * 500,
    "piles, with 20 players only": DECK + "zone row per player: public, 1001 piles",
    "piles, with 1 player only": DECK + "zone row: public, 20001 / players piles",
    "piles, with 10 players only": DECK + "zone row: public, (if players == 10 then 20001 else 1) piles",
    "a long list": "setting long = 1 to 1000000000000",
    "a number squared again and again": "setting s0 = 9\n" + lines("setting s@+ = s@ * s@", 99),
    "a list doubled again and again": "setting s0 = [1]\n" + lines("setting s@+ = [s@, s@]", 99),
    "lists inside lists": "setting s0 = 1\n" + lines("setting s@+ = [s@]", 999),
    "filters inside filters": LONG + "setting a = long where count(long where count(long where it > 0) > 0) > 0",
    "a slow cell for each card": LONG + DECK + "set Coin.cost = count(long where it > 0)",
    "every card set again and again": DECK + "set Coin.cost = 1\n" * 999,
    "a long list in each card": LONG + "cards Coin:\n  | a | b |\n  | each 1 to 5000 | long |",
    "many columns": DECK + lines("add column c@ = 1 to Coin", 999),
    "long labels": f'setting a = "{"x" * 50_000}"\n' + DECK.replace("Coin", f'Coin "{"{a}" * 9}"'),
    "a long description": f'setting a = "{"x" * 50_000}"\nsetting b = [{"a, " * 999}a]\nabout "{"{b}" * 99}"',
    "many patterns": DECK + lines("define d@ = Coin(@)", 999),
    "a chain of settings": lines("setting s@ = s@+", 999) + "setting s999 = 1",
    "a chain of defines": lines("define d@ = d@+", 999) + "define d999 = 1",
    "a chain of actions": lines("action a@ alongside a@+", 999) + "action a999",
    "defines that all call the first": lines("define d@ = if yes then 1 else d0 + d@ + d@+", 40) + "define d40 = 1",
    "a long rule on many actions": lines("action a@", 500)
    + f'rule r on {", ".join(f"a{n}" for n in range(500))} "R":\n'
    + "  require 1 + 1 > 0\n" * 500,
    "thousands of faults among thousands of names": lines("define name_@ = nmae_@", 2000),
    "slow at each player count": "setting a = (1 to 50) where it in (1 to 9999)",
    "slow in each scenario": "setting a = 0\nsetting b = (1 to 9) where it + a in (1 to 999)\n"
    + lines('scenario "S" for 2 players with a = @:\n  expect yes', 999),
}


def copies(count):
    """Bohnanza with its parts and scenarios repeated under new names."""
    head, body = (BUNDLED / "bohnanza.game").read_text(encoding="utf-8").split("\nsetting ", 1)
    body = "\nsetting " + body
    names = re.findall(r"^(?:anytime )?(?:setting|cards|zone|track|define|phase|action|rule|trigger) (\w+)", body, re.M)
    names += re.findall(r"^  \| (\w+) +\| \d", body, re.M)
    declared = re.compile(rf'(?<!")\b({"|".join(names)})\b(?!")')
    more = re.sub(r"^(goal|hint) .*", "", body, flags=re.M)
    return head + body + "".join(declared.sub(rf"\1_{n}", more) for n in range(1, count))


def seconds(work, path):
    parse_cache.forget()
    start = time.process_time()
    work(path)
    return time.process_time() - start


def check(path):
    found = validate(FileStack(path), None, {})[1]
    assert not [item for item in found if item.severity == "error"], found[0].render()


def growth(folder):
    small, large = folder / "small.game", folder / "large.game"
    small.write_text(copies(1), encoding="utf-8")
    large.write_text(copies(10), encoding="utf-8")
    print(f"Ten Bohnanzas are {large.stat().st_size / small.stat().st_size:.1f} times the bytes of one")
    for name, work in (("load", cardlang.load), ("check", check)):
        times = [(seconds(work, small), seconds(work, large)) for _ in range(ROUNDS)]
        one, ten = map(min, zip(*times, strict=True))
        print(f"{name:8}{one * 1000:6.0f} ms{ten * 1000:6.0f} ms{ten / one:6.1f} times")


def refuse(path):
    start = time.process_time()
    try:
        found = validate(FileStack(path, loader=FileLoader(recover=True)), None, {})[1]
    except cardlang.GameError as error:
        found = error.diagnostics
    errors = [item for item in found if item.severity == "error" and item.render()]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{time.process_time() - start:5.2f} s{megabytes:5.0f} MB  {errors[-1].message if errors else 'NOT REFUSED'}")


def main(words=""):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "big.game"
        for title, text in PAST_A_LIMIT.items():
            if words in title:
                path.write_text(HEAD + text, encoding="utf-8")
                print(f"{title:46}", end="", flush=True)
                subprocess.run([sys.executable, __file__, "--refuse", path], check=True)
        # This comes last, since a process starts with its parent's peak memory.
        if not words:
            growth(Path(folder))


if __name__ == "__main__":
    refuse(sys.argv[2]) if sys.argv[1:2] == ["--refuse"] else main(*sys.argv[1:])
