"""Splits the turns that need no decision, with which a game may open, so that a player sees it start from the deal."""

from __future__ import annotations

from cardlang.interpreter.views.schema import Event, Face, Gauge, Pile, View
from cardlang.presenter.targets import pile_target, place_of
from cardlang.table.interface import Update

_CHANGING_NOTHING = ("turn", "phase", "say", "trigger")


def split(first: Update) -> list[Update]:
    """The deal, and then an update for each turn. Their views are found by taking the events back, while that works."""
    turns = [index for index, event in enumerate(first.events) if event["kind"] == "turn"]
    if first.view["revision"] or first.view["result"] or first.curtain or first.fault or len(turns) < 2:
        return [first]
    later: list[Update] = []
    update = first
    for start in reversed(turns):
        events = update.events[start:]
        view = _before(update.view, events)
        if view is None:
            break
        later.insert(0, update._replace(events=events, anew=False))
        latest = first.events[max([index for index in turns if index < start], default=start)]
        active = latest["seat"] if latest["kind"] == "turn" else view["active"]
        update = Update(view | {"active": active}, update.events[:start], False, anew=True)
    return [update, *later]


def _before(view: View, events: list[Event]) -> View | None:
    piles: dict[object, Pile] = {pile_target(place_of(pile)): pile for pile in view["zones"]}
    sights = {zone["name"]: zone["sight"] for zone in view["game"]["zones"]}
    for event in reversed(events):
        if event["kind"] in _CHANGING_NOTHING:
            continue
        if event["kind"] != "move":
            return None
        origin, target = pile_target(event["from"]), pile_target(event["to"])
        if origin not in piles or target not in piles or None in (piles[origin]["count"], piles[target]["count"]):
            return None
        left = piles[target]["cards"][::-1]
        for face in event["cards"]:
            if face not in left and None not in left:
                return None
            left.remove(face if face in left else None)
        piles[target] = _holding(piles[target], left[::-1])
        returned = [face if sights[piles[origin]["name"]] != "hidden" else None for face in event["cards"]]
        piles[origin] = _holding(piles[origin], piles[origin]["cards"] + returned)
    zones = list(piles.values())
    view = view | {"gauges": [_recounted(gauge, view, zones) for gauge in view.get("gauges", [])]}
    return view | {"zones": zones, "actions": [], "to_move": [], "trade": None, "offers": [], "prompt": ""}


def _recounted(gauge: Gauge, view: View, earlier: list[Pile]) -> Gauge:
    """A gauge that counts the cards of a shared pile goes back with that pile."""
    names = [zone["name"] for zone in view["game"]["zones"] if zone["label"] == gauge["label"] and not zone["per"]]
    for now, then in zip(view["zones"], earlier, strict=True):
        if now["name"] in names and now["count"] == gauge["value"] and then["count"] is not None:
            return gauge | {"value": then["count"]}
    return gauge


def _holding(pile: Pile, cards: list[Face | None]) -> Pile:
    return pile | {"cards": cards, "count": len(cards), "figures": [], "groups": [], "clues": []}
