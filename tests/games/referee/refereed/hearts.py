"""Hearts. OpenSpiel passes one card at a time."""

import random
from itertools import combinations

from lockstep import Snapshot, agree, agree_on_result, card_number, dealt, feed, moves_by, our_game, step, their_deal


def play(seed, variants=()):
    ours, rng = our_game("hearts", 4, variants, max_deals=4, target=1000).start(seed), random.Random(seed)
    scores = [0] * 4
    for direction in (1, 3, 2, 0):  # left, right, across and not at all
        theirs = their_deal("hearts")
        feed(theirs, direction, *dealt(Snapshot(ours, card_number).piles("hand")))
        for seat in range(4) if direction else ():
            _pass_three(ours, theirs, seat, rng)
        while not theirs.is_terminal():
            step(ours, theirs, lambda move: card_number(move["args"]["card"]["face"]), rng.choice)
        scores = [score + 26 - spared for score, spared in zip(scores, theirs.returns(), strict=True)]
        agree("scores", Snapshot(ours, card_number).tracks("score"), scores)
    agree_on_result(ours, scores, min)


def _pass_three(ours, theirs, seat, rng):
    agree("yet to pass", list(ours.to_move), list(range(theirs.current_player(), 4)))
    gifts = moves_by(lambda move: tuple(sorted(card_number(c["face"]) for c in move["args"]["gift"])), ours, seat)
    agree("legal passes", sorted(gifts), list(combinations(sorted(theirs.legal_actions()), 3)))
    gift = rng.choice(sorted(gifts))
    ours.apply(gifts[gift])
    for card in gift:
        agree("passing", seat, theirs.current_player())
        theirs.apply_action(card)
