"""Picks a move by trying each on samples of the game. All moves meet the same samples and the same luck."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import cycle, islice

from cardlang.bots import game_profile
from cardlang.bots.move_elimination import ROUNDS, Candidates, Race, Row, deviation
from cardlang.bots.search_budgets import NORMAL, SearchBudget
from cardlang.interpreter.engine import Move, State, queries
from cardlang.interpreter.engine.playouts import ALL_LOST, LEFT_OUT, WON, Method, Outcomes, Playout, Samples
from cardlang.interpreter.engine.simulation import BotRng

HORIZON = 56  # After this many decisions, a random playout is scored as it stands.
USUAL_LENGTH = 28  # A playout of more decisions than this counts for more of the budget.
USUAL_STEPS = 160  # Where a move takes more steps than this, a budget above `normal`'s is cut in proportion.
MOST_CANDIDATES = 24
FINALISTS = 8  # With no hint, a longer list of candidates is cut to this many.
SHALLOW_PRIOR = 1.5  # Playouts overrule the shallow ones only by this many standard errors.
# These two are in units of the spread of the scores, which differs from game to game.
WIN = 0.5
EVERYONE_LOSES = 16.0
# In a dilemma most of the future is known from the game's profile, so a few short playouts are enough.
DILEMMA_HORIZON = 10
DILEMMA_SHARE = 0.1
SERIOUS_RISK = 0.03  # An action's risk above this is scaled by the chance that everyone loses from the present state.
LONG_PLAYOUT = 10  # A playout to the end of the game counts for this many in the budget.
LOOKAHEAD_COST = 5  # A playout in which the players look ahead costs as much as this many random ones.


class Search:
    """The search for one choice. It reads the state only through samples."""

    def __init__(self, state: State, seat: int, budget: SearchBudget, rng: BotRng) -> None:
        self.game = game = queries.GameInfo(state)
        if budget.avoids_overfitting and not game.has_hint and game_profile.is_guesswork(game):
            budget = NORMAL  # A longer search always makes the same guess, and the rivals' varied ones beat it.
        self._samples = Samples(state, seat)
        self.seat = seat
        self.budget = budget
        self.rng = rng
        self.dilemma = game_profile.dilemma(game)
        self.spent = 0  # This counts playouts.
        self._moves: Sequence[Move | None] = ()
        self._leads: list[Row] = []  # These are the playouts' results in the goal's units, before any bonus.
        self._spread = self.dilemma.spread if self.dilemma else 0.0
        self._length = 0  # This is one more than the number of decisions in the first playout.
        self._shallow = Method(Playout.SHALLOW if game.has_hint else Playout.NONE)
        self._deep = Method(Playout.GUIDED)
        if not game.has_hint:
            looks_ahead = budget.avoids_overfitting and not self.dilemma and game_profile.has_short_deals(game)
            self._deep = Method(
                Playout.LOOKAHEAD if looks_ahead else Playout.RANDOM,
                DILEMMA_HORIZON if self.dilemma else HORIZON,
                game_profile.anytime_actions(game).urgent,
            )

    def best_of(self, moves: Sequence[Move | None]) -> Move | None:
        """None stands for waiting. Of moves that do equally well, the earliest is taken."""
        self._moves = moves
        candidates = list(range(len(moves)))
        if len(candidates) > MOST_CANDIDATES:
            candidates = self._shortlist(candidates)
        shallow = self._shallow_values(candidates)
        is_blind, shallow = not shallow, shallow or dict.fromkeys(candidates, 0)
        candidates = [move for move in candidates if move in shallow]
        risk_values = self._risk_values(candidates)
        best, worst = max(shallow.values()), min(shallow.values())
        if self.game.has_hint:
            candidates.sort(key=lambda move: -shallow[move] - risk_values[move])
            # The hint is the author's word, so it always counts. Playouts choose among the moves that it likes best.
            race = Race(candidates[:4], {move: shallow[move] + risk_values[move] for move in candidates}, {})
        else:
            race = Race(
                candidates,
                risk_values,
                {move: SHALLOW_PRIOR * (shallow[move] - worst) / (best - worst or 1) for move in candidates},
            )
        winner = race.run(self._playout_budget(), self._play_out)
        if is_blind and not race.rows and moves[winner]:
            # No trial has worked. Always to take the first move could keep a game from ending.
            return self.rng.pick(moves)
        return moves[winner]

    def gain_of(self, move: Move) -> float | None:
        """How much further ahead the move left its seat than the others did on average, in the same samples.

        It is None if the search did not measure that in the goal's units, as in a game with a hint.
        """
        number = next((number for number, other in enumerate(self._moves) if other is move), -1)
        gaps: dict[int, list[float]] = defaultdict(list)
        for row in self._leads:
            for other in row.keys() - {number} if number in row else ():
                gaps[other].append(row[number] - row[other])
        return sum(sum(found) / len(found) for found in gaps.values()) / len(gaps) if gaps else None

    def spend_rest(self, move: Move | None) -> None:
        """Spends what is left of the budget, to no purpose but to take as long as the hardest choice."""
        if not self._moves:
            self._moves = [move, move]
            self._shallow_values([0, 1])
        # Several moves are played out: one that ends the deal is quick, so the time would give an easy fold away.
        self._moves = [*islice(cycle(self._moves), 4)]
        most = self._playout_budget() + (self._risk_playouts() * LONG_PLAYOUT if self.dilemma else 0)
        while self.spent < most:
            left = most - self.spent
            self._play_out([0, 1, 2, 3][:left], max(1, min(left, most // ROUNDS) // 4))

    def _playout_budget(self) -> int:
        if self.game.has_hint:
            return self.budget.guided_playouts
        if self.dilemma:
            return int(self.budget.playouts * DILEMMA_SHARE)
        if not self._length:
            self._play_out([0], 1)
        count = self.budget.playouts
        if count > NORMAL.playouts:
            steps = max(game_profile.steps_in_a_move(self.game), USUAL_STEPS)
            count = max(count * USUAL_STEPS // steps, NORMAL.playouts)
        if self._deep.playout is Playout.LOOKAHEAD:
            return max(count // LOOKAHEAD_COST, NORMAL.playouts)
        return count * USUAL_LENGTH // max(self._length, USUAL_LENGTH)

    def _seeds(self, count: int) -> range:
        first = self.rng.seed()
        return range(first, first + count)

    def _try(self, candidates: Candidates, method: Method, samples: int) -> list[Outcomes]:
        """Tries each candidate in so many new samples."""
        return self._samples.try_moves([self._moves[move] for move in candidates], method, self._seeds(samples))

    def _shallow_values(self, candidates: Candidates) -> Row:
        """Each move's mean value in shallow playouts.

        Moves that lose for everyone at once are dropped if others remain, and so are those that always fault.
        """
        found: dict[int, list[float]] = defaultdict(list)
        fatal, previous, repeats = set(candidates), None, 0
        for _ in range(max(1 if self.game.has_hint else 2, self.budget.shallow_playouts // len(candidates))):
            (outcomes,) = self._try(candidates, self._shallow, 1)
            row = _row(candidates, outcomes)
            fatal -= {
                move
                for move, ending in zip(candidates, outcomes.endings, strict=True)
                if move in row and ending != ALL_LOST
            }
            for move, value in row.items():
                found[move].append(value)
            repeats, previous = (repeats + 1 if row == previous else 0), row
            if repeats > 1:
                break
        kept = [move for move in found if move not in fatal] or found
        return {move: sum(found[move]) / len(found[move]) for move in kept}

    def _play_out(self, candidates: Candidates, samples: int) -> list[Row]:
        """A move that faults in a sample gets the worst value there. A sample in which all do is left out."""
        self.spent += len(candidates) * samples
        rows = []
        for outcomes in self._try(candidates, self._deep, samples):
            if row := _row(candidates, outcomes):
                self._length = self._length or outcomes.lengths[candidates.index(next(iter(row)))] + 1
                if not self.game.has_hint:
                    self._leads.append(dict(row))
                    self._add_stakes(row, candidates, outcomes.endings)
                rows.append(row if len(row) == len(candidates) else dict.fromkeys(candidates, min(row.values())) | row)
        return rows

    def _add_stakes(self, row: Row, candidates: Candidates, endings: list[int]) -> None:
        self._spread = self._spread or deviation([*row.values()])
        spread = self._spread or 1
        for move, ending in zip(candidates, endings, strict=True):
            if ending == WON:
                row[move] += WIN * spread
            elif ending == ALL_LOST and game_profile.has_rivals(self.game):
                row[move] -= EVERYONE_LOSES * spread

    def _shortlist(self, candidates: Candidates) -> Candidates:
        """Rates the parts that moves are made of, such as each card of three, and keeps the moves with the best."""
        parts = [queries.move_features(move) if move else [] for move in self._moves]
        gains: dict[Hashable, list[float]] = defaultdict(list)
        has_hint = self.game.has_hint
        for _ in range(max(4, (self.budget.shallow_playouts if has_hint else self._playout_budget()) // FINALISTS)):
            some = sorted({self.rng.pick(candidates) for _ in range(FINALISTS * (1 + 2 * has_hint))})
            rows = [_row(some, *self._try(some, self._shallow, 1))] if has_hint else self._play_out(some, 1)
            for row in filter(None, rows):
                mean = sum(row.values()) / len(row)
                for move, value in row.items():
                    for part in parts[move]:
                        gains[part].append(value - mean)
        worth = {part: sum(found) / (len(found) + 1) for part, found in gains.items()}
        ranked = sorted(candidates, key=lambda move: -sum([worth.get(part, 0) for part in parts[move]]))
        idle = [move for move in candidates if not parts[move]]
        return sorted({*idle, *ranked[: MOST_CANDIDATES if has_hint else FINALISTS]})

    def _risk_values(self, candidates: Candidates) -> Row:
        """What each move is worth for making it less likely, or more, that everyone loses."""
        if not self.dilemma:
            return dict.fromkeys(candidates, 0)
        names = {number: move.action if (move := self._moves[number]) else "pass" for number in candidates}
        risks = {move: self.dilemma.risks.get(name, 0) for move, name in names.items()}
        scale = self._loss_chance() / self.dilemma.loss_chance if max(risks.values()) > SERIOUS_RISK else 1
        stake = EVERYONE_LOSES * self.dilemma.spread
        return {move: -risk * scale * stake for move, risk in risks.items()}

    def _risk_playouts(self) -> int:
        return max(self.budget.playouts // 25, 1)

    def _loss_chance(self) -> float:
        """The chance that everyone loses from here, in random play."""
        count, method = self._risk_playouts(), Method(Playout.TO_THE_END, game_profile.LONGEST_GAME)
        self.spent += LONG_PLAYOUT * count
        outcomes = self._samples.try_moves([None], method, self._seeds(count))
        return sum(endings == [ALL_LOST] for _, endings, _ in outcomes) / count


def _row(candidates: Candidates, outcomes: Outcomes) -> Row:
    """A move that has met a fault is left out."""
    trials = zip(candidates, outcomes.values, outcomes.endings, strict=True)
    return {move: value for move, value, ending in trials if ending != LEFT_OUT}
