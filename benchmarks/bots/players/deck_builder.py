"""A deck-builder: buy a province, else gold, else silver, and never an action card."""

from players.player import Player, values

WANTED = ["province", "gold", "silver"]


class BuyMoney(Player):
    def decide(self, seat):
        on_sale = {values(args["card"])["name"]: args for args in seat.choices("buy")}
        for name in WANTED:
            if name in on_sale:
                return seat.move("buy", on_sale[name])
        moves = seat.legal_moves()
        # A player who owns no action card and cannot pass has been made to discard.
        return next((move for move in moves if move.action == "pass"), None) or min(moves, key=coins_lost)


def coins_lost(move):
    return sum(values(card)["coins"] for cards in move.to_dict()["args"].values() for card in cards)
