"""Improves on the policy's choice by trying its likelier moves in samples. All meet the same samples and luck."""

from __future__ import annotations

import math
import os
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, islice

from cardlang.bots.move_elimination import Race, Row
from cardlang.interpreter.engine import Move, queries
from cardlang.interpreter.engine.playouts import Rating, Samples
from cardlang.interpreter.engine.simulation import BotRng

S = dict(MOST=8, ROUNDS=8, MIX=0.9, TRUST=0.02, PRIOR=0.5, WORK=1, H=4) | eval(f"dict({os.environ.get('S', '')})")
_LEAST_CHANCE = 1e-4
_MOST_SAMPLES = 1000  # A round has at most this many, however little each takes.


class Search:
    """The search for one choice. Its budget is work, counted in steps and never in time, so a seed fixes the play."""

    def __init__(self, samples: Samples, budget: int, rng: BotRng) -> None:
        self._samples, self._budget, self.rng = samples, int(budget * S["WORK"]), rng
        self.spent = self._trials = 0
        self._moves: Sequence[Move | None] = ()
        self._rows: list[Row] = []

    def best_of(self, moves: Sequence[Move | None], rating: Rating) -> Move | None:
        self._moves, logits = moves, [math.log(max(chance, _LEAST_CHANCE)) for chance in rating.chances]
        unit, drawn = self._samples.usual_advantage, _group_of(moves[rating.preferred])
        groups = [*map(_group_of, moves)]
        chance = min(sum(one for one, group in zip(rating.chances, groups, strict=True) if group == drawn), 1)
        # Where the policy mixes its actions, always to take the one that looks a little better would be predictable.
        loyalty = S["MIX"] * 2 * math.sqrt(chance * (1 - chance)) * self.rng.below(1000) / 1000
        bonuses = {number: (S["TRUST"] * logit + loyalty * (groups[number] == drawn)) * unit for number, logit in enumerate(logits)}
        priors = {number: S["PRIOR"] * logit / unit for number, logit in enumerate(logits)}
        likeliest = sorted(bonuses, key=lambda number: -logits[number])[: S["MOST"]]
        race = Race({number: bonuses[number] for number in sorted({*likeliest, rating.preferred})}, priors)
        while len(race.candidates) > 1 and self.spent < self._budget:
            race.rows += self._try(race.candidates)
            if len(race.rows) > 2 or self.spent >= self._budget:
                race.eliminate(self.spent / self._budget)
        self._rows = race.rows
        return moves[race.candidates[0] if race.rows else rating.preferred]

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
        while self.spent < self._budget:
            self._try([0, 1, 2, 3])

    def _try(self, candidates: list[int]) -> list[Row]:
        """One round. A move that faults in a sample gets the worst value there, and if all do it is left out."""
        work = min(self._budget // S["ROUNDS"], self._budget - self.spent)
        count = min(max(work * self._trials // (max(self.spent, 1) * len(candidates)), 1), _MOST_SAMPLES)
        first = self.rng.seed()
        outcomes = self._samples.try_moves([self._moves[number] for number in candidates], range(first, first + count), S['H'])
        self._trials += count * len(candidates)
        self.spent += max(outcomes.work, 1)
        rows = []
        for values in outcomes.rows:
            if done := [value for value in values if value is not None]:
                filled = done if len(done) == len(values) else [min(done) if one is None else one for one in values]
                rows.append(dict(zip(candidates, filled, strict=True)))
        return rows


def _group_of(move: Move | None) -> object:
    """What the others could learn to foresee of a move."""
    return id(move) if move and queries.is_guessed(move) else move and move.action
