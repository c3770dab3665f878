"""What a screen may ask of a table. All of it is plain data for one seat, so a screen cannot leak a secret."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

Plain: TypeAlias = dict[str, Any]


class Update(NamedTuple):
    view: Plain
    events: list[Plain]  # since the last update
    yours: bool  # the table waits for this seat, and will not pass for it
    fault: str | None = None  # a fault in the game file has stopped play


class Refused(Exception):
    """The text is the reason, for the player."""


class Table(Protocol):
    def sit(self, listener: Callable[[Update], None]) -> Update:
        """How things stand. Play then begins, and `listener` gets each change, on any thread."""

    def options(self, action: str, chosen: Mapping[str, Any], picked: Sequence[Any]) -> Plain:
        """The next choice of a move. Raises `Refused`."""

    def submit(self, action: str, args: Mapping[str, Any], revision: int) -> None:
        """Raises `Refused`."""

    def leave(self) -> None: ...
