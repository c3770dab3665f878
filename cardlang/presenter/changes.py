"""Lets the eye follow a move: what it changed, and cards that land and are swept away at once, as in a trick."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.presenter.targets import Target, card_at, pile_of, track_of
from cardlang.table.interface import Plain, Update


def _is_at(pile: Plain, place: Plain) -> bool:
    return bool(pile["name"] == place["zone"]) and all(
        pile[key] == place[key] for key in ("owner", "team", "card", "pile")
    )


def changed_by(view: Plain, events: Sequence[Plain]) -> set[Target]:
    """The tracks that changed, the piles that were added to, and the cards that arrived there."""
    fresh = {track_of(event) for event in events if event["kind"] == "track"}
    for move in (event for event in events if event["kind"] == "move"):
        for pile in (pile for pile in view["zones"] if _is_at(pile, move["to"])):
            fresh.add(target := pile_of(pile))
            for face in move["cards"]:
                alike = (card_at(target, place) for place, card in enumerate(pile["cards"]) if card == face)
                fresh.update([card for card in alike if card not in fresh][-1:])
    return fresh


def split(before: Plain, update: Update) -> list[Update]:
    """The update, after a look at the table at the moment before the sweep, if there is one."""
    piles = [pile | {"cards": list(pile["cards"])} for pile in before["zones"]]
    public = {zone["name"] for zone in before["game"]["zones"] if zone["sight"] == "public"}
    filled: list[Plain] = []
    for index, event in enumerate(update.events):
        if event["kind"] != "move":
            continue
        if event["from"] in filled:
            view = before | {"zones": piles, "actions": [], "to_move": [], "trade": None, "offers": []}
            return [Update(view, update.events[:index], False), update._replace(events=update.events[index:])]
        origins, targets = ([pile for pile in piles if _is_at(pile, event[end])] for end in ("from", "to"))
        if len(origins) != 1 or len(targets) != 1 or not _carry(origins[0], targets[0], event["cards"]):
            break
        if event["to"]["zone"] in public:
            filled.append(event["to"])
    return [update]


def _carry(origin: Plain, target: Plain, faces: list[Plain | None]) -> bool:
    for face in faces:
        if origin["count"] is not None:
            if face not in origin["cards"] and None not in origin["cards"]:
                return False
            origin["cards"].remove(face if face in origin["cards"] else None)
            origin["count"] -= 1
        if target["count"] is not None:
            target["cards"].append(face)
            target["count"] += 1
    origin["figures"] = target["figures"] = []
    return True


def note_players(players_of: dict[Target, list[int | None]], events: list[Plain]) -> None:
    """Keeps track of who laid each card in the shared piles."""
    for event in events:
        if event["kind"] == "move":
            players_of.pop(pile_of(event["from"]), None)
            if event["to"]["owner"] is None and event["to"]["card"] is None:
                players_of.setdefault(pile_of(event["to"]), []).extend([event["from"]["owner"]] * len(event["cards"]))
