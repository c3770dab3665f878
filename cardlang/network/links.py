"""Links: where a table is, and the token that opens one seat at it."""

from __future__ import annotations

import ipaddress
import re
import secrets
import socket
import string
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from cardlang.dsl.i18n.messages import _

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
TOKEN = re.compile(r"[0-9A-Za-z]{22}")
VARIABLE = "CARDLANG_LINK"
_LOCAL_DOMAINS = (".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")
# These addresses are reserved for examples, so the route to them is the default route.
_EXAMPLE_ADDRESSES = {socket.AF_INET6: "2001:db8::1", socket.AF_INET: "192.0.2.1"}


class Address(NamedTuple):
    listen: str = LOOPBACK
    port: int | None = None  # None means the first free one of the usual ports.
    url: str | None = None  # Links begin with this, if it is not the address listened on.
    cert: str | None = None
    key: str | None = None

    @property
    def origin(self) -> str:
        if self.url:
            return self.url.rstrip("/")
        host = _own_address(":" in self.listen) if is_everywhere(self.listen) else self.listen
        return f"http{'s' * bool(self.cert)}://{f'[{host}]' if ':' in host else host}:{self.port}"

    @property
    def reach(self) -> str:
        """Tells the host who can reach the table at this address, and how safe that is."""
        if is_loopback(self.listen):
            if self.url:
                return _("The links lead through {url}. Whoever runs it can see every hand.", url=self.url)
            words = _("The links work only on this computer.")
            return words + " " + _("For others, host with --listen, or tick “Let other computers in” in the lobby.")
        words = _("Any computer that can reach this one can knock, but only a link lets it in.")
        risk = _("Nothing is encrypted, so someone who can listen in on the network could see cards or take a seat.")
        return words if self.cert else f"{words} {risk}"


def new_token() -> str:
    """A token has 131 random bits, in letters and digits alone, so that no chat program cuts a link short."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _letter in range(22))


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def is_everywhere(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_unspecified
    return False


def is_local(host: str) -> bool:
    """Whether it is on this computer or its own network, where a proxy is of no use."""
    with suppress(ValueError):
        return not ipaddress.ip_address(host).is_global
    name = host.rstrip(".")
    return "." not in name or name.endswith(_LOCAL_DOMAINS)


def is_web_address(text: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(text)
        is_plain = re.fullmatch(r"[!-~]+", text) and not (parts.query or parts.fragment or "@" in parts.netloc)
        return bool(is_plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0)
    return False


def socket_url(link: str) -> str | None:
    """The WebSocket URL for a link, or None if it is not one. Brackets or quotes pasted with it are ignored."""
    link = link.strip().strip("<>\"'").rstrip("./")
    is_link = is_web_address(link) and TOKEN.fullmatch(link.rpartition("/")[2])
    return f"ws{link[len('http') :]}/table" if is_link else None


def not_a_link() -> str:
    return _("That is not a whole link to a table. It begins with http, and ends in 22 letters and digits.")


def _own_address(prefers_ipv6: bool) -> str:
    """This computer's address on its network. Connecting a datagram socket sends nothing; it only picks a route."""
    for family in _EXAMPLE_ADDRESSES if prefers_ipv6 else [socket.AF_INET]:
        with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((_EXAMPLE_ADDRESSES[family], 9))
            found = str(probe.getsockname()[0])
            # A link-local IPv6 address is of no use without the name of the guest's own interface.
            if not found.startswith("fe80:"):
                return found
    return socket.gethostname()
