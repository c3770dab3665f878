"""What the latest events changed on the table, so that a player can follow them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable

from cardlang.interpreter.views.schema import Event, Face, MoveEvent, Pile, Place, Track, TrackEvent, View
from cardlang.presenter.targets import Target, card_at, pile_target, place_of
from cardlang.table.interface import Update


class Changes:
    """What a board shows that only the events tell, and not the view."""

    def __init__(self) -> None:
        self.latest: list[Event] = []
        self.played_by: dict[Target, list[int | None]] = {}  # for each shared pile, the seat that each card came from
        self.has_turns = False
        self.is_sealing = False  # Some of the players who choose at once have chosen.
        self.most_held: Counter[str | None] = Counter()  # for each zone, the most cards that it has held
        self._held: Counter[str | None] = Counter()

    def note(self, events: list[Event]) -> None:
        for event in events:
            self.has_turns |= event["kind"] == "turn"
            self.is_sealing = event["kind"] == "sealed"
            if event["kind"] == "move":
                origin, target = event["from"], event["to"]
                self._held[origin["zone"]] -= len(event["cards"])
                self._held[zone := target["zone"]] += len(event["cards"])
                self.most_held[zone] = max(self.most_held[zone], self._held[zone])
                self.played_by.pop(pile_target(origin), None)
                if target["owner"] is None and target["card"] is None:
                    self.played_by.setdefault(pile_target(target), []).extend([origin["owner"]] * len(event["cards"]))

    def new_in(self, view: View) -> set[Hashable]:
        """The tracks that the latest events changed, the piles that they added to, and the cards that arrived."""
        new: set[Hashable] = {track_key(event) for event in self.latest if event["kind"] == "track"}
        for move in (event for event in self.latest if event["kind"] == "move"):
            for pile in (pile for pile in view["zones"] if is_at(pile, move["to"])):
                new.add(target := pile_target(place_of(pile)))
                for face in move["cards"]:
                    alike = (card_at(target, place) for place, card in enumerate(pile["cards"]) if card == face)
                    new.update([card for card in alike if card not in new][-1:])
        return new


def track_key(track: Track | TrackEvent) -> Hashable:
    return track["name"], track["owner"], track["team"], track["card"] and track["card"]["label"]


def is_at(pile: Pile, place: Place) -> bool:
    return pile["name"] == place["zone"] and all(pile[key] == place[key] for key in ("owner", "team", "card", "pile"))


def is_a_swap(first: Event, second: MoveEvent) -> bool:
    """Whether these events, one after the other, have two piles exchange cards."""
    if first["kind"] != "move" or first["revision"] != second["revision"] or first["from"] == first["to"]:
        return False
    has_come_back = any(first["cards"]) and first["cards"] == second["cards"]
    return (first["from"], first["to"]) == (second["to"], second["from"]) and not has_come_back


def split(before: View, update: Update) -> list[Update]:
    """Splits an update in two if cards land in a public pile and leave it at once, as a trick does, to show both."""
    piles: list[Pile] = [pile | {"cards": list(pile["cards"])} for pile in before["zones"]]
    public = {zone["name"] for zone in before["game"]["zones"] if zone["sight"] == "public"}
    filled: list[Place] = []
    for index, event in enumerate(update.events):
        if event["kind"] != "move":
            continue
        if event["from"] in filled and not is_a_swap(update.events[index - 1], event):
            view: View = before | {"zones": piles, "actions": [], "to_move": [], "trade": None, "offers": []}
            return [Update(view, update.events[:index], False), update._replace(events=update.events[index:])]
        origins, targets = ([pile for pile in piles if is_at(pile, end)] for end in (event["from"], event["to"]))
        if len(origins) != 1 or len(targets) != 1 or not _move_cards(origins[0], targets[0], event["cards"]):
            break
        if event["to"]["zone"] in public:
            filled.append(event["to"])
    return [update]


def _move_cards(origin: Pile, target: Pile, faces: list[Face | None]) -> bool:
    """Returns False if `origin` does not seem to hold these cards."""
    for face in faces:
        if origin["count"] is not None:
            if face not in origin["cards"] and None not in origin["cards"]:
                return False
            _remove(origin, origin["cards"].index(face if face in origin["cards"] else None))
            origin["count"] -= 1
        if target["count"] is not None:
            if groups := target.get("groups"):
                target["groups"] = [*groups, {"label": "", "positions": [len(target["cards"])]}]
            target["cards"].append(face)
            target["count"] += 1
    origin["figures"] = target["figures"] = []
    return True


def _remove(pile: Pile, position: int) -> None:
    del pile["cards"][position]
    pile["groups"] = [
        group | {"positions": [other - (other > position) for other in group["positions"] if other != position]}
        for group in pile.get("groups", [])
    ]
