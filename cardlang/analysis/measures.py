"""What is measured in each game."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from cardlang.analysis import estimates
from cardlang.analysis.estimates import Column, Estimate
from cardlang.analysis.ledger import NONE, Ledger
from cardlang.analysis.study import rules_on

SHARES = ("errors", "all_lost", "first_player_wins", "wins", "normal_ending", "ending")
COUNTS = ("action", "rule", "trigger")


class Measure(NamedTuple):
    kind: str
    name: str = ""  # of an ending, action, rule or trigger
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
            return estimates.share(column)
        return estimates.mean(column, -math.inf if self.kind in ("score", "margin") else 0)


ERRORS, LENGTH, MARGIN = Measure("errors"), Measure("length"), Measure("margin")
ALL_LOST, FIRST_WINS, NORMAL_ENDING = Measure("all_lost"), Measure("first_player_wins"), Measure("normal_ending")


def columns(ledger: Ledger, games: int | None = None) -> dict[Measure, Column]:
    """Over the first so many games. A measure that none of them has is left out."""
    table = np.frombuffer(ledger.cells).reshape(-1, ledger.width)[:games]
    scores, won = table[:, ledger.SCORES : ledger.wins_at], table[:, ledger.wins_at : ledger.actions_at]
    actions, ending = table[:, ledger.actions_at :], table[:, ledger.ENDING]
    winners = won.sum(axis=1)
    found = {LENGTH: actions.sum(axis=1), ALL_LOST: winners == 0, NORMAL_ENDING: ending == NONE}
    wins = {side: won[:, side].sum(axis=1) / np.maximum(winners, 1) for side in ledger.sides}
    found |= {Measure("wins", side=side): column for side, column in wins.items()}
    if ledger.rules.goal:
        found |= {Measure("score", side=side): scores[:, side[0]] for side in ledger.sides}
    if len(wins) > 1:
        firsts = np.full(len(table), np.nan)
        for side, column in wins.items():
            firsts = np.where(np.isin(table[:, ledger.FIRST], side) & (winners > 0), column, firsts)
        found[FIRST_WINS] = firsts
        if ledger.rules.goal:
            found[MARGIN] = _margins(scores if ledger.rules.goal[0].highest else -scores, won)
    for place, name in enumerate(ledger.endings):
        if name in ledger.tally.endings:
            found[Measure("ending", name)] = ending == place
    found |= {Measure("action", name): actions[:, place] for place, name in enumerate(ledger.actions)}
    found |= _studied(ledger, len(table))
    is_finished = table[:, ledger.FINISHED] == 1
    found = {measure: np.where(is_finished, column, np.nan) for measure, column in found.items()}
    found[ERRORS] = 1 - table[:, ledger.FINISHED]
    return {measure: column for measure, column in found.items() if not np.isnan(column).all()}


def _margins(merits: Column, won: Column) -> Column:
    """From the winners to the best of the rest, which is nothing if all share the win."""
    best, rest = (np.where(won == flag, merits, -np.inf).max(axis=1) for flag in (1, 0))
    best = np.where(np.isinf(best), np.nan, best)
    return best - np.where(np.isinf(rest), best, rest)


def _studied(ledger: Ledger, games: int) -> dict[Measure, Column]:
    rules = dict.fromkeys(rule for action in ledger.rules.actions.values() for rule in rules_on(action))
    measures = [Measure("rule", name) for name in rules] + [Measure("trigger", name) for name in ledger.endings]
    found = {measure: np.full(games, np.nan) for measure in measures}
    for row, study in ledger.studies.items():
        for measure, column in found.items() if row < games else ():
            column[row] = (study.bites if measure.kind == "rule" else study.triggers)[measure.name]
    return found
