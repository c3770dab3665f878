"""Random games of every Bohnanza file at every player count, with every card accounted for after every move.

SOAK_GAMES=500 gives the full run, which takes too long to be a part of every one.
"""

import os
from collections import Counter

import pytest
from helpers import assert_every_card_is_in_one_place, loaded

from cardlang.analysis.games import bots_moves
from cardlang.dsl.files import bundled_names
from cardlang.dsl.load import Stack

GAMES = int(os.environ.get("SOAK_GAMES", "15"))
MOST_MOVES = 20_000
TABLES = [(name, n) for name in bundled_names() if name.startswith("bohnanza") for n in Stack(name).player_counts]


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_random_games_end_and_lose_no_card(name, players):
    game, made = loaded(name, players), Counter()
    for seed in range(GAMES):
        state = game.start(seed)
        for move in bots_moves(state, ["random"] * players, seed):
            made[move.action] += 1
            made["out of turn"] += move.seat not in state.to_move
            state.apply(move)
            assert_every_card_is_in_one_place(state._position)
            assert state._position.revision < MOST_MOVES
        assert state.result.winners
    # The duel has no trading, and fields are sold only in one's own turn.
    assert all(made[kind] for kind in ("offer", "accept", "withdraw", "out of turn")) or name == "bohnanza-duel"
    assert made["harvest"]
