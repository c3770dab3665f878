"""Terra: help when it scores or danger is near, and hoard when it is safe."""

from players.player import Player, card_with, values


def size(args):
    return values(args["card"])["value"]


def threat(crisis, crises):
    """From 1 up, one more crisis like this one could end the world, or there are five in all."""
    region, colour = (sum(other[key] == crisis[key] for other in crises) for key in ("region", "colour"))
    return max(region / 2, colour / 3, len(crises) / 5)


def effort(seat, crisis):
    piles = [pile for pile in seat.piles("efforts") if pile["card"]["values"] == crisis]
    return [face["values"]["value"] for pile in piles for face in pile["cards"]]


class TerraPlayer(Player):
    def decide(self, seat):
        if len(moves := seat.legal_moves()) == 1:
            return moves[0]
        hand, crises = sorted(seat.cards("hand"), key=lambda card: card["value"]), seat.cards("crises")
        is_safe = all(threat(crisis, crises) < 1 for crisis in crises)
        if seat.may("discard_extra"):
            return seat.move("discard_extra", {"extra": [*map(card_with, hand[:-8])]})
        if is_safe and (sets := seat.choices("hoard")):
            return seat.move("hoard", max(sets, key=lambda args: sum(values(card)["value"] for card in args["trio"])))
        if cards := seat.choices("contribute"):
            best, (crisis,) = max(cards, key=size), seat.cards("looming")
            played, yet_to_play = (
                effort(seat, crisis),
                (seat.view["active"] - seat.number - 1) % len(seat.view["names"]),
            )
            need = crisis["value"] - sum(played)
            if size(best) + 3 * yet_to_play >= need and (need > 0 or size(best) >= max(played)):
                return seat.move("contribute", best)
        helps = [(args, values(args["crisis"])) for args in sorted(seat.choices("relieve"), key=size)]
        ending = [args for args, crisis in helps if size(args) + sum(effort(seat, crisis)) >= crisis["value"]]
        urgent = [args for args, crisis in reversed(helps) if threat(crisis, crises) >= 1]
        # A small card buys the right to hoard, which is likely to be of use with a large hand.
        cheap = [args for args, _ in helps if len(hand) >= 6 and not seat.track("helped")]
        if chosen := ending or urgent or cheap:
            return seat.move("relieve", chosen[0])
        return seat.move("draw_again" if len(crises) < 2 and seat.may("draw_again") else "pass")
