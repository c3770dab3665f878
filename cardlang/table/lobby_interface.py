"""What a lobby screen may ask for, as plain data."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Protocol

from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.interpreter.views.schema import Outline
from cardlang.table.interface import HUMAN, Table

FRIEND = "friend"  # a person on another computer
USUAL_PLAYERS = 4
BOT_NAMES = (N_("Ash"), N_("Birch"), N_("Cedar"), N_("Daisy"), N_("Elm"), N_("Fern"), N_("Gorse"), N_("Hazel"))


class PlannedSeat(NamedTuple):
    """A seat that may have no name yet."""

    kind: str
    name: str | None = None


class Plan(NamedTuple):
    game: str
    variants: tuple[str, ...] = ()
    settings: Mapping[str, str] = {}
    seats: tuple[PlannedSeat, ...] = ()
    undo: bool = False  # It is for several people, since one alone may always undo.
    listens: bool = False  # Other computers may connect, if the game is hosted.

    @property
    def is_hosted(self) -> bool:
        return any(seat.kind == FRIEND for seat in self.seats)

    @property
    def has_several_people(self) -> bool:
        return self.is_hosted or [seat.kind for seat in self.seats].count(HUMAN) > 1

    def for_players(self, players: int) -> Plan:
        """Drops the last seats, or adds bots."""
        return self._replace(seats=(*self.seats, *[PlannedSeat("normal")] * players)[:players])

    def with_seat(self, number: int, seat: PlannedSeat) -> Plan:
        return self._replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def toggling(self, variant: str) -> Plan:
        others = tuple(path for path in self.variants if path != variant)
        return self._replace(variants=others if variant in self.variants else (*others, variant))


class Listing(NamedTuple):
    """A game or a variant."""

    path: str
    title: str
    about: str
    players: range
    root: str  # the path of the game that it changes, or its own
    is_bundled: bool
    fault: str | None = None

    @property
    def usual_players(self) -> int:
        return min(self.players, key=lambda count: abs(count - USUAL_PLAYERS))


class Record(NamedTuple):
    """How the player has done in the games that they have finished."""

    games: int
    wins: int
    best: int | None  # score
    seconds: int | None  # that such a game has usually taken


class Preview(NamedTuple):
    game: Outline | None  # None if it cannot be started as it is
    record: Record


class SettingOption(NamedTuple):
    """A setting. Its values are as `--set` takes them."""

    name: str
    label: str
    description: str
    value: str
    text: str
    others: Sequence[str]  # the values that it can have, where they are few


class PlanDetails(NamedTuple):
    """What a plan allows, and why it cannot be started, if it cannot."""

    players: range
    settings: list[SettingOption]
    refusal: str | None


class SavedGame(NamedTuple):
    path: Path
    title: str
    names: tuple[str, ...]
    moves: int
    finished: bool
    when: datetime
    fault: str | None


class Opened(NamedTuple):
    damage: str | None  # If the save is damaged, only the moves before the damage are played.
    moves: int
    resume: Callable[[], Table]  # raises `Refused`


class Lobby(Protocol):
    @property
    def kinds(self) -> Sequence[str]:
        """The kinds of player that can take a seat."""

    def listings(self) -> list[Listing]: ...

    def kept(self) -> list[SavedGame]:
        """Newest first."""

    def preview(self, listing: Listing) -> Preview:
        """It loads the game and plays it a few times, so a screen calls it on another thread."""

    def examine(self, plan: Plan) -> PlanDetails: ...

    def start(self, plan: Plan) -> Table:
        """Raises `Refused`."""

    def open(self, path: Path) -> Opened:
        """Raises `Refused`."""

    def join(self, link: str) -> Table:
        """Raises `Refused`."""


def fitted(lobby: Lobby, plan: Plan) -> Plan:
    """Gives a plan the nearest number of players that its variants allow, and drops the settings that they lack."""
    bare = lobby.examine(plan._replace(settings={}))
    if not bare.players:
        return plan
    names = [setting.name for setting in bare.settings]
    plan = plan.for_players(min(bare.players, key=lambda count: abs(count - len(plan.seats))))
    return plan._replace(settings={name: value for name, value in plan.settings.items() if name in names or not names})


def names_of(seats: Sequence[PlannedSeat]) -> list[str]:
    """The name of each seat. A default name does not change when another seat is given a name."""
    taken = {seat.name for seat in seats}
    is_alone = [seat.kind for seat in seats if seat.kind in (HUMAN, FRIEND)] == [HUMAN]

    def usual(number: int, kind: str) -> str:
        if kind in (HUMAN, FRIEND):
            name = _("You") if is_alone else _("Player {n}", n=number)
        else:
            name = translated(BOT_NAMES[number - 2]) if number <= len(BOT_NAMES) else _("Bot {n}", n=number)
        return f"{name} ({number})" if name in taken else name

    return [seat.name or usual(number, seat.kind) for number, seat in enumerate(seats, 1)]
