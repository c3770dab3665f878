"""Oh Hell. OpenSpiel numbers the suits in another order."""

import random

from lockstep import CARDS, Snapshot, agree, agree_on_result, card_number, dealt, feed, our_game, step, their_deal

THEIR_SUITS = ["clubs", "diamonds", "spades", "hearts"]


def play(seed, variants=()):
    players, penalty = 3 + seed % 5, seed % 2 == 1
    settings = {"fewest_cards": 5, "back_up": False, "consolation": not penalty, "miss_penalty": int(penalty)}
    ours, rng = our_game("oh-hell", players, variants, **settings).start(seed), random.Random(seed)

    def card(face):
        return card_number(face, THEIR_SUITS)

    def number(move):
        return CARDS + move["args"]["number"] if move["action"] == "bid" else card(move["args"]["card"]["face"])

    scores = [0] * players
    for deal, size in enumerate((7, 6, 5)):
        theirs = their_deal("oh_hell", players=players, off_bid_penalty=penalty)
        table = Snapshot(ours, card)
        feed(theirs, size, (deal - 1) % players, *dealt(table.piles("hand")), *table.pile("turned_up"))
        while not theirs.is_terminal():
            step(ours, theirs, number, rng.choice)
        scores = [score + points for score, points in zip(scores, theirs.returns(), strict=True)]
        agree("scores", Snapshot(ours, card).tracks("score"), scores)
    agree_on_result(ours, scores, max)
