"""Times the libraries `poker_hands` and `melds` in WebAssembly, where bots run them, against plainer ways.

Usage: python benchmarks/libraries.py
"""

from __future__ import annotations

import tempfile
import time
from pathlib import Path

import cardlang
from cardlang.interpreter.backends.wasm.machine import machine_for
from cardlang.interpreter.backends.wasm.search import whole_games

HANDS, GAMES, ROUNDS = 5, 600, 5
PHASE = """
zone held: public
action wait_a_moment
{word}phase main:
  repeat {hands} times:
    move Card to deck
    shuffle deck
    move {size} from deck to held
    let answer = {value}
  active must wait_a_moment
"""
GAME = 'game "Timed"\nplayers 1\nzone deck: hidden\n'
JOKERS = 'use melds\ncards Card:\n  | rank | suit | label | copies |\n  | none | none | "Joker" | 2 |\n'
CASES = {
    "poker_strength of 7 cards": (GAME + "use poker_hands", 7, "poker_strength(held)"),
    "  by trying each five": (GAME + "use poker_hands", 7, "max(poker_strength(five) for five in subsets(held, 5))"),
    "deadwood of 11 cards": (GAME + "use melds", 11, "deadwood(held)"),
    "  by Gin Rummy's own": ('variant "Timed" of gin-rummy', 11, "deadwood(held)"),
    "  with 2 jokers in the deck": (GAME + JOKERS, 11, "deadwood(held)"),
    "  14 cards, with 2 jokers in hand": (GAME + JOKERS, 12, "deadwood(distinct(held + Card(rank = none)))"),
}


def microseconds(head: str, size: int, value: str) -> float:
    """The time to deal a hand and work out the value."""
    word = "replace " if head.startswith("variant") else ""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "timed.game")
        path.write_text(head + PHASE.format(word=word, hands=HANDS, size=size, value=value), encoding="utf-8")
        machine = machine_for(cardlang.load(path)._program)  # noqa: SLF001
    assert machine
    start_game, times = machine.function(whole_games.start_game), []
    for _ in range(ROUNDS):
        began = time.process_time()
        for seed in range(GAMES):
            start_game(seed)
        times.append(time.process_time() - began)
    return min(times) / (GAMES * HANDS) * 1e6


if __name__ == "__main__":
    library = 0.0
    for name, (head, size, value) in CASES.items():
        taken = microseconds(head, size, value) - microseconds(head, size, "0")
        library = library if name.startswith(" ") else taken
        print(f"{name:36}{taken:8.1f} µs{taken / library:8.1f}×")
