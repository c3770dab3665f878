"""What a save holds: the setup of a game, and each move that was played."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from cardlang.api import Game, State, game_of
from cardlang.dsl.bundle import Bundle
from cardlang.dsl.i18n import messages
from cardlang.dsl.i18n.messages import _
from cardlang.dsl.source import printable
from cardlang.interpreter.views import schema

SEAT_KINDS = ("human", "random", "quick", "normal", "strong")
LONGEST_NAME = 20


class Seat(NamedTuple):
    name: str
    kind: str


class Setup(NamedTuple):
    bundle: Bundle
    settings: Mapping[str, str]
    seats: tuple[Seat, ...]
    seed: int
    undo: bool = True

    def start(self) -> State:
        """Raises `GameError` or `RuleError`."""
        game = _loaded(self.bundle, tuple(self.settings.items()), len(self.seats), messages.current())
        return game.start(self.seed, [_("You") if messages.is_you(seat.name) else seat.name for seat in self.seats])


class Step(NamedTuple):
    move: schema.Move
    state: State  # This is the state after the move. Play on only in a clone of it.
    automatic: bool = False  # The table made this move for a person.


def seat_name_fault(name: str) -> str | None:
    if not name.strip():
        return _("A seat needs a name.")
    if printable(name) != name or len(name) > LONGEST_NAME:
        return _("A seat's name is plain text of at most {most} letters.", most=LONGEST_NAME)
    return None


@lru_cache(maxsize=4)
def _loaded(bundle: Bundle, settings: tuple[tuple[str, str], ...], players: int, language: str) -> Game:
    """Cached, since the table and its autosave each start the game. A loaded game has the texts of one `language`."""
    return game_of(bundle.stack(), players, dict(settings))
