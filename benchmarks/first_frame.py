"""How long the table takes to appear, against an empty Textual app. Run: python benchmarks/first_frame.py

Both are timed from the start of the process until their first frame reaches a pseudo-terminal, in turns.
"""

import statistics
import sys
import tempfile

from terminal import Terminal

ROUNDS = 15
EMPTY_APP = """
from textual.app import App
class Empty(App):
    CSS = "Screen { background: #010203; }"
Empty().run()
"""


def first_frame(command, sign, cache):
    # Both sides run from compiled bytecode, as an installed program does.
    env = {"COLORTERM": "truecolor", "XDG_CACHE_HOME": cache, "CARDLANG_HOME": cache, "PYTHONDONTWRITEBYTECODE": ""}
    with Terminal([sys.executable, *command], env=env) as terminal:
        return terminal.wait_for(sign)


def table(cache):
    return first_frame(["-m", "cardlang", "run", "terra", "--seed", "1"], "Erupted crises", cache)


def empty(cache):
    return first_frame(["-c", EMPTY_APP], "48;2;1;2;3", cache)


def main():
    times = {"empty Textual app": [], "Terra": [], "Terra, first run on a machine": []}
    with tempfile.TemporaryDirectory() as cache:
        empty(cache), table(cache)
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory() as no_cache:
                for found, seconds in zip(times.values(), (empty(cache), table(cache), table(no_cache)), strict=True):
                    found.append(seconds)
    yardstick = statistics.median(times["empty Textual app"])
    for name, found in times.items():
        print(f"{name:32}{statistics.median(found) * 1000:6.0f} ms{statistics.median(found) / yardstick:7.2f} times")


if __name__ == "__main__":
    main()
