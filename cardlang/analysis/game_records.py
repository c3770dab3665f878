"""All that is kept of a series of games: a row of numbers for each."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from typing import NamedTuple

from cardlang.analysis.batches import Record, Series
from cardlang.analysis.simulation import Tally
from cardlang.dsl.values import Face, Value, written
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.rule_usage import Usage

NONE = -1
_TRADING = ("offer", "accept", "withdraw")


class Row(NamedTuple):
    seed: int
    is_finished: bool
    first: int | None
    ending: str | None
    winners: list[int]
    scores: list[int]
    actions: list[int]


class GameRecords:
    # A row holds these, then each seat's score, whether each seat won, and how often each action was used.
    SEED, FINISHED, FIRST, ENDING, SCORES = range(5)

    def __init__(self, series: Series, settings: dict[str, str] | None = None, label: str = "") -> None:
        """`label` tells this series from the others of a sweep."""
        game = GameInfo(series.game)
        self.series = series
        self.settings = settings or {}  # These are the settings as the user gave them.
        self.in_force = {setting.name: _text(setting.value) for setting in game.rules.settings}
        self.label = label
        self.rules = game.rules
        self.tally = Tally(series.game, series.seats, series.seed)
        self.actions = [name for name in game.actions if game.has_trade or name not in _TRADING] + ["pass"]
        self.endings = [trigger.name for trigger in self.rules.triggers]
        self.usages: dict[int, Usage] = {}  # The key is the game's row.
        self.cells = array("d")
        self.wins_at = self.SCORES + self.rules.players
        self.actions_at = self.wins_at + self.rules.players
        self.width = self.actions_at + len(self.actions)

    @property
    def sides(self) -> list[tuple[int, ...]]:
        """The seats of each team, or each seat alone."""
        teams = self.rules.teams or range(self.rules.players)
        return [tuple(seat for seat, its in enumerate(teams) if its == team) for team in dict.fromkeys(teams)]

    def add(self, record: Record) -> None:
        if record.usage:
            self.usages[self.tally.games] = record.usage
        self.tally.add(record)
        players = self.rules.players
        scores, winners, ending = record.result or ([0] * players, [], None)
        first = NONE if record.first is None else record.first
        row = [record.seed, record.result is not None, first, self.endings.index(ending) if ending else NONE, *scores]
        row += [seat in winners for seat in range(players)]
        row += [record.actions.get(name, 0) for name in self.actions]
        self.cells.extend(row)

    def rows(self) -> Iterator[Row]:
        for start in range(0, len(self.cells), self.width):
            row = [int(cell) for cell in self.cells[start : start + self.width]]
            yield Row(
                row[self.SEED],
                bool(row[self.FINISHED]),
                None if row[self.FIRST] == NONE else row[self.FIRST],
                None if row[self.ENDING] == NONE else self.endings[row[self.ENDING]],
                [seat for seat, has_won in enumerate(row[self.wins_at : self.actions_at]) if has_won],
                row[self.SCORES : self.wins_at],
                row[self.actions_at :],
            )


def _text(value: Value, *, is_item: bool = False) -> str:
    """A value as `--set` takes it, except that a card goes by its label."""
    if isinstance(value, list):
        return f"[{', '.join(_text(item, is_item=True) for item in value)}]"
    if isinstance(value, Face):
        return value.label
    return value if isinstance(value, str) and not is_item else written(value)
