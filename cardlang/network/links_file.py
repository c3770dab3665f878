"""The file beside a hosted game's save that holds its address and tokens, so that old links work on resuming."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from cardlang import shell_quoting
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable
from cardlang.network import protocol
from cardlang.network.links import TOKEN, Address, is_web_address, new_token
from cardlang.network.protocol import Message
from cardlang.saves import disk, paths
from cardlang.saves.setup import Setup
from cardlang.table.interface import HUMAN, Refused

FORMAT = 1
_LARGEST = 65_536
_LARGEST_CHAT = 48_000  # Every release refuses a file that is over `_LARGEST`.


@dataclass
class LinksFile:
    address: Address
    tokens: list[str | None]  # There is one for each seat, or None for a bot's.
    watch_token: str
    host_seat: int | None
    unnamed: list[int]  # These seats still have their default names.
    has_begun: bool = False
    stand_ins: list[int] = field(default_factory=list)
    chat: list[Message] = field(default_factory=list)  # These are the latest `chat` messages, oldest first.

    @classmethod
    def new(cls, setup: Setup, address: Address, host_seat: int | None, unnamed: list[int]) -> LinksFile:
        tokens = [new_token() if seat.kind == HUMAN else None for seat in setup.seats]
        return cls(address, tokens, new_token(), host_seat, unnamed)

    def write_beside(self, save: Path) -> None:
        """Raises `OSError`."""
        path, document = path_beside(save), {"format": FORMAT, **asdict(self), "address": self.address._asdict()}
        while len(json.dumps({"chat": document["chat"]}, indent=2)) > _LARGEST_CHAT:
            del document["chat"][0]
        earlier = disk.read(path, _LARGEST) if path.exists() else None
        with suppress(disk.Changed):
            disk.write(path, json.dumps(document, indent=2).encode() + b"\n", earlier)


def path_beside(save: Path) -> Path:
    return save.with_name(save.name + paths.LINKS_SUFFIX)


def delete_beside(save: Path) -> None:
    with suppress(OSError):
        path_beside(save).unlink()


def read_beside(save: Path, setup: Setup) -> LinksFile | None:
    """Reads the links of a save. Returns None if the game was not hosted, and raises `Refused` if they are damaged."""
    path = path_beside(save)
    if not path.exists():
        return None
    try:
        return _read(json.loads(disk.read(path, _LARGEST)), setup)
    except (OSError, ValueError, RecursionError, protocol.Malformed):
        message = _(
            "{path} holds this game's links, but is damaged or from a newer version. For new links: {command}",
            path=disk.shown(path),
            command=f"cardlang host {printable(shell_quoting.file_argument(save))}",
        )
        raise Refused(message) from None


def _read(document: object, setup: Setup) -> LinksFile:
    where = protocol.field(document, "address", dict)
    texts = (protocol.field(where, name, str, None) for name in ("url", "cert", "key"))
    address = Address(protocol.field(where, "listen", str), protocol.field(where, "port", int), *texts)
    found = LinksFile(
        address,
        protocol.field(document, "tokens", list),
        protocol.field(document, "watch_token", str),
        protocol.field(document, "host_seat", int, None),
        protocol.field(document, "unnamed", list),
        protocol.field(document, "has_begun", bool),
        protocol.field(document, "stand_ins", list),
        _chat(document, setup),
    )
    people = [number for number, seat in enumerate(setup.seats) if seat.kind == HUMAN]
    named = [*found.unnamed, *found.stand_ins, *([] if found.host_seat is None else [found.host_seat])]
    tokens = [found.watch_token, *(token for token in found.tokens if token is not None)]
    if not (
        protocol.field(document, "format", int) == FORMAT
        and len(found.tokens) == len(setup.seats)
        and [seat for seat, token in enumerate(found.tokens) if token is not None] == people
        and all(type(one) is str and TOKEN.fullmatch(one) for one in tokens)
        and all(type(seat) is int and seat in people for seat in named)
        and address.port in range(1, 65_536)
        and (address.url is None or is_web_address(address.url))
    ):
        raise protocol.Malformed
    return found


def _chat(document: object, setup: Setup) -> list[Message]:
    """Older releases keep none. A damaged chat is left out, since the links are of use without it."""
    try:
        lines = [
            {"type": "chat", "seat": protocol.field(line, "seat", int, None)}
            | {name: printable(protocol.field(line, name, str)) for name in ("id", "name", "text")}
            for line in protocol.field(document, "chat", list)
        ]
    except protocol.Malformed:
        return []
    return [line for line in lines if line["seat"] in (None, *range(len(setup.seats)))]
