"""What the rule-of-thumb players share: a bot's methods, and short ways to read a view."""

import random


class Player:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def choose(self, state, seat):
        return self.decide(Seat(state, seat))

    def choose_anytime_move(self, state, seat):
        return None


class Seat:
    """What one seat knows at one decision. The view is worked out only if it is read, since that is the slow part."""

    def __init__(self, state, number):
        self._state, self._view, self.number = state, None, number

    @property
    def view(self):
        self._view = self._view or self._state.view(self.number).to_dict()
        return self._view

    def events(self, since):
        return self._state.events(self.number, since)

    def legal_moves(self):
        return self._state.legal_moves(self.number)

    def choices(self, action):
        """The `args` of each legal move of this action."""
        return [move.to_dict()["args"] for move in self.legal_moves() if move.action == action]

    def may(self, action):
        return any(each["name"] == action and each["allowed"] for each in self.view["actions"])

    def piles(self, name):
        """The piles of a zone that belong to this seat or to nobody."""
        return [zone for zone in self.view["zones"] if zone["name"] == name and zone["owner"] in (None, self.number)]

    def cards(self, name):
        return [face["values"] for pile in self.piles(name) for face in pile["cards"] if face]

    def track(self, name):
        tracks = self.view["tracks"]
        return next(each["value"] for each in tracks if each["name"] == name and each["owner"] in (None, self.number))

    def move(self, action, args=None):
        return {"seat": self.number, "action": action, "args": args or {}}


def values(card):
    return card["face"]["values"]


def card_with(values):
    return {"face": {"values": values}}
