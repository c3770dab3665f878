"""How much pruning speeds up a choice of several cards, and how long a bot and the table then take over one.

Each game is compiled twice in this run: as usual, and with no pruning, so that every pick is tried.
"""

import tempfile
import time
from itertools import islice
from pathlib import Path
from unittest import mock

import cardlang
from cardlang.analysis.play_game import bots_moves
from cardlang.interpreter.engine.whole_games import random_game_length
from cardlang.interpreter.lowering import actions

GAMES = Path(__file__).parent.parent / "tests" / "interpreter" / "games"
ONE_RANK, MELDS = (GAMES / f"{name}.game" for name in ("large-hands", "joker-rummy"))
# Each has its title, its file, its action, and a change to the file's text.
CASES = [
    ("1 to 5 of one rank, from 13", ONE_RANK, "play", ("size = 26", "size = 13")),
    ("1 to 5 of one rank, from 18", ONE_RANK, "play", ("size = 26", "size = 18")),
    ("1 to 5 of one rank, from 26", ONE_RANK, "play", ("", "")),
    ("A meld with jokers, from 11", MELDS, "meld", ("deal 13", "deal 10")),
    ("A meld with jokers, from 14", MELDS, "meld", ("", "")),
]
SEEDS, MOVES = range(5), 30


def seconds(work, *args):
    start = time.process_time()
    work(*args)
    return time.process_time() - start


def in_python(game):
    for seed in SEEDS:
        state = game.start(seed)
        for move in islice(bots_moves(state, ["random"] * 2, seed), MOVES):
            state.apply(move)


def in_webassembly(game):
    for seed in SEEDS:
        if random_game_length(game, seed, 1000) is None:
            raise OverflowError


def ratio(play, pruned, plain):
    play(pruned)  # This compiles the game.
    try:
        play(plain)
    except (cardlang.RuleError, OverflowError):
        return "plays only if pruned"
    slow, fast = (min(seconds(play, game) for _ in range(3)) for game in (plain, pruned))
    return f"{slow / fast:.0f} times as fast"


def slowest_answer(game):
    state, bot = game.start(1), cardlang.bot("normal", 1)
    times = []
    while len(times) < MOVES and not state.is_over:
        times.append(seconds(lambda: state.apply(bot.choose(state, state.to_move[0]))))
    return max(times)


def slowest_pick(game, action):
    state = game.start(1)
    cards = [item["value"] for item in state.options(0, action)["items"]]
    return max(seconds(state.options, 0, action, {}, [card]) for card in cards)


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "case.game"
        for title, source, action, change in CASES:
            path.write_text(source.read_text(encoding="utf-8").replace(*change), encoding="utf-8")
            pruned = cardlang.load(path)
            with mock.patch.object(actions, "pruning_for", return_value=None):
                plain = cardlang.load(path)
            print(title)
            print(f"  Python: {ratio(in_python, pruned, plain)}. WebAssembly: {ratio(in_webassembly, pruned, plain)}.")
            slowest_answer(pruned)  # Bots practise before their first real choice.
            answer, pick = 1000 * slowest_answer(pruned), 1000 * slowest_pick(pruned, action)
            print(f"  At most {answer:.0f} ms for a `normal` bot's move, and {pick:.0f} ms for a pick.", flush=True)


if __name__ == "__main__":
    main()
