"""Plays our games in lock-step with OpenSpiel's, through the public API alone.

One of its games is one of our deals, so a new one starts for each deal of our match.
Each game has a module in `refereed`.
"""

from collections import Counter
from functools import cache

import pyspiel

import cardlang

RANKS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]
CARDS = 52  # Its actions that are not cards are numbered from here.

tally = Counter()  # The deals and moves compared, and how the deals went, for the test to report.


class Disagreement(AssertionError):
    pass


def agree(what, ours, theirs):
    if ours != theirs:
        raise Disagreement(f"{what}: we have {ours}, and OpenSpiel has {theirs}")


@cache
def our_game(name, players, variants=(), **settings):
    return cardlang.load(name, players, variants=variants, settings=settings)


@cache
def their_game(name, **parameters):
    return pyspiel.load_game(name, parameters)


def their_deal(name, **parameters):
    tally["deals"] += 1
    return their_game(name, **parameters).new_initial_state()


def card_number(face, suits=SUITS):
    return RANKS.index(face["values"]["rank"]) * 4 + suits.index(face["values"]["suit"])


def ace_low(face):
    return (RANKS.index(face["values"]["rank"]) + 1) % 13


def by_suit_ace_low(face, suits=SUITS):
    return suits.index(face["values"]["suit"]) * 13 + ace_low(face)


class Snapshot:
    """The referee's view of one moment, with each face as OpenSpiel numbers it."""

    def __init__(self, state, number):
        self.view, self.number = state.view(cardlang.REFEREE).to_dict(), number

    def piles(self, name):
        return [[self.number(face) for face in zone["cards"]] for zone in self.view["zones"] if zone["name"] == name]

    def pile(self, name):
        (cards,) = self.piles(name)
        return cards

    def tracks(self, name):
        return [track["value"] for track in self.view["tracks"] if track["name"] == name]


def feed(theirs, *outcomes):
    for outcome in outcomes:
        agree("chance is to move", True, theirs.is_chance_node())
        agree(f"chance can give {outcome}", True, outcome in theirs.legal_actions())
        theirs.apply_action(outcome)


def dealt(hands, first=0):
    """The cards in the order in which they would go round the table."""
    return [card for cards in zip(*hands[first:], *hands[:first], strict=True) for card in cards]


def moves_by(number, ours, seat):
    """Our legal moves, under OpenSpiel's numbers for them."""
    moves = ours.legal_moves(seat)
    numbered = {number(move.to_dict()): move for move in moves}
    assert len(numbered) == len(moves)
    tally["moves"] += 1
    return numbered


def compared(ours, theirs, number, opener=0, legal=None):
    """The moves of the one player to move, once both sides agree on them.

    Its player 0 is our `opener`. `legal` stands in for its legal actions where they are known to differ.
    """
    players = theirs.num_players()
    agree("to move", [(seat - opener) % players for seat in ours.to_move], [theirs.current_player()])
    moves = moves_by(number, ours, ours.to_move[0])
    agree("legal moves", sorted(moves), sorted(theirs.legal_actions() if legal is None else legal))
    return moves


def step(ours, theirs, number, choose, opener=0, legal=None):
    """Makes one move on both sides. `choose` picks it from a sorted list of OpenSpiel's numbers."""
    moves = compared(ours, theirs, number, opener, legal)
    action = choose(sorted(moves))
    ours.apply(moves[action])
    theirs.apply_action(action)


def agree_on_result(ours, scores, best):
    agree("the game is over", ours.is_over, True)
    agree("final scores", list(ours.result.scores), scores)
    agree("winners", list(ours.result.winners), [seat for seat, score in enumerate(scores) if score == best(scores)])
