"""Who is at a shared table: the waiting room before the game, and the same list during it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from textual.message import Message

from cardlang.dsl.i18n.messages import _, _n
from cardlang.presenter.narration import Line, chat_line
from cardlang.table.interface import Refused, Table
from cardlang.table.room_interface import ChatMessage, RoomControl, RoomSeat, watching
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Picture, Row, Run, above, crop, line, text
from cardlang.tui.drawing.qr_code import qr_code
from cardlang.tui.screens.list_screen import WIDEST, EntriesScreen, Entry, grouped
from cardlang.tui.screens.page import Answer, Menu
from cardlang.tui.screens.qr_screen import QrScreen
from cardlang.tui.screens.text_input import TypingSheet

CHAT_KEY, PEOPLE_KEY = ":", "@"
_QR_KEY = "v"
_NARROWEST_LIST = 36
_ROWS_BESIDES = 15  # the rows that the screen needs besides those of the seats and the chat
_ROWS_BESIDES_A_CODE = 7  # the heading, the note and the keys


class RoomChanged(Message):
    """The room, its chat or the connection has changed."""


def chat_sheet(room_control: RoomControl, refusable: Callable[[Callable[[], object]], None]) -> TypingSheet:
    def say(words: str) -> None:
        if words:
            refusable(partial(room_control.say, words))

    return TypingSheet(_("Say to everyone"), "", say, is_low=True)


def connection_trouble(room_control: RoomControl) -> str:
    return room_control.closed_reason or (
        "" if room_control.is_connected else _("The connection is lost. Trying again…")
    )


class PeopleScreen(EntriesScreen):
    def __init__(self, room_control: RoomControl) -> None:
        super().__init__()
        self.room_control = room_control
        self.keys = {CHAT_KEY: (CHAT_KEY, _("Chat"))}
        if room_control.room.is_host:
            self.keys |= {"down": ("↑↓", _("Move")), "c": ("c", _("Copy the link"))}
            self.keys[_QR_KEY] = (_QR_KEY, _("QR code"))
        self._copied: object = None
        self._refusal = ""
        self._side_width = 0

    def on_mount(self) -> None:
        self.room_control.subscribe(lambda: self.post_message(RoomChanged()))
        self.post_message(RoomChanged())

    def on_room_changed(self) -> None:
        self.draw()

    def on_screen_resume(self) -> None:
        self.draw()

    def draw(self) -> None:
        room = self.room_control.room
        self.heading, self.warning = self._heading(), connection_trouble(self.room_control) or self._refusal
        widest = min(self.app.size.width - 4, WIDEST) - _NARROWEST_LIST
        code = (
            qr_code(room.watch_link, widest, self.app.size.height - _ROWS_BESIDES_A_CODE) if room.watch_link else None
        )
        self._side_width = code.width if code else 0  # All links are of one length.
        onlookers = [Run(str(room.watchers), palette.TEXT), *self._link_if_it_fits(room.watch_link, 3)]
        onlookers += self._pointer("watch")
        note = self._about_link("watch", room.watch_link) or watching(room.watchers)
        seats = [self._seat_entry(number, room_seat) for number, room_seat in enumerate(room.seats)]
        seats.append(Entry("watch", _("Onlookers"), onlookers, note, self._copy))
        chat = self.room_control.chat[-max(2, self.app.size.height - _ROWS_BESIDES - len(room.seats)) :]
        self.lines = [*self._first_entries(), *grouped({_("Seats"): seats, _("Chat"): list(map(chat_line, chat))})]
        self.keys |= self._last_keys()
        super().draw()

    def side_width(self, room: int) -> int:
        return self._side_width

    def side_picture(self, width: int, height: int) -> Picture:
        name = self._shown()
        if not (link := self._link_of(name)):
            return Picture()
        code = qr_code(link, width, height - 1) or qr_code(link, width, height)
        caption = line(*crop([Run(self._whose(name), palette.STRONG)], width))
        return above([code.centred(width), caption.centred(width) if 0 < code.height < height else Picture()])

    def press(self, key: str) -> None:
        self._refusal = ""
        if key == CHAT_KEY:
            self.app.push_screen(chat_sheet(self.room_control, self.refusable))
        elif key == "c":
            self._copy()
        elif key == _QR_KEY:
            self._enlarge_code()
        elif key in ("escape", "q", PEOPLE_KEY):
            self._go(key)
        else:
            super().press(key)

    def refusable(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Refused as refusal:
            self._refusal = str(refusal)
        self.draw()

    def _heading(self) -> str:
        return _("{title}: who is here", title=self.room_control.room.title)

    def _first_entries(self) -> list[Entry | Line]:
        return []

    def _last_keys(self) -> dict[str, tuple[str, str]]:
        picking = {"enter": ("⏎", _("Bot or person"))} if self.room_control.room.is_host else {}
        return picking | {"escape": ("Esc", _("Back"))}

    def _go(self, key: str) -> None:
        self.dismiss()

    def _seat_entry(self, number: int, room_seat: RoomSeat) -> Entry:
        is_own = number == self.room_control.room.seat
        is_awaited = not (room_seat.is_here or room_seat.is_bot)
        sign = "✓ " if room_seat.is_here else ""
        status = [Run(sign + room_seat.status, palette.seat_style(number) if room_seat.is_here else palette.QUIET)]
        link = self._link_if_it_fits(room_seat.link) if is_awaited and not room_seat.has_stand_in else []
        label = f"{number + 1}. " + (_("{name} (you)", name=room_seat.name) if is_own else room_seat.name)
        value = (link or status) + self._pointer(number)
        return Entry(number, label, value, self._about_link(number, room_seat.link), partial(self._pick, number))

    def _shown(self) -> object:
        """The name of the entry whose link is shown as a QR code."""
        return self.cursor

    def _link_of(self, name: object) -> str | None:
        room = self.room_control.room
        return room.seats[name].link if isinstance(name, int) else room.watch_link if name == "watch" else None

    def _whose(self, name: object) -> str:
        return self.room_control.room.seats[name].name if isinstance(name, int) else _("Onlookers")

    def _pointer(self, name: object) -> Row:
        is_shown = self._side_width and name == self._shown() and self._link_of(name)
        return [Run(" →", palette.ACCENT)] if is_shown else []

    def _enlarge_code(self) -> None:
        name = self._shown() if self._link_of(self._shown()) else "watch"
        if link := self._link_of(name):
            self.app.push_screen(QrScreen(self._whose(name), link))

    def _link_if_it_fits(self, link: str | None, indent: int = 0) -> Row:
        """Half a link is worse than none; the note always has the whole."""
        labels = (text(_("{name} (you)", name=room_seat.name)).width for room_seat in self.room_control.room.seats)
        room = min(self.app.size.width - 4, WIDEST) - self._side_width - max(labels) - 9 - indent
        return [Run(" " * max(0, indent - 1) + link, palette.TEXT)] if link and len(link) <= room else []

    def _about_link(self, name: object, link: str | None) -> str:
        if link is None:
            return ""
        if self._copied == name:
            return f"{link}\n" + _("Copied. If your terminal does not allow that, hold Shift and drag over it.")
        whom = _("Anyone with this link can watch.") if name == "watch" else _("Send this to one friend alone.")
        return f"{link}\n{whom} " + _("It opens in a browser, or with cardlang join.")

    def _copy(self) -> None:
        if link := self._link_of(name := self.pointed.name):
            self.app.copy_to_clipboard(link)
            self._copied = name

    def _pick(self, number: int) -> None:
        room = self.room_control.room
        room_seat = room.seats[number]
        if room.is_host and not room_seat.is_bot:
            label = _("Give the seat back") if room_seat.has_stand_in else _("Hand the seat to a bot")
            hand = partial(self.refusable, partial(self.room_control.hand_to_a_bot, number, not room_seat.has_stand_in))
            self.app.push_screen(Menu(room_seat.name, [Answer("b", label, hand)]))


class WaitingRoom(PeopleScreen):
    def __init__(self, table: Table, room_control: RoomControl) -> None:
        super().__init__(room_control)
        self.table = table
        self._has_gone_in = False

    def on_mount(self) -> None:
        self.call_after_refresh(self.table.start_practice, lambda: None)

    def on_room_changed(self) -> None:
        if self.room_control.is_ready and not self._has_gone_in:
            self._has_gone_in = True
            self.app.call_later(self.app.sit_at, self.table)

    def press(self, key: str) -> None:
        if key == "s" and self.room_control.room.is_host:
            self.refusable(self.room_control.begin)
        elif key == "n":
            self._ask_name()
        else:
            super().press(key)

    def _heading(self) -> str:
        return _("{title}: the waiting room", title=self.room_control.room.title)

    def _shown(self) -> object:
        """Until the host points at a link, it is that of the next empty seat, so that guests can scan in turn."""
        if self._link_of(self.cursor):
            return self.cursor
        seats = enumerate(self.room_control.room.seats)
        return next((number for number, room_seat in seats if room_seat.link and not room_seat.is_here), "watch")

    def _first_entries(self) -> list[Entry | Line]:
        room = self.room_control.room
        if room.is_host:
            empty = sum(not (room_seat.is_here or room_seat.is_bot) for room_seat in room.seats)
            filling = _n(empty, "a bot fills the empty seat", "bots fill the {n} empty seats")
            outlook, shown = filling if empty else _("everyone is here"), self._shown()
            note = f"{self._whose(shown)}: {self._link_of(shown)}\n{room.reach or ''}"
            start = Entry("start", _("Start the game"), [], note, partial(self.press, "s"))
            return [start, chat_line(ChatMessage(outlook))]  # Beside a QR code, one row is too short for both.
        if room.seat is None:
            return []
        value = [Run(room.seats[room.seat].name, palette.STRONG)]
        note = _("The game begins when the host starts it. Until then, you can change your name.")
        return [Entry("name", _("Your name"), value, note, self._ask_name)]

    def _last_keys(self) -> dict[str, tuple[str, str]]:
        room = self.room_control.room
        keys = {} if room.seat is None else {"n": ("n", _("Your name"))}
        return keys | ({"s": ("s", _("Start"))} if room.is_host else {}) | {"q": ("q", _("Quit"))}

    def _go(self, key: str) -> None:
        if key == "q":
            self.app.exit()

    def _pick(self, number: int) -> None:
        if number == self.room_control.room.seat:
            self._ask_name()
        else:
            self._copy()

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            self.refusable(partial(self.room_control.rename, name))

        room = self.room_control.room
        if room.seat is not None:
            self.app.push_screen(TypingSheet(_("Your name"), room.seats[room.seat].name, rename))
