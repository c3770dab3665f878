"""One connection, as the host sees it."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable
from contextlib import suppress
from typing import NamedTuple

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from cardlang.network import protocol
from cardlang.network.protocol import Message


class Ticket(NamedTuple):
    """What a token allows."""

    seat: int | None
    is_host: bool = False


class Guest:
    """Nobody waits for a guest: what it is sent queues up, and one that falls too far behind is dropped."""

    def __init__(self, connection: ServerConnection, ticket: Ticket, hello: Message) -> None:
        self.seat, self.is_host = ticket
        self.visit: str | None = protocol.field(hello, "visit", str, None)
        self.has_screen: bool = protocol.field(hello, "screen", bool, None) or False
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._outbox: deque[str | protocol.CloseCode] = deque()
        self._queued = self._sent = 0  # characters
        self._has_mail = asyncio.Event()

    def send(self, text: str) -> None:
        """From any thread."""
        if self._queued - self._sent > protocol.LARGEST_BACKLOG:
            self._loop.call_soon_threadsafe(self._connection.transport.abort)
        else:
            self._queued += len(text)
            self._post(text)

    def part(self, reason: protocol.CloseCode) -> None:
        """After all that is queued."""
        self._post(reason)

    def _post(self, item: str | protocol.CloseCode) -> None:
        self._outbox.append(item)
        self._loop.call_soon_threadsafe(self._has_mail.set)

    async def deliver(self) -> None:
        with suppress(ConnectionClosed):
            while await self._has_mail.wait():
                self._has_mail.clear()
                while self._outbox:
                    item = self._outbox.popleft()
                    if isinstance(item, protocol.CloseCode):
                        await in_good_time(self._connection, self._connection.close(item))
                        return
                    self._sent += len(item)
                    await in_good_time(self._connection, self._connection.send(item))


async def in_good_time(connection: ServerConnection, sending: Awaitable[None]) -> None:
    """A peer that does not read would keep it waiting for ever."""
    timer = asyncio.get_running_loop().call_later(protocol.TO_TAKE_A_MESSAGE, connection.transport.abort)
    try:
        await sending
    finally:
        timer.cancel()
