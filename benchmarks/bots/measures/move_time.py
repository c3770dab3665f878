"""The processor time of a bot's moves."""

import time
from functools import partial
from statistics import fmean

from intervals import milliseconds
from playing import moves, new_players

from games import load


class Timed:
    """A player whose moves are timed. `choices` leaves out the forced moves, which `times` includes."""

    def __init__(self, player):
        self.player, self.times, self.choices = player, [], []
        self.choose_anytime_move = player.choose_anytime_move

    def choose(self, state, seat):
        began = time.process_time()
        move = self.player.choose(state, seat)
        self.times.append(time.process_time() - began)
        if len(state.legal_moves(seat)) > 1:
            self.choices.append(self.times[-1])
        return move


def timed_game(setup, kind, rivals, most_seconds, seed):
    state, size = load(setup).start(seed), load(setup).players
    players = new_players(setup, [kind if seat == seed % size else rivals for seat in range(size)], seed)
    timed = players[seed % size] = Timed(players[seed % size])
    for move in moves(state, players):
        state.apply(move)
        if sum(timed.choices) > most_seconds:
            break
    return timed.choices


def move_time(runner, setup, kind, rivals):
    """A game is left unfinished if it would use more than the row's whole budget."""
    most_seconds = float("inf") if runner.options.games else runner.options.seconds
    games = runner.rotations(setup, [kind, rivals], [partial(timed_game, setup, kind, rivals, most_seconds)])
    times = [seconds for (game,) in games for seconds in game]
    if not times:
        return "no move had a choice"
    return (
        f"median {milliseconds(times, 0.5)}, 95th percentile {milliseconds(times, 0.95)}, "
        f"mean {fmean(times) * 1e3:.2f} ms, in {len(times)} moves with a choice"
    )
