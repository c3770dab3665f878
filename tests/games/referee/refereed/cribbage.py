"""Cribbage to 121, for 2, 3 or 4 players.

OpenSpiel scores four cards of a suit in the crib, which is our setting `short_crib_flush`. It asks a player who cannot
play to pass, where we skip them. It also finishes a card or a whole show before it looks for a winner, and we stop at
the very point, so the last scores of a game are compared only as far as that allows.
"""

import random

from lockstep import CARDS, Snapshot, ace_low, agree, by_suit_ace_low, feed, moves_by, our_game, step, tally, their_game

PASS = 2756
TARGET = 121


def card(chosen):
    return by_suit_ace_low(chosen["face"])


def number(move):
    if move["action"] != "lay_away":
        return card(move["args"]["card"]) if move["action"] == "play" else move["action"]
    cards = [card(each) for each in sorted(move["args"]["cards"], key=lambda each: (ace_low(each["face"]), card(each)))]
    return cards[0] if len(cards) == 1 else CARDS + CARDS * cards[0] + cards[1]


class Match:
    """One of OpenSpiel's games is a whole match here. Its player 0 is our first dealer."""

    def __init__(self, seed, variants):
        self.players, self.rng = 2 + seed % 3, random.Random(seed)
        self.ours = our_game("cribbage", self.players, variants, short_crib_flush=True).start(seed)
        self.theirs = their_game("cribbage", players=self.players, winner_bonus_reward=0.0).new_initial_state()
        (dealer,) = Snapshot(self.ours, by_suit_ace_low).tracks("dealer")
        self.seats = [(dealer + player) % self.players for player in range(self.players)]

    def their_scores(self):
        return [self.theirs.returns()[self.seats.index(seat)] for seat in range(self.players)]

    def agree_on_scores(self):
        if self.ours.is_over or self.theirs.is_terminal():
            return
        scores = Snapshot(self.ours, by_suit_ace_low).tracks("score")
        agree("scores", scores * (self.players // len(scores)), self.their_scores())

    def deal_and_lay_away(self):
        tally["deals"] += 1
        table = Snapshot(self.ours, by_suit_ace_low)
        feed(self.theirs, *(card for seat in self.seats for card in table.piles("hand")[seat]), *table.pile("crib"))
        for player, seat in enumerate(self.seats):
            agree("yet to lay away", list(self.ours.to_move), sorted(self.seats[self.theirs.current_player() :]))
            moves = moves_by(number, self.ours, seat)
            agree("legal moves", sorted(moves), self.theirs.legal_actions(player))
            action = self.rng.choice(sorted(moves))
            self.ours.apply(moves[action])
            self.theirs.apply_action(action)
        feed(self.theirs, *Snapshot(self.ours, by_suit_ace_low).pile("starter"))
        self.agree_on_scores()

    def peg_and_show(self):
        while not (self.ours.is_over or self.theirs.is_terminal() or self.theirs.is_chance_node()):
            step(self.ours, self.theirs, number, self.rng.choice, opener=self.seats[0])
            while self.theirs.legal_actions() == [PASS]:
                self.theirs.apply_action(PASS)
            self.agree_on_scores()

    def agree_on_the_end(self):
        agree("the game is over", self.ours.is_over, self.theirs.is_terminal())
        scores, theirs = list(self.ours.result.scores), self.their_scores()
        agree("points beyond its own", [max(a - b, 0) for a, b in zip(scores, theirs, strict=True)], [0] * self.players)
        reached = [seat for seat in range(self.players) if theirs[seat] >= TARGET]
        agree("winners", list(self.ours.result.winners), [seat for seat in reached if scores[seat] >= TARGET])


def play(seed, variants=()):
    match = Match(seed, variants)
    while True:
        match.deal_and_lay_away()
        match.peg_and_show()
        if match.ours.is_over or match.theirs.is_terminal():
            return match.agree_on_the_end()
        for seat in range(match.players):
            match.ours.apply({"seat": seat, "action": "go_on", "args": {}})
