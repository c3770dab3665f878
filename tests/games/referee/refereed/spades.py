"""Spades, for six deals.

In OpenSpiel the tricks of a failed nil help the partner, which is our setting `nil_helps`. It also has two faults,
which the test allows for: spades are never broken, and it miscounts the bags of a team whose score is below zero.
"""

import random

from lockstep import CARDS, RANKS, SUITS, Snapshot, agree, agree_on_result, dealt, feed, our_game, step, their_deal

DEALS = 6
SPADES = range(39, 52)


def card(face):
    return SUITS.index(face["values"]["suit"]) * 13 + RANKS.index(face["values"]["rank"])


def number(move):
    return CARDS + move["args"]["number"] if move["action"] == "bid" else card(move["args"]["card"]["face"])


def legal_actions(theirs, hands):
    """OpenSpiel's legal actions, and the leader's spades once a spade has been played."""
    played = theirs.history()[CARDS + 4 :]
    if len(played) % 4 or not set(played) & set(SPADES):
        return theirs.legal_actions()
    return {*theirs.legal_actions(), *(set(hands[theirs.current_player()]) & set(SPADES) - set(played))}


def play(seed, variants=()):
    ours = our_game("spades", 4, variants, nil_helps=True, max_deals=DEALS, target=9999, max_debt=9999).start(seed)
    rng = random.Random(seed)

    def choose(actions):
        # Most bids are low, so that contracts are made and bags pile up.
        return rng.choice(actions[:4] if actions[0] >= CARDS and rng.random() < 0.8 else actions)

    scores = [0, 0]
    for deal in range(DEALS):
        theirs, hands = their_deal("spades", win_or_loss_bonus=0), Snapshot(ours, card).piles("hand")
        feed(theirs, *dealt(hands))
        theirs.set_current_player(deal % 4)
        theirs.set_current_scores([score % 10 for score in scores])  # It reads the bags off the last digit.
        while not theirs.is_terminal():
            step(ours, theirs, number, choose, legal=legal_actions(theirs, hands))
        scores = [score + int(points) for score, points in zip(scores, theirs.returns()[:2], strict=True)]
        agree("scores", Snapshot(ours, card).tracks("score"), scores)
    agree_on_result(ours, scores * 2, max)
