"""Names for the things on the table that can be pointed at."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from cardlang.table.interface import Plain


class Target(NamedTuple):
    kind: str  # card, pile, track, seat or button
    key: Hashable
    position: int | None = None


class Mark(NamedTuple):
    """How a target looks while a move is being built."""

    state: str  # lit, dim or picked
    key: str = ""
    cursor: bool = False


def pile_of(place: Plain) -> Target:
    """From a view's zone, or from a move's card or pile."""
    host = place.get("at")
    zone = place["zone"] if "zone" in place else place["name"]
    return Target("pile", (zone, place["owner"], place.get("team"), host and card_of(host), place["pile"]))


def card_at(pile: Target, position: int) -> Target:
    return Target("card", pile.key, position)


def card_of(card: Plain) -> Target:
    return card_at(pile_of(card), card["position"])


def track_of(track: Plain) -> Target:
    """From a view's track, or from an event."""
    return Target("track", (track["name"], track["owner"], track["team"], track["card"] and track["card"]["label"]))


def seat_at(seat: int) -> Target:
    return Target("seat", seat)


def button(key: Hashable) -> Target:
    return Target("button", key)


def is_repeatable(target: Target) -> bool:
    """Whether it only steps through something, or changes an offer that is yet to be sent."""
    if target.kind == "key":
        return target.key in ("left", "right", "down", "v")
    # These names have a space, so that no action or choice of a game can have them.
    name = target.key[0] if isinstance(target.key, tuple) else target.key
    return target.kind == "turn" or name in ("ask for", "rub out", "to whom")


def faces_at(view: Plain, target: Target | None) -> list[Plain]:
    """The faces that show of a card or a pile."""
    if target is None or target.kind not in ("card", "pile"):
        return []
    cards: list[Plain | None] = next((pile["cards"] for pile in view["zones"] if pile_of(pile).key == target.key), [])
    return [face for face in (cards if target.position is None else cards[target.position :][:1]) if face]
