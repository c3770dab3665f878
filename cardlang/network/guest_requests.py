"""Carries out a guest's requests, and checks who may make each."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import Any

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.engine import queries
from cardlang.network.connected_guest import Guest
from cardlang.network.protocol import Malformed, Message, field
from cardlang.network.room import HostedRoom
from cardlang.network.seat_feed import SeatFeed, plain_update
from cardlang.table.interface import Hint, Refused

_HOST_ONLY = ("begin", "rematch", "stand_in", "pace")
_SLOWEST_PACE = 10


async def answer(room: HostedRoom, guest: Guest, request: Message) -> Any:
    """Raises `Refused` or `Malformed`."""
    # The host's requests deal games and write saves, which are in the host's language whoever asks.
    is_the_hosts = guest.is_host and request["type"] in _HOST_ONLY
    with messages.using(room.session.language if is_the_hosts else guest.language):
        return await _answer(room, guest, request)


async def _answer(room: HostedRoom, guest: Guest, request: Message) -> Any:
    kind = request["type"]
    if kind in _HOST_ONLY and not guest.is_host:
        raise Refused(_("Only the host can do that."))
    match kind:
        case "say":
            room.say(guest, field(request, "text", str))
        case "name":
            await room.rename(guest, field(request, "name", str))
        case "begin":
            room.begin()
        case "rematch":
            room.rematch()
        case "stand_in":
            room.hand_to_a_bot(field(request, "seat", int), field(request, "on", bool))
        case "pace":
            room.set_pace(max(0, min(field(request, "stretch", int, float), _SLOWEST_PACE)))
        case "hold":
            room.feed_of(guest).hold_briefly(field(request, "on", bool))
        case "stay_out":
            room.feed_of(guest).stay_out(field(request, "on", bool))
        case "options":
            chosen, picked = field(request, "chosen", dict, None) or {}, field(request, "picked", list, None) or []
            return room.feed_of(guest).options(field(request, "action", str), chosen, picked)
        case "preview":
            return room.feed_of(guest).preview(field(request, "action", str), field(request, "args", dict))
        case "move":
            _move(room.feed_of(guest), request)
        case "hint":
            return await _hint(room.feed_of(guest), request)
        case "undo_warning" | "undo":
            if guest.seat is None or not room.allows_undo:
                raise Refused(_("Undo is off at this table."))
            feed = room.feed_of(guest)
            return feed.undo_warning() if kind == "undo_warning" else _undo(feed, request)
        case "replay":
            return _replay(room.feed_of(guest), guest, request)
        case _:
            raise Refused(_("The host's cardlang is too old for that."))
    return None


def _move(feed: SeatFeed, request: Message) -> None:
    action, args = field(request, "action", str), field(request, "args", dict, None) or {}
    era, revision = field(request, "era", str), field(request, "revision", int)
    with feed.session.changed:
        if era != feed.era:
            raise Refused(_("Too late: the game has moved on since this was chosen."))
        feed.submit(action, args, revision)


async def _hint(feed: SeatFeed, request: Message) -> Hint | None:
    """A guest's requests are answered in order, so one that waited for practice would hold up all its others."""
    if field(request, "wait", bool, None) is False and feed.is_asked:
        feed.session.practice.start()
        if not feed.session.practice.is_done:
            return None
    return await asyncio.to_thread(feed.hint)


def _undo(feed: SeatFeed, request: Message) -> None:
    with feed.session.changed:
        if field(request, "era", str) != feed.era:
            raise Refused(_("The table has changed."))
        feed.undo()


def _replay(feed: SeatFeed, guest: Guest, request: Message) -> Message:
    moves, eyes = field(request, "moves", int), field(request, "eyes", int, str, None)
    if not feed.session.state.is_over:
        raise Refused(_("The game is not over."))
    replay = feed.replay()
    viewers: Sequence[object] = [None, "all", *range(len(queries.names(feed.session.state)))]
    if not 0 <= moves <= replay.length or eyes not in viewers:
        raise Malformed
    if eyes not in (None, guest.seat) and not guest.is_host:
        raise Refused(_("Only the host can look at other players' cards."))
    return {"length": replay.length, **plain_update(replay.at(moves, eyes), with_game=False)}
