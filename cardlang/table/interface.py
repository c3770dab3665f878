"""What a screen may ask of a table. All of it is plain data for one seat, so a screen cannot leak a secret."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, NotRequired, Protocol, TypeAlias

from cardlang.interpreter.views.schema import Event, Face, Move, Offer, Options, View
from cardlang.table.room_interface import RoomControl

# A seat, a spectator (None), or one who sees every card.
Viewer: TypeAlias = int | Literal["all"] | None
HUMAN = "human"


class Curtain(NamedTuple):
    """Hides all hands while the keyboard passes from one person to another. The view is then a spectator's."""

    waiting: list[int]  # the people whose move it is, with the likeliest first
    may_pass: bool  # they may all pass without a look at their cards


class Remark(NamedTuple):
    """What a bot says as it makes or declines an offer. It is no event of the game, and is not saved."""

    kind: str
    faces: list[Face]


# The key is the seat that speaks, and the id of the offer.
Remarks: TypeAlias = Mapping[tuple[int, int], Remark]


class Update(NamedTuple):
    view: View
    events: list[Event]  # since the last update
    yours: bool  # the table waits for this seat, and will not pass for it
    fault: str | None = None  # a move ran into a fault in the game file, and was not made
    is_stopped: bool = False  # Play cannot go on after the fault.
    staying_out: bool = False
    anew: bool = False  # The log starts again: `events` are all of it, or its end.
    curtain: Curtain | None = None
    notice: str | None = None  # for the player, and not about the game: that it could not be saved, say
    remarks: Remarks = MappingProxyType({})  # on the offers in `events`, and on those that are open


class Hint(Move):
    # How much more of a lead, in the score's units, the bot expects from it than from the others, if it measured that.
    gain: NotRequired[float]


class Refused(Exception):
    """The text is the reason, for the player."""


def awaits_answer(view: View, offer: Offer) -> bool:
    return view["seat"] in offer["to"] and view["seat"] not in offer["declined"]


class Replay(Protocol):
    @property
    def length(self) -> int:
        """How many moves there are."""

    @property
    def people(self) -> Sequence[int]: ...

    def at(self, moves: int, eyes: Viewer) -> Update:
        """The table after so many moves, with the events that led up to it."""


class Reload(NamedTuple):
    summary: str
    divergence: str | None  # where the moves stopped being legal, if they did


class Excerpt(NamedTuple):
    place: str  # file and line
    first: int  # the number of the first of the lines
    lines: list[str]
    marked: int  # the number of the line that is meant


class Workshop(Protocol):
    @property
    def reloads(self) -> Sequence[Reload]:
        """Every reload so far. New ones are only ever appended."""

    @property
    def shows_all(self) -> bool: ...

    def show_all(self, shown: bool) -> None: ...

    def play(self, seat: int | None) -> None:
        """Takes that seat, and leaves the others to bots; or with None, takes them all."""

    def source(self, refusal: str | None = None) -> Excerpt | None:
        """The game's lines that give this refusal, if any do; otherwise those that ask for the present decision."""

    def write_scenario(self) -> str:
        """Writes the position as a scenario, and returns a message that says where. Raises `Refused`."""


class Table(Protocol):
    @property
    def room_control(self) -> RoomControl | None:
        """The room and its people, at a table that is shared over a network."""

    @property
    def workshop(self) -> Workshop | None:
        """An author's tools, at a table that was opened with them."""

    @property
    def people(self) -> Sequence[int]:
        """The seats that are played from this keyboard."""

    @property
    def is_kept(self) -> bool:
        """Whether the game can be gone back to after leaving."""

    @property
    def allows_undo(self) -> bool: ...

    @property
    def practice_percent(self) -> int | None:
        """How far the bots are with practising the game, for as long as they are at it."""

    def start_practice(self, listener: Callable[[], object]) -> None:
        """Call this after the first frame. `listener` is called, on any thread, when `practice_percent` changes."""

    def sit(self, listener: Callable[[Update], None]) -> Update:
        """Returns the present state. Play then begins, and `listener` gets each change, on any thread."""

    def options(self, action: str, chosen: Mapping[str, Any], picked: Sequence[Any]) -> Options:
        """The next choice of a move. Raises `Refused`."""

    def preview(self, action: str, args: Mapping[str, Any]) -> list[Event]:
        """The events that a move would bring, up to the first that rests on luck or a secret. Raises `Refused`."""

    def submit(self, action: str, args: Mapping[str, Any], revision: int | None) -> None:
        """Raises `Refused`."""

    def stay_out(self, out: bool) -> None:
        """For the rest of this trade, pass whenever no offer awaits this seat's answer."""

    def hold(self, held: bool) -> None:
        """Asks the bots to wait, while the player is in the middle of something."""

    def set_pace(self, stretch: float) -> None:
        """Makes the bots' pauses so many times their usual length."""

    def hint(self) -> Hint:
        """The move that a bot would make in this seat. It may wait for the bots' practice. Raises `Refused`."""

    def undo_warning(self) -> str | None:
        """What the player should know before an undo, if anything. Raises `Refused` if there can be none."""

    def undo(self) -> None:
        """Goes back to the player's last decision. Raises `Refused`."""

    def hand_to(self, seat: int | None) -> None:
        """Gives the keyboard to one of the `people`. With None, it hides all hands behind the curtain."""

    def pass_unseen(self, revision: int) -> None:
        """Passes for all who are waited for behind the curtain. Raises `Refused`."""

    def replay(self) -> Replay:
        """Raises `Refused`."""

    def rematch(self) -> Table:
        """The same game and seats, with a new deal. Raises `Refused`."""

    def leave(self) -> None: ...
