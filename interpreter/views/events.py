"""The log as one viewer saw it. Every viewer gets every entry that is not restricted, less what they did not see."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from cardlang.dsl.ir.expressions import Expr
from cardlang.interpreter.runtime.clues import ClueGiven, described
from cardlang.interpreter.state.log_entries import SeenCard
from cardlang.interpreter.state.position import Entry, Position
from cardlang.interpreter.views import schema
from cardlang.interpreter.views.view import plain_offer
from cardlang.interpreter.visibility.viewpoint import Viewpoint, plain_face


def events(s: Position, viewer: int, since: int) -> list[schema.Event]:
    """`since` and each event's index count only the events that this viewer gets."""
    found = []
    for index, (count, revision, kind, data, is_private) in enumerate(received(s, viewer, since), since):
        stamp: schema.Stamp = {"index": index, "revision": revision}
        found.append(_event(Viewpoint(s, _viewers(s, viewer, count)), stamp, kind, data))
        if is_private:
            found[-1]["private"] = True
    return found


def event_count(s: Position, viewer: int) -> int:
    if s.program.has_restricted_entries:
        return sum(1 for _ in received(s, viewer))
    return s.log[1] if s.log else 0


class Received(NamedTuple):
    """An entry of the log that a viewer gets as an event."""

    log_length: int
    revision: int
    kind: str
    data: Any
    is_private: bool = False


def received(s: Position, viewer: int, since: int = 0) -> Iterator[Received]:
    skipped = 0 if s.program.has_restricted_entries else since  # Otherwise every entry is an event.
    return islice(_received(s, viewer, s.entries(skipped)), since - skipped, None)


def _received(s: Position, viewer: int, entries: list[Entry]) -> Iterator[Received]:
    for _, count, revision, kind, data in entries:
        if kind != "restricted":
            yield Received(count, revision, kind, data)
        elif not _viewers(s, viewer, count) & ~data.audience:
            yield Received(count, revision, data.kind, data.data, data.audience != s.program.layout.everyone)


def _viewers(s: Position, viewer: int, count: int) -> int:
    """In a sample, nobody sees more of the past than the viewer for whom it was drawn."""
    for length, other in s.past.sight_limits:
        viewer |= other if count <= length else 0
    return viewer


def _faces(viewpoint: Viewpoint, cards: list[SeenCard], in_order: bool) -> list[schema.Face | None]:
    """The faces that the viewer saw come first, since their places would be a clue, unless the order was public."""
    faces = [viewpoint.face(card) for card in cards]
    return faces if in_order else sorted(faces, key=lambda face: face is None)


def _seen_first(viewpoint: Viewpoint, value: Any, part: Expr) -> Any:
    """Orders a list of cards as `_faces` does."""
    is_cards = part.type.inner and part.type.item.sort == "card"
    return sorted(value, key=lambda card: viewpoint.face(card) is None) if is_cards else value


def _event(viewpoint: Viewpoint, stamp: schema.Stamp, kind: str, data: Any) -> schema.Event:
    match kind:
        case "move":
            origin, target = viewpoint.spot(data.origin), viewpoint.spot(data.target)
            cards = _faces(viewpoint, data.cards, data.places is not None)
            return {**stamp, "kind": kind, "from": origin, "to": target, "cards": cards, "told": data.is_told}
        case "shuffle" | "new_pile":
            return {**stamp, "kind": kind, "in": viewpoint.spot(data)}
        case "reveal":
            cards, audience = _faces(viewpoint, data.cards, False), _audience(viewpoint, data.audience)
            return {**stamp, "kind": kind, "in": viewpoint.spot(data.pile), "cards": cards, "to": audience}
        case "flip":
            faces = [plain_face(viewpoint.rules.faces[face]) for face in data.faces]
            return {**stamp, "kind": kind, "in": viewpoint.spot(data.pile), "cards": faces, "up": data.up}
        case "clue":
            clues, audience = _told(viewpoint, data), _audience(viewpoint, data.clue.audience)
            return {**stamp, "kind": kind, "in": viewpoint.spot(data.pile), "to": audience, "cards": clues}
        case "turn" | "pass" | "sealed" | "eliminate" | "bring_back":
            return {"index": stamp["index"], "revision": stamp["revision"], "kind": kind, "seat": data}
        case "action":
            seat, action, made = data
            args = {}
            for choice, value in zip(action.choices, made, strict=True):
                of = choice.var.type
                is_cards = of.inner and of.item.sort == "card"
                args[choice.var.name] = _faces(viewpoint, value, False) if is_cards else viewpoint.value(value, of)
            sorts = {choice.var.name: choice.var.type.innermost.sort for choice in action.choices}
            return {**stamp, "kind": kind, "seat": seat, "action": action.name, "args": args, "types": sorts}
        case "track":
            return _track(viewpoint, stamp, data)
        case "reveal_track":
            is_shown, of = not viewpoint.viewer & ~data.audience, data.track.type
            return {
                **stamp,
                "kind": kind,
                "name": data.track.name,
                **viewpoint.whose(data.track, data.holder, None),
                "value": viewpoint.value(data.value, of) if is_shown else None,
                "text": "".join(part["text"] for part in viewpoint.parts(data.value, of)) if is_shown else None,
                "to": _audience(viewpoint, data.audience),
            }
        case "say" | "banner" | "tell" | "phase":
            phase, wording, values = data
            if kind == "tell":
                values = [_seen_first(viewpoint, *pair) for pair in zip(values, wording.values, strict=True)]
            parts = viewpoint.filled(wording, values)
            text = "".join(part["text"] for part in parts)
            if kind != "phase":
                tells, is_banner = phase and phase.name.rstrip("'"), kind == "banner"
                return {**stamp, "kind": "say", "text": text, "parts": parts, "tells": tells, "banner": is_banner}
            return {**stamp, "kind": kind, "name": phase.name, "asks": phase.waits, "text": text, "parts": parts}
        case "trigger":
            return {**stamp, "kind": kind, "name": data.name, "text": data.description}
        case "trading":
            return {**stamp, "kind": kind, "open": data}
        case "offer" | "withdraw" | "lapse" | "deal" | "decline":
            seat, offer = data if kind in ("deal", "decline") else (data.maker, data)
            terms = plain_offer(viewpoint.rules, viewpoint.s.program.layout.face_of, offer)
            return {**stamp, "kind": kind, "seat": seat, "offer": terms}
        case "reverse":
            return {**stamp, "kind": kind}
        case "end":
            scores, winners = list(data.scores), list(data.winners)
            return {**stamp, "kind": kind, "scores": scores, "winners": winners, "ending": data.ending}
    raise AssertionError(f"The schema has no event of kind {kind!r}.")


def _audience(viewpoint: Viewpoint, audience: int) -> list[int] | None:
    is_public = audience == viewpoint.s.program.layout.everyone
    return None if is_public else [seat for seat in range(viewpoint.rules.players) if audience >> seat & 1]


def _told(viewpoint: Viewpoint, told: ClueGiven) -> list[schema.Clue | None]:
    if told.clue.audience & viewpoint.viewer != viewpoint.viewer:
        return [None] * len(told.cards)
    cards = [described(viewpoint.rules, told.clue.alike(face), place) for place, face in told.cards]
    return [*sorted(cards, key=lambda card: (card["position"] or 0, card["faces"]))]


def _track(viewpoint: Viewpoint, stamp: schema.Stamp, change: Any) -> schema.TrackEvent:
    of = change.track.type
    seen = change.host is None or viewpoint.sees(change.host)
    return {
        **stamp,
        "kind": "track",
        "name": change.track.name,
        **viewpoint.whose(change.track, change.holder, change.host),
        "before": viewpoint.value(change.before, of) if seen else None,
        "value": viewpoint.value(change.after, of) if seen else None,
        "text": "".join(part["text"] for part in viewpoint.parts(change.after, of)) if seen else None,
        "cause": change.cause and change.cause.title,
    }
