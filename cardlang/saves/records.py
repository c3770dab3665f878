"""A person's results, kept in one small file, since old saves are deleted and a result is slow to get from a save."""

from __future__ import annotations

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardlang.saves import disk, paths
from cardlang.saves.setup import Setup, Step

FORMAT = 1
LONGEST_PAUSE = 90  # Of a longer wait for a move, only so many seconds count as play.


class Played(NamedTuple):
    """One finished game."""

    files: list[str]  # the names of the game, its variants and its libraries
    won: bool
    score: int
    goal: str  # "highest" or "lowest", or empty if the score means nothing
    seconds: int  # It is 0 if the game was not timed.


class Recorder:
    """Times a game, and records its result if it has exactly one person, so that the result is plainly theirs."""

    def __init__(self) -> None:
        self._seconds = 0.0
        self._last_move: float | None = None
        self._has_seen_the_start = False

    def note(self, setup: Setup, steps: Sequence[Step]) -> None:
        now = time.monotonic()
        if self._last_move is None:
            self._has_seen_the_start = len(steps) <= 1
        else:
            self._seconds += min(now - self._last_move, LONGEST_PAUSE)
        self._last_move = now
        people = [number for number, seat in enumerate(setup.seats) if seat.kind == "human"]
        if len(people) != 1 or not steps or not (result := steps[-1].state.result):
            return
        goal = steps[-1].state.view(None).to_dict()["game"]["goal"]
        files = [Path(file.name).stem for file in setup.bundle.files]
        seconds = round(self._seconds) if self._has_seen_the_start else 0
        # The scores do not count when everyone loses.
        counts_as = goal[0] if goal and result.winners else ""
        played = Played(files, people[0] in result.winners, result.scores[people[0]], counts_as, seconds)
        _keep(f"{setup.bundle.name} {setup.seed}", played)


def results(name: str) -> list[Played]:
    """The finished games in which the file of this name was used. An entry that is damaged is passed over."""
    found = [_played(entry) for entry in _read().values()]
    return [played for played in found if played and name in played.files]


def _played(entry: Any) -> Played | None:
    values: list[Any] = [entry.get(field) for field in Played._fields] if isinstance(entry, dict) else []
    return Played(*values) if list(map(type, values)) == [list, bool, int, str, int] else None


def _path() -> Path:
    return paths.home() / "records.json"


def _read() -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError, LookupError, TypeError):
        return dict(json.loads(_path().read_bytes())["games"])
    return {}


def _keep(deal: str, played: Played) -> None:
    """A deal counts once, with its latest result, however often it is finished after an undo or opened again."""
    games, path = _read(), _path()
    if earlier := _played(games.get(deal)):
        played = played._replace(seconds=played.seconds or earlier.seconds)
    with suppress(OSError):
        if not games and path.exists():
            # A file that cannot be read may still be mended by hand.
            path.replace(path.with_suffix(".damaged"))
        disk.overwrite(path, json.dumps({"format": FORMAT, "games": games | {deal: played._asdict()}}) + "\n")
