"""A table is drawn before WebAssembly is imported, and so before the game is compiled."""

import os
import subprocess
import sys

from helpers import TESTS

SCRIPT = """
import sys, time
from sitting import drive, started, until
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Session
from cardlang.tui.app import TableApp
from cardlang.tui.screens.table import TableScreen

session = Session(started("terra", 4), ["normal", "human", "normal", "normal"], 1, NO_WAITING)
frames = []

class Watched(TableApp):
    def _display(self, screen, renderable):
        if isinstance(screen, TableScreen) and renderable is not None and not frames:
            time.sleep(0.3)  # The bots' thread has every chance to run.
            frames.append([name for name in sys.modules if "wasm" in name])
        super()._display(screen, renderable)

async def script(pilot):
    await until(pilot, lambda: session.steps)

drive(Watched(LocalTable(session), glance=0), script)
print(frames, session.steps[0].move["seat"] in session.bots, "wasmtime" in sys.modules)
"""


def test_a_bot_that_moves_first_waits_for_the_first_frame():
    env = os.environ | {"PYTHONPATH": str(TESTS)}
    run = subprocess.run([sys.executable, "-c", SCRIPT], env=env, capture_output=True, text=True, check=False)
    assert run.stdout.strip() == "[[]] True True", run.stderr
