"""What is measured in each game."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardlang.analysis import intervals
from cardlang.analysis.columns import Column, column_of
from cardlang.analysis.game_records import NONE, GameRecords
from cardlang.analysis.intervals import Estimate
from cardlang.interpreter.engine.rule_usage import rules_on

SHARES = ("errors", "all_lost", "first_player_wins", "wins", "normal_ending", "ending")
COUNTS = ("action", "rule", "trigger")


class Measure(NamedTuple):
    kind: str
    name: str = ""  # This names an ending, action, rule or trigger.
    side: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        subject = self.name or "+".join(map(str, self.side))
        return f"{self.kind}.{subject}" if subject else self.kind

    @property
    def is_share(self) -> bool:
        return self.kind in SHARES

    def estimate(self, column: Column) -> Estimate:
        if self.is_share:
            return intervals.share(column)
        return intervals.mean(column, -math.inf if self.kind in ("score", "margin") else 0)


ERRORS, LENGTH, MARGIN = Measure("errors"), Measure("length"), Measure("margin")
ALL_LOST, FIRST_WINS, NORMAL_ENDING = Measure("all_lost"), Measure("first_player_wins"), Measure("normal_ending")


def columns(records: GameRecords, games: int | None = None) -> dict[Measure, Column]:
    """Each measure's column, over the first so many games. A measure that none of them has is left out."""
    cells = _Cells(records, games)
    is_finished = cells.at(records.FINISHED)
    found = {}
    for measure, values in _outcomes(records, cells):
        if not all(is_finished):
            values = (value if counts else math.nan for value, counts in zip(values, is_finished, strict=True))
        found[measure] = column_of(values)
    found |= _studied(records, len(is_finished))
    found[ERRORS] = column_of(1 - flag for flag in is_finished)
    return {measure: column for measure, column in found.items() if not all(map(math.isnan, column))}


class _Cells:
    """Reads the first rows of the records in place, since a copy would double the memory of a long run."""

    def __init__(self, records: GameRecords, games: int | None) -> None:
        self._width = records.width
        self._cells = memoryview(records.cells)[: None if games is None else games * records.width]

    def at(self, place: int) -> Column:
        return self._cells[place :: self._width]

    def between(self, start: int, stop: int) -> Iterator[tuple[float, ...]]:
        """The cells from `start` to `stop` of each row."""
        return zip(*map(self.at, range(start, stop)), strict=True)


def _outcomes(records: GameRecords, cells: _Cells) -> Iterator[tuple[Measure, Iterable[float]]]:
    """Each measure's values must be read before the next is asked for."""
    sides, goal, endings = records.sides, records.rules.goal, cells.at(records.ENDING)

    def won() -> Iterator[tuple[float, ...]]:
        return cells.between(records.wins_at, records.actions_at)

    yield LENGTH, map(sum, cells.between(records.actions_at, records.width))
    yield ALL_LOST, (not any(flags) for flags in won())
    yield NORMAL_ENDING, (ending == NONE for ending in endings)
    for side in sides:
        yield Measure("wins", side=side), (_part(side, flags) for flags in won())
    for side in sides if goal else ():
        yield Measure("score", side=side), cells.at(records.SCORES + side[0])
    if len(sides) > 1:
        side_of = {seat: side for side in sides for seat in side}
        games = zip(map(int, cells.at(records.FIRST)), won(), strict=True)
        yield FIRST_WINS, (_part(side_of[at], flags) if at != NONE and any(flags) else math.nan for at, flags in games)
        if goal:
            results = zip(cells.between(records.SCORES, records.wins_at), won(), strict=True)
            yield MARGIN, (_margin(scores, flags, 1 if goal[0].highest else -1) for scores, flags in results)
    for place, name in enumerate(records.endings):
        if name in records.tally.endings:
            yield Measure("ending", name), (ending == place for ending in endings)
    for place, name in enumerate(records.actions):
        yield Measure("action", name), cells.at(records.actions_at + place)


@lru_cache(maxsize=1024)
def _part(side: tuple[int, ...], won: tuple[float, ...]) -> float:
    """A side's part of one game's win."""
    return sum(won[seat] for seat in side) / max(sum(won), 1)


def _margin(scores: Sequence[float], won: Sequence[float], sign: int) -> float:
    """The winners' lead over the best of the rest, which is zero if all share the win."""
    winners = [sign * score for score, flag in zip(scores, won, strict=True) if flag]
    rest = [sign * score for score, flag in zip(scores, won, strict=True) if not flag]
    return max(winners) - max(rest or winners) if winners else math.nan


def _studied(records: GameRecords, games: int) -> dict[Measure, Column]:
    rules = dict.fromkeys(rule for action in records.rules.actions.values() for rule in rules_on(action))
    measures = [Measure("rule", name) for name in rules] + [Measure("trigger", name) for name in records.endings]
    found = {measure: array("d", [math.nan]) * games for measure in measures}
    for row, usage in records.usages.items():
        for measure, column in found.items() if row < games else ():
            column[row] = (usage.refusals if measure.kind == "rule" else usage.triggers)[measure.name]
    return dict(found)
