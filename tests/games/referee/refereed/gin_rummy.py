"""Gin Rummy, for three deals, with and without the Oklahoma rule.

In OpenSpiel equal deadwood scores nothing, which is our `tie_undercuts = no`. It lets a player throw back the card
just taken, which the tradition forbids, so that card is struck from its moves. A knock and its discard are two of its
actions. Its players then lay down melds themselves, so the test searches its moves for the best play of both.
Now and then it fails to offer a knock that its own `legal_discards` allows, since it melds eleven cards and not ten.
"""

import random

import pyspiel
from lockstep import Snapshot, agree, by_suit_ace_low, compared, feed, our_game, tally, their_deal

DEALS = 3
TAKE, DRAW, PASS, KNOCK = 52, 53, 54, 55
THEIR_SUITS = ["spades", "clubs", "diamonds", "hearts"]
UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def card(face):
    return by_suit_ace_low(face, THEIR_SUITS)


def number(move):
    """The actions of OpenSpiel that make up one of our moves."""
    if move["action"] in ("discard", "knock"):
        return (KNOCK,) * (move["action"] == "knock") + (card(move["args"]["card"]["face"]),)
    return ({"take": TAKE, "draw": DRAW, "pass": PASS}.get(move["action"], -1),)


def knocks(theirs, taken):
    """The discards with which OpenSpiel says that a knock would be right, whether or not it offers the knock."""
    if KNOCK in theirs.legal_actions():
        discards = theirs.child(KNOCK).legal_actions()
    else:
        hand = theirs.hands()[theirs.current_player()]
        hand += [theirs.upcard()] if at_the_wall(theirs) else []
        discards = UTILS.legal_discards(hand, theirs.knock_card()) if len(hand) == 11 else []
        tally["knocks that it fails to offer"] += bool(set(discards) - {taken})
    return [(KNOCK, discard) for discard in discards if discard != taken]


def at_the_wall(theirs):
    """Two cards are left in the deck, so that the player to move can only knock with the last discard, or pass."""
    return theirs.stock_size() == 2 and PASS in theirs.legal_actions()


def endings(theirs):
    """Each way for the player to move to lay down cards, as the state in which they have finished."""
    player, found, waiting = theirs.current_player(), {}, [theirs]
    while waiting:
        state = waiting.pop()
        for after in map(state.child, state.legal_actions()):
            key = tuple(sorted(after.layed_melds()[player])), tuple(sorted(after.layoffs()))
            key += (after.finished_layoffs(), after.current_player())
            if key not in found:
                found[key] = after
                if after.current_player() == player:
                    waiting.append(after)
    return [state for state in found.values() if state.current_player() != player]


class Deal:
    def __init__(self, ours, oklahoma, rng):
        self.ours, self.rng, self.opener = ours, rng, ours.to_move[0]
        self.theirs, table = their_deal("gin_rummy", oklahoma=oklahoma), Snapshot(ours, card)
        hands, self.deck, self.taken = table.piles("hand"), table.pile("deck"), None
        feed(self.theirs, *hands[self.opener], *hands[1 - self.opener], *table.pile("discards"))
        # Patient players reach gin, undercuts and the end of the deck.
        self.eagerness = rng.choice([1, 0.2, 0])

    def choose(self, moves):
        """Mostly the move that leaves the least deadwood, since random players would never be able to knock."""
        hand = self.theirs.hands()[self.theirs.current_player()]

        def deadwood(move):
            return UTILS.min_deadwood([held for held in hand if held != move[-1]])

        if KNOCK not in self.theirs.legal_actions():  # It could not follow a knock that it fails to offer.
            moves = [(PASS,)] if at_the_wall(self.theirs) else [move for move in moves if move[0] != KNOCK]
        knocking = [move for move in moves if move[0] == KNOCK]
        others = [move for move in moves if move[0] != KNOCK]
        if knocking and (not others or self.rng.random() < self.eagerness):
            return self.rng.choice(knocking)
        if self.eagerness and (gins := [move for move in knocking if deadwood(move) == 0]):
            return gins[0]
        if len(others) == 1 or self.rng.random() < 0.1:
            return self.rng.choice(others)
        if (TAKE,) in moves:
            helps = UTILS.min_deadwood([*hand, self.theirs.upcard()]) < UTILS.min_deadwood(hand) - 5
            return (TAKE,) if helps or at_the_wall(self.theirs) else others[-1]
        return min(others, key=deadwood)

    def move(self, legal):
        moves = compared(self.ours, self.theirs, number, self.opener, legal)
        actions = self.choose(sorted(moves))
        self.ours.apply(moves[actions])
        return actions

    def play_out(self):
        theirs = self.theirs
        while not theirs.is_terminal() and not any(theirs.knocked()):
            upcard = theirs.upcard()
            if at_the_wall(theirs):
                # Its knock here includes taking the last discard.
                last_knocks = knocks(theirs, upcard)
                actions = self.move([(PASS,), (TAKE,)] if last_knocks else [(PASS,)])
                if actions == (TAKE,):
                    actions = self.move(last_knocks)
                    tally["knocks with the fiftieth card"] += 1
            else:
                plain = [(action,) for action in theirs.legal_actions() if action not in (KNOCK, self.taken)]
                actions = self.move(plain + knocks(theirs, self.taken))
            for action in actions:
                theirs.apply_action(action)
            self.taken = upcard if actions == (TAKE,) else None
            if theirs.is_chance_node():
                feed(theirs, self.deck.pop())

    def agree_on_showdown(self, gained):
        """Our melds must leave the knocker's least deadwood, and the score must follow from the best defence."""
        knocker = self.theirs.current_player()
        seat, spreads = (knocker + self.opener) % 2, endings(self.theirs)
        left = sorted(Snapshot(self.ours, card).piles("hand")[seat])
        agree("the knocker's deadwood", UTILS.total_card_value(left), min(each.deadwood()[knocker] for each in spreads))
        spreads = [spread for spread in spreads if sorted(spread.hands()[knocker]) == left]
        results = {min(end.returns()[knocker] for end in endings(spread)) for spread in spreads}
        # The same cards can sometimes go down as sets or as runs, and either is fair.
        result = gained[seat] - gained[1 - seat]
        agree("score", [result], [result] if result in results else sorted(results))
        agree("the loser's score", min(gained), 0)
        tally["gins" if not left else "undercuts" if result < 0 else "plain knocks"] += 1


def play(seed, variants=()):
    oklahoma, rng = seed % 2 == 1, random.Random(seed)
    settings = {"oklahoma": oklahoma, "tie_undercuts": False, "max_deals": DEALS, "target": 1000, "max_turns": 1000}
    ours = our_game("gin-rummy", 2, variants, **settings).start(seed)
    for _ in range(DEALS):
        deal, before = Deal(ours, oklahoma, rng), Snapshot(ours, card).tracks("score")
        deal.play_out()
        gained = [now - then for now, then in zip(Snapshot(ours, card).tracks("score"), before, strict=True)]
        if deal.theirs.is_terminal():
            agree("score", gained, deal.theirs.returns())
            tally["void deals"] += 1
        else:
            deal.agree_on_showdown(gained)
            for seat in range(2):
                ours.apply({"seat": seat, "action": "go_on", "args": {}})
    agree("the game is over", ours.is_over, True)
