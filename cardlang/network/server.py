"""The server of a hosted table. It admits nobody without a token, and enforces the rate limits."""

from __future__ import annotations

import asyncio
import errno
import socket
import ssl
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable
from cardlang.network import protocol
from cardlang.network.browser_tabs import Tabs
from cardlang.network.connected_guest import Access, Guest, with_send_timeout
from cardlang.network.guest_requests import answer
from cardlang.network.links import LOOPBACK, Address, is_everywhere
from cardlang.network.protocol import Message, TokenBucket
from cardlang.network.room import HostedRoom
from cardlang.saves import disk
from cardlang.table.interface import Refused
from cardlang.web import files, pictures
from cardlang.web.encoding import picture_address

USUAL_PORTS = range(7420, 7440)
_CLOSE_TIMEOUT = 2  # seconds
_TIME_CREDIT = 2  # seconds


class IncomingConnection(ServerConnection):
    access: Access
    token: str
    is_tab = False

    def __init__(self, unauthenticated: dict[IncomingConnection, None], *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.unauthenticated = unauthenticated
        self.rate_limit = TokenBucket(*protocol.MESSAGE_RATE)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # asyncio does this only for its own sockets. Without it, a second message waits some 40 ms for the first.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.unauthenticated[self] = None
        if len(self.unauthenticated) > protocol.MOST_UNAUTHENTICATED:
            # The oldest is dropped, since a real guest shows its token at once.
            oldest = next(iter(self.unauthenticated))
            del self.unauthenticated[oldest]
            oldest.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.unauthenticated.pop(self, None)
        super().connection_lost(exc)

    def process_event(self, event: Any) -> None:
        """Frames are counted, not messages, since pings and fragments can flood too."""
        if self.rate_limit.take():
            super().process_event(event)
        else:
            self.transport.abort()


class TableServer:
    """Listens on a public socket for guests, and on an internal one for the host's screen and the browser tabs."""

    def __init__(self, room: HostedRoom, picture_folders: Sequence[Path]) -> None:
        self.room = room
        self._picture_folders = picture_folders
        self._servers: list[Server] = []
        self._unauthenticated: dict[IncomingConnection, None] = {}
        self._request_limits: dict[Access, TokenBucket] = defaultdict(lambda: TokenBucket(*protocol.CONNECTION_RATE))

    async def open(self) -> None:
        """Raises `Refused`."""
        address = self.room.links.address
        context = _certificate(address)
        public, internal = _listener(address), socket.create_server((LOOPBACK, 0))
        self.room.links.address = address._replace(port=public.getsockname()[1])
        self.internal_origin = f"http://{LOOPBACK}:{internal.getsockname()[1]}"
        self.tabs = Tabs(self.internal_origin)
        self.room.open()
        self._servers = [await self._serve(public, context), await self._serve(internal, None, is_internal=True)]

    async def close(self) -> None:
        for guest in self.room.guests:
            guest.close(protocol.CloseCode.CLOSED)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.tabs.wait_closed(), _CLOSE_TIMEOUT)
        for server in self._servers:
            server.close(close_connections=False)
        for connection in list(self._unauthenticated):
            connection.transport.abort()
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSE_TIMEOUT):
                await asyncio.gather(*(server.wait_closed() for server in self._servers))

    async def _serve(self, sock: socket.socket, context: ssl.SSLContext | None, *, is_internal: bool = False) -> Server:
        factory: Any = partial(IncomingConnection, self._unauthenticated)
        return await serve(
            self._handle,
            sock=sock,
            ssl=context,
            create_connection=factory,
            process_request=partial(self._authorise, is_internal),
            server_header=None,
            max_size=protocol.LARGEST_REQUEST,
            compression=None,  # The size of a compressed message could tell an eavesdropper what is in it.
            logger=protocol.SILENT_LOGGER,
            open_timeout=protocol.HELLO_TIMEOUT,
            ping_interval=protocol.PING_INTERVAL,
            ping_timeout=protocol.PING_INTERVAL,
            close_timeout=_CLOSE_TIMEOUT,
        )

    async def _authorise(self, is_internal: bool, connection: ServerConnection, request: Request) -> Response | None:
        """Checks a request's token, and returns an HTTP response, or None to let a WebSocket open."""
        assert isinstance(connection, IncomingConnection)
        token, slash, rest = request.path.partition("?")[0].removeprefix("/").partition("/")
        access = self.room.access_for(token, is_internal=is_internal)
        language = files.language_for(", ".join(request.headers.get_all("Accept-Language")))
        if access is None and "text/html" in ", ".join(request.headers.get_all("Accept")):
            with messages.using(language):
                return _response(request, files.wrong_link(), HTTPStatus.NOT_FOUND)
        if access is None:
            return connection.respond(HTTPStatus.NOT_FOUND, protocol.NOT_FOUND)
        if not self._request_limits[access].take():
            return connection.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many requests\n")
        if rest in ("table", "screen"):
            connection.access, connection.token, connection.is_tab = access, token, rest == "screen"
            return None
        if rest:
            file = files.static_files().get(rest) or self._picture(rest)
            return _response(request, file) if file else connection.respond(HTTPStatus.NOT_FOUND, "Not found\n")
        # The host has chosen a language already, by its locale or with --lang.
        language = self.room.session.language if access.is_host else language
        title = await self.room.title_in(language)
        with messages.using(language):
            page = files.page("." if slash else token, title, asks_for_a_name=self.room.asks_for_a_name(access.seat))
        return _response(request, page)

    def _picture(self, address: str) -> files.File | None:
        name = self._picture_names.get(address)
        return pictures.read(name, self._picture_folders) if name else None

    @cached_property
    def _picture_names(self) -> dict[str, str | None]:
        faces = self.room.session.first.view(None).to_dict()["game"]["faces"]
        return {picture_address(number): face.get("look", {}).get("picture") for number, face in enumerate(faces)}

    async def _handle(self, connection: ServerConnection) -> None:
        assert isinstance(connection, IncomingConnection)
        self._unauthenticated.pop(connection, None)
        with suppress(ConnectionClosed, TimeoutError):
            try:
                if connection.is_tab:
                    await self.tabs.serve(connection, connection.token, connection.access)
                else:
                    await self._serve_guest(connection)
            except protocol.Malformed:
                await with_send_timeout(connection, connection.close(protocol.CloseCode.MALFORMED))

    async def _serve_guest(self, connection: IncomingConnection) -> None:
        hello = protocol.decode(await asyncio.wait_for(connection.recv(), protocol.HELLO_TIMEOUT))
        if hello["type"] != "hello":
            raise protocol.Malformed
        if protocol.field(hello, "version", int) != protocol.VERSION:
            await connection.close(protocol.CloseCode.WRONG_VERSION)
            return
        guest = Guest(connection, connection.access, hello)
        await self.room.prepare_for(guest, hello)
        if close_code := self.room.admit(guest, hello):
            await connection.close(close_code)
            return
        delivering = asyncio.create_task(guest.deliver())
        try:
            throttled_until = 0.0
            async for text in connection:
                began = time.monotonic()
                if guest in self.room.guests:
                    await self._reply(guest, protocol.decode(text))
                # In the long run, a guest with costly requests gets at most half of the host's time.
                now = time.monotonic()
                throttled_until = max(throttled_until, began) + 2 * (now - began)
                await asyncio.sleep(max(0, throttled_until - now - _TIME_CREDIT))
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


def _response(request: Request, file: files.File, status: HTTPStatus = HTTPStatus.OK) -> Response:
    headers, body = Headers(files.HEADERS | {"Content-Type": file.type, "Connection": "close"}), file.content
    if file.compressed and "gzip" in ", ".join(request.headers.get_all("Accept-Encoding")):
        headers["Content-Encoding"], body = "gzip", file.compressed
    headers["Content-Length"] = str(len(body))
    return Response(status, status.phrase, headers, body)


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
