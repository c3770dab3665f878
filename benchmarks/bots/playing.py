"""One game among bots and rule-of-thumb players."""

import random
from functools import cache
from itertools import cycle, islice

from players import PLAYERS

import cardlang
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.simulation import next_after
from games import load

MOST_MOVES = 20_000


def new_player(setup, kind, seed, seat):
    own_seed = random.Random(f"{seed} {seat}").getrandbits(62)
    return PLAYERS[kind][setup.name](own_seed) if kind in PLAYERS else cardlang.bot(kind, own_seed)


def new_players(setup, kinds, seed):
    return [new_player(setup, kind, seed, seat) for seat, kind in enumerate(kinds)]


@cache
def warm_up(setup, kind):
    """Has a bot make a real choice, so that it practises, or reads its practice from disk, before anything is timed."""
    state, player = load(setup).start(0), new_player(setup, kind, 0, 0)
    while not state.is_over:
        seat = state.to_move[0]
        move = player.choose(state, seat)
        if len(state.legal_moves(seat)) > 1:
            return
        state.apply(move)


def moves(state, players):
    """Yields each next move, which the caller must apply. The seats take turns at the chance of an `anytime` move."""
    seat, has_anytime = -1, bool(GameInfo(state).anytime_actions)
    for bystander in islice(cycle(range(len(players))), MOST_MOVES):
        if state.is_over:
            return
        move = None
        if has_anytime and bystander not in state.to_move:
            move = players[bystander].choose_anytime_move(state, bystander)
        if move is None:
            seat = next_after(seat, state.to_move)
            move = players[seat].choose(state, seat)
        yield move
    raise RuntimeError(f"The game has not ended after {MOST_MOVES} moves.")


def play(setup, kinds, seed):
    return play_among(setup, new_players(setup, kinds, seed), seed)


def play_among(setup, players, seed):
    """The state at the end of a game."""
    state = load(setup).start(seed)
    for move in moves(state, players):
        state.apply(move)
    return state
