"""Opens a table to guests, on a thread of its own, and seats its host."""

from __future__ import annotations

import asyncio
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path

from cardlang.dsl.i18n import messages
from cardlang.dsl.load import FileStack
from cardlang.network.links import Address
from cardlang.network.links_file import LinksFile, delete_beside
from cardlang.network.remote_table import RemoteTable
from cardlang.network.room import HostedRoom
from cardlang.network.server import TableServer
from cardlang.network.solo_room import SoloRoom
from cardlang.saves.setup import Setup
from cardlang.table.session import Pace, Session
from cardlang.web import pictures

_RECONNECT_WAIT = 20  # seconds


class HostedGame:
    def __init__(
        self, session: Session, links: LinksFile | None, picture_folders: Sequence[Path] | None = None
    ) -> None:
        """With no `links`, it is for the host's own browser alone. Raises `Refused`."""
        self.room = HostedRoom(session, links) if links else SoloRoom(session)
        self._server = TableServer(self.room, picture_folders or pictures.noted_folders(self.room.setup.bundle))
        opened: Future[Callable[[], object]] = Future()
        run = messages.using(session.language)(asyncio.run)
        self._thread = threading.Thread(target=run, args=[self._serve(opened)], name="host", daemon=True)
        self._thread.start()
        self._stop = opened.result()

    @classmethod
    def new(
        cls,
        setup: Setup,
        address: Address,
        *,
        host_seat: int | None = None,
        unnamed: list[int] | None = None,
        path: Path | None = None,
        pace: Pace | None = None,
        stack: FileStack | None = None,
    ) -> HostedGame:
        """The game's pictures are looked for beside the files of `stack`."""
        links = LinksFile.new(setup, address, host_seat, unnamed or [])
        return cls(Session.of(setup, pace, path), links, pictures.note_folders(stack, setup.bundle) if stack else None)

    @property
    def session(self) -> Session:
        return self.room.session

    @property
    def host_link(self) -> str:
        """It gives the host's powers, and works only on this computer."""
        return f"{self._server.internal_origin}/{self.room.host_token}"

    def host_table(self, *, has_screen: bool) -> HostTable:
        return HostTable(self, self.host_link, has_screen)

    def wait_for_guests(self) -> None:
        """After the end, waits a little for any player who was cut off before the result."""
        room, began = self.room, time.monotonic()

        def is_anyone_missing() -> bool:
            told = {*(guest.seat for guest in room.guests), *room.left_after_the_end, *room.links.stand_ins}
            return not told.issuperset(room.session.people)

        while is_anyone_missing() and time.monotonic() < began + _RECONNECT_WAIT:
            time.sleep(0.05)

    def close(self) -> None:
        if self._thread.is_alive():
            self._stop()
            self._thread.join()
            if self.session.state.is_over and self.session.autosave:
                delete_beside(self.session.autosave.path)

    async def _serve(self, opened: Future[Callable[[], object]]) -> None:
        loop, stopped = asyncio.get_running_loop(), asyncio.Event()
        # What a stranger sends must not write on the host's screen.
        loop.set_exception_handler(lambda loop, context: None)
        try:
            await self._server.open()
        except Exception as error:
            opened.set_exception(error)
            return
        opened.set_result(lambda: loop.call_soon_threadsafe(stopped.set))
        await stopped.wait()
        self.session.close()
        await self._server.close()


class HostTable(RemoteTable):
    """The host's own table: a guest of the internal server. When it leaves, the table closes."""

    def __init__(self, hosted: HostedGame, link: str, has_screen: bool) -> None:
        self.hosted = hosted
        super().__init__(link, has_screen=has_screen)

    @property
    def session(self) -> Session:
        return self.hosted.session

    @property
    def is_kept(self) -> bool:
        return self.session.save_error is None

    def start_practice(self, listener: Callable[[], object]) -> None:
        super().start_practice(listener)
        self.hosted.room.start_practice()

    def wait_for_guests(self) -> None:
        if self.session.state.is_over:
            self.hosted.wait_for_guests()

    def leave(self) -> None:
        self.hosted.close()
        super().leave()
