"""Random games of every Bohnanza file at every player count, with every card accounted for after every move.

SOAK_GAMES=500 gives the full run, which takes too long to be a part of every one.
"""

import os
from collections import Counter

import pytest
from agreement import assert_no_card_is_lost
from helpers import assert_every_card_is_in_one_place, loaded, so_many

from cardlang.analysis.play_game import bots_moves
from cardlang.dsl.load import FileStack
from cardlang.dsl.loading.files import bundled_names
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.state.tables import COUNTS

GAMES = int(os.environ.get("SOAK_GAMES", so_many(4, 15)))
MOST_MOVES = 20_000
TABLES = [(name, n) for name in bundled_names() if name.startswith("bohnanza") for n in FileStack(name).player_counts]


def as_at_a_table(game, seed, made):
    state = game.start(seed)
    for move in bots_moves(state, ["random"] * game.players, seed):
        made[move.action] += 1
        made["out of turn"] += move.seat not in state.to_move
        state.apply(move)
        yield state._position


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_random_games_end_and_lose_no_card(name, players):
    game, made = loaded(name, players), Counter()
    for seed in range(GAMES):
        # Most games run in WebAssembly; the others take the path that a table does.
        if seed % 15:
            machine = assert_no_card_is_lost(game, seed, MOST_MOVES)
            assert machine.get(POSITION, "winners")
            made.update(dict(zip(game._program.actions, machine.read(machine.get(COUNTS, "moves")), strict=False)))
        else:
            for s in as_at_a_table(game, seed, made):
                assert_every_card_is_in_one_place(s)
                assert s.revision < MOST_MOVES
            assert s.result.winners
    # The duel has no trading, and fields are sold only in one's own turn.
    assert all(made[kind] for kind in ("offer", "accept", "withdraw", "out of turn")) or name == "bohnanza-duel"
    assert made["harvest"]
