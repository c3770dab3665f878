"""Plays our games in lock-step with OpenSpiel's, through the public API alone.

One of its games is one of our deals, so each function here starts a new one for each deal of our match.
"""

import random
from functools import cache
from itertools import combinations

import pyspiel

import cardlang

RANKS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]
OH_HELL_SUITS = ["clubs", "diamonds", "spades", "hearts"]
CARDS = 52  # Its actions that are not cards are numbered from here.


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


def card_number(face, suits=SUITS):
    return RANKS.index(face["values"]["rank"]) * 4 + suits.index(face["values"]["suit"])


def ace_low(face):
    return (RANKS.index(face["values"]["rank"]) + 1) % 13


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
    return numbered


def compared(ours, theirs, number, opener=0):
    """The moves of the one player to move, once both sides agree on them. Its player 0 is our `opener`."""
    players = theirs.num_players()
    agree("to move", [(seat - opener) % players for seat in ours.to_move], [theirs.current_player()])
    moves = moves_by(number, ours, ours.to_move[0])
    agree("legal moves", sorted(moves), sorted(theirs.legal_actions()))
    return moves


def step(ours, theirs, number, rng, opener=0):
    moves = compared(ours, theirs, number, opener)
    action = rng.choice(sorted(moves))
    ours.apply(moves[action])
    theirs.apply_action(action)


def hearts(seed, variants=()):
    ours, rng = our_game("hearts", 4, variants, max_deals=4, target=1000).start(seed), random.Random(seed)
    scores = [0] * 4
    for direction in (1, 3, 2, 0):  # left, right, across and not at all
        theirs = their_game("hearts").new_initial_state()
        feed(theirs, direction, *dealt(Snapshot(ours, card_number).piles("hand")))
        for seat in range(4) if direction else ():
            _pass_three(ours, theirs, seat, rng)
        while not theirs.is_terminal():
            step(ours, theirs, lambda move: card_number(move["args"]["card"]["face"]), rng)
        scores = [score + 26 - spared for score, spared in zip(scores, theirs.returns(), strict=True)]
        agree("scores", Snapshot(ours, card_number).tracks("score"), scores)
    _agree_on_result(ours, scores, min)


def _pass_three(ours, theirs, seat, rng):
    agree("yet to pass", list(ours.to_move), list(range(theirs.current_player(), 4)))
    gifts = moves_by(lambda move: tuple(sorted(card_number(c["face"]) for c in move["args"]["gift"])), ours, seat)
    agree("legal passes", sorted(gifts), list(combinations(sorted(theirs.legal_actions()), 3)))
    gift = rng.choice(sorted(gifts))
    ours.apply(gifts[gift])
    for card in gift:
        agree("passing", seat, theirs.current_player())
        theirs.apply_action(card)


def oh_hell(seed, variants=()):
    players, penalty = 3 + seed % 5, seed % 2 == 1
    settings = {"fewest_cards": 5, "back_up": False, "consolation": not penalty, "miss_penalty": int(penalty)}
    ours, rng = our_game("oh-hell", players, variants, **settings).start(seed), random.Random(seed)

    def card(face):
        return card_number(face, OH_HELL_SUITS)

    def number(move):
        return CARDS + move["args"]["number"] if move["action"] == "bid" else card(move["args"]["card"]["face"])

    scores = [0] * players
    for deal, size in enumerate((7, 6, 5)):
        theirs = their_game("oh_hell", players=players, off_bid_penalty=penalty).new_initial_state()
        table = Snapshot(ours, card)
        feed(theirs, size, (deal - 1) % players, *dealt(table.piles("hand")), *table.pile("turned_up"))
        while not theirs.is_terminal():
            step(ours, theirs, number, rng)
        scores = [score + points for score, points in zip(scores, theirs.returns(), strict=True)]
        agree("scores", Snapshot(ours, card).tracks("score"), scores)
    _agree_on_result(ours, scores, max)


def crazy_eights(seed, variants=()):
    players, draw, pass_, call = 2 + seed % 4, CARDS, CARDS + 1, CARDS + 2
    ours = our_game("crazy-eights", players, variants, max_deals=1, draw_limit=5, reshuffles=0).start(seed)
    theirs, rng = their_game("crazy_eights", players=players).new_initial_state(), random.Random(seed)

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
        step(ours, theirs, number, rng)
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


def goofspiel(seed, variants=()):
    players = 2 + seed % 2
    ours, rng = our_game("goofspiel", players, variants).start(seed), random.Random(seed)
    theirs = their_game("goofspiel", players=players, returns_type="total_points").new_initial_state()
    while not theirs.is_terminal():
        feed(theirs, *Snapshot(ours, ace_low).pile("prize"))
        agree("all are to move", list(ours.to_move) == list(range(players)), theirs.is_simultaneous_node())
        bids = []
        for seat in range(players):
            moves = moves_by(lambda move: ace_low(move["args"]["card"]["face"]), ours, seat)
            agree("legal moves", sorted(moves), theirs.legal_actions(seat))
            bids.append(rng.choice(sorted(moves)))
            ours.apply(moves[bids[-1]])
        theirs.apply_actions(bids)
    for seat in range(players):  # It has played the last bids by itself.
        (forced,) = ours.legal_moves(seat)
        ours.apply(forced)
    _agree_on_result(ours, theirs.returns(), max)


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
        theirs = their_game(self.name.replace("-", "_"), players=players).new_initial_state()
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
                step(ours, theirs, self.number, rng, opener)
                if theirs.is_chance_node():
                    feed(theirs, shared)
            chips = [had + theirs.returns()[(seat - opener) % players] for seat, had in enumerate(chips)]
            next_ante = 0 if ours.is_over else 1
            agree("chips", [had + next_ante for had in Snapshot(ours, ace_low).tracks("chips")], chips)
        _agree_on_result(ours, chips, max)


kuhn_poker = Poker("kuhn-poker", (2, 3, 4), ["spades"], {"check": 0, "fold": 0, "bet": 1, "call": 1})
leduc_poker = Poker("leduc-poker", (2,), ["hearts", "spades"], {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2})


def _agree_on_result(ours, scores, best):
    agree("the game is over", ours.is_over, True)
    agree("final scores", list(ours.result.scores), scores)
    agree("winners", list(ours.result.winners), [seat for seat, score in enumerate(scores) if score == best(scores)])
