"""The host's end of one guest's connection."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable
from contextlib import suppress
from typing import NamedTuple

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from cardlang.dsl.i18n import messages
from cardlang.network import protocol
from cardlang.network.protocol import Message


class Access(NamedTuple):
    """What a token allows."""

    seat: int | None
    is_host: bool = False


class Guest:
    """A connected guest. Its messages are queued so that nobody waits for it, and it is dropped if it falls behind."""

    def __init__(self, connection: ServerConnection, access: Access, hello: Message) -> None:
        self.seat, self.is_host = access
        self.visit: str | None = protocol.field(hello, "visit", str, None)
        self.has_screen: bool = protocol.field(hello, "screen", bool, None) or False
        self.follows_practice: bool = protocol.field(hello, "practice", bool, None) or False
        language = protocol.field(hello, "language", str, None)
        self.language: str = language if language in messages.LANGUAGES else messages.current()
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._outbox: deque[str | protocol.CloseCode] = deque()
        self._queued = self._sent = 0  # Both count characters.
        self._has_messages = asyncio.Event()

    def send(self, text: str) -> None:
        """Queues a message. It may be called from any thread."""
        if self._queued - self._sent > protocol.LARGEST_BACKLOG:
            self._loop.call_soon_threadsafe(self._connection.transport.abort)
        else:
            self._queued += len(text)
            self._enqueue(text)

    def close(self, reason: protocol.CloseCode) -> None:
        """Closes the connection once everything in the queue is sent."""
        self._enqueue(reason)

    def _enqueue(self, item: str | protocol.CloseCode) -> None:
        self._outbox.append(item)
        self._loop.call_soon_threadsafe(self._has_messages.set)

    async def deliver(self) -> None:
        with suppress(ConnectionClosed):
            while await self._has_messages.wait():
                self._has_messages.clear()
                while self._outbox:
                    item = self._outbox.popleft()
                    if isinstance(item, protocol.CloseCode):
                        await with_send_timeout(self._connection, self._connection.close(item))
                        return
                    self._sent += len(item)
                    await with_send_timeout(self._connection, self._connection.send(item))


async def with_send_timeout(connection: ServerConnection, sending: Awaitable[None]) -> None:
    """Awaits a send, and aborts the connection if it takes too long, as it would with a peer that does not read."""
    timer = asyncio.get_running_loop().call_later(protocol.SEND_TIMEOUT, connection.transport.abort)
    try:
        await sending
    finally:
        timer.cancel()
