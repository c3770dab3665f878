"""What a screen may know and ask of the people at a table that is shared over a network."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from cardlang.dsl.i18n.messages import _, _n


class RoomSeat(NamedTuple):
    name: str
    is_bot: bool
    is_here: bool
    has_stand_in: bool  # a person's seat that a bot is playing
    link: str | None  # Only the host is told it.

    @property
    def status(self) -> str:
        if self.is_bot:
            return _("bot")
        if self.has_stand_in:
            return _("here; a bot plays") if self.is_here else _("a bot plays")
        return _("here") if self.is_here else _("not here")


class Room(NamedTuple):
    title: str
    seats: tuple[RoomSeat, ...]
    watchers: int
    has_begun: bool
    allows_undo: bool
    seat: int | None  # the seat of whoever receives this
    is_host: bool
    watch_link: str | None  # Only the host is told this and `reach`.
    reach: str | None  # who can get to the table


class ChatMessage(NamedTuple):
    """A line of chat. With no `name`, it is news of the table."""

    text: str
    name: str | None = None
    seat: int | None = None


class RoomControl(Protocol):
    @property
    def room(self) -> Room: ...

    @property
    def chat(self) -> Sequence[ChatMessage]:
        """Every message so far. New ones are only ever appended."""

    @property
    def is_ready(self) -> bool:
        """Whether there is a game to `sit` at."""

    @property
    def is_connected(self) -> bool: ...

    @property
    def closed_reason(self) -> str | None:
        """Why the connection has ended for good, if it has."""

    def subscribe(self, listener: Callable[[], object]) -> None:
        """`listener` is called, on any thread, when any of the above has changed."""

    def say(self, text: str) -> None:
        """Sends a line of chat. This method and those below it raise `Refused`."""

    def rename(self, name: str) -> None: ...

    def begin(self) -> None:
        """Bots fill the seats of those who have not come."""

    def hand_to_a_bot(self, seat: int, is_handed: bool) -> None: ...

    def wait_for_guests(self) -> None:
        """For a host that is about to leave a finished game: waits a little for those who have yet to hear of it."""


def unreadable(error: Exception) -> str:
    """What a guest is told, in place of a traceback, when the host has sent data of the wrong shape."""
    return _("The host has sent something that this cardlang cannot read.") + f" ({type(error).__name__})"


def watching(count: int) -> str:
    return _n(count, "1 person is watching", "{n} people are watching")


def news(before: Room, after: Room) -> Iterator[str]:
    for seat, (old, new) in enumerate(zip(before.seats, after.seats, strict=False)):
        is_own = seat == after.seat
        if new.is_here and not old.is_here and not is_own:
            yield _("{name} is here.", name=new.name)
        elif old.is_here and not new.is_here:
            yield _("{name} has gone.", name=new.name)
        if new.has_stand_in and not old.has_stand_in:
            yield _("A bot plays your seat.") if is_own else _("A bot plays for {name}.", name=new.name)
        elif old.has_stand_in and not new.has_stand_in:
            yield _("You have your seat back.") if is_own else _("{name} has the seat back.", name=new.name)
