"""Random games of Terra at each player count, with every card accounted for after every move.

SOAK_GAMES=2000 gives the full run, which takes too long to be a part of every one.
"""

import os
import random

import pytest
from agreement import assert_no_card_is_lost
from helpers import assert_every_card_is_in_one_place, loaded, so_many

from cardlang.interpreter.backends.wasm.state.position import PILES, POSITION
from cardlang.interpreter.backends.wasm.wat import NONE
from cardlang.interpreter.moves import make_move
from cardlang.interpreter.runtime import control_flow

GAMES = int(os.environ.get("SOAK_GAMES", so_many(50, 200)))
MOST_MOVES = 5000


def as_at_a_table(game, seed):
    s, rng = control_flow.start(game._program, seed), random.Random(seed)
    while s.result is None:
        s = s.copy()
        make_move.perform(s, rng.choice(make_move.legal(s, s.pending.seats[0])))
        yield s


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_random_games_end_and_lose_no_card(players):
    for seed in range(GAMES):
        machine = assert_no_card_is_lost(loaded("terra", players), seed, MOST_MOVES)
        assert not machine.read(machine.read(PILES)[0])
        assert bool(machine.get(POSITION, "winners")) == (machine.get(POSITION, "ending") == NONE)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_random_games_at_a_table_end_and_lose_no_card(players):
    for seed in range(0, GAMES, 25):
        for s in as_at_a_table(loaded("terra", players), seed):
            assert_every_card_is_in_one_place(s)
            assert s.revision < MOST_MOVES
        assert s.piles[0] == ()
        assert bool(s.result.winners) == (s.result.ending is None)
