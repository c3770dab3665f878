"""Gin Rummy: take the discard if it melds, discard the worst deadwood, and knock as soon as possible."""

from functools import lru_cache
from itertools import combinations

from players.player import Player, values

RANKS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"]


def pair(card):
    return RANKS.index(card["rank"]) + 1, card["suit"]


@lru_cache(maxsize=50_000)
def deadwood(hand):
    """The lowest card is either left over, or in a set, or at the start of a run."""
    if not hand:
        return 0
    rank, suit = lowest = min(hand)
    rest = hand - {lowest}
    melds = [set(mates) for size in (2, 3) for mates in combinations([c for c in rest if c[0] == rank], size)]
    melds += [{(rank + step, suit) for step in range(1, size)} for size in (3, 4, 5)]
    return min([min(rank, 10) + deadwood(rest), *(deadwood(rest - meld) for meld in melds if meld <= rest)])


class GinRummyPlayer(Player):
    def decide(self, seat):
        hand = frozenset(map(pair, seat.cards("hand")))
        for action in ("knock", "discard"):
            if seat.may(action):
                choices = {pair(values(args["card"])): args for args in seat.choices(action)}
                return seat.move(action, choices[min(choices, key=lambda card: (deadwood(hand - {card}), -card[0]))])
        if seat.may("take"):
            top = pair(seat.cards("discards")[-1])
            if deadwood(hand | {top}) < deadwood(hand) + min(top[0], 10):
                return seat.move("take")
        return seat.move(next(action for action in ("draw", "go_on", "pass") if seat.may(action)))
