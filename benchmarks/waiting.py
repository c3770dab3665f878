"""How long a person who answers at once waits in Terra for four, and how much of the log is about passing.

Run: python benchmarks/waiting.py

No time is slept. Pauses are added to a stand-in clock, which also runs with the process time of the bots' thinking.
"""

import time

import cardlang
from cardlang.presenter.narration import Narrator
from cardlang.table.interface import Update
from cardlang.table.local_table import LocalTable
from cardlang.table.session import Session

SEEDS = range(1, 6)
NAMES = ["You", "Ash", "Birch", "Cedar"]


class ClockedSession(Session):
    paused = 0.0
    excluded = 0.0  # This is the process time of the person's own choices.

    def clock(self) -> float:
        return time.process_time() - self.excluded + self.paused

    def _now(self) -> float:
        return self.clock()

    def _sleep(self, seconds: float) -> None:
        self.paused += seconds


def play(seed: int) -> str:
    state = cardlang.load("terra", len(NAMES)).start(seed, NAMES)
    session, person = ClockedSession(state, ["human", "normal", "normal", "normal"], seed), cardlang.bot("normal", seed)
    updates: list[Update] = []
    updates.append(LocalTable(session).sit(updates.append, begin=False))
    start = session.clock()
    session.play_on()
    while not state.is_over:
        asked = time.process_time()
        move = person.choose(state.clone(), 0)
        session.excluded += time.process_time() - asked
        session.apply(move)
        session.play_on()
    wait = session.clock() - start
    narrator = Narrator(updates[0].view)
    for update in updates:
        narrator.tell(update.events)
    passing = sum("pass" in line.text for line in narrator.lines)
    return (
        f"seed {seed}: {len(session.steps)} moves; a wait of {wait:.0f} s, of which {session.paused:.0f} s is pauses; "
        f"{passing} of {len(narrator.lines)} lines ({passing / len(narrator.lines):.0%}) are about passing"
    )


if __name__ == "__main__":
    for seed in SEEDS:
        print(play(seed), flush=True)
