"""The host's room: who has come, what they say, and the game that they play. It lives on the server's thread."""

from __future__ import annotations

import asyncio
import hmac
import secrets
from collections import deque
from contextlib import suppress

from cardlang.api import fresh_seed
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.network import protocol
from cardlang.network.guest_connection import Guest, Ticket
from cardlang.network.links import new_token
from cardlang.network.links_file import LinksFile, forget
from cardlang.network.protocol import Message
from cardlang.network.seat_feed import PileTexts, SeatFeed
from cardlang.saves import disk
from cardlang.saves.setup import Seat, Setup, Step
from cardlang.table.interface import HUMAN, Refused
from cardlang.table.lobby import refusing, seats_fault
from cardlang.table.lobby_interface import Place, names_of
from cardlang.table.session import STAND_IN, Session

REMARKS_KEPT = 100


class HostedRoom:
    is_holding = False  # it sits at the session only to hear about the save

    def __init__(self, session: Session, guest_list: LinksFile) -> None:
        assert session.setup
        self.session = session
        self.setup = session.setup
        self.list = guest_list
        self.host_token = new_token()
        self.guests: list[Guest] = []
        self.feeds: dict[int | None, SeatFeed] = {}
        self.left_after_the_end: set[int | None] = set()
        self._stretch = 1.0
        self._remarks: deque[str] = deque(maxlen=REMARKS_KEPT)
        self._chatter = {seat: protocol.Allowance(*protocol.REMARKS) for seat in [None, *session.people]}
        self._troubles: list[str] = []

    def open(self) -> None:
        """Once the port is known."""
        self._loop, self._origin = asyncio.get_running_loop(), self.list.address.origin
        self.session.save()
        self._keep()
        if self.list.has_begun:
            self._play(self.session)

    def ticket_for(self, token: str, *, is_inside: bool) -> Ticket | None:
        """Every token is compared, each in constant time. The host's own is good only at the inner door."""
        tickets = {one: Ticket(seat) for seat, one in enumerate(self.list.tokens) if one}
        tickets[self.list.watch_token] = Ticket(None)
        if is_inside:
            tickets[self.host_token] = Ticket(self.list.host_seat, is_host=True)
        shown = token.encode(errors="replace")
        return next(iter([ticket for one, ticket in tickets.items() if hmac.compare_digest(one.encode(), shown)]), None)

    def link(self, seat: int | None) -> str | None:
        token = self.list.watch_token if seat is None else self.list.tokens[seat]
        return token and f"{self._origin}/{token}"

    def admit(self, guest: Guest, hello: Message) -> protocol.CloseCode | None:
        """Gives the reason, if the guest is turned away."""
        era, events = protocol.field(hello, "era", str, None), protocol.field(hello, "events", int, None) or 0
        name, sitting = protocol.field(hello, "name", str, None), self._in_seat(guest.seat)
        if guest.seat is None and not guest.is_host and self._watchers() >= protocol.MOST_WATCHERS:
            return protocol.CloseCode.FULL
        if sitting:
            # One that comes back by itself must not throw out whoever has opened the link since.
            is_returning = protocol.field(hello, "again", bool, None) and sitting.visit != guest.visit
            if is_returning or (sitting.is_host and not guest.is_host):
                return protocol.CloseCode.REPLACED
            self._remove(sitting)
            sitting.part(protocol.CloseCode.REPLACED)
        self.guests.append(guest)
        if name:
            with suppress(Refused):
                self._rename(guest, name)
        self._changed()
        for remark in self._remarks:
            guest.send(remark)
        for trouble in self._troubles if guest.is_host else ():
            guest.send(trouble)
        if self.feeds:
            self.feeds[guest.seat].attach(guest, era, events)
        return None

    def dismiss(self, guest: Guest) -> None:
        if guest in self.guests:
            self._remove(guest)
            self._changed()

    def feed_of(self, guest: Guest) -> SeatFeed:
        if not self.feeds:
            raise Refused(_("The game has not begun."))
        return self.feeds[guest.seat]

    def say(self, guest: Guest, text: str) -> None:
        if len(text) > protocol.LONGEST_REMARK:
            raise Refused(_("A line of chat has at most {most} letters.", most=protocol.LONGEST_REMARK))
        if not self._chatter[guest.seat].take():
            raise Refused(_("Not so fast, please."))
        stranger = _("The host") if guest.is_host else _("An onlooker")
        name = stranger if guest.seat is None else self.setup.seats[guest.seat].name
        remark = {"type": "chat", "id": secrets.token_hex(6), "seat": guest.seat, "name": name, "text": printable(text)}
        self._remarks.append(protocol.encode(remark))
        for other in self.guests:
            other.send(self._remarks[-1])

    def rename(self, guest: Guest, name: str) -> None:
        self._rename(guest, name)
        self._changed()

    def begin(self) -> None:
        if self.list.has_begun:
            return
        absent = [seat for seat in self.session.people if not self._in_seat(seat)]
        places = [Place(seat.kind, seat.name) for seat in self.setup.seats]
        for seat in set(absent) & set(self.list.unnamed):
            places[seat] = Place(STAND_IN)
        seats = tuple(Seat(name, seat.kind) for name, seat in zip(names_of(places), self.setup.seats, strict=True))
        session = self._deal(self.setup._replace(seats=seats))
        if keeper := self.session.keeper:
            keeper.start_over(self.setup)
            session.keeper = keeper
        self.list.has_begun, self.list.stand_ins = True, absent
        self._play(session)

    def rematch(self) -> None:
        if not self.session.state.is_over:
            raise Refused(_("The game is not over."))
        finished = self.session.keeper
        self._play(self._deal(self.setup._replace(seed=fresh_seed())))
        if finished:
            forget(finished.path)

    def hand_to_a_bot(self, seat: int, is_handed: bool) -> None:
        if seat not in self.feeds:
            raise Refused(_("That is not a person's seat.") if self.feeds else _("The game has not begun."))
        self.list.stand_ins = sorted({*self.list.stand_ins, seat} - (set() if is_handed else {seat}))
        self.session.hand_to_a_bot(seat, is_handed)
        self._keep()
        self._changed()
        self.feeds[seat].refresh()

    def set_pace(self, stretch: float) -> None:
        self._stretch = stretch
        # Prompts are read at the reader's own speed, so only a screen needs the pauses.
        self.session.stretch = stretch * any(guest.has_screen for guest in self.guests)

    def hear(self, step: Step | None) -> None:
        pass

    def passes_for(self, seat: int) -> bool:
        return False

    def warn(self, notice: str) -> None:
        self._loop.call_soon_threadsafe(self._tell_host, notice)
        self._loop.call_soon_threadsafe(self._keep)  # the save may have gone to a new file

    def _in_seat(self, seat: int | None) -> Guest | None:
        return next((guest for guest in self.guests if seat is not None and guest.seat == seat), None)

    def _watchers(self) -> int:
        return sum(guest.seat is None and not guest.is_host for guest in self.guests)

    def _remove(self, guest: Guest) -> None:
        self.guests.remove(guest)
        if self.feeds:
            self.feeds[guest.seat].detach(guest)
        if self.session.state.is_over:
            self.left_after_the_end.add(guest.seat)

    def _rename(self, guest: Guest, name: str) -> None:
        if guest.seat is None or self.list.has_begun:
            raise Refused(_("Only a player can take a name, and only before the game begins."))
        seats = list(self.setup.seats)
        seats[guest.seat] = Seat(name.strip(), HUMAN)
        if not name.strip() or messages.is_you(name.strip()):
            raise Refused(_("A seat needs a name."))
        if fault := seats_fault(tuple(Place(seat.kind, seat.name) for seat in seats)):
            raise Refused(fault)
        self.setup = self.setup._replace(seats=tuple(seats))
        self.list.unnamed = [seat for seat in self.list.unnamed if seat != guest.seat]

    def _deal(self, setup: Setup) -> Session:
        with refusing():
            session = Session.of(setup, self.session.pace)
        self.session.close()
        self.setup = setup
        return session

    def _play(self, session: Session) -> None:
        self.session, session.saves_first = session, True
        self.left_after_the_end = set()
        session.sitters.append(self)
        for seat in self.list.stand_ins:
            session.hand_to_a_bot(seat, True)
        with refusing():
            piles = PileTexts()
            self.feeds = {seat: SeatFeed(session, seat, piles) for seat in [None, *session.people]}
        session.save()
        self._keep()
        self._changed()
        for guest in self.guests:
            self.feeds[guest.seat].attach(guest)
        session.begin()

    def _keep(self) -> None:
        assert self.session.keeper
        try:
            self.list.keep_beside(self.session.keeper.path)
        except OSError as error:
            self._tell_host(_("The links are not saved: {cause}. Play goes on.", cause=disk.cause(error)))

    def _tell_host(self, notice: str) -> None:
        text = protocol.encode({"type": "notice", "text": notice})
        if text not in self._troubles:
            self._troubles.append(text)
            for guest in self.guests:
                if guest.is_host:
                    guest.send(text)

    def _changed(self) -> None:
        self.set_pace(self._stretch)
        for guest in self.guests:
            guest.send(protocol.encode(self._described(guest)))

    def _described(self, guest: Guest) -> Message:
        chairs = [
            {
                "name": seat.name,
                "bot": seat.kind != HUMAN,
                "here": bool(self._in_seat(number)),
                "stand_in": number in self.list.stand_ins,
                "link": self.link(number) if guest.is_host and number != guest.seat else None,
            }
            for number, seat in enumerate(self.setup.seats)
        ]
        return {
            "type": "room",
            "version": protocol.VERSION,
            "title": GameInfo(self.session.state).rules.title,
            "seats": chairs,
            "watchers": self._watchers(),
            "begun": self.list.has_begun,
            "undo": guest.seat is not None and self.allows_undo,
            "seat": guest.seat,
            "host": guest.is_host,
            "watch_link": self.link(None) if guest.is_host else None,
            "reach": self.list.address.reach if guest.is_host else None,
        }

    @property
    def allows_undo(self) -> bool:
        """Only if the host has asked for it, since it lets a guest look ahead."""
        return self.setup.undo
