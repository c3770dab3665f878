"""Times each back end on files that run away or are huge, a process for each: python benchmarks/runaway.py [WORD]"""

import resource
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "interpreter"))

from huge_games import SLOW, TOO_DEEP, TOO_LARGE
from runaway_games import HEAD, RUNAWAYS, refusal_of

import cardlang
from cardlang.interpreter.engine.whole_games import random_game_length, usage_of_game

TEXTS = {name: text for name, (text, _) in RUNAWAYS.items()} | TOO_LARGE | TOO_DEEP | SLOW
_SECONDS_OF_PLAY, _SECONDS_IN_ALL = 8, 60
_HEADING = """Processor time to play the file or be refused, and the peak memory of the process.
Python's time includes loading. WebAssembly's includes compiling.
A signal, such as Ctrl-C, must wait for a call into WebAssembly, so the longest wait is given too."""


class _Enough(Exception):
    pass


def in_python(name: str, folder: Path) -> str:
    started = time.process_time()
    words = refusal_of(name, folder)
    return f"{time.process_time() - started:5.2f} s {_peak_memory()}  {words[:60]}"


def in_webassembly(name: str, folder: Path) -> str:
    path = folder / "runaway.game"
    path.write_text(HEAD + TEXTS[name], encoding="utf-8")
    try:
        game = cardlang.load(path)
    except cardlang.GameError:
        return "It does not load."
    ticks, words = [time.process_time()], "It was still playing."

    def tick(*_: object) -> None:
        ticks.append(time.process_time())
        if ticks[-1] - ticks[0] > _SECONDS_OF_PLAY:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise _Enough

    signal.signal(signal.SIGALRM, tick)
    signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
    with suppress(_Enough):
        length = random_game_length(game, 1, 100_000)
        words = "It was left to Python." if length is None else f"It made {length:,} moves."
        usage_of_game(game, ["random"] * game.players, 1)
    signal.setitimer(signal.ITIMER_REAL, 0)
    ticks.append(time.process_time())
    wait = max(map(float.__sub__, ticks[1:], ticks))
    return f"{ticks[-1] - ticks[0]:5.2f} s {_peak_memory()}  A signal waited {wait:.2f} s. {words}"


def _peak_memory() -> str:
    return (
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == 'darwin' else 2**10):4.0f} MB"
    )


BACK_ENDS = {"Python": (in_python, RUNAWAYS), "WebAssembly": (in_webassembly, TEXTS)}

if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        with tempfile.TemporaryDirectory() as folder:
            print(BACK_ENDS[sys.argv[2]][0](sys.argv[3], Path(folder)))
    else:
        print(_HEADING)
        for back_end, (_, names) in BACK_ENDS.items():
            for name in names:
                if all(word in f"{back_end} {name}" for word in sys.argv[1:]):
                    print(f"{back_end:12}{name:30}", end=" ", flush=True)
                    try:
                        subprocess.run([sys.executable, __file__, "--one", back_end, name], timeout=_SECONDS_IN_ALL)
                    except subprocess.TimeoutExpired:
                        print(f"It had not stopped after {_SECONDS_IN_ALL} s.", flush=True)
