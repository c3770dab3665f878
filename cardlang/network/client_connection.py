"""A guest's connection to the host, which reconnects by itself."""

from __future__ import annotations

import itertools
import secrets
import ssl
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from typing import Any, Protocol
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, InvalidMessage, InvalidStatus, WebSocketException
from websockets.proxy import get_proxy
from websockets.sync.client import ClientConnection, connect
from websockets.uri import parse_uri

from cardlang.dsl.i18n.messages import _, in_current_language
from cardlang.network import links, protocol
from cardlang.network.host_messages import decode, one_line
from cardlang.network.protocol import Message
from cardlang.table.interface import Refused
from cardlang.table.room_interface import unreadable

RECONNECT_TIMEOUT = 600  # A lost connection is retried for this many seconds.
_REPLY_TIMEOUT = 10  # seconds
_RETRY_DELAYS = (0.05, 0.2, 0.5, 1)
_RATE_MARGIN = 0.7
_UNKNOWN_ISSUER = (2, 7, 18, 19, 20, 21)  # These are OpenSSL's codes for a certificate with no trusted issuer.


class ConnectionListener(Protocol):
    def hello_fields(self) -> Message: ...

    def hear(self, message: Message) -> None:
        """Raises `Malformed`."""

    def connection_changed(self) -> None: ...


class _GiveUp(Exception):
    """The host has ended the connection in a way that makes reconnecting useless."""


class HostConnection:
    def __init__(self, link: str, listener: ConnectionListener, trusted: str | None = None) -> None:
        """`trusted` is a certificate to accept. Raises `Refused`."""
        address = links.socket_url(link)
        if address is None:
            raise Refused(links.not_a_link())
        self.is_connected = False
        self.closed_reason: str | None = None
        self.close_code: protocol.CloseCode | None = None
        self._address, self._listener = address, listener
        self._trusted = trusted
        self._proxy: str | None = None
        self._context = _tls_context(trusted) if address.startswith("wss") else None
        self._visit = secrets.token_hex(8)
        self._connection: ClientConnection | None = None
        self._pending: dict[int, Future[Message]] = {}
        self._request_ids = itertools.count()
        self._rate_limit = protocol.TokenBucket(*(limit * _RATE_MARGIN for limit in protocol.MESSAGE_RATE))
        self._has_left = threading.Event()
        self._has_joined = False

    def open(self) -> None:
        threading.Thread(target=in_current_language(self._run), name="connection", daemon=True).start()

    def close(self) -> None:
        self._has_left.set()
        if connection := self._connection:
            connection.close()

    def ask(self, kind: str, **details: Any) -> Any:
        """Sends a request and returns the reply, or raises `Refused`. It is never resent, so no move is made twice."""
        number, connection = next(self._request_ids), self._connection
        future = self._pending[number] = Future[Message]()
        try:
            if not self.tell(kind, id=number, **details):
                raise self._disconnected_error()
            reply = future.result(_REPLY_TIMEOUT)
        except TimeoutError:
            if connection:
                connection.close_socket()
            raise self._disconnected_error() from None
        finally:
            del self._pending[number]
        if isinstance(reason := reply.get("refused"), str):
            raise Refused(one_line(reason))
        return reply.get("value")

    def tell(self, kind: str, **details: Any) -> bool:
        """Sends a message without waiting for a reply. Returns False if it could not be sent."""
        while not self._rate_limit.take():
            time.sleep(0.005)
        text, connection = protocol.encode({"type": kind, **details}), self._connection
        if len(text) > protocol.LARGEST_REQUEST:
            raise Refused(_("That is too much for one move."))
        with suppress(ConnectionClosed):
            if connection and self.is_connected:
                connection.send(text)
                return True
        return False

    def _disconnected_error(self) -> Refused:
        return Refused(self.closed_reason or _("The connection is lost. Trying again…"))

    def _run(self) -> None:
        delays, deadline = _retry_delays(), time.monotonic() + RECONNECT_TIMEOUT
        while self.closed_reason is None and not self._has_left.is_set():
            try:
                self._receive_until_closed()
            except _GiveUp as closed:
                self.closed_reason = str(closed)
            except (protocol.Malformed, RecursionError) as error:
                self.closed_reason = unreadable(error)
            except (OSError, WebSocketException, ValueError, ImportError) as error:
                if not self._has_joined or (not self.is_connected and time.monotonic() > deadline):
                    self.closed_reason = self._unreachable(error)
            if self.is_connected:
                delays, deadline = _retry_delays(), time.monotonic() + RECONNECT_TIMEOUT
            self.is_connected = False
            for future in list(self._pending.values()):
                if not future.done():
                    future.set_result({"refused": str(self._disconnected_error())})
            self._listener.connection_changed()
            self._has_left.wait(next(delays))

    def _receive_until_closed(self) -> None:
        try:
            with self._connect() as self._connection:
                hello = {"type": "hello", "version": protocol.VERSION, "visit": self._visit, "again": self._has_joined}
                self._connection.send(protocol.encode(hello | self._listener.hello_fields()))
                while not self._has_left.is_set():
                    self._dispatch(decode(self._connection.recv(None if self.is_connected else _REPLY_TIMEOUT)))
        except InvalidStatus as error:
            # Only the host's own answer is final: a tunnel may say the same while the host is away.
            if error.response.body == protocol.NOT_FOUND.encode():
                raise _GiveUp(_("The host does not know this link. Ask for it again, and copy all of it.")) from None
            raise
        except ConnectionClosed as error:
            if error.rcvd and error.rcvd.code in list(protocol.CloseCode):
                self.close_code = protocol.CloseCode(error.rcvd.code)
                raise _GiveUp(_close_reason(self.close_code)) from None
            raise

    def _connect(self) -> AbstractContextManager[ClientConnection]:
        uri = parse_uri(self._address)
        self._proxy = None if links.is_local(uri.host) else get_proxy(uri)
        return connect(
            self._address,
            ssl=self._context,
            proxy=self._proxy,
            user_agent_header=None,
            max_size=protocol.LARGEST_HOST_MESSAGE,
            compression=None,
            logger=protocol.SILENT_LOGGER,
            open_timeout=protocol.HELLO_TIMEOUT,
            ping_interval=protocol.PING_INTERVAL,
            ping_timeout=protocol.PING_INTERVAL,
            close_timeout=1,
        )

    def _dispatch(self, message: Message) -> None:
        if message["type"] == "answer":
            future = self._pending.get(protocol.field(message, "id", int))
            if future and not future.done():
                future.set_result(message)
        else:
            self.is_connected = self._has_joined = True
            self._listener.hear(message)

    def _unreachable(self, error: Exception) -> str:
        host = urlsplit(self._address).netloc
        if isinstance(error, ssl.SSLCertVerificationError):
            words = _(
                "The certificate of {host} is not trusted: {cause}.",
                host=host,
                cause=one_line(error.verify_message).rstrip("."),
            )
            return f"{words} {self._certificate_advice(error)}"
        if self._proxy:
            return _(
                "No table answers at {host} through this computer's proxy. To go without it, add {name} to NO_PROXY.",
                host=host,
                name=urlsplit(self._address).hostname,
            )
        if isinstance(error, ssl.SSLError | InvalidMessage | ConnectionResetError):
            return _(
                "Something answers at {host}, but not as a table does. Is the link just as it was sent?", host=host
            )
        if links.is_loopback(urlsplit(self._address).hostname or ""):
            return _("No table answers at {host}. Is it open? This link works only on the host's computer.", host=host)
        return _("No table answers at {host}. Is it open, and can this computer reach it?", host=host)

    def _certificate_advice(self, error: ssl.SSLCertVerificationError) -> str:
        if error.verify_code not in _UNKNOWN_ISSUER:
            return _("Ask the host to make a new one.")
        if self._trusted:
            return _("{path} does not vouch for it. Ask the host for the right file.", path=one_line(self._trusted))
        return _("If the host made it, get a copy and name that with --cert.")


def _retry_delays() -> Iterator[float]:
    return itertools.chain(_RETRY_DELAYS, itertools.repeat(_RETRY_DELAYS[-1]))


def _close_reason(code: protocol.CloseCode) -> str:
    return {
        protocol.CloseCode.CLOSED: _("The host has closed the table. If it is resumed, the same link works."),
        protocol.CloseCode.REPLACED: _("This seat has been opened somewhere else."),
        protocol.CloseCode.WRONG_VERSION: _("You and the host need the same version of cardlang."),
        protocol.CloseCode.FULL: _("The table has no room for another onlooker."),
        protocol.CloseCode.MALFORMED: _("The host could not read what this cardlang sent."),
    }[code]


def _tls_context(certificate: str | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=certificate)
    except OSError:
        raise Refused(_("{path} is not a certificate that can be read.", path=one_line(str(certificate)))) from None
