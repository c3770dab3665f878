"""Reads what a host sends. Its text is trusted no more than a stranger's."""

from __future__ import annotations

import re
from typing import Any, cast

from cardlang.dsl.source import printable
from cardlang.interpreter.views.schema import Outline, View
from cardlang.network import protocol
from cardlang.network.protocol import Message, field
from cardlang.table.interface import Remark, Remarks, Update
from cardlang.table.room_interface import ChatMessage, Room, RoomSeat

_LONGEST_TEXT = 10_000
_LONGEST_NAME = 60
# Few messages have a control character, and their JSON shows it far sooner than a walk through their values.
_CONTROL = re.compile(r"\x7f|\\(?:[bfnrt]|u(?i:00[01789]|20[26]|d))")
_LARGEST_UNSEARCHED = 50_000
_VIEW: dict[str, tuple[type | None, ...]] = {
    "seat": (int, None),
    "revision": (int,),
    "prompt": (str,),
    "trade": (dict, None),
    "result": (dict, None),
    "game": (dict,),
    **dict.fromkeys(["to_move", "actions", "zones", "tracks", "offers", "names"], (list,)),
}


def one_line(text: str) -> str:
    return printable(text[:_LONGEST_TEXT])


def decode(text: str | bytes) -> Message:
    """Decodes a message and removes the control characters from its text. Only a fault keeps its line breaks."""
    message = protocol.decode(text)
    if isinstance(text, str) and len(text) < _LARGEST_UNSEARCHED and text.isascii() and not _CONTROL.search(text):
        return message
    found: Message = _cleaned(message)
    if isinstance(fault := message.get("fault"), str):
        found["fault"] = "\n".join(map(printable, fault[:_LONGEST_TEXT].split("\n")))
    if isinstance(reason := message.get("refused"), str):
        found["refused"] = one_line(reason.partition("\n")[0])
    return found


def _cleaned(value: Any) -> Any:
    if type(value) is str:
        return value if len(value) <= _LONGEST_TEXT and value.isprintable() else one_line(value)
    if type(value) is list:
        return [_cleaned(item) for item in value]
    if type(value) is dict:
        return {_cleaned(key): _cleaned(item) for key, item in value.items()}
    return value


def room(message: Message) -> Room:
    seats = tuple(
        RoomSeat(
            field(seat, "name", str)[:_LONGEST_NAME],
            field(seat, "bot", bool),
            field(seat, "here", bool),
            field(seat, "stand_in", bool),
            field(seat, "link", str, None),
        )
        for seat in field(message, "seats", list)
    )
    seat = field(message, "seat", int, None)
    if field(message, "version", int) != protocol.VERSION or seat not in (None, *range(len(seats))) or not seats:
        raise protocol.Malformed
    return Room(
        field(message, "title", str),
        seats,
        field(message, "watchers", int),
        field(message, "begun", bool),
        field(message, "undo", bool),
        seat,
        field(message, "host", bool),
        field(message, "watch_link", str, None),
        field(message, "reach", str, None),
    )


def chat_message(message: Message) -> ChatMessage:
    text = field(message, "text", str)[: protocol.LONGEST_CHAT_MESSAGE]
    name = field(message, "name", str)[:_LONGEST_NAME]
    return ChatMessage(text, name or "?", field(message, "seat", int, None))


def update(message: Message, game: Outline | None) -> Update:
    """`game` is the part of a view that never changes, which is sent only when the log starts anew."""
    view = {"game": game} | field(message, "view", dict)
    for name, kinds in _VIEW.items():
        field(view, name, *kinds)
    events = field(message, "events", list)
    for event in events:
        field(event, "kind", str)
    return Update(
        cast(View, view),
        events,
        field(message, "yours", bool),
        field(message, "fault", str, None),
        field(message, "stopped", bool),
        field(message, "staying_out", bool),
        field(message, "anew", bool),
        remarks=_remarks(field(message, "remarks", list, None) or []),
    )


def _remarks(remarks: list[Message]) -> Remarks:
    return {
        (field(one, "seat", int), field(one, "offer", int)): Remark(field(one, "kind", str), field(one, "faces", list))
        for one in remarks
    }
