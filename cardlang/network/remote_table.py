"""A table on another computer, behind the same `Table` as one in this process."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Event, Options, Outline
from cardlang.network import host_messages, protocol
from cardlang.network.client_connection import HostConnection
from cardlang.network.protocol import Message
from cardlang.table.interface import Hint, Refused, Remark, Update, Viewer
from cardlang.table.room_interface import ChatMessage, Room, news

_BETWEEN_ASKING = 0.25  # A hint is asked for again after this many seconds, while the bots practise.


class RemoteTable:
    """A guest's table, which is also its own `RoomControl`."""

    room: Room
    workshop = None

    def __init__(
        self,
        link: str,
        *,
        has_screen: bool = False,
        name: str | None = None,
        trusted: str | None = None,
        hello: Message | None = None,
        sits_once: bool = False,
    ) -> None:
        """Returns once the host has let it in. Raises `Refused`.

        `hello` has more fields for the greeting. With `sits_once`, the log is not kept after `sit` has passed it on.
        """
        self.chat: list[ChatMessage] = []
        self._hello = {"screen": has_screen, "name": name, "practice": True, "language": messages.current()}
        self._hello |= hello or {}
        self.practice_percent: int | None = None
        self._practice_listener: Callable[[], object] = lambda: None
        self._changed = threading.Condition()
        self._has_room = self._reports_arrivals = False
        self._listener: Callable[[Update], None] = lambda update: None
        self._room_listeners: list[Callable[[], object]] = []
        self._chat_ids: set[str] = set()  # The host sends the chat again on each connection.
        self._latest: Update | None = None
        self._events: list[Event] = []
        self._event_count = 0
        self._sits_once, self._keeps_log = sits_once, True
        self._remarks: dict[tuple[int, int], Remark] = {}
        self._era: str | None = None
        self._first_revision = 0  # This is the era's first revision, as the screen counts them.
        self._cached_replies: dict[str, Any] = {}  # It is emptied when the table changes.
        self._is_holding = False
        self._connection = HostConnection(link, self, trusted)
        self._connection.open()
        with self._changed:
            self._changed.wait_for(lambda: self._has_room or self.closed_reason)
        if not self._has_room:
            raise Refused(self.closed_reason)

    @property
    def room_control(self) -> RemoteTable:
        return self

    @property
    def is_ready(self) -> bool:
        return self._latest is not None

    @property
    def is_connected(self) -> bool:
        return self._connection.is_connected

    @property
    def closed_reason(self) -> str | None:
        reason, is_alone = self._connection.closed_reason, self._has_room and self.room.is_host and not self.room.reach
        if reason and is_alone and self._connection.close_code == protocol.CloseCode.CLOSED:
            return _("The table was closed in the terminal, which says how to go on.")
        return reason

    @property
    def people(self) -> Sequence[int]:
        return [] if self.room.seat is None else [self.room.seat]

    @property
    def is_kept(self) -> bool:
        return True

    @property
    def allows_undo(self) -> bool:
        return self.room.allows_undo

    def subscribe(self, listener: Callable[[], object]) -> None:
        self._room_listeners.append(listener)

    def say(self, text: str) -> None:
        self._connection.ask("say", text=text)

    def rename(self, name: str) -> None:
        self._connection.ask("name", name=name)
        self._hello["name"] = name

    def begin(self) -> None:
        self._connection.ask("begin")

    def hand_to_a_bot(self, seat: int, is_handed: bool) -> None:
        self._connection.ask("stand_in", seat=seat, on=is_handed)

    def wait_for_guests(self) -> None:
        pass

    def start_practice(self, listener: Callable[[], object]) -> None:
        self._practice_listener = listener

    def sit(self, listener: Callable[[Update], None]) -> Update:
        with self._changed:
            assert self._latest
            self._listener = listener
            first = self._latest._replace(events=list(self._events), anew=True, remarks=dict(self._remarks))
            if self._sits_once:
                self._events, self._remarks, self._keeps_log = [], {}, False
            return first

    def options(self, action: str, chosen: Mapping[str, Any], picked: Sequence[Any]) -> Options:
        choice: Options = self._ask_cached("options", action=action, chosen=dict(chosen), picked=list(picked))
        return choice

    def preview(self, action: str, args: Mapping[str, Any]) -> list[Event]:
        events: list[Event] = self._ask_cached("preview", action=action, args=dict(args))
        return events

    def submit(self, action: str, args: Mapping[str, Any], revision: int | None) -> None:
        with self._changed:
            assert self._latest
            era = self._era
            revision = (self._latest.view["revision"] if revision is None else revision) - self._first_revision
        if revision < 0:
            raise Refused(_("Too late: the game has moved on since this was chosen."))
        self._connection.ask("move", action=action, args=dict(args), era=era, revision=revision)

    def stay_out(self, out: bool) -> None:
        self._connection.ask("stay_out", on=out)

    def hold(self, held: bool) -> None:
        if held != self._is_holding:
            self._is_holding = held
            self._connection.tell("hold", on=held)

    def set_pace(self, stretch: float) -> None:
        self._connection.tell("pace", stretch=stretch)

    def hint(self) -> Hint:
        while (answer := self._connection.ask("hint", wait=False)) is None:
            time.sleep(_BETWEEN_ASKING)
        hint: Hint = answer
        return hint

    def undo_warning(self) -> str | None:
        warning = self._connection.ask("undo_warning")
        return None if warning is None else str(warning)

    def undo(self) -> None:
        self._connection.ask("undo", era=self._era)

    def hand_to(self, seat: int | None) -> None:
        pass

    def pass_unseen(self, revision: int) -> None:
        raise Refused(_("It is not your move."))

    def replay(self) -> RemoteReplay:
        assert self._latest
        return RemoteReplay(self._connection, self._latest.view["game"], self.people)

    def rematch(self) -> RemoteTable:
        """Starts another game. The links stay valid, so it returns the same table."""
        self._connection.ask("rematch")
        return self

    def leave(self) -> None:
        self._connection.close()

    def hello_fields(self) -> Message:
        self._reports_arrivals = False  # Others who came or went meanwhile may only have lost their connections.
        return self._hello | {"era": self._era, "events": self._event_count}

    def hear(self, message: Message) -> None:
        if message["type"] == "practice":
            self.practice_percent = protocol.field(message, "percent", int, None)
            self._practice_listener()
            return
        with self._changed:
            is_news = message["type"] != "table" or not self._latest
            match message["type"]:
                case "table":
                    self._apply_update(message)
                case "room":
                    room = host_messages.room(message)
                    self.chat += map(ChatMessage, news(self.room, room) if self._reports_arrivals else ())
                    self.room, self._has_room, self._reports_arrivals = room, True, True
                case "chat" if protocol.field(message, "id", str) not in self._chat_ids:
                    self._chat_ids.add(message["id"])
                    self.chat.append(host_messages.chat_message(message))
                case "notice":
                    self.chat.append(ChatMessage(protocol.field(message, "text", str)))
        if is_news:
            self.connection_changed()

    def connection_changed(self) -> None:
        with self._changed:
            self._changed.notify_all()
        for listener in list(self._room_listeners):
            listener()

    def _apply_update(self, message: Message) -> None:
        update = host_messages.update(message, self._latest and self._latest.view["game"])
        era = protocol.field(message, "era", str)
        # A new era may reuse revisions. Those given to the screen never repeat, so that stale moves are detected.
        if self._latest and era != self._era:
            self._first_revision = self._latest.view["revision"] + 1
        update.view["revision"] += self._first_revision
        if update.anew:
            self._events, self._remarks, self._event_count = [], {}, 0
        self._event_count += len(update.events)
        if self._keeps_log:
            self._events += update.events
            self._remarks |= update.remarks
        self._latest, self._era, self._cached_replies = update._replace(events=[], remarks={}), era, {}
        self._listener(update)

    def _ask_cached(self, kind: str, **details: Any) -> Any:
        """Caches the reply, since the screen asks the same thing several times and each is a round trip."""
        replies, request = self._cached_replies, protocol.encode({kind: details})
        if request not in replies:
            replies[request] = self._connection.ask(kind, **details)
        return replies[request]


class RemoteReplay:
    def __init__(self, connection: HostConnection, game: Outline, people: Sequence[int]) -> None:
        self._connection, self._game, self.people = connection, game, people
        self.length: int = protocol.field(connection.ask("replay", moves=0, eyes=None), "length", int)

    def at(self, moves: int, eyes: Viewer) -> Update:
        return host_messages.update(self._connection.ask("replay", moves=moves, eyes=eyes), self._game)
