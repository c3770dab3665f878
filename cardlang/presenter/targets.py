"""Identifiers for the things that a player can pick. A scene carries them, and a screen sends them back."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from cardlang.interpreter.views.schema import Card, Face, Item, Options, Pile, Place, View

ON_THE_BOARD = ("card", "pile", "seat")


class Target(NamedTuple):
    kind: str  # card, pile, seat, action, value, step, offer, face or command; a screen may add kinds of its own
    key: Hashable
    position: int | None = None  # of a card in its pile


def command(name: str) -> Target:
    """A button that is the same in every game."""
    return Target("command", name)


DONE, YES, BACK = map(command, ("done", "yes", "back"))
ACCEPT, COUNTER, DECLINE, WITHDRAW = map(command, ("accept", "counter", "decline", "withdraw"))
OFFER, PASS, STAY_OUT = map(command, ("offer", "pass", "stay out"))
SEND, NEXT_PARTNER, ERASE, CANCEL = map(command, ("send", "next partner", "erase", "cancel"))
SHOW_HAND, HIDE_HAND, CHANGE_PLAYER = map(command, ("show hand", "hide hand", "change player"))
CONFIRM = command("confirm")
RESULT, FAULT = map(command, ("result", "fault"))


def place_of(pile: Pile) -> Place:
    """A view's pile, named as moves and events name it."""
    owner, team, card = pile["owner"], pile["team"], pile["card"]
    return {"zone": pile["name"], "owner": owner, "team": team, "card": card, "pile": pile["pile"], "at": pile["at"]}


def pile_target(place: Place) -> Target:
    host = place.get("at")
    return Target("pile", (place["zone"], place["owner"], place.get("team"), host and card_target(host), place["pile"]))


def card_at(pile: Target, position: int) -> Target:
    return Target("card", pile.key, position)


def card_target(card: Card) -> Target:
    return card_at(pile_target(card), card["position"])


def item_target(choice: Options, item: Item) -> Target:
    value, sort = item["value"], choice["type"]
    if value is None or sort not in ("card", "pile", "player"):
        return Target("value", (choice["choice"], value))
    return card_target(value) if sort == "card" else pile_target(value) if sort == "pile" else Target("seat", value)


def pile_at(view: View, target: Target | None) -> Pile | None:
    """The pile that `target` is, or that it lies in."""
    if target is None or target.kind not in ("card", "pile"):
        return None
    return next((pile for pile in view["zones"] if pile_target(place_of(pile)).key == target.key), None)


def faces_at(view: View, target: Target | None) -> list[Face]:
    """The faces that the viewer sees of a card or a pile."""
    if not target or not (pile := pile_at(view, target)):
        return []
    return [
        face for face in (pile["cards"] if target.position is None else pile["cards"][target.position :][:1]) if face
    ]
