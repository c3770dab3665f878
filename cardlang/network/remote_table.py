"""A table on another computer, behind the same `Table` as one in this process."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Event, Move, Options, Outline
from cardlang.network import host_messages, protocol
from cardlang.network.client_connection import Line
from cardlang.network.protocol import Message
from cardlang.table.interface import Eyes, Refused, Update
from cardlang.table.room_interface import ChatMessage, Room, news


class RemoteTable:
    """It is its own `RoomControl`."""

    room: Room
    workshop = None

    def __init__(
        self, link: str, *, has_screen: bool = False, name: str | None = None, trusted: str | None = None
    ) -> None:
        """Returns once the host has let it in. Raises `Refused`."""
        self.remarks: list[ChatMessage] = []
        self._hello = {"screen": has_screen, "name": name}
        self._changed = threading.Condition()
        self._has_room = self._is_following = False
        self._listener: Callable[[Update], None] = lambda update: None
        self._attendants: list[Callable[[], object]] = []
        self._heard: set[str] = set()  # the remarks' ids, since they come again with each connection
        self._latest: Update | None = None
        self._events: list[Event] = []
        self._era: str | None = None
        self._first_revision = 0  # of this era, as the screen counts them
        self._answers: dict[str, Any] = {}  # until the table changes
        self._is_holding = False
        self._line = Line(link, self, trusted)
        self._line.open()
        with self._changed:
            self._changed.wait_for(lambda: self._has_room or self.parting)
        if not self._has_room:
            raise Refused(self.parting)

    @property
    def company(self) -> RemoteTable:
        return self

    @property
    def is_ready(self) -> bool:
        return self._latest is not None

    @property
    def is_connected(self) -> bool:
        return self._line.is_connected

    @property
    def parting(self) -> str | None:
        return self._line.parting

    @property
    def people(self) -> Sequence[int]:
        return [] if self.room.seat is None else [self.room.seat]

    @property
    def is_kept(self) -> bool:
        return True

    @property
    def allows_undo(self) -> bool:
        return self.room.allows_undo

    def attend(self, listener: Callable[[], object]) -> None:
        self._attendants.append(listener)

    def say(self, text: str) -> None:
        self._line.ask("say", text=text)

    def rename(self, name: str) -> None:
        self._line.ask("name", name=name)
        self._hello["name"] = name

    def begin(self) -> None:
        self._line.ask("begin")

    def hand_to_a_bot(self, seat: int, is_handed: bool) -> None:
        self._line.ask("stand_in", seat=seat, on=is_handed)

    def see_everyone_out(self) -> None:
        pass

    def sit(self, listener: Callable[[Update], None]) -> Update:
        with self._changed:
            assert self._latest
            self._listener = listener
            return self._latest._replace(events=list(self._events), anew=True)

    def options(self, action: str, chosen: Mapping[str, Any], picked: Sequence[Any]) -> Options:
        choice: Options = self._ask_once("options", action=action, chosen=dict(chosen), picked=list(picked))
        return choice

    def preview(self, action: str, args: Mapping[str, Any]) -> list[Event]:
        events: list[Event] = self._ask_once("preview", action=action, args=dict(args))
        return events

    def submit(self, action: str, args: Mapping[str, Any], revision: int | None) -> None:
        with self._changed:
            assert self._latest
            era = self._era
            revision = (self._latest.view["revision"] if revision is None else revision) - self._first_revision
        if revision < 0:
            raise Refused(_("Too late: the game has moved on since this was chosen."))
        self._line.ask("move", action=action, args=dict(args), era=era, revision=revision)

    def stay_out(self, out: bool) -> None:
        self._line.ask("stay_out", on=out)

    def hold(self, held: bool) -> None:
        if held != self._is_holding:
            self._is_holding = held
            self._line.tell("hold", on=held)

    def hush(self) -> None:
        pass

    def set_pace(self, stretch: float) -> None:
        self._line.tell("pace", stretch=stretch)

    def hint(self) -> Move:
        move: Move = self._line.ask("hint")
        return move

    def undo_warning(self) -> str | None:
        warning = self._line.ask("undo_warning")
        return None if warning is None else str(warning)

    def undo(self) -> None:
        self._line.ask("undo", era=self._era)

    def hand_to(self, seat: int | None) -> None:
        pass

    def pass_unseen(self, revision: int) -> None:
        raise Refused(_("It is not your move."))

    def replay(self) -> RemoteReplay:
        assert self._latest
        return RemoteReplay(self._line, self._latest.view["game"], self.people)

    def rematch(self) -> RemoteTable:
        """The links stay good, so it is the same table."""
        self._line.ask("rematch")
        return self

    def leave(self) -> None:
        self._line.close()

    def greeting(self) -> Message:
        self._is_following = False  # who came or went in the meantime may only have been cut off too
        return self._hello | {"era": self._era, "events": len(self._events)}

    def hear(self, message: Message) -> None:
        with self._changed:
            is_news = message["type"] != "table" or not self._latest
            match message["type"]:
                case "table":
                    self._take(message)
                case "room":
                    room = host_messages.room(message)
                    self.remarks += map(ChatMessage, news(self.room, room) if self._is_following else ())
                    self.room, self._has_room, self._is_following = room, True, True
                case "chat" if protocol.field(message, "id", str) not in self._heard:
                    self._heard.add(message["id"])
                    self.remarks.append(host_messages.remark(message))
                case "notice":
                    self.remarks.append(ChatMessage(protocol.field(message, "text", str)))
        if is_news:
            self.line_changed()

    def line_changed(self) -> None:
        with self._changed:
            self._changed.notify_all()
        for attendant in list(self._attendants):
            attendant()

    def _take(self, message: Message) -> None:
        update = host_messages.update(message, self._latest and self._latest.view["game"])
        era = protocol.field(message, "era", str)
        # A new era may use a revision again. The screen's never repeat, so a move from an old view is known for one.
        if self._latest and era != self._era:
            self._first_revision = self._latest.view["revision"] + 1
        update.view["revision"] += self._first_revision
        if update.anew:
            self._events = []
        self._events += update.events
        self._latest, self._era, self._answers = update, era, {}
        self._listener(update)

    def _ask_once(self, kind: str, **details: Any) -> Any:
        """The screen asks the same thing several times over, and each is a round trip."""
        answers, question = self._answers, protocol.encode({kind: details})
        if question not in answers:
            answers[question] = self._line.ask(kind, **details)
        return answers[question]


class RemoteReplay:
    def __init__(self, line: Line, game: Outline, people: Sequence[int]) -> None:
        self._line, self._game, self.people = line, game, people
        self.length: int = protocol.field(line.ask("replay", moves=0, eyes=None), "length", int)

    def at(self, moves: int, eyes: Eyes) -> Update:
        return host_messages.update(self._line.ask("replay", moves=moves, eyes=eyes), self._game)
