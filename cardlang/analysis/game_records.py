"""All that is kept of a series of games: what was played, and the running totals."""

from __future__ import annotations

from cardlang.analysis.batches import Series
from cardlang.analysis.measures import actions_of, sides_of
from cardlang.analysis.tally import Tally
from cardlang.dsl.values import Face, Value, written
from cardlang.interpreter.engine.queries import GameInfo

PLAYERS = "--players"  # Among swept values, this is the key for the number of players. No setting can have this name.


class GameRecords:
    def __init__(
        self,
        series: Series,
        settings: dict[str, str] | None = None,
        label: str = "",
        swept: dict[str, str] | None = None,
    ) -> None:
        """`swept` has the values that tell this series from the others of a sweep, and `label` has them in words."""
        game = GameInfo(series.game)
        self.series = series
        self.settings = settings or {}  # These are the settings as the user gave them.
        self.in_force = {setting.name: _text(setting.value) for setting in game.rules.settings}
        self.label = label
        self.swept = swept or {}
        self.ran_out_of_time = False
        self.rules = game.rules
        self.sides = sides_of(game)
        self.actions = actions_of(game)
        self.tally = Tally()

    def end_for_lack_of_time(self) -> None:
        """Makes the games so far the whole series, as if that many had been asked for."""
        games = self.tally.games
        self.series = self.series._replace(games=games, studied=min(games, self.series.studied))
        self.ran_out_of_time = True


def _text(value: Value, *, is_item: bool = False) -> str:
    """A value as `--set` takes it, except that a card goes by its label."""
    if isinstance(value, list):
        return f"[{', '.join(_text(item, is_item=True) for item in value)}]"
    if isinstance(value, Face):
        return value.label
    return value if isinstance(value, str) and not is_item else written(value)
