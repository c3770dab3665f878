"""What is measured in each game."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from operator import eq, mul, neg, not_
from typing import NamedTuple

from cardlang.analysis import intervals
from cardlang.analysis.columns import Column
from cardlang.analysis.first_player import opener_of
from cardlang.analysis.intervals import Estimate
from cardlang.analysis.rows import Rows
from cardlang.analysis.sums import Sums
from cardlang.dsl import limits
from cardlang.dsl.ir.statements import TRADE_ACTIONS, Decision, Do
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.rule_usage import rules_on
from cardlang.interpreter.engine.whole_games import NONE

SHARES = ("errors", "all_lost", "first_player_wins", "wins", "normal_ending", "ending")
COUNTS = ("action", "rule", "trigger")
MEAN_SCORES = ("score_per_player", "score_per_team")
STUDIED = ("rule", "trigger")  # Only the studied games have these.

_WHOLE = math.lcm(*range(1, limits.PLAYERS + 1))  # Any number of players can split this evenly.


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

    @property
    def unit(self) -> int:
        """What a value of 1 counts as in columns and sums, which hold only whole numbers."""
        return _WHOLE if self.kind in ("wins", "first_player_wins", *MEAN_SCORES) else 1

    def average(self, sums: Sums) -> float:
        return sums.total / (sums.games * self.unit)

    def estimate(self, sums: Sums) -> Estimate:
        if self.is_share:
            return intervals.share(sums.total / self.unit, sums.games)
        return intervals.mean(sums, -math.inf if self.kind in ("score", "margin", *MEAN_SCORES) else 0, self.unit)


ERRORS, LENGTH, MARGIN = Measure("errors"), Measure("length"), Measure("margin")
ALL_LOST, FIRST_WINS, NORMAL_ENDING = Measure("all_lost"), Measure("first_player_wins"), Measure("normal_ending")
PLAYER_SCORE, TEAM_SCORE = map(Measure, MEAN_SCORES)
MAIN = (LENGTH, ALL_LOST, FIRST_WINS, MARGIN, PLAYER_SCORE, TEAM_SCORE)


def sides_of(game: GameInfo) -> list[tuple[int, ...]]:
    """The seats of each team, or each seat alone."""
    teams = game.rules.teams or range(game.rules.players)
    return [tuple(seat for seat, its in enumerate(teams) if its == team) for team in dict.fromkeys(teams)]


def actions_of(game: GameInfo) -> list[str]:
    """An action that is only ever run by `do`, as an effect with no choices is, makes no move that could be counted."""
    lines = [*game.rules.statements()]
    offered = {offer.action for line in lines if isinstance(line, Decision) for offer in line.offers}
    done = {line.routine for line in lines if isinstance(line, Do)}
    moves = [
        name for name, one in game.rules.actions.items() if one in offered or one.anytime or one.effect not in done
    ]
    return [name for name in moves if game.has_trade or name not in TRADE_ACTIONS] + ["pass"]


def columns(rows: Rows) -> dict[Measure, Column]:
    """The column of each measure that these rules have. Every batch of a series gives the same measures, in order."""
    game = GameInfo(rows.game)
    errors = Column.of(rows.at(rows.layout.FINISHED)).derived(not_)
    return dict([*_outcomes(game, rows), *_studied(game, rows), (ERRORS, errors)])


def _outcomes(game: GameInfo, rows: Rows) -> Iterator[tuple[Measure, Column]]:
    def column(keys: Sequence[object]) -> Column:
        return Column.of(rows.if_finished(keys))

    layout, sides, goal = rows.layout, sides_of(game), game.rules.goal
    counts = {name: rows.counts(name) for name in actions_of(game)}
    # Partners have the same score, and win together.
    scores = [rows.at(layout.scores[side[0]]) for side in sides]
    wins = [rows.at(layout.wins[side[0]]) for side in sides]
    results = column(list(zip(*wins, rows.at(layout.OPENING_SEAT), strict=True)))
    parts = {result: _parts(sides, result[:-1]) for result in results.games_with}
    endings = column(rows.at(layout.ENDING))

    def part_of(seat: int, result: tuple[int, ...]) -> int:
        return parts[result].get(seat, 0)

    yield LENGTH, column(list(map(sum, zip(*counts.values(), strict=True))))
    yield ALL_LOST, results.derived(lambda result: not parts[result])
    yield NORMAL_ENDING, endings.derived(partial(eq, NONE))
    for side in sides:
        yield Measure("wins", side=side), results.derived(partial(part_of, side[0]))
    for side, its_scores in zip(sides, scores, strict=True) if goal else ():
        yield Measure("score", side=side), column(its_scores)
    if goal:
        totals = column(list(map(sum, zip(*scores, strict=True))))
        yield TEAM_SCORE if game.rules.teams else PLAYER_SCORE, totals.derived(partial(mul, _WHOLE // len(sides)))
    if len(sides) > 1 and not opener_of(rows.game).is_at_once:
        yield FIRST_WINS, results.derived(lambda result: part_of(result[-1], result) if parts[result] else None)
    if len(sides) > 1 and goal:
        yield MARGIN, column(_margins(scores if goal[0].highest else [list(map(neg, one)) for one in scores], wins))
    for name in dict.fromkeys(layout.endings):
        yield Measure("ending", name), endings.derived(partial(eq, layout.endings.index(name)))
    for name, its_counts in counts.items():
        yield Measure("action", name), column(its_counts)


def _parts(sides: Sequence[tuple[int, ...]], won: Sequence[int]) -> dict[int, int]:
    """For each seat that won a game, its side's part of the win."""
    winners = [side for side, has_won in zip(sides, won, strict=True) if has_won]
    seats = sum(map(len, winners))
    return {seat: _WHOLE * len(side) // seats for side in winners for seat in side}


def _margins(scores: Sequence[Sequence[int]], wins: Sequence[Sequence[int]]) -> list[int | None]:
    """The winners' lead over the best of the rest in each game, which is zero if all share the win.

    It goes through the games once for each side, which is much quicker than through the sides once for each game.
    """
    lowest = -(2**63)
    winning = losing = [lowest] * len(wins[0])
    for its_scores, its_wins in zip(scores, wins, strict=True):
        winning = [
            new if won and new > best else best for best, new, won in zip(winning, its_scores, its_wins, strict=True)
        ]
        losing = [
            best if won or new < best else new for best, new, won in zip(losing, its_scores, its_wins, strict=True)
        ]
    return [
        None if first == lowest else 0 if second == lowest else first - second
        for first, second in zip(winning, losing, strict=True)
    ]


def _studied(game: GameInfo, rows: Rows) -> Iterator[tuple[Measure, Column]]:
    """These columns end with the last game that is studied."""
    actions = [game.rules.actions[name] for name in actions_of(game) if name != "pass"]
    on_pass = [step.rule for step in game.rules.on_pass if step.rule]
    for name in dict.fromkeys([*(rule for action in actions for rule in rules_on(action)), *on_pass]):
        yield Measure("rule", name), Column.of([usage and usage.refusals[name] for usage in rows.usages])
    for name in rows.layout.endings:
        yield Measure("trigger", name), Column.of([usage and usage.triggers[name] for usage in rows.usages])
