"""One side of speed.py. It uses only commands and the public API, so that it runs on any version of cardlang.

Each line of input is a JSON list of a function's name and its arguments. Each line of output is the result.
"""

import contextlib
import gc
import io
import itertools
import json
import random
import re
import sys
import time
from functools import cache
from pathlib import Path

import cardlang
from cardlang.cli.main import main

rng, seeds, load = random.Random(1), itertools.count(), cache(cardlang.load)


def simulate(name, games, *options):
    """The processor seconds of the whole command, and its report."""
    words = ["simulate", name, "--games", str(games), "--seed", "1", "--jobs", "1", "--json", *options]
    gc.collect()
    started = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        main(words)
    return time.process_time() - started, json.loads(printed.getvalue())


def peak_memory():
    """It is in MB, and needs Linux. `getrusage` would give the parent's peak, if that is higher."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def api_move(name, seconds):
    """The processor seconds for `legal_moves` and `apply`, in whole games."""
    game, choice, started, made = load(name), rng.choice, time.process_time(), 0
    while (elapsed := time.process_time() - started) < seconds:
        state = game.start(next(seeds))
        while not state.is_over:
            state.apply(choice(state.legal_moves(state.to_move[0])))
            made += 1
    return elapsed / made


if __name__ == "__main__":
    requests, sys.stdin = sys.stdin, io.StringIO()  # A command must not touch the real input.
    for line in requests:
        name, *arguments = json.loads(line)
        print(json.dumps(globals()[name](*arguments)), flush=True)
