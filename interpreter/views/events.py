"""The log as one viewer saw it. Every viewer gets every entry, with what they did not see left out."""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.runtime.clues import Told, described
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.views.view import plain_offer
from cardlang.interpreter.visibility.sight import SeenCard
from cardlang.interpreter.visibility.viewpoint import Plain, Viewpoint, plain_face


def events(s: Position, viewer: int, since: int) -> list[Plain]:
    found = []
    for _, count, revision, kind, data in s.entries(since):
        eyes = viewer
        for length, other in s.past.veils:
            eyes |= other if count <= length else 0
        found.append(
            {"index": count - 1, "revision": revision, "kind": kind, **_details(Viewpoint(s, eyes), kind, data)}
        )
    return found


def _faces(viewpoint: Viewpoint, cards: list[SeenCard], in_order: bool) -> list[Plain | None]:
    """Unless everyone could tell which card was which, the seen ones come first: their places would be a clue."""
    faces = [viewpoint.face(card) for card in cards]
    return faces if in_order else sorted(faces, key=lambda face: face is None)


def _details(viewpoint: Viewpoint, kind: str, data: Any) -> Plain:
    match kind:
        case "move":
            cards = _faces(viewpoint, data.cards, data.places is not None)
            return {"from": viewpoint.spot(data.origin), "to": viewpoint.spot(data.target), "cards": cards}
        case "shuffle" | "new_pile":
            return {"in": viewpoint.spot(data)}
        case "reveal":
            cards = _faces(viewpoint, data.cards, False)
            return {"in": viewpoint.spot(data.pile), "cards": cards, "to": _audience(viewpoint, data.audience)}
        case "flip":
            cards = [plain_face(viewpoint.rules.faces[face]) for face in data.faces]
            return {"in": viewpoint.spot(data.pile), "cards": cards, "up": data.up}
        case "clue":
            return {
                "in": viewpoint.spot(data.pile),
                "to": _audience(viewpoint, data.clue.audience),
                "cards": _told(viewpoint, data),
            }
        case "turn" | "pass" | "sealed":
            return {"seat": data}
        case "action":
            seat, action, made = data
            args = {}
            for choice, value in zip(action.choices, made, strict=True):
                of = choice.var.type
                is_cards = of.inner and of.item.sort == "card"
                args[choice.var.name] = _faces(viewpoint, value, False) if is_cards else viewpoint.value(value, of)
            sorts = {choice.var.name: choice.var.type.innermost.sort for choice in action.choices}
            return {"seat": seat, "action": action.name, "args": args, "types": sorts}
        case "track":
            return _track(viewpoint, data)
        case "say" | "phase":
            phase, wording, values = data
            parts = viewpoint.filled(wording, values)
            about = {"name": phase.name, "asks": phase.waits} if phase else {}
            return {**about, "text": "".join(part["text"] for part in parts), "parts": parts}
        case "trigger":
            return {"name": data.name, "text": data.description}
        case "trading":
            return {"open": data}
        case "offer" | "withdraw" | "lapse" | "deal" | "decline":
            seat, offer = data if kind in ("deal", "decline") else (data.maker, data)
            return {"seat": seat, "offer": plain_offer(viewpoint.rules, viewpoint.s.program.layout.face_of, offer)}
        case "end":
            return {"scores": list(data.scores), "winners": list(data.winners), "ending": data.ending}
    return {}


def _audience(viewpoint: Viewpoint, audience: int) -> list[int] | None:
    is_public = audience == viewpoint.s.program.layout.everyone
    return None if is_public else [seat for seat in range(viewpoint.rules.players) if audience >> seat & 1]


def _told(viewpoint: Viewpoint, told: Told) -> list[Plain | None]:
    if told.clue.audience & viewpoint.viewer != viewpoint.viewer:
        return [None] * len(told.cards)
    cards = [described(viewpoint.rules, told.clue.alike(face)) | {"position": place} for place, face in told.cards]
    return [*sorted(cards, key=lambda card: (card["position"] or 0, card["faces"]))]


def _track(viewpoint: Viewpoint, change: Any) -> Plain:
    of = change.track.type
    seen = change.host is None or viewpoint.sees(change.host)
    return {
        "name": change.track.name,
        **viewpoint.whose(change.track, change.holder, change.host),
        "before": viewpoint.value(change.before, of) if seen else None,
        "value": viewpoint.value(change.after, of) if seen else None,
        "text": "".join(part["text"] for part in viewpoint.parts(change.after, of)) if seen else None,
        "cause": change.cause and change.cause.title,
    }
