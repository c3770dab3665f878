"""Random games of Terra at each player count, with every card accounted for after every move.

SOAK_GAMES=2000 gives the full run, which takes too long to be a part of every one.
"""

import os
import random

import pytest
from helpers import assert_every_card_is_in_one_place, loaded, so_many

from cardlang.interpreter.moves import make_move
from cardlang.interpreter.playouts.playout import Playout
from cardlang.interpreter.runtime import control_flow

GAMES = int(os.environ.get("SOAK_GAMES", so_many(50, 200)))
MOST_MOVES = 5000


def as_at_a_table(game, seed):
    s, rng = control_flow.start(game._program, seed), random.Random(seed)
    while s.result is None:
        s = s.copy()
        make_move.perform(s, rng.choice(make_move.legal(s, s.pending.seats[0])))
        yield s


def as_a_playout(game, seed):
    playout = Playout.of_game(game._program, seed)
    s = playout.run(0)
    while s.result is None:
        yield playout.run(1)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_random_games_end_and_lose_no_card(players):
    game = loaded("terra", players)
    for seed in range(GAMES):
        # Most games run on quick code; the others take the path that a table does.
        for s in as_at_a_table(game, seed) if seed % 25 == 0 else as_a_playout(game, seed):
            assert_every_card_is_in_one_place(s)
            assert s.revision < MOST_MOVES
        assert s.piles[0] == ()
        assert bool(s.result.winners) == (s.result.ending is None)
