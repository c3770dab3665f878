"""How long a key press takes to show, against a Textual app of one widget. Run: python benchmarks/key_press.py

Each is timed from the key being written to a pseudo-terminal until the last byte of the repaint, in turns. The table is
late in a seven-player game of Bohnanza, in a trade, and its bots think without a pause. The other app is idle.
"""

import os
import statistics
import sys
import tempfile

from terminal import Terminal

ROUNDS, PRESSES = 3, 30
ONE_WIDGET = """
from textual.app import App
from textual.widgets import Static
class One(App):
    presses = 0
    def compose(self):
        yield Static("ready")
    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"{self.presses} presses")
One().run()
"""
KEYS = {"move the cursor": ("", "\t"), "pick a card for an offer": ("o", "1")}


def late_table():
    import cardlang
    from cardlang.analysis.games import bots_moves
    from cardlang.table.local import LocalTable
    from cardlang.table.session import Session
    from cardlang.tui.app import TableApp

    class Pondering(Session):
        def _think(self, state, seat):
            while True:
                cardlang.bot("normal").choose(state, seat)

    state = cardlang.load("bohnanza-expansion", 7).start(1)
    for move in bots_moves(state, ["normal"] * 7, 1):
        view = state.view(0).to_dict()
        if (
            view["tracks"][0]["value"] == 2
            and view["trade"]
            and 0 in view["to_move"]
            and view["to_move"][1:]
            and view["offers"]
        ):
            break
        state.apply(move)
    assert not state.is_over
    TableApp(LocalTable(Pondering(state, ["human"] + ["normal"] * 6, 1))).run()


def main():
    os.environ["CARDLANG_HOME"] = tempfile.mkdtemp()
    for size in ((80, 24), (120, 40)):
        times = {name: [] for name in ("one widget", *KEYS)}
        for _ in range(ROUNDS):
            with Terminal([sys.executable, "-c", ONE_WIDGET], size=size) as terminal:
                terminal.wait_for("ready")
                terminal.until_quiet(1)
                times["one widget"] += [terminal.repaint_after("\t") for _ in range(PRESSES)]
            with Terminal([sys.executable, __file__, "table"], size=size) as terminal:
                terminal.wait_for("Offer")
                terminal.until_quiet(1)
                for name, (first, key) in KEYS.items():
                    terminal.type(first)
                    terminal.until_quiet(0.3)
                    times[name] += [terminal.repaint_after(key) for _ in range(PRESSES)]
        yardstick = statistics.median(times["one widget"])
        for name, found in times.items():
            median = statistics.median(found)
            print(f"{size[0]}×{size[1]}  {name:28}{median * 1000:6.1f} ms{median / yardstick:7.2f} times")


if __name__ == "__main__":
    late_table() if sys.argv[1:] else main()
