"""What host and guest agree on: the version, the limits, the close codes and the form of a message."""

from __future__ import annotations

import json
import logging
import time
from enum import IntEnum
from typing import Any, TypeAlias

# A message as it travels. One that has been received is untrusted, and `field` checks each value that is read.
Message: TypeAlias = dict[str, Any]

VERSION = 1
NOT_FOUND = "There is nothing here.\n"

LARGEST_REQUEST = 64 * 1024
LARGEST_HOST_MESSAGE = 64 * 1024 * 1024  # One message may hold the whole log.
LARGEST_BACKLOG = 4 * 1024 * 1024
LONGEST_CHAT_MESSAGE = 200
MOST_WATCHERS = 50
MOST_UNAUTHENTICATED = 64  # These are connections that have not yet shown a token.
# Each rate limit is the size of a burst, and then the number allowed each second.
MESSAGE_RATE = (300, 100)
CHAT_RATE = (5, 1)
CONNECTION_RATE = (1000, 50)
TAB_RATE = (60, 1)
# These times are in seconds.
HELLO_TIMEOUT = 10
SEND_TIMEOUT = 30
PING_INTERVAL = 15
HEARTBEAT_INTERVAL = 2
TAB_PING_TIMEOUT = 7
LONGEST_HOLD = 20

# The library would log each address that is asked for, and so the tokens.
SILENT_LOGGER = logging.Logger("cardlang.network")
SILENT_LOGGER.disabled = True

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class CloseCode(IntEnum):
    """Close codes after which a guest does not come back by itself."""

    CLOSED = 4000
    REPLACED = 4001
    WRONG_VERSION = 4002
    FULL = 4003
    MALFORMED = 4004


class Malformed(Exception):
    pass


def encode(message: object) -> str:
    return _ENCODER.encode(message)


def decode(text: str | bytes) -> Message:
    try:
        message = json.loads(text) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        raise Malformed from None
    field(message, "type", str)
    assert isinstance(message, dict)
    return message


def field(message: object, name: str, *kinds: type | None) -> Any:
    """Reads a field, and raises `Malformed` unless it has one of these types. None lets it be null or missing."""
    if not isinstance(message, dict):
        raise Malformed
    value = message.get(name)
    if (None if value is None else type(value)) not in kinds:
        raise Malformed
    return value


class TokenBucket:
    """A rate limit that allows a burst, and then a steady rate."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._capacity, self._rate = burst, per_second
        self._left, self._refilled_at = burst, time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._refilled_at = min(self._capacity, self._left + (now - self._refilled_at) * self._rate), now
        is_allowed = self._left >= 1
        self._left -= is_allowed
        return is_allowed
