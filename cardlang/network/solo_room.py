"""A room for one person in a browser on the host's own computer. It plays and saves as a game in the terminal does."""

from __future__ import annotations

from cardlang.network import protocol
from cardlang.network.connected_guest import Guest
from cardlang.network.links import Address
from cardlang.network.links_file import LinksFile
from cardlang.network.protocol import Message
from cardlang.network.room import HostedRoom
from cardlang.network.seat_feed import PileTexts, SeatFeed
from cardlang.table import undo
from cardlang.table.lobby import refusing
from cardlang.table.local_table import LocalTable
from cardlang.table.session import Session


class _SoloFeed(SeatFeed):
    """Nobody else can notice a quick pass, or is kept waiting by a pause."""

    def passes_for(self, seat: int) -> bool:
        return LocalTable.passes_for(self, seat)

    def hold_briefly(self, held: bool) -> None:
        self.hold(held)


class SoloRoom(HostedRoom):
    """Only the host's own token opens it. The bots wait until the page has connected."""

    def __init__(self, session: Session) -> None:
        assert session.setup and len(session.people) <= 1
        links = LinksFile.new(session.setup, Address(port=0), next(iter(session.people), None), [])
        links.has_begun = True
        super().__init__(session, links)

    @property
    def allows_undo(self) -> bool:
        return undo.is_allowed(self.session)

    def link(self, seat: int | None) -> str | None:
        return None

    def admit(self, guest: Guest, hello: Message) -> protocol.CloseCode | None:
        close_code = super().admit(guest, hello)
        self._release_bots()
        return close_code

    def _start_session(self, session: Session) -> None:
        self.session, seat = session, self.links.host_seat
        session.listeners.append(self)
        with refusing():
            self.feeds = {seat: _SoloFeed(session, seat, PileTexts())}
        session.save()
        for guest in self.guests:
            self.feeds[seat].attach(guest)
        session.start_practice()
        session.begin()

    def _save_links(self) -> None:
        """Does nothing, since a save with links beside it would be resumed as a hosted game."""

    def _room_message(self, guest: Guest) -> Message:
        return super()._room_message(guest) | {"reach": None}
