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
# Each case has the keys that lead up to it, and the keys that are timed.
KEYS = {
    "move the cursor": [("", "\t" * PRESSES)],
    "pick a card for an offer": [("o", "1234" * (PRESSES // 4)), ("\x1b", "")],
    "make a move": [("o1", "\rw")] * 6,
}


def late_table():
    import cardlang
    from cardlang.analysis.play_game import bots_moves
    from cardlang.dsl.load import FileStack
    from cardlang.interpreter.engine.queries import is_same_position
    from cardlang.table.lobby import setup_of
    from cardlang.table.lobby_interface import Plan, PlannedSeat
    from cardlang.table.local_table import LocalTable
    from cardlang.table.session import Session
    from cardlang.tui.app import TableApp

    class Pondering(Session):
        def _think(self, bot, state, seat):
            while is_same_position(self.state, state):
                move = cardlang.bot("normal").choose(state, seat)
            return move

    def is_late_trade(view):
        hand = next(zone for zone in view["zones"] if (zone["name"], zone["owner"]) == ("hand", 0))
        is_last_deck = view["tracks"][0]["value"] == 2
        return is_last_deck and view["offers"] and hand["count"] > 3 and {0} < set(view["to_move"])

    def sessions():
        plan = Plan("bohnanza-expansion", seats=(PlannedSeat("human"), *[PlannedSeat("normal")] * 6))
        for seed in range(1, 10):
            session = Pondering.of(setup_of(plan, FileStack(plan.game), seed))
            autosave, session.autosave = session.autosave, None
            for move in bots_moves(session.state, ["normal"] * 7, seed):
                yield session, autosave
                session.apply(move)

    session, autosave = next(pair for pair in sessions() if is_late_trade(pair[0].state.view(0).to_dict()))
    session.autosave = autosave
    session.save()
    TableApp(LocalTable(session)).run()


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
                for name, runs in KEYS.items():
                    for first, keys in runs:
                        terminal.type(first)
                        terminal.until_quiet(0.3)
                        times[name] += map(terminal.repaint_after, keys)
        yardstick = statistics.median(times["one widget"])
        for name, found in times.items():
            median = statistics.median(found)
            print(f"{size[0]}×{size[1]}  {name:28}{median * 1000:6.1f} ms{median / yardstick:7.2f} times")


if __name__ == "__main__":
    late_table() if sys.argv[1:] else main()
