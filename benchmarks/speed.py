"""The speed of play, against commit 8321bfd and OpenSpiel: python benchmarks/speed.py [PART ...] [--games NAME ...]

It needs a clone with its history, and `pip install open_spiel`. docs/benchmarks.md describes the method.
"""

import argparse
import io
import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

import pyspiel
from diagnostics import bare_parse, seconds

import cardlang
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import bundled_names
from cardlang.interpreter.backends.wasm.machine import machine_for
from cardlang.interpreter.lowering.game import lower
from cardlang.interpreter.state.program import Program

BASELINE = "8321bfd"
HERE = Path(__file__).parent
SLICE = 0.5  # Each side runs for about this many seconds before the other has its turn.
# `simulate` also counts which rules bite in its first games: at most this many, and with fewer moves than this.
STUDIED_GAMES, STUDIED_MOVES = 200, 20_000
CARDS_IN_A_HAND = 52
ROLLOUTS = 5000


class Side:
    """A process that runs one version of cardlang."""

    def __init__(self, folder=None):
        env = os.environ | ({"PYTHONPATH": str(folder)} if folder else {})
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([sys.executable, HERE / "speed_side.py"], env=env, text=True, **pipes)
        self._games = {}

    def __call__(self, *request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def simulated(self, name):
        """Seconds a game, and the report. A short run's time is taken off, which leaves out loading and studying."""
        is_sized = name in self._games
        if not is_sized:
            few = min(STUDIED_GAMES, 5 + 5 * STUDIED_MOVES // self("simulate", name, 5)[1]["decisions"])
            self._games[name] = few, 3 * few
        while True:
            few, many = self._games[name]
            (short, _, _), (long, report, _) = self("simulate", name, few), self("simulate", name, many)
            assert report["errors"] == 0
            if is_sized or long - short > SLICE:
                return (long - short) / (many - few), report
            self._games[name] = few, many * (2 if long - short > SLICE / 8 else 8)


def unpacked_baseline(folder):
    archive = subprocess.run(["git", "archive", BASELINE], cwd=HERE.parent, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    for part in ("dsl", "games", "interpreter", "tui"):
        (folder / part).rename(folder / "cardlang" / part)
    return folder


def report(title, pairs, unit="µs", scale=1e6):
    """Each pair has the two times of one round."""
    first, second = (median(times) * scale for times in zip(*pairs, strict=True))
    ratios = sorted(one / other for one, other in pairs)
    spread = f"({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(f"{title:22}{first:10.1f}{second:10.1f} {unit}{median(ratios):8.2f} times  {spread}", flush=True)


def simulating(options, old, new):
    print(f"\nA random game in `simulate`: {BASELINE}, and this version")
    for name in options.games:
        report(name, [(old.simulated(name)[0], new.simulated(name)[0]) for _ in range(options.rounds)])


def open_spiel_rollout():
    """Seconds for one hand, played inside C++. The deal is left out of its time, though not out of cardlang's."""
    game, rng = pyspiel.load_game("hearts", {"pass_cards": True}), random.Random(1)
    started = time.process_time()
    for direction in range(4):
        state = game.new_initial_state()
        state.apply_action(direction)
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        # Each of the two simulations evaluates one state, by so many rollouts.
        evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, direction)
        pyspiel.MCTSBot(game, evaluator, 2.0, 2, 100, False, direction, False).step(state)
    return (time.process_time() - started) / (4 * 2 * ROLLOUTS)


def open_spiel(options, old, new):
    def hand():
        each, played = new.simulated("hearts")
        return each * played["games"] * CARDS_IN_A_HAND / played["actions"]["play"]

    print("\nA hand of Hearts: OpenSpiel's rollouts, and `simulate`")
    report("hearts", [(open_spiel_rollout(), hand()) for _ in range(options.rounds)])


def compiling(options, old, new):
    def ready_to_play(name):
        program = cardlang.load(name)._program  # noqa: SLF001
        return seconds(lambda: (lower(Program(program.rules)), machine_for(program)))

    print("\nLowering, translating, compiling and instantiating a game, and a bare Lark parse of it")
    for name in options.games:
        parse = bare_parse(name)
        report(name, [(ready_to_play(name), seconds(parse)) for _ in range(3 * options.rounds)], "ms", 1e3)


def api(options, old, new):
    print(f"\nA move through `legal_moves` and `apply`: {BASELINE}, and this version")
    for name in options.games:
        pairs = [[side("api_move", name, SLICE / 2) for side in (old, new)] for _ in range(1 + options.rounds)]
        report(name, pairs[1:])  # The first round includes compiling.


def memory(options, old, new):
    print("\nPeak memory of `simulate`, in games of Hearts of one deal")
    for games in (100_000, 10_000_000):
        print(f"{games:12,} games{Side()('simulate', 'hearts', games, '--set', 'max_deals=1')[2]:8.1f} MB", flush=True)


PARTS = {part.__name__: part for part in (simulating, open_spiel, compiling, api, memory)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of: {', '.join(PARTS)}")
    parser.add_argument("--games", nargs="+", default=[n for n in bundled_names() if not FileStack(n).is_library])
    parser.add_argument("--rounds", type=int, default=3, help="turns that each side takes")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sides = Side(unpacked_baseline(Path(scratch))), Side()
        for part in chosen.parts or PARTS:
            PARTS[part](chosen, *sides)
