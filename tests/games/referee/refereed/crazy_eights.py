"""Crazy Eights. OpenSpiel's scores are faulty, so the final hands are compared."""

import random

from lockstep import CARDS, SUITS, Snapshot, agree, card_number, dealt, feed, our_game, step, their_deal


def play(seed, variants=()):
    players, draw, pass_, call = 2 + seed % 4, CARDS, CARDS + 1, CARDS + 2
    ours = our_game("crazy-eights", players, variants, max_deals=1, draw_limit=5, reshuffles=0).start(seed)
    theirs, rng = their_deal("crazy_eights", players=players), random.Random(seed)

    def number(move):
        if move["action"] == "play":
            return card_number(move["args"]["card"]["face"])
        if move["action"] == "call":
            return call + SUITS.index(move["args"]["suit"])
        return {"draw": draw, "pass": pass_}[move["action"]]

    table = Snapshot(ours, card_number)
    stock = table.pile("stock")
    feed(theirs, CARDS + players - 1, *dealt(table.piles("hand")), *table.pile("discards"))
    while not ours.is_over:
        step(ours, theirs, number, rng.choice)
        if theirs.is_chance_node():
            feed(theirs, stock.pop())
    hands = Snapshot(ours, card_number).piles("hand")
    if all(hands):
        # Our deal is blocked once everyone has passed; it asks the first of them once more.
        agree("one more pass is due", True, pass_ in theirs.legal_actions())
        theirs.apply_action(pass_)
    agree("the game is over", True, theirs.is_terminal())
    for seat, hand in enumerate(hands):
        # Its observation begins with two places for each card, of which the second means "held".
        held = theirs.observation_tensor(seat)[1 : 2 * CARDS : 2]
        agree("final hand", sorted(hand), [card for card in range(CARDS) if held[card]])
