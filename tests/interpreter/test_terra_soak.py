"""2,000 random games of Terra at each player count, with every card accounted for after every move."""

import random

import pytest
from helpers import assert_every_card_is_in_one_place, loaded

from cardlang.interpreter import decisions, flow, moves

GAMES, CHUNK = 2000, 250
MOST_MOVES = 5000


@pytest.mark.parametrize("first", range(0, GAMES, CHUNK))
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_random_games_end_and_lose_no_card(players, first):
    program = loaded("terra", players)._program
    for seed in range(first, first + CHUNK):
        # Most games skip the log and the sorting of moves, for speed; the others take the path that a table does.
        as_at_a_table = seed % 25 == 0
        s, dice = flow.start(program, seed, logged=as_at_a_table), random.Random(seed)
        while s.result is None:
            (seat,) = s.pending.seats
            if as_at_a_table:
                intent = dice.choice(moves.legal(s, seat))
            else:
                plays = [*decisions.plays(decisions.asked_of(s, seat)), *[()] * decisions.can_pass(s, seat)]
                intent = moves.Intent(seat, *dice.choice(plays))
            s = s.copy()
            moves.perform(s, intent)
            assert_every_card_is_in_one_place(s)
            assert s.revision < MOST_MOVES
        assert s.piles[0] == ()
        assert bool(s.result.winners) == (s.result.ending is None)
