"""Goofspiel. OpenSpiel plays the forced last bids by itself."""

import random

from lockstep import Snapshot, ace_low, agree, agree_on_result, feed, moves_by, our_game, their_deal


def play(seed, variants=()):
    players = 2 + seed % 2
    ours, rng = our_game("goofspiel", players, variants).start(seed), random.Random(seed)
    theirs = their_deal("goofspiel", players=players, returns_type="total_points")
    while not theirs.is_terminal():
        feed(theirs, *Snapshot(ours, ace_low).pile("prize"))
        agree("all are to move", list(ours.to_move) == list(range(players)), theirs.is_simultaneous_node())
        bids = []
        for seat in range(players):
            moves = moves_by(lambda move: ace_low(move["args"]["card"]["face"]), ours, seat)
            agree("legal moves", sorted(moves), theirs.legal_actions(seat))
            bids.append(rng.choice(sorted(moves)))
            ours.apply(moves[bids[-1]])
        theirs.apply_actions(bids)
    for seat in range(players):  # It has played the last bids by itself.
        (forced,) = ours.legal_moves(seat)
        ours.apply(forced)
    agree_on_result(ours, theirs.returns(), max)
