"""A bot against OpenSpiel's bots, with each deal played in both engines in lock step."""

import time
from functools import partial
from statistics import fmean

import bridges
from intervals import mean
from playing import new_players, play_among, warm_up

from measures.move_time import Timed

CALIBRATION_SECONDS = 2
HEARTS_MOVES = 14  # The pass counts as one move, though OpenSpiel searches for each of its three cards.


def openspiel(runner, setup, kind, _rivals):
    return GAMES[setup.name](runner, setup._replace(is_whole=False), kind)


def against_ismcts(runner, setup, kind):
    """The two kinds sit alternately, and each deal is played both ways round."""
    simulations = _equal_simulations(setup, kind, runner.options.seed)
    jobs = [partial(_hearts_deal, setup, kind, simulations, seats) for seats in ((0, 2), (1, 3))]
    rotations = runner.rotations(setup, [kind], jobs)
    leads, ours, theirs = zip(*(map(fmean, zip(*games, strict=True)) for games in rotations), strict=True)
    return (
        f"two lead two ISMCTS by {mean(leads)} points a deal; a move takes {fmean(ours) * 1e3:.2f} ms, "
        f"and one of ISMCTS {fmean(theirs) * 1e3:.2f} ms with {simulations} simulations"
    )


def _hearts_deal(setup, kind, simulations, seats, seed):
    """The lead of the bots in `seats`, and the mean processor time of their moves and of the others'."""
    others = [seat for seat in range(4) if seat not in seats]
    bots = {seat: Timed(bot) for seat, bot in enumerate(new_players(setup, [kind] * 4, seed)) if seat in seats}
    scores, seconds = bridges.hearts(setup, seed, bots, simulations)
    lead = fmean(scores[seat] for seat in others) - fmean(scores[seat] for seat in seats)
    return lead, fmean(fmean(bot.times) for bot in bots.values()), seconds / len(others) / HEARTS_MOVES


def _equal_simulations(setup, kind, seed):
    """The number of simulations with which ISMCTS takes as long as the bot."""
    warm_up(setup, kind)
    target = _mean_of_some(lambda number: _mean_move_time(setup, kind, seed + number))
    simulations = 100
    for _ in range(2):  # A simulation costs more in a larger tree, so the first estimate is tried and corrected.
        taken = _mean_of_some(
            lambda number, n=simulations: _hearts_deal(setup, "thumb", n, (1, 2, 3), seed + number)[2]
        )
        simulations = max(round(simulations * target / taken), 2)
    return simulations


def _mean_move_time(setup, kind, seed):
    players = new_players(setup, [kind, "thumb", "thumb", "thumb"], seed)
    players[0] = Timed(players[0])
    play_among(setup, players, seed)
    return fmean(players[0].times)


def _mean_of_some(measure):
    began, values = time.monotonic(), [measure(0)]
    while time.monotonic() - began < CALIBRATION_SECONDS:
        values.append(measure(len(values)))
    return fmean(values)


def against_simple_gin_bot(runner, setup, kind):
    rotations = runner.rotations(setup, [kind], [partial(_gin_deal, setup, kind, seat) for seat in (0, 1)])
    matched = [fmean(leads) for leads in rotations if None not in leads]
    left_out = f"{len(rotations) - len(matched)} seeds left out, where the rules differ"
    return f"leads SimpleGinRummyBot by {mean(matched)} points a deal; {left_out}" if matched else left_out


def _gin_deal(setup, kind, seat, seed):
    scores = bridges.gin_rummy(setup, seed, seat, new_players(setup, [kind] * 2, seed)[seat])
    return scores and scores[seat] - scores[1 - seat]


GAMES = {"hearts": against_ismcts, "gin-rummy": against_simple_gin_bot}
