"""Euchre, with and without a stuck dealer and lone defenders. OpenSpiel's actions are ours, one for one."""

import random

from lockstep import (
    RANKS,
    SUITS,
    Snapshot,
    agree,
    agree_on_result,
    card_number,
    dealt,
    feed,
    our_game,
    step,
    tally,
    their_deal,
)

PASS, NAME_SUIT, GO_ALONE, WITH_PARTNER = 24, 25, 29, 30
TARGET = 10


def card(face):
    return card_number(face) - 4 * RANKS.index("nine")


def play(seed, variants=()):
    stick, lone_defender = seed % 2 == 1, seed % 4 >= 2
    ours = our_game("euchre", 4, variants, stick_the_dealer=stick, lone_defender=lone_defender).start(seed)
    rng = random.Random(seed)

    def number(move):
        if move["action"] == "order_up":
            return NAME_SUIT + theirs.upcard() % 4
        if move["action"] == "name_trumps":
            return NAME_SUIT + SUITS.index(move["args"]["suit"])
        if "card" in move["args"]:
            return card(move["args"]["card"]["face"])
        return {"pass": PASS, "go_alone": GO_ALONE, "with_partner": WITH_PARTNER}[move["action"]]

    def choose(actions):
        # With even chances, the second round of bidding would hardly ever come.
        return PASS if PASS in actions and rng.random() < 0.6 else rng.choice(actions)

    scores, dealer = [0] * 4, 3
    while max(scores) < TARGET:
        theirs, table = (
            their_deal("euchre", stick_the_dealer=stick, allow_lone_defender=lone_defender),
            Snapshot(ours, card),
        )
        feed(theirs, dealer, *dealt(table.piles("hand"), dealer), *table.pile("upcard"))
        while not theirs.is_terminal():
            step(ours, theirs, number, choose)
        # It takes from the losers what it gives to the winners.
        scores = [score + max(points, 0) for score, points in zip(scores, theirs.returns(), strict=True)]
        agree("scores", Snapshot(ours, card).tracks("score"), scores[:2])
        tally[f"deals worth {max(theirs.returns()):.0f}"] += 1
        dealer = (dealer + 1) % 4
    agree_on_result(ours, scores, max)
