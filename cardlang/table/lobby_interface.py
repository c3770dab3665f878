"""What a lobby screen may ask for, as plain data."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Protocol

from cardlang.dsl.i18n.messages import N_, _, translated
from cardlang.table.interface import HUMAN, Table

FRIEND = "friend"  # a person on another computer
BOT_NAMES = (N_("Ash"), N_("Birch"), N_("Cedar"), N_("Daisy"), N_("Elm"), N_("Fern"), N_("Gorse"), N_("Hazel"))


class Place(NamedTuple):
    """A seat that may have no name yet."""

    kind: str
    name: str | None = None


class Plan(NamedTuple):
    game: str
    variants: tuple[str, ...] = ()
    settings: Mapping[str, str] = {}
    seats: tuple[Place, ...] = ()
    undo: bool = False  # for several people; one alone may always undo
    listens: bool = False  # to other computers, if it is hosted

    @property
    def is_hosted(self) -> bool:
        return any(seat.kind == FRIEND for seat in self.seats)

    @property
    def has_company(self) -> bool:
        return self.is_hosted or [seat.kind for seat in self.seats].count(HUMAN) > 1


class Listing(NamedTuple):
    """A game or a variant."""

    path: str
    title: str
    about: str
    players: range
    root: str  # the path of the game that it changes, or its own
    is_bundled: bool
    fault: str | None = None


class SettingOption(NamedTuple):
    """A setting. Its values are as `--set` takes them."""

    name: str
    label: str
    description: str
    value: str
    text: str
    others: Sequence[str]  # the values that it can have, where they are few


class PlanDetails(NamedTuple):
    """What would come of a plan."""

    players: range
    dials: list[SettingOption]
    refusal: str | None


class Kept(NamedTuple):
    path: Path
    title: str
    names: tuple[str, ...]
    moves: int
    finished: bool
    when: datetime
    fault: str | None


class Opened(NamedTuple):
    damage: str | None  # if there is any, only the moves before it are played
    moves: int
    resume: Callable[[], Table]  # raises `Refused`


class Lobby(Protocol):
    @property
    def kinds(self) -> Sequence[str]:
        """Who can take a seat."""

    def listings(self) -> list[Listing]: ...

    def kept(self) -> list[Kept]:
        """Newest first."""

    def examine(self, plan: Plan) -> PlanDetails: ...

    def start(self, plan: Plan) -> Table:
        """Raises `Refused`."""

    def open(self, path: Path) -> Opened:
        """Raises `Refused`."""

    def join(self, link: str) -> Table:
        """Raises `Refused`."""


def names_of(seats: Sequence[Place]) -> list[str]:
    """A seat's usual name does not change when another seat is named."""
    taken = {seat.name for seat in seats}
    is_alone = [seat.kind for seat in seats if seat.kind in (HUMAN, FRIEND)] == [HUMAN]

    def usual(number: int, kind: str) -> str:
        if kind in (HUMAN, FRIEND):
            name = _("You") if is_alone else _("Player {n}", n=number)
        else:
            name = translated(BOT_NAMES[number - 2]) if number <= len(BOT_NAMES) else _("Bot {n}", n=number)
        return f"{name} ({number})" if name in taken else name

    return [seat.name or usual(number, seat.kind) for number, seat in enumerate(seats, 1)]
