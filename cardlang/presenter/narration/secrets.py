"""Words the showing of private and hidden tracks, and says which events are for the viewer's eyes only."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.values import lower_first
from cardlang.interpreter.views.schema import Event, Part, TrackRevealEvent
from cardlang.presenter.naming import Namer, team_name
from cardlang.presenter.sentences import Piece, fill, joined, label_of


def is_private(event: Event, viewer: int | None) -> bool:
    """Whether the viewer learns something from this event that some others do not."""
    if event["kind"] == "reveal" or event["kind"] == "reveal_track":
        return event.get("private", False) or (viewer is not None and viewer in (event["to"] or ()))
    return event.get("private", False)


def are_shown_together(first: Event, second: Event) -> bool:
    if first["kind"] != "reveal_track" or second["kind"] != "reveal_track":
        return False
    return (first["name"], first["to"], first.get("private")) == (second["name"], second["to"], second.get("private"))


def track_reveal_sentence(events: list[TrackRevealEvent], namer: Namer) -> list[Part]:
    """Such as "Bid revealed: you 3, Ash 2". The events are of one track, and have one audience."""
    name, audience = events[0]["name"], events[0]["to"]
    declared = next(track["label"] for track in namer.view["game"]["tracks"] if track["name"] == name)
    track = lower_first(declared or label_of(namer.view, name))
    values = joined([_holder_and_value(event, namer) for event in events])
    if audience is None:
        return fill(_("{track} revealed: {values}"), track=track, values=values)
    whom = namer.whom_all(audience) or _("nobody")
    if events[0]["text"] is not None:
        return fill(_("{track} shown to {whom}: {values}"), track=track, whom=whom, values=values)
    things = joined([_owned(event, track, namer) for event in events], with_and=True)
    return fill(_("Shown to {whom}: {things}"), whom=whom, things=things)


def _holder(event: TrackRevealEvent, namer: Namer) -> Piece:
    if event["owner"] is not None:
        return namer.whom(event["owner"])
    return "" if event["team"] is None else team_name(event["team"])


def _holder_and_value(event: TrackRevealEvent, namer: Namer) -> Piece:
    holder, value = _holder(event, namer), event["text"] or ""
    return fill("{holder} {value}", holder=holder, value=value) if holder else value


def _owned(event: TrackRevealEvent, track: str, namer: Namer) -> Piece:
    if event["owner"] is not None and event["owner"] == namer.seat:
        return fill(_("your {thing}"), thing=track)
    holder = _holder(event, namer)
    return fill(_("{owner}'s {thing}"), owner=holder, thing=track) if holder else track
