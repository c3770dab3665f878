"""Serves browser tabs. Each gets a thread, which joins the table as any guest does and so learns no more than one."""

from __future__ import annotations

import asyncio
import threading
from collections import defaultdict
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from cardlang.dsl.i18n import messages
from cardlang.network import protocol
from cardlang.network.connected_guest import Access, Guest
from cardlang.network.protocol import Message
from cardlang.network.remote_table import RemoteTable
from cardlang.table.interface import Refused
from cardlang.web.screen import WebScreen

_TRY_AGAIN_LATER = 1013
_MOST_UNANSWERED = 200
_HEARTBEAT = protocol.encode({"type": "heartbeat"})


class Tabs:
    def __init__(self, internal_origin: str) -> None:
        self._internal_origin = internal_origin
        self._open: set[asyncio.Task[object]] = set()
        self._start_limits: dict[Access, protocol.TokenBucket] = defaultdict(
            lambda: protocol.TokenBucket(*protocol.TAB_RATE)
        )

    def __len__(self) -> int:
        return len(self._open)

    async def serve(self, connection: ServerConnection, token: str, access: Access) -> None:
        hello = protocol.decode(await asyncio.wait_for(connection.recv(), protocol.HELLO_TIMEOUT))
        if not self._start_limits[access].take():
            await connection.close(_TRY_AGAIN_LATER)
            return
        tab = _Tab(Guest(connection, access, {}), f"{self._internal_origin}/{token}", hello)
        task = asyncio.current_task()
        assert task
        self._open.add(task)
        helpers = [asyncio.create_task(tab.page.deliver()), asyncio.create_task(_watch(connection, tab.page))]
        threading.Thread(target=tab.run, name="tab", daemon=True).start()
        try:
            async for text in connection:
                tab.request(protocol.decode(text))
        finally:
            self._open.discard(task)
            tab.stop()
            for helper in helpers:
                helper.cancel()

    async def wait_closed(self) -> None:
        """Each tab closes by itself once its table has, after it has been sent the last scene."""
        if self._open:
            await asyncio.wait(self._open)


class _Tab:
    def __init__(self, page: Guest, link: str, hello: Message) -> None:
        self.page, self._link = page, link
        language = protocol.field(hello, "language", str)
        self._language = language if language in messages.LANGUAGES else messages.current()
        self._name = protocol.field(hello, "name", str, None)
        self._hello = {"visit": protocol.field(hello, "visit", str), "again": protocol.field(hello, "again", bool)}
        self._screen: WebScreen | None = None
        self._is_stopped = False

    def request(self, message: Message) -> None:
        if self._screen:
            if self._screen.backlog > _MOST_UNANSWERED:
                raise protocol.Malformed
            self._screen.request(message)

    def stop(self) -> None:
        self._is_stopped = True
        if self._screen:
            self._screen.stop()

    def run(self) -> None:
        # The host's loop may have closed by the time that there is a last word to send.
        with messages.using(self._language), suppress(RuntimeError):
            try:
                if reason := self._sit():
                    self._send({"type": "closed", "reason": reason})
            finally:
                self.page.close(protocol.CloseCode.CLOSED)

    def _sit(self) -> str | None:
        """Returns why the table has closed, if it has."""
        try:
            table = RemoteTable(self._link, has_screen=True, name=self._name, hello=self._hello, sits_once=True)
        except Refused as refusal:
            return str(refusal)
        try:
            self._screen = WebScreen(table, table, self._send)
            if not self._is_stopped:
                self._screen.run()
            return table.closed_reason
        finally:
            table.leave()

    def _send(self, message: Message) -> None:
        self.page.send(protocol.encode(message))


async def _watch(connection: ServerConnection, page: Guest) -> None:
    """A page cannot see pings, so it gets heartbeats. A background tab still answers pings, but sends nothing."""
    with suppress(ConnectionClosed):
        while True:
            await asyncio.sleep(protocol.HEARTBEAT_INTERVAL)
            page.send(_HEARTBEAT)
            try:
                async with asyncio.timeout(protocol.TAB_PING_TIMEOUT):
                    await (await connection.ping())
            except TimeoutError:
                connection.transport.abort()
                return
