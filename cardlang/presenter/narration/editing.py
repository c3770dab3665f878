"""Decides which events a log tells: it merges those that read as one, and leaves out the bookkeeping."""

from __future__ import annotations

from itertools import groupby, pairwise

from cardlang.interpreter.views.schema import Event, Face, MoveEvent, Place
from cardlang.presenter.changes import is_a_swap
from cardlang.presenter.naming import Namer, is_shown
from cardlang.presenter.narration import clues


def merged(events: list[Event], namer: Namer) -> list[Event]:
    """Cards that go to one place one after another are told as one; so are flips, and clues of the same cards."""
    found: list[Event] = []
    for event in events:
        last = found[-1] if found and found[-1]["revision"] == event["revision"] else None
        last = last if last and last.get("private") == event.get("private") else None
        if last and last["kind"] == "move" and event["kind"] == "move" and _go_together(last, event):
            found[-1] = last | {"cards": last["cards"] + event["cards"]}
        elif last and last["kind"] == "flip" and event["kind"] == "flip" and _are_alike(last["in"], event["in"]):
            found[-1:] = (
                [last | {"cards": last["cards"] + event["cards"]}] if last["up"] == event["up"] else [last, event]
            )
        elif last and last["kind"] == "clue" and event["kind"] == "clue" and clues.are_of_the_same_cards(last, event):
            pairs, faces = zip(last["cards"], event["cards"], strict=True), namer.view["game"]["faces"]
            found[-1] = last | {"cards": [one and other and clues.combined(one, other, faces) for one, other in pairs]}
        else:
            found.append(event)
    return found


def _are_alike(first: Place, second: Place) -> bool:
    return first | {"pile": None} == second | {"pile": None}


def _go_together(first: MoveEvent, second: MoveEvent) -> bool:
    if first.get("told") != second.get("told") or first["to"] != second["to"]:
        return False
    return first["from"] == second["from"] or all(first["cards"] + second["cards"])


def deals(events: list[Event], namer: Namer) -> list[list[MoveEvent]]:
    """Each run of moves that gives cards from a hidden, shared pile to several players."""

    def is_dealt(event: Event) -> bool:
        if event["kind"] != "move" or event.get("told") or event["from"]["owner"] is not None:
            return False
        return event["to"]["owner"] is not None and namer.sight(event["from"]) == "hidden"

    runs = ([e for e in run if e["kind"] == "move"] for dealt, run in groupby(events, is_dealt) if dealt)
    return [run for run in runs if len({move["to"]["owner"] for move in run}) > 1]


def swaps(events: list[Event]) -> list[tuple[MoveEvent, MoveEvent]]:
    """Each two moves by which two piles on the table exchange cards, unless a `tell` or a deal speaks for them."""
    found: list[tuple[MoveEvent, MoveEvent]] = []
    for first, second in () if any(event["kind"] == "deal" for event in events) else pairwise(events):
        if first["kind"] == "move" and second["kind"] == "move" and is_a_swap(first, second):
            is_on_the_table = all(place["zone"] and is_shown(place["zone"]) for place in (first["from"], first["to"]))
            is_told = first.get("told") or second.get("told") or (found and found[-1][1] is first)
            found += [(first, second)] * (is_on_the_table and not is_told)
    return found


def is_bookkeeping(events: list[Event], index: int, namer: Namer) -> bool:
    """Whether this event of one move's `events` tells a player nothing that they need."""
    event, before = events[index], events[index - 1] if index else None
    match event["kind"]:
        case "move":
            return bool(event.get("told")) or _is_clearing_up(event, events[index + 1 : index + 40], namer)
        case "shuffle":
            # Only a pile that is made anew in the middle of a deal is news, and a game may say so itself.
            is_refilled = before and before["kind"] == "move" and before["to"] == event["in"] and not before.get("told")
            is_deal = any(e["kind"] == "say" for e in events) or deals(events, namer)
            return not (event["revision"] and is_refilled and event["in"]["owner"] is None and not is_deal)
        case "flip":
            has_just_arrived = before and before["kind"] == "move" and all(c in before["cards"] for c in event["cards"])
            is_said = all(card in _faces_said(events[index + 1 : index + 2]) for card in event["cards"])
            return not event["revision"] or bool(event["up"] and (has_just_arrived or is_said))
        case "phase":
            # An empty `tell` keeps a phase out of the log, with its description.
            after = events[index + 1 : index + 2]
            return any(e["kind"] == "say" and e.get("tells") == event["name"] and not e["text"] for e in after)
        case "track":
            is_a_shared_number = event["owner"] is None and event["team"] is None and type(event["value"]) is int
            if (is_a_shared_number or isinstance(event["value"], list)) and _has_a_tell(events):
                return True  # The game's own lines say what matters, and the table shows the value.
            # A track that only records what its owner chose, such as a bid, repeats the action's line.
            action = next((e for e in reversed(events[max(0, index - 3) : index]) if e["kind"] == "action"), None)
            is_fresh = not event["before"] or event.get("private")
            if action and (event["owner"] is None or (event["owner"] == action["seat"] and is_fresh)):
                return any(
                    value == event["value"] and type(value) is type(event["value"]) for value in action["args"].values()
                )
    return False


def _has_a_tell(events: list[Event]) -> bool:
    return any(event["kind"] == "say" and event.get("tells") for event in events)


def _is_clearing_up(move: MoveEvent, later: list[Event], namer: Namer) -> bool:
    origin, target = move["from"], move["to"]
    # The table does not show a zone whose name is private, so the log tells only where cards end up.
    if not is_shown(target["zone"] or "") or _are_alike(origin, target):
        return True
    if origin["zone"] is None and (not move["revision"] or not any(move["cards"])):
        return True
    if any(event["kind"] == "shuffle" and event["in"] == target for event in later):
        return True
    if target["owner"] is not None:
        return origin["owner"] == target["owner"] and namer.sight(target) == "top visible"
    if origin["owner"] is not None:
        return namer.sight(target) == "hidden" and namer.sight(origin) == "public"
    if not any(move["cards"]) or namer.sight(origin) == "hidden":
        return not any(move["cards"])
    return namer.sight(target) != "public" or all(card in _faces_said(later[:1]) for card in move["cards"])


def _faces_said(events: list[Event]) -> list[Face | None]:
    return [part.get("face") for event in events if event["kind"] == "say" for part in event["parts"]]
