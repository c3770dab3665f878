"""The speed of play, against commit 8321bfd and OpenSpiel: python benchmarks/speed.py [PART ...] [--games NAME ...]

It needs a clone with its history, and `pip install open_spiel`. docs/contributors/benchmarks.md describes the method.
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

    def __call__(self, *request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


class Simulation:
    """Times one game in `simulate`. A short run's time is taken off, which leaves out loading and studying."""

    def __init__(self, side, name):
        self._side, self._name = side, name
        self._few = min(STUDIED_GAMES, 5 + 5 * STUDIED_MOVES // side("simulate", name, 5)[1]["decisions"])
        short, self._many = self._run(self._few), 2 * self._few
        while (longer := self._run(self._many) - short) < SLICE:
            self._many *= 2 if longer > SLICE / 8 else 4
        self._short, self._long = [], []

    def _run(self, games):
        elapsed, self.report = self._side("simulate", self._name, games)
        assert self.report["errors"] == 0
        return elapsed

    def take_turn(self):
        self._short.append(self._run(self._few))
        self._long.append(self._run(self._many))

    @property
    def seconds(self):
        return (min(self._long) - min(self._short)) / (self._many - self._few)


def unpacked_baseline(folder):
    archive = subprocess.run(["git", "archive", BASELINE], cwd=HERE.parent, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    for part in ("dsl", "games", "interpreter", "tui"):
        (folder / part).rename(folder / "cardlang" / part)
    return folder


def report(title, first, second, unit="µs", scale=1e6):
    print(f"{title:22}{first * scale:10.1f}{second * scale:10.1f} {unit}{first / second:8.2f} times", flush=True)


def fastest(rounds):
    """Each side's least time, since other work on the machine can only add to one."""
    return map(min, zip(*rounds, strict=True))


def simulating(options, old, new):
    print(f"\nA random game in `simulate`: {BASELINE}, and this version")
    for name in options.games:
        sides = Simulation(old, name), Simulation(new, name)
        for side in sides * options.rounds:
            side.take_turn()
        report(name, *(side.seconds for side in sides))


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
    print("\nA hand of Hearts: OpenSpiel's rollouts, and `simulate`")
    ours, theirs = Simulation(new, "hearts"), []
    for _ in range(5 * options.rounds):
        theirs.append(open_spiel_rollout())
        ours.take_turn()
    hands = ours.report["actions"]["play"] / CARDS_IN_A_HAND / ours.report["games"]
    report("hearts", min(theirs), ours.seconds / hands)


def compiling(options, old, new):
    def ready_to_play(name):
        program = cardlang.load(name)._program  # noqa: SLF001
        return seconds(lambda: (lower(Program(program.rules)), machine_for(program)))

    print("\nLowering, translating, compiling and instantiating a game, and a bare Lark parse of it")
    for name in options.games:
        parse = bare_parse(name)
        report(name, *fastest((ready_to_play(name), seconds(parse)) for _ in range(3 * options.rounds)), "ms", 1e3)


def api(options, old, new):
    print(f"\nA move through `legal_moves` and `apply`: {BASELINE}, and this version")
    for name in options.games:
        turns = range(1 + options.rounds)  # The first includes compiling.
        report(name, *fastest([side("api_move", name, SLICE / 2) for side in (old, new)] for _ in turns))


def memory(options, old, new):
    print("\nPeak memory of `simulate`, in games of Hearts of one deal")
    for games in (100_000, 10_000_000):
        side = Side()
        side("simulate", "hearts", games, "--set", "max_deals=1")
        print(f"{games:12,} games{side('peak_memory'):8.1f} MB", flush=True)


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
