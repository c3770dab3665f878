"""The host's room: who has come, what they say, and the game that they play. It lives on the server's thread."""

from __future__ import annotations

import asyncio
import hmac
import secrets
from contextlib import suppress

from cardlang.api import fresh_seed
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.dsl.source import printable
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.network import protocol
from cardlang.network.connected_guest import Access, Guest
from cardlang.network.links import new_token
from cardlang.network.links_file import LinksFile, delete_beside
from cardlang.network.protocol import Message
from cardlang.network.renaming import rename_in_play
from cardlang.network.seat_feed import PileTexts, SeatFeed
from cardlang.network.translations import Translations
from cardlang.saves import disk
from cardlang.saves.setup import Seat, Setup, Step
from cardlang.table.interface import HUMAN, Refused
from cardlang.table.lobby import refusing, seats_fault
from cardlang.table.lobby_interface import PlannedSeat, names_of
from cardlang.table.session import STAND_IN, Session

CHAT_HISTORY = 100
_HOST, _ONLOOKER = N_("The host"), N_("An onlooker")


class HostedRoom:
    def __init__(self, session: Session, links: LinksFile) -> None:
        assert session.setup
        self.session = session
        self.setup = session.setup
        self.links = links
        self.is_holding = links.has_begun  # The bots of a resumed game wait for the host's first frame.
        self.host_token = new_token()
        self.guests: list[Guest] = []
        self.feeds: dict[int | None, SeatFeed] = {}
        self.translations = Translations(session)
        self.left_after_the_end: set[int | None] = set()
        self._stretch = 1.0
        self._have_come: set[int | None] = set()
        self._chat_limits = {seat: protocol.TokenBucket(*protocol.CHAT_RATE) for seat in [None, *session.people]}
        self._host_notices: list[str] = []

    def open(self) -> None:
        """Saves the game and its links, and resumes play if it had begun. Call it once the port is known."""
        self._loop, self._origin = asyncio.get_running_loop(), self.links.address.origin
        self.session.practice.listeners.append(self._tell_practice)
        self.session.save()
        self._save_links()
        if self.links.has_begun:
            self._start_session(self.session)

    def access_for(self, token: str, *, is_internal: bool) -> Access | None:
        """Compares the token with every known one, in constant time. The host's own is valid only internally."""
        by_token = {one: Access(seat) for seat, one in enumerate(self.links.tokens) if one}
        by_token[self.links.watch_token] = Access(None)
        if is_internal:
            by_token[self.host_token] = Access(self.links.host_seat, is_host=True)
        shown = token.encode(errors="replace")
        matches = [access for one, access in by_token.items() if hmac.compare_digest(one.encode(), shown)]
        return matches[0] if matches else None

    def link(self, seat: int | None) -> str | None:
        token = self.links.watch_token if seat is None else self.links.tokens[seat]
        return token and f"{self._origin}/{token}"

    async def title_in(self, language: str) -> str:
        await self.translations.load(language)
        return self._title(language)

    def asks_for_a_name(self, seat: int | None) -> bool:
        """Whoever has been at the table without a name is not asked again in the middle of the game."""
        return seat in self.links.unnamed and not (self.links.has_begun and seat in self._have_come)

    async def prepare_for(self, guest: Guest, hello: Message) -> None:
        """Does what may take a while before a guest is admitted: loads its language, and gives its seat its name."""
        await self.translations.load(guest.language)
        if (name := protocol.field(hello, "name", str, None)) and not self._turns_away(guest, hello):
            with suppress(Refused):
                await self._rename(guest, name)

    def admit(self, guest: Guest, hello: Message) -> protocol.CloseCode | None:
        """Lets a guest in, or returns the close code with which to turn it away."""
        era, events = protocol.field(hello, "era", str, None), protocol.field(hello, "events", int, None) or 0
        if close_code := self._turns_away(guest, hello):
            return close_code
        if occupant := self._occupant(guest.seat):
            self._remove(occupant)
            occupant.close(protocol.CloseCode.REPLACED)
        self.guests.append(guest)
        self._have_come.add(guest.seat)
        self._broadcast_room()
        for line in self.links.chat:
            guest.send(_chat_text(line, guest.language))
        for notice in self._host_notices if guest.is_host else ():
            guest.send(notice)
        self._send_practice([guest])
        if guest.is_host and not guest.has_screen:
            self._release_bots()
        if self.feeds:
            self.feeds[guest.seat].attach(guest, era, events)
        return None

    def dismiss(self, guest: Guest) -> None:
        if guest in self.guests:
            self._remove(guest)
            self._broadcast_room()

    def feed_of(self, guest: Guest) -> SeatFeed:
        if not self.feeds:
            raise Refused(_("The game has not begun."))
        return self.feeds[guest.seat]

    def say(self, guest: Guest, text: str) -> None:
        if len(text) > protocol.LONGEST_CHAT_MESSAGE:
            raise Refused(_("A line of chat has at most {most} letters.", most=protocol.LONGEST_CHAT_MESSAGE))
        if not self._chat_limits[guest.seat].take():
            raise Refused(_("Not so fast, please."))
        name = (_HOST if guest.is_host else _ONLOOKER) if guest.seat is None else self.setup.seats[guest.seat].name
        chat = {"type": "chat", "id": secrets.token_hex(6), "seat": guest.seat, "name": name, "text": printable(text)}
        self.links.chat = [*self.links.chat, chat][-CHAT_HISTORY:]
        for other in self.guests:
            other.send(_chat_text(chat, other.language))
        self._save_links()

    async def rename(self, guest: Guest, name: str) -> None:
        await self._rename(guest, name)
        self._broadcast_room()

    def begin(self) -> None:
        if self.links.has_begun:
            return
        absent = [seat for seat in self.session.people if not self._occupant(seat)]
        places = [PlannedSeat(seat.kind, seat.name) for seat in self.setup.seats]
        for seat in set(absent) & set(self.links.unnamed):
            places[seat] = PlannedSeat(STAND_IN)
        seats = tuple(Seat(name, seat.kind) for name, seat in zip(names_of(places), self.setup.seats, strict=True))
        session = self._new_session(self.setup._replace(seats=seats))
        if autosave := self.session.autosave:
            autosave.start_over(self.setup)
            session.autosave = autosave
        self.links.has_begun, self.links.stand_ins = True, absent
        self._start_session(session)

    def start_practice(self) -> None:
        """Before the game begins, a table of people alone practises too, since bots fill the seats that stay empty."""
        self._release_bots()
        if self.links.has_begun or self.session.bots:
            self.session.start_practice()
        else:
            self.session.practice.start()

    def rematch(self) -> None:
        if not self.session.state.is_over:
            raise Refused(_("The game is not over."))
        finished = self.session.autosave
        self._start_session(self._new_session(self.setup._replace(seed=fresh_seed())))
        if finished:
            delete_beside(finished.path)

    def hand_to_a_bot(self, seat: int, is_handed: bool) -> None:
        if seat not in self.feeds:
            raise Refused(_("That is not a person's seat.") if self.feeds else _("The game has not begun."))
        self.links.stand_ins = sorted({*self.links.stand_ins, seat} - (set() if is_handed else {seat}))
        self.session.hand_to_a_bot(seat, is_handed)
        self._save_links()
        self._broadcast_room()
        self.feeds[seat].refresh()

    def set_pace(self, stretch: float) -> None:
        self._stretch = stretch
        # Prompts are read at the reader's own speed, so only a screen needs the pauses.
        self.session.stretch = stretch * any(guest.has_screen for guest in self.guests)

    def hear(self, step: Step | None) -> None:
        """The room hears of a move before its feeds do, so they find each translation up to date."""
        if not self.translations.follow():
            self._loop.call_soon_threadsafe(self._start_logs_anew)

    def passes_for(self, seat: int) -> bool:
        return False

    def warn(self, notice: str) -> None:
        self._loop.call_soon_threadsafe(self._tell_host, notice)
        self._loop.call_soon_threadsafe(self._save_links)  # The save may have moved to a new file.

    def _title(self, language: str) -> str:
        game = self.translations.games.get(language)
        return game.title if game else GameInfo(self.session.state).rules.title

    def _start_logs_anew(self) -> None:
        for feed in self.feeds.values():
            feed.refresh(anew=True)

    def _release_bots(self) -> None:
        with self.session.changed:
            self.is_holding = False
            self.session.changed.notify_all()

    def _occupant(self, seat: int | None) -> Guest | None:
        return next((guest for guest in self.guests if seat is not None and guest.seat == seat), None)

    def _turns_away(self, guest: Guest, hello: Message) -> protocol.CloseCode | None:
        if guest.seat is None and not guest.is_host and self._watchers() >= protocol.MOST_WATCHERS:
            return protocol.CloseCode.FULL
        if occupant := self._occupant(guest.seat):
            # A guest that reconnects by itself must not displace whoever has opened the link since.
            is_returning = protocol.field(hello, "again", bool, None) and occupant.visit != guest.visit
            if is_returning or (occupant.is_host and not guest.is_host):
                return protocol.CloseCode.REPLACED
        return None

    def _watchers(self) -> int:
        return sum(guest.seat is None and not guest.is_host for guest in self.guests)

    def _remove(self, guest: Guest) -> None:
        self.guests.remove(guest)
        if self.feeds:
            self.feeds[guest.seat].detach(guest)
        if self.session.state.is_over:
            self.left_after_the_end.add(guest.seat)

    async def _rename(self, guest: Guest, name: str) -> None:
        setup = self._with_name(guest, name)
        if self.links.has_begun:
            async with self.translations.copying:
                setup = self._with_name(guest, name)  # Another guest may have taken the name during the wait.
                await rename_in_play(self.translations, setup)
        elif autosave := self.session.autosave:
            # The links are about to say that the seat has a name, so the save must hold it.
            with messages.using(self.session.language):
                autosave.start_over(setup)
                self.session.save()
        self.setup = setup
        self.links.unnamed = [seat for seat in self.links.unnamed if seat != guest.seat]
        self._save_links()

    def _with_name(self, guest: Guest, name: str) -> Setup:
        """Once the game has begun, only a seat that has no name of its own can take one."""
        if guest.seat is None or (self.links.has_begun and guest.seat not in self.links.unnamed):
            raise Refused(_("Only a player can take a name, and only before the game begins."))
        seats = list(self.setup.seats)
        seats[guest.seat] = Seat(name.strip(), HUMAN)
        if not name.strip() or messages.is_you(name.strip()):
            raise Refused(_("A seat needs a name."))
        if fault := seats_fault(tuple(PlannedSeat(seat.kind, seat.name) for seat in seats)):
            raise Refused(fault)
        return self.setup._replace(seats=tuple(seats))

    def _new_session(self, setup: Setup) -> Session:
        with refusing():
            session = Session.of(setup, self.session.pace)
        session.take_over_practice(self.session)
        self.session.close()
        self.setup = setup
        self.translations.switch_to(session)
        return session

    def _start_session(self, session: Session) -> None:
        self.session, session.saves_first, session.collects_secret_moves = session, True, True
        self.left_after_the_end = set()
        session.listeners.append(self)
        for seat in self.links.stand_ins:
            session.hand_to_a_bot(seat, True)
        with refusing():
            piles = PileTexts()
            self.feeds = {seat: SeatFeed(session, seat, piles, self.translations) for seat in [None, *session.people]}
        session.save()
        self._save_links()
        self._broadcast_room()
        for guest in self.guests:
            self.feeds[guest.seat].attach(guest)
        session.begin()

    def _save_links(self) -> None:
        assert self.session.autosave
        try:
            self.links.write_beside(self.session.autosave.path)
        except OSError as error:
            with messages.using(self.session.language):
                self._tell_host(_("The links are not saved: {cause}. Play goes on.", cause=disk.cause(error)))

    def _tell_practice(self) -> None:
        with suppress(RuntimeError):  # The table has just closed.
            self._loop.call_soon_threadsafe(self._send_practice, self.guests)

    def _send_practice(self, guests: list[Guest]) -> None:
        text = protocol.encode({"type": "practice", "percent": self.session.practice.percent})
        for guest in guests:
            if guest.follows_practice:
                guest.send(text)

    def _tell_host(self, notice: str) -> None:
        text = protocol.encode({"type": "notice", "text": notice})
        if text not in self._host_notices:
            self._host_notices.append(text)
            for guest in self.guests:
                if guest.is_host:
                    guest.send(text)

    def _broadcast_room(self) -> None:
        self.set_pace(self._stretch)
        for guest in self.guests:
            with messages.using(guest.language):
                guest.send(protocol.encode(self._room_message(guest)))

    def _room_message(self, guest: Guest) -> Message:
        seats = [
            {
                "name": seat.name,
                "bot": seat.kind != HUMAN,
                "here": bool(self._occupant(number)),
                "stand_in": number in self.links.stand_ins,
                "link": self.link(number) if guest.is_host and number != guest.seat else None,
            }
            for number, seat in enumerate(self.setup.seats)
        ]
        return {
            "type": "room",
            "version": protocol.VERSION,
            "title": self._title(guest.language),
            "seats": seats,
            "watchers": self._watchers(),
            "begun": self.links.has_begun,
            "undo": guest.seat is not None and self.allows_undo,
            "seat": guest.seat,
            "host": guest.is_host,
            "watch_link": self.link(None) if guest.is_host else None,
            "reach": self.links.address.reach if guest.is_host else None,
        }

    @property
    def allows_undo(self) -> bool:
        """Undo is allowed only if the host has asked for it, since it lets a guest look ahead."""
        return self.setup.undo


def _chat_text(line: Message, language: str) -> str:
    """A speaker with no seat has no name, and is described in the reader's language."""
    with messages.using(language):
        return protocol.encode(line | {"name": translated(line["name"])} if line["seat"] is None else line)
