"""The doors of a hosted table. Nothing gets past them without a token, or faster than the limits allow."""

from __future__ import annotations

import asyncio
import errno
import socket
import ssl
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable
from cardlang.network import browser, protocol
from cardlang.network.guest_connection import Guest, Ticket, in_good_time
from cardlang.network.guest_requests import answer
from cardlang.network.links import LOOPBACK, Address, is_everywhere
from cardlang.network.protocol import Message
from cardlang.network.room import HostedRoom
from cardlang.saves import disk
from cardlang.table.interface import Refused

USUAL_PORTS = range(7420, 7440)
_TO_SAY_GOODBYE = 2  # seconds
_CREDIT = 2  # seconds


class Caller(ServerConnection):
    ticket: Ticket
    token: str
    is_tab = False

    def __init__(self, strangers: dict[Caller, None], *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.strangers = strangers
        self.allowance = protocol.Allowance(*protocol.MESSAGES)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # asyncio does this only for its own sockets. Without it, a second message waits some 40 ms for the first.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.strangers[self] = None
        if len(self.strangers) > protocol.MOST_STRANGERS:
            # The oldest goes, since a real guest shows its link at once.
            oldest = next(iter(self.strangers))
            del self.strangers[oldest]
            oldest.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.strangers.pop(self, None)
        super().connection_lost(exc)

    def process_event(self, event: Any) -> None:
        """Frames are counted, not messages, since pings and fragments can flood too."""
        if self.allowance.take():
            super().process_event(event)
        else:
            self.transport.abort()


class TableServer:
    """The outer one is for guests. The inner one, on loopback, is for the host's screen and the browsers' processes."""

    def __init__(self, room: HostedRoom) -> None:
        self.room = room
        self._servers: list[Server] = []
        self._strangers: dict[Caller, None] = {}
        self._knocks: dict[Ticket, protocol.Allowance] = defaultdict(lambda: protocol.Allowance(*protocol.CONNECTIONS))

    async def open(self) -> None:
        """Raises `Refused`."""
        address = self.room.list.address
        context = _certificate(address)
        outer, inner = _listener(address), socket.create_server((LOOPBACK, 0))
        self.room.list.address = address._replace(port=outer.getsockname()[1])
        self.inner_origin = f"http://{LOOPBACK}:{inner.getsockname()[1]}"
        self.tabs = browser.Tabs(self.inner_origin)
        self.room.open()
        self._servers = [await self._serve(outer, context), await self._serve(inner, None, is_inside=True)]

    async def close(self) -> None:
        await self.tabs.close()
        for guest in self.room.guests:
            guest.part(protocol.CloseCode.CLOSED)
        for server in self._servers:
            server.close(close_connections=False)
        for stranger in list(self._strangers):
            stranger.transport.abort()
        with suppress(TimeoutError):
            async with asyncio.timeout(_TO_SAY_GOODBYE):
                await asyncio.gather(*(server.wait_closed() for server in self._servers))

    async def _serve(self, door: socket.socket, context: ssl.SSLContext | None, *, is_inside: bool = False) -> Server:
        connection: Any = partial(Caller, self._strangers)
        return await serve(
            self._attend,
            sock=door,
            ssl=context,
            create_connection=connection,
            process_request=partial(self._check, is_inside),
            compression=None,  # the size of a packed message could tell an eavesdropper what is in it
            server_header=None,
            logger=protocol.SILENT,
            max_size=protocol.LARGEST_REQUEST,
            open_timeout=protocol.TO_GREET,
            ping_interval=protocol.BETWEEN_PINGS,
            ping_timeout=protocol.BETWEEN_PINGS,
            close_timeout=_TO_SAY_GOODBYE,
        )

    def _check(self, is_inside: bool, caller: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket open."""
        assert isinstance(caller, Caller)
        token, slash, rest = request.path.partition("?")[0].removeprefix("/").partition("/")
        ticket = self.room.ticket_for(token, is_inside=is_inside)
        if ticket is None:
            return caller.respond(HTTPStatus.NOT_FOUND, protocol.NOT_FOUND)
        if not self._knocks[ticket].take():
            return caller.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many requests\n")
        if rest == "table" or (rest == "screen" and browser.is_installed() and not is_inside):
            caller.ticket, caller.token, caller.is_tab = ticket, token, rest == "screen"
            return None
        return browser.file(token, rest, is_folder=bool(slash))

    async def _attend(self, caller: ServerConnection) -> None:
        assert isinstance(caller, Caller)
        self._strangers.pop(caller, None)
        with suppress(ConnectionClosed, TimeoutError):
            try:
                if caller.is_tab:
                    caller.allowance = protocol.Allowance(*protocol.KEYSTROKES)
                    await self.tabs.attend(caller, caller.token, caller.ticket.seat)
                else:
                    await self._welcome(caller)
            except protocol.Malformed:
                await in_good_time(caller, caller.close(protocol.CloseCode.MALFORMED))

    async def _welcome(self, caller: Caller) -> None:
        hello = protocol.decode(await asyncio.wait_for(caller.recv(), protocol.TO_GREET))
        if hello["type"] != "hello":
            raise protocol.Malformed
        if protocol.field(hello, "version", int) != protocol.VERSION:
            await caller.close(protocol.CloseCode.WRONG_VERSION)
            return
        guest = Guest(caller, caller.ticket, hello)
        if parting := self.room.admit(guest, hello):
            await caller.close(parting)
            return
        delivering = asyncio.create_task(guest.deliver())
        try:
            paid_up_at = 0.0
            async for text in caller:
                began = time.monotonic()
                if guest in self.room.guests:
                    await self._reply(guest, protocol.decode(text))
                # In the long run, a guest with dear requests gets at most half of the host's time.
                now = time.monotonic()
                paid_up_at = max(paid_up_at, began) + 2 * (now - began)
                await asyncio.sleep(max(0, paid_up_at - now - _CREDIT))
        finally:
            self.room.dismiss(guest)
            delivering.cancel()

    async def _reply(self, guest: Guest, request: Message) -> None:
        number = protocol.field(request, "id", int, None)
        try:
            reply = {"value": await answer(self.room, guest, request)}
        except Refused as refusal:
            reply = {"refused": str(refusal)}
        except RecursionError:
            raise protocol.Malformed from None
        if number is not None:
            guest.send(protocol.encode({"type": "answer", "id": number, **reply}))


def _listener(address: Address) -> socket.socket:
    family, cause = socket.AF_INET6 if ":" in address.listen else socket.AF_INET, ""
    takes_both = family == socket.AF_INET6 and is_everywhere(address.listen) and socket.has_dualstack_ipv6()
    for port in USUAL_PORTS if address.port is None else [address.port]:
        try:
            return socket.create_server((address.listen, port), family=family, dualstack_ipv6=takes_both)
        except (OSError, ValueError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                cause = _("something else is using port {port}. Is this game hosted already?", port=port)
                cause += " " + _("If not, cardlang host takes a game or a save, and another --port.")
            else:
                cause = _("this computer has no such address, or may not use port {port}.", port=port)
    raise Refused(_("Cannot listen on {address}: {cause}", address=printable(address.listen), cause=cause))


def _certificate(address: Address) -> ssl.SSLContext | None:
    if not address.cert:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    files = printable(", ".join(filter(None, [address.cert, address.key])))
    try:
        context.load_cert_chain(address.cert, address.key, password="")
    except (ssl.SSLError, ValueError):
        cause = _("they must be a certificate and its key, in PEM form and with no password")
    except OSError as error:
        cause = disk.cause(error)
    else:
        return context
    raise Refused(_("Cannot use {files}: {cause}.", files=files, cause=cause))
