"""Kuhn Poker and Leduc Poker. OpenSpiel's first player always opens, so seats are counted from our opener."""

import random

from lockstep import Snapshot, ace_low, agree, agree_on_result, dealt, feed, our_game, step, their_deal


class Poker:
    def __init__(self, name, tables, suits, actions):
        self.name, self.tables, self.suits, self.actions = name, tables, suits, actions

    def number(self, move):
        return self.actions[move["action"]]

    def begin(self, ours, players, opener=0):
        """Its game with our deal, and the card that would be turned up next."""

        def card(face):
            above_lowest = ace_low(face) - (12 - players)
            return above_lowest * len(self.suits) + self.suits.index(face["values"]["suit"])

        table = Snapshot(ours, card)
        theirs = their_deal(self.name.replace("-", "_"), players=players)
        feed(theirs, *dealt(table.piles("hand"), opener))
        return theirs, table.pile("deck")[-1]

    def __call__(self, seed, variants=()):
        players, deals = self.tables[seed % len(self.tables)], 4
        ours, rng = our_game(self.name, players, variants, deals=deals).start(seed), random.Random(seed)
        chips = [0] * players
        for deal in range(deals):
            opener = deal % players
            theirs, shared = self.begin(ours, players, opener)
            while not theirs.is_terminal():
                step(ours, theirs, self.number, rng.choice, opener)
                if theirs.is_chance_node():
                    feed(theirs, shared)
            chips = [had + theirs.returns()[(seat - opener) % players] for seat, had in enumerate(chips)]
            next_ante = 0 if ours.is_over else 1
            agree("chips", [had + next_ante for had in Snapshot(ours, ace_low).tracks("chips")], chips)
        agree_on_result(ours, chips, max)


kuhn_poker = Poker("kuhn-poker", (2, 3, 4), ["spades"], {"check": 0, "fold": 0, "bet": 1, "call": 1})
leduc_poker = Poker("leduc-poker", (2,), ["hearts", "spades"], {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2})
