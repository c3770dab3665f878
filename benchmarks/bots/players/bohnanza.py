"""Bohnanza: plant what fits, trade what does not fit for what does, give junk away, and buy a third field early."""

from players.player import Player, card_with, values


def names(faces):
    return [face["values"]["name"] for face in faces]


class BohnanzaPlayer(Player):
    active, offered = None, ()

    def decide(self, seat):
        if seat.may("buy_field") and seat.track("passes_done") == 0:
            return seat.move("buy_field")
        fields = [names(pile["cards"]) for pile in seat.piles("fields")]
        hand, aside, market = ([card["name"] for card in seat.cards(zone)] for zone in ("hand", "aside", "market"))
        if seat.view["active"] != self.active:
            self.active, self.offered = seat.view["active"], []
        if seat.view["trade"]:
            mine = market if self.active == seat.number else []
            growing = [field[0] for field in fields if field] + aside
            crops = list(dict.fromkeys(growing + mine + hand))[: max(len(fields), len(set(growing)))]
            junk = [(zone, b) for zone, beans in (("market", mine), ("hand", hand)) for b in beans if b not in crops]
            return self.trade(seat, crops, junk, market, hand) or seat.move("pass")

        def loss(args):
            bean, place = values(args["bean"])["name"], args["field"]["pile"]
            if not fields[place] or fields[place][0] == bean:
                return -len(fields[place])
            return 10 + 2 * (hand + aside).count(fields[place][0]) - seat.piles("fields")[place]["figures"][0]["value"]

        best = min(seat.choices("plant"), key=loss)
        return seat.move("pass") if loss(best) > 0 and seat.may("pass") else seat.move("plant", best)

    def trade(self, seat, crops, junk, market, hand):
        pressing = [(zone, bean) for zone, bean in junk if zone == "market" or bean == hand[0]]
        gains = {offer["id"]: names(offer["give"]) for offer in seat.view["offers"]}
        for args in sorted(seat.choices("accept"), key=lambda args: -len(gains[args["offer"]])):
            gets, gives = gains[args["offer"]], [(card["zone"], values(card)["name"]) for card in args["give"]]
            if set(gets) <= set(crops) and set(gives) <= set(junk if gets else pressing):
                return seat.move("accept", args)
        for give, want in self.offers(seat.number == self.active, crops, junk, pressing, market):
            if (give, want) not in self.offered and seat.may("offer"):
                self.offered.append((give, want))
                cards = [{"zone": zone, **card_with({"name": bean})} for zone, bean in give]
                return seat.move(
                    "offer", {"partner": None, "give": cards, "want": [{"values": {"name": b}} for b in want]}
                )
        return None

    def offers(self, is_active, crops, junk, pressing, market):
        swaps = [([bean], [crop]) for bean in (pressing or junk)[:2] for crop in crops if is_active or crop in market]
        spare = [([], [crop]) for crop in crops if crop in market and not is_active]  # It may be junk to its owner.
        return spare + swaps + [([bean], []) for bean in pressing]


class Beggar(BohnanzaPlayer):
    """Before any fair offer, in everyone's turn, it asks for each of its crops as a gift, and for two for one."""

    def offers(self, is_active, crops, junk, pressing, market):
        gifts = [([], [crop]) for crop in crops]
        lopsided = [([bean], [crop, crop]) for bean in junk[:1] for crop in crops]
        return gifts + lopsided + super().offers(is_active, crops, junk, pressing, market)
