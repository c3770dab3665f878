"""What host and guest agree on: the version, the limits, and the reasons for parting."""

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
LARGEST_NEWS = 64 * 1024 * 1024  # one message may hold the whole log
LARGEST_BACKLOG = 4 * 1024 * 1024
LONGEST_REMARK = 200
MOST_WATCHERS = 50
MOST_WATCHING_TABS = 8
MOST_STRANGERS = 64  # connections that have yet to show a link
# Each is so many at once, and then so many a second.
MESSAGES = (300, 100)
KEYSTROKES = (1000, 300)
REMARKS = (5, 1)
CONNECTIONS = (100, 5)
TABS = (10, 0.2)
# Seconds.
TO_GREET = 10
TO_TAKE_A_MESSAGE = 30
BETWEEN_PINGS = 15
LONGEST_HOLD = 20

# The library would log each address that is asked for, and so the tokens.
SILENT = logging.Logger("cardlang.network")
SILENT.disabled = True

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
    """A kind of None lets it be null or missing."""
    if not isinstance(message, dict):
        raise Malformed
    value = message.get(name)
    if (None if value is None else type(value)) not in kinds:
        raise Malformed
    return value


class Allowance:
    """A token bucket."""

    def __init__(self, at_once: float, each_second: float) -> None:
        self._most, self._rate = at_once, each_second
        self._left, self._when = at_once, time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._when = min(self._most, self._left + (now - self._when) * self._rate), now
        is_allowed = self._left >= 1
        self._left -= is_allowed
        return is_allowed
