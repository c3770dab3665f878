"""Go Fish, for 2 to 6 players.

In OpenSpiel an empty hand draws only in its own turn, which is our `draw_at_once = no`, and play never ends early.
It deals more cards to a player who is dealt a book, so such a deal cannot be compared.
"""

import random
from collections import Counter

from lockstep import RANKS, Snapshot, agree, agree_on_result, feed, our_game, step, tally, their_deal


def rank(face):
    return RANKS.index(face["values"]["rank"])


def number(move):
    return move["args"]["player"] * len(RANKS) + RANKS.index(move["args"]["rank"])


def play(seed, variants=()):
    players = 2 + seed % 5
    ours, rng = (
        our_game("go-fish", players, variants, draw_at_once=False, dry_rounds=1000).start(seed),
        random.Random(seed),
    )
    table = Snapshot(ours, rank)
    if any(table.piles("books")):
        tally["deals left out for a dealt book"] += 1
        return
    hands, deck = table.piles("hand"), table.pile("deck")
    theirs = their_deal("go_fish", players=players, initial_cards=len(hands[0]))
    feed(theirs, *(card for hand in hands for card in hand))
    while not theirs.is_terminal():
        step(ours, theirs, number, rng.choice)
        while theirs.is_chance_node():
            feed(theirs, deck.pop())
        table = Snapshot(ours, rank)
        agree("books", table.tracks("score"), theirs.player_books())
        held = [Counter(dict(enumerate(counts))) for counts in theirs.player_cards()]
        agree("hands", [Counter(hand) for hand in table.piles("hand")], held)
    agree_on_result(ours, theirs.player_books(), max)
