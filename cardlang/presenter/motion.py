"""What a screen may animate after an update: cards that travel, numbers that count, and banners. All is plain data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import takewhile
from typing import NamedTuple

from cardlang.interpreter.views.schema import Event, Face, Part, Place, View
from cardlang.presenter.changes import is_at, track_key
from cardlang.presenter.naming import is_shown
from cardlang.presenter.narration import Narrator
from cardlang.presenter.targets import Target, card_at, card_target, pile_target, place_of

MOST_FLIGHTS = 12
MOST_OF_ONE_MOVE = 3
MOST_BANNERS = 3


class Flight(NamedTuple):
    """A card that travels. Each end lists targets from the most exact on. A screen takes the first that it shows."""

    face: Face | None  # None if the viewer saw its back
    origin: list[Target]  # on the board before the update
    destination: list[Target]  # on the board after it


class Count(NamedTuple):
    """A number on the board that has changed, such as a score."""

    seat: int | None  # None for a number that is not one player's
    before: int
    after: int


class Motions(NamedTuple):
    flights: list[Flight]  # in the order in which they leave
    counts: list[Count]
    banners: list[list[Part]]


def motions(before: View, after: View, events: list[Event]) -> Motions:
    return Motions(_flights(before, after, events), _counts(after, events), banners(after, events)[-MOST_BANNERS:])


def banners(view: View, events: list[Event]) -> list[list[Part]]:
    """The words of each event that deserves a banner, as the log has them."""
    found = []
    for event in banner_events(events):
        narrator = Narrator(view)
        narrator.tell([event])
        found += [line.parts for line in narrator.lines[-1:]]
    return found


def banner_events(events: list[Event]) -> Iterator[Event]:
    """A trigger's description is left out if the same move goes on to announce something in the author's words."""
    for index, event in enumerate(events):
        if event["kind"] == "deal" or _is_announcement(event):
            yield event
        elif event["kind"] == "trigger" and event["text"]:
            later = (events[after] for after in range(index + 1, len(events)))
            effects = takewhile(lambda other: other["kind"] not in ("trigger", "action", "turn"), later)
            if not any(map(_is_announcement, effects)):
                yield event


def _is_announcement(event: Event) -> bool:
    return event["kind"] == "say" and event.get("banner", False)


def _flights(before: View, after: View, events: list[Event]) -> list[Flight]:
    """A card that passes through a zone which the table does not show flies straight to where it ends up."""
    flights: list[Flight] = []
    unshown: dict[Target, Place] = {}  # where the cards in each such pile came from
    left: set[Target] = set()
    arrived: set[Target] = set()
    for move in (event for event in events if event["kind"] == "move"):
        origin, destination = unshown.get(pile_target(move["from"]), move["from"]), move["to"]
        if not is_shown(destination["zone"] or ""):
            unshown[pile_target(destination)] = origin
        elif origin["zone"] and destination["zone"] and origin != destination:
            for face in move["cards"][-MOST_OF_ONE_MOVE:]:
                flights.append(
                    Flight(face, _targets(before, origin, face, left), _targets(after, destination, face, arrived))
                )
    # Of a long deal, cards are taken from all along it, so that every seat is seen to get some.
    amount = min(len(flights), MOST_FLIGHTS)
    return [flights[index * len(flights) // amount] for index in range(amount)]


def _targets(view: View, place: Place, face: Face | None, taken: set[Target]) -> list[Target]:
    """The card, its pile, and whatever holds that. The card is added to `taken`, so that its twin gets another."""
    found = []
    for pile in [pile for pile in view["zones"] if is_at(pile, place)][:1]:
        target = pile_target(place_of(pile))
        alike = (card_at(target, position) for position, card in enumerate(pile["cards"]) if card == face)
        found = [card for card in alike if card not in taken][-1:]
        taken.update(found)
        found += [target, card_at(target, len(pile["cards"]) - 1), card_at(target, 0)]
        found += [card_target(pile["at"])] if pile["at"] else []
    teams = view["game"]["teams"] or []
    holders = [place["owner"], *(seat for seat, team in enumerate(teams) if team == place.get("team"))]
    return found + [Target("seat", seat) for seat in holders if seat is not None]


def _counts(view: View, events: list[Event]) -> list[Count]:
    """The tracks that the table shows, and the players' face-down piles, of which it shows only the size."""
    labelled = {track["name"] for track in view["game"]["tracks"] if track["label"]}
    face_down = {zone["name"] for zone in view["game"]["zones"] if zone["sight"] == "hidden" and not zone["row"]}
    counts: dict[Hashable, Count] = {}
    gains: Counter[tuple[str | None, int | None]] = Counter()
    for event in events:
        if event["kind"] == "track" and event["name"] in labelled:
            if type(event["before"]) is int and type(event["value"]) is int:
                first = counts.get(key := track_key(event))
                counts[key] = Count(event["owner"], first.before if first else event["before"], event["value"])
        elif event["kind"] == "move":
            gains[event["to"]["zone"], event["to"]["owner"]] += len(event["cards"])
            gains[event["from"]["zone"], event["from"]["owner"]] -= len(event["cards"])
    for pile in view["zones"]:
        name, owner, size = pile["name"], pile["owner"], pile["count"]
        if name in face_down and owner is not None and size is not None:
            counts[name, owner] = Count(owner, size - gains[name, owner], size)
    return [count for count in counts.values() if count.before != count.after]
