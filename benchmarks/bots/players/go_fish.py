"""Go Fish: remember who asked for what, and otherwise ask for the rank of which you hold the most."""

from players.player import Player


class GoFishPlayer(Player):
    def __init__(self, seed):
        super().__init__(seed)
        self.events_read = 0
        self.holds = {}  # By player and rank: 1 if they have some, and -1 if they had none when last asked.

    def listen(self, event):
        if event["kind"] == "action":
            self.holds[event["seat"], event["args"]["rank"]] = 1
            self.holds[event["args"]["player"], event["args"]["rank"]] = -1
        elif event["kind"] == "move" and event["from"]["zone"] == "deck":
            drawer = event["to"]["owner"]  # With each card that they draw, it is less sure that they lack a rank.
            self.holds |= {key: sure * 0.8 for key, sure in self.holds.items() if key[0] == drawer and sure < 0}

    def decide(self, seat):
        for event in seat.events(self.events_read):
            self.listen(event)
            self.events_read += 1
        ranks = [card["rank"] for card in seat.cards("hand")]

        def promise(args):
            known = self.holds.get((args["player"], args["rank"]), 0)
            return 4 * known + ranks.count(args["rank"]) + self.rng.random()

        return seat.move("ask", max(seat.choices("ask"), key=promise))
