"""Hearts: pass high cards, lead low, duck, and dump the queen of spades."""

from players.player import Player, card_with, values

RANKS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"]
QUEEN = {"rank": "queen", "suit": "spades"}


def height(card):
    return RANKS.index(card["rank"])


def danger(card):
    if card["suit"] == "spades":  # Low spades guard against the queen.
        return 30 if card == QUEEN else height(card) + (10 if height(card) > height(QUEEN) else -6)
    return height(card) + 3 * (card["suit"] == "hearts")


def to_follow(cards, trick):
    winning = max(height(card) for card in trick if card["suit"] == trick[0]["suit"])
    under = [card for card in cards if height(card) < winning]
    if len(trick) == 3 and QUEEN not in under and not any(c == QUEEN or c["suit"] == "hearts" for c in trick):
        return max(cards, key=lambda card: (card != QUEEN, height(card)))  # A trick without points is harmless.
    if under:
        return max(under, key=lambda card: (card == QUEEN, height(card)))
    return min(cards, key=lambda card: (card == QUEEN, -height(card) if len(trick) == 3 else height(card)))


class HeartsPlayer(Player):
    def decide(self, seat):
        if seat.may("pass_three"):
            return seat.move("pass_three", {"gift": [*map(card_with, sorted(seat.cards("hand"), key=danger)[-3:])]})
        cards, trick = [values(args["card"]) for args in seat.choices("play")], seat.cards("trick")
        if not trick:
            card = min(cards, key=lambda card: max(height(card), danger(card)))
        elif cards[0]["suit"] == trick[0]["suit"]:
            card = to_follow(cards, trick)
        else:
            card = max(cards, key=danger)
        return seat.move("play", {"card": card_with(card)})
