"""Improves on the policy's choice by trying its likelier moves in samples. All meet the same samples and luck."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, cycle, islice
from typing import NamedTuple

from cardlang.bots.move_elimination import Race, Row
from cardlang.interpreter.engine import Move, queries
from cardlang.interpreter.engine.playouts import Rating, Samples
from cardlang.interpreter.engine.simulation import BotRng


class Budget(NamedTuple):
    work: int  # A choice gets this many steps. They stand in for time, so that a seed fixes the play.
    horizon: int  # A playout lasts for this many choices of each player, and then the critic judges it.
    candidates: int  # This many of the likeliest moves are tried.


_ROUNDS = 8  # About this many times in a search, the moves that are behind are dropped.
_MOST_SAMPLES = 500  # A round has at most this many, since more would tell no more.
_WORK_TO_READ_A_TRIAL = 500
_LEAST_CHANCE = 0.005  # A smaller chance says no more, since practice hardly ever tried such a move.
# These two say how much the logarithm of a move's chance in the policy counts: always, and while trials are few.
_TRUST, _TRUST_WHEN_UNSURE = 0.04, 0.3
_LOYALTY = 0.9  # In units of the usual advantage, another action must beat the one that was drawn by up to this.


class Search:
    """The search for one choice."""

    def __init__(self, samples: Samples, budget: Budget, rng: BotRng) -> None:
        self._samples, self._budget, self.rng = samples, budget, rng
        self.spent = self._trials = 0
        self._moves: Sequence[Move | None] = ()
        self._rows: list[Row] = []

    def best_of(self, moves: Sequence[Move | None], rating: Rating) -> Move | None:
        self._moves, race = moves, self._race(moves, rating)
        for _ in range(2 * _ROUNDS):
            if len(race.candidates) == 1 or self.spent >= self._budget.work:
                break
            race.rows += self._try(race.candidates)
            if len(race.rows) > 2 or self.spent >= self._budget.work:
                race.eliminate(self.spent / self._budget.work)
        self._rows = race.rows
        return moves[race.candidates[0] if race.rows else rating.preferred]

    def _race(self, moves: Sequence[Move | None], rating: Rating) -> Race:
        unit, logits = self._samples.usual_advantage, [_log(max(one, _LEAST_CHANCE)) for one in rating.chances]
        is_drawn = [_as_others_see_it(move) == _as_others_see_it(moves[rating.preferred]) for move in moves]
        chance = min(sum(compress(rating.chances, is_drawn)), 1)
        # Where the policy mixes its actions, always to take the one that looks a little better would be predictable.
        loyalty = _LOYALTY * 2 * math.sqrt(chance * (1 - chance)) * self.rng.below(1000) / 1000
        likeliest = sorted(range(len(moves)), key=lambda number: -rating.chances[number])[: self._budget.candidates]
        numbers = sorted({*likeliest, rating.preferred})
        return Race(
            {number: (_TRUST * logits[number] + loyalty * is_drawn[number]) * unit for number in numbers},
            {number: _TRUST_WHEN_UNSURE * logits[number] / unit for number in numbers},
        )

    def gain_of(self, move: Move) -> float | None:
        """How much further ahead the move left its seat than the others did on average, in the same samples."""
        number = next((number for number, other in enumerate(self._moves) if other is move), -1)
        gaps: dict[int, list[float]] = defaultdict(list)
        for row in self._rows:
            for other in row.keys() - {number} if number in row else ():
                gaps[other].append(row[number] - row[other])
        return sum(sum(found) / len(found) for found in gaps.values()) / len(gaps) if gaps else None

    def spend_rest(self, move: Move | None) -> None:
        """Spends what is left of the budget, to no purpose but to take as long as the hardest choice."""
        # Several moves are tried: one that ends the deal is quick, so the time would give an easy fold away.
        self._moves = [*islice(cycle(self._moves or [move]), 4)]
        while self.spent < self._budget.work:
            self._try([0, 1, 2, 3])

    def _try(self, candidates: list[int]) -> list[Row]:
        """One round. A move that faults in a sample gets the worst value there, and if all do it is left out."""
        work = min(self._budget.work // _ROUNDS, self._budget.work - self.spent)
        count = min(max(work * self._trials // (max(self.spent, 1) * len(candidates)), 1), _MOST_SAMPLES)
        first, moves = self.rng.seed(), [self._moves[number] for number in candidates]
        outcomes = self._samples.try_moves(moves, range(first, first + count), self._budget.horizon)
        self._trials += count * len(candidates)
        self.spent += outcomes.work + _WORK_TO_READ_A_TRIAL * count * len(candidates)
        rows = []
        for values in outcomes.rows:
            if done := [value for value in values if value is not None]:
                filled = done if len(done) == len(values) else [min(done) if one is None else one for one in values]
                rows.append(dict(zip(candidates, filled, strict=True)))
        return rows


def _as_others_see_it(move: Move | None) -> object:
    """What the others could learn to foresee of a move."""
    return id(move) if move and queries.is_guessed(move) else move and move.action


def _log(chance: float) -> float:
    """It is rounded, since the last digit of a logarithm may differ from machine to machine."""
    return round(math.log(chance), 6)
