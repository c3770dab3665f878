"""Whether a table stays light and quick in a long game. Run: python benchmarks/long_game.py

A person plays against a bot. The person's move is built and previewed as a screen would.
"""

import gc
import os
import tempfile
import time
import tracemalloc
from pathlib import Path

from cardlang.dsl.load import FileStack
from cardlang.presenter.move_builder import MoveBuilder
from cardlang.presenter.narration import Narrator
from cardlang.saves.reading import open_save
from cardlang.table.lobby import setup_of
from cardlang.table.lobby_interface import Plan, PlannedSeat
from cardlang.table.local_table import LocalTable
from cardlang.table.session import NO_WAITING, Session

FEW, MANY = 50, 5000  # These are numbers of cards.
EARLY, LATE = 700, 5400  # These are numbers of moves.
WEIGHED, TIMED = 400, 200  # Memory and time are measured over this many moves.
GAME = """
game "Long"
players 2
cards Token:
  | number       | copies |
  | each 1 to 10 | {copies} |
zone deck: hidden
zone hand per player: private
phase main:
  move Token to deck
  shuffle deck
  deal 3 from deck to hand
  take turns:
    active must swap
action swap:
  choose card from my.hand
  move card to bottom of deck
  move 1 from deck to my.hand
"""


class Sitting:
    def __init__(self, folder, cards):
        path = Path(folder, f"long{cards}.game")
        path.write_text(GAME.format(copies=cards // 10), encoding="utf-8")
        plan = Plan(str(path), seats=(PlannedSeat("human"), PlannedSeat("random")))
        self.session = Session.of(setup_of(plan, FileStack(path), 1), NO_WAITING)
        self.table = LocalTable(self.session)
        self.view = self.table.sit(self.hear, begin=False).view
        self.narrator = Narrator(self.view)

    def hear(self, update):
        assert not update.notice, update.notice
        self.view = update.view
        self.narrator.tell(update.events)

    def play(self, moves):
        """Returns the seconds that the moves took."""
        began = time.perf_counter()
        for _ in range(moves // 2):
            builder = MoveBuilder(self.table, self.view, self.view["actions"][0])
            builder.pick(builder.choice["items"][0])
            self.table.submit(builder.name, builder.chosen(), self.view["revision"])
            self.session.play_on()
        return time.perf_counter() - began


def bytes_a_move(folder, cards):
    sitting, held = Sitting(folder, cards), []
    tracemalloc.start()
    for moves in (20, WEIGHED):
        sitting.play(moves)
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    return (held[1] - held[0]) / WEIGHED


def bytes_to_open(folder, cards):
    """The peak memory, divided by the number of moves in the save."""
    sitting = Sitting(folder, cards)
    sitting.play(WEIGHED)
    tracemalloc.start()
    saved = open_save(sitting.session.autosave.path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / len(saved.steps)


def times(early, late):
    """The best of many rounds, taken in turns, since a busy disk or core would drown the difference."""
    pairs = [(early.play(2), late.play(2)) for _ in range(TIMED // 2)]
    first, second = (min(seconds) / 2 * 1000 for seconds in zip(*pairs, strict=True))
    return f"{first:.1f} ms at move {EARLY}, {second:.1f} ms at {LATE}: {second / first:.2f} times"


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CARDLANG_HOME"] = folder
        few, many = (bytes_a_move(folder, cards) / 1000 for cards in (FEW, MANY))
        print(f"A move keeps {few:.1f} kB with {FEW} cards, {many:.1f} kB with {MANY}: {many / few:.2f} times")
        few, many = (bytes_to_open(folder, cards) / 1000 for cards in (FEW, MANY))
        print(f"Opening takes {few:.1f} kB a move with {FEW} cards, {many:.1f} kB with {MANY}: {many / few:.2f} times")
        # This uses few cards, since the work on many would hide what grows.
        early, late = Sitting(folder, FEW), Sitting(folder, FEW)
        autosaves = early.session.autosave, late.session.autosave
        early.session.autosave = late.session.autosave = None
        early.play(EARLY - TIMED)
        late.play(LATE - TIMED)
        print(f"A move takes {times(early, late)}")
        early.session.autosave, late.session.autosave = autosaves
        print(f"A move and its save take {times(early, late)}")


if __name__ == "__main__":
    main()
