"""What a screen may ask of a table. All of it is plain data for one seat, so a screen cannot leak a secret."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

Plain: TypeAlias = dict[str, Any]


class Update(NamedTuple):
    view: Plain
    events: list[Plain]  # since the last update
    yours: bool  # the table waits for this seat, and will not pass for it
    fault: str | None = None  # a move ran into a fault in the game file, and was not made
    is_stopped: bool = False  # and play cannot go on
    staying_out: bool = False


class Refused(Exception):
    """The text is the reason, for the player."""


def awaits_answer(view: Plain, offer: Plain) -> bool:
    return view["seat"] in offer["to"] and view["seat"] not in offer["declined"]


class Table(Protocol):
    def sit(self, listener: Callable[[Update], None]) -> Update:
        """How things stand. Play then begins, and `listener` gets each change, on any thread."""

    def options(self, action: str, chosen: Mapping[str, Any], picked: Sequence[Any]) -> Plain:
        """The next choice of a move. Raises `Refused`."""

    def preview(self, action: str, args: Mapping[str, Any]) -> list[Plain]:
        """The events that a move would bring, up to the first that rests on luck or a secret. Raises `Refused`."""

    def submit(self, action: str, args: Mapping[str, Any], revision: int | None) -> None:
        """Raises `Refused`."""

    def stay_out(self, out: bool) -> None:
        """For the rest of this trade, pass whenever no offer awaits this seat's answer."""

    def hold(self, held: bool) -> None:
        """Asks the bots to wait, while the player is in the middle of something."""

    def leave(self) -> None: ...
