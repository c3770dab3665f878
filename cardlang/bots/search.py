"""Picks a move by trying each on samples of the game. All moves meet the same samples and the same luck."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle, islice

from cardlang.bots import game_profile, lookahead_playouts, playouts, yield_to_screen
from cardlang.bots.evaluation import has_rivals, lead
from cardlang.bots.move_elimination import Field, Race, Row, deviation
from cardlang.bots.playouts import Outcome, RandomPlayouts
from cardlang.bots.search_budgets import NORMAL, SearchBudget
from cardlang.interpreter.engine import Move, State, queries
from cardlang.interpreter.engine.playouts import FAULTS, PlayoutSampler, PlayoutState
from cardlang.interpreter.engine.simulation import BotRng

HORIZON = 56  # After this many decisions, a random playout is scored as it stands.
USUAL_LENGTH = 28  # A playout of more decisions than this counts for more of the budget.
USUAL_STEPS = 160  # Where a move takes more steps than this, a budget above `normal`'s is cut in proportion.
MOST_CANDIDATES = 24
FINALISTS = 8  # With no hint, a longer list of candidates is cut to this many.
LEANING = 1.5  # Playouts overrule the shallow ones only by this many standard errors.
# These two are in units of the spread of the scores, which differs from game to game.
WIN = 0.5
EVERYONE_LOSES = 16.0
# In a dilemma most of the future is known from the game's profile, so a few short playouts are enough.
DILEMMA_HORIZON = 10
DILEMMA_SHARE = 0.1
GRAVE = 0.03  # An action's risk above this is scaled by the chance that everyone loses from the present state.
LONG_PLAYOUT = 10  # A playout to the end of the game counts for this many in the budget.

# A trial takes a sample, and that sample after the move.
Trial = Callable[[PlayoutState, PlayoutState, BotRng], Outcome]


class Search:
    """The search for one choice. It reads the state only through samples."""

    def __init__(self, state: State, seat: int, effort: SearchBudget, rng: BotRng) -> None:
        self.game = game = queries.GameInfo(state)
        if effort.is_wary and not game.has_hint and game_profile.is_guesswork(game):
            effort = NORMAL  # A longer search always makes the same guess, and the rivals' varied ones beat it.
        self._sampler = PlayoutSampler(state, seat)
        self.seat = seat
        self.effort = effort
        self.rng = rng
        self.dilemma = game_profile.dilemma(game)
        self.spent = 0  # This counts playouts.
        self._moves: Sequence[Move | None] = ()
        self._spread = self.dilemma.spread if self.dilemma else 0.0
        self._random = RandomPlayouts(DILEMMA_HORIZON if self.dilemma else HORIZON, game_profile.asides(game).urgent)
        self._is_wary = effort.is_wary and not (game.has_hint or self.dilemma) and game_profile.has_short_deals(game)

    def best_of(self, moves: Sequence[Move | None]) -> Move | None:
        """None stands for waiting. Of moves that do equally well, the earliest is taken."""
        self._moves = moves
        field = list(range(len(moves)))
        if len(field) > MOST_CANDIDATES:
            field = self._shortlist(field)
        glanced = self._glances(field)
        field = [move for move in field if move in glanced]
        cares = self._cares(field)
        best, worst = max(glanced.values()), min(glanced.values())
        if self.game.has_hint:
            field.sort(key=lambda move: -glanced[move] - cares[move])
            # The hint is the author's word, so it always counts. Playouts choose among the moves that it likes best.
            race = Race(field[:4], {move: glanced[move] + cares[move] for move in field}, {})
        else:
            race = Race(field, cares, {move: LEANING * (glanced[move] - worst) / (best - worst or 1) for move in field})
        return moves[race.run(self._allowance(), self._play_out)]

    def use_up(self, move: Move | None) -> None:
        """Spends what is left of the budget, to no purpose but to take as long as the hardest choice."""
        if not self._moves:
            self._moves = [move, move]
            self._glances([0, 1])
        # Several moves are played out: one that ends the deal is quick, so the time would give an easy fold away.
        self._moves = [*islice(cycle(self._moves), 4)]
        most = self._allowance() + (self._risk_playouts() * LONG_PLAYOUT if self.dilemma else 0)
        while self.spent < most:
            self._play_out([0, 1, 2, 3][: most - self.spent])

    def _allowance(self) -> int:
        if self.game.has_hint:
            return self.effort.guided_playouts
        if self.dilemma:
            return int(self.effort.playouts * DILEMMA_SHARE)
        if not self._random.length:
            self._play_out([0])
        budget = self.effort.playouts
        if budget > NORMAL.playouts:
            steps = max(game_profile.steps_in_a_move(self.game), USUAL_STEPS)
            budget = max(budget * USUAL_STEPS // steps, NORMAL.playouts)
        if self._is_wary:
            return max(budget // lookahead_playouts.COST, NORMAL.playouts)
        return budget * USUAL_LENGTH // max(self._random.length, USUAL_LENGTH)

    def _try(self, field: Field, trial: Trial) -> dict[int, Outcome]:
        """Tries each candidate in one new sample. A move that faults there is left out."""
        seed, moves = self.rng.seed(), [self._moves[move] for move in field]
        yield_to_screen.give_way()
        world, chosen_moves = self._sampler.draw(seed, [move for move in moves if move])
        in_the_world, outcomes = iter(chosen_moves), {}
        for number, move in zip(field, moves, strict=True):
            try:  # noqa: SIM105 (`suppress` is slow)
                outcomes[number] = trial(
                    world, playouts.after(world, next(in_the_world) if move else None), BotRng(seed)
                )
            except FAULTS:
                pass
        return outcomes

    def _glance(self, world: PlayoutState, s: PlayoutState, rng: BotRng) -> Outcome:
        return playouts.glance(s, self.seat, world, rng) if self.game.has_hint else playouts.at_once(s)

    def _glances(self, field: Field) -> Row:
        """Each move's mean value in shallow playouts.

        Moves that lose for everyone at once are dropped if others remain.
        """
        found: dict[int, list[float]] = defaultdict(list)
        fatal, previous, repeats = set(field), None, 0

        def trial(world: PlayoutState, s: PlayoutState, rng: BotRng) -> Outcome:
            is_fatal = s.result and not s.result.winners
            outcome = self._glance(world, s, rng)
            return outcome if is_fatal else outcome._replace(winners=outcome.winners or None)

        for _ in range(max(1 if self.game.has_hint else 2, self.effort.glances // len(field))):
            outcomes = self._try(field, trial)
            fatal -= {move for move, outcome in outcomes.items() if outcome.winners != []}
            row = {move: lead(self.game.rules, self.seat, outcome.standings) for move, outcome in outcomes.items()}
            for move, value in row.items():
                found[move].append(value)
            repeats, previous = (repeats + 1 if row == previous else 0), row
            if repeats > 1:
                break
        kept = [move for move in found if move not in fatal] or found
        return {move: sum(found[move]) / len(found[move]) for move in kept} or dict.fromkeys(field, 0)

    def _guided(self, world: PlayoutState, s: PlayoutState, rng: BotRng) -> Outcome:
        return playouts.guided(s, self.seat, rng)

    def _play_out(self, field: Field) -> Row | None:
        self.spent += len(field)
        has_hint = self.game.has_hint
        unguided: Trial = partial(lookahead_playouts.wary, self._random) if self._is_wary else self._random
        outcomes = self._try(field, self._guided if has_hint else unguided)
        if not outcomes:
            return None
        row = {move: lead(self.game.rules, self.seat, outcome.standings) for move, outcome in outcomes.items()}
        if not has_hint:
            self._spread = self._spread or deviation([*row.values()]) or 0.0
            spread = self._spread or 1
            for move, outcome in outcomes.items():
                if outcome.winners:
                    row[move] += WIN * spread * (self.seat in outcome.winners)
                elif outcome.winners is not None and has_rivals(self.game.rules):
                    row[move] -= EVERYONE_LOSES * spread
        return dict.fromkeys(field, min(row.values())) | row

    def _shortlist(self, field: Field) -> Field:
        """Rates the parts that moves are made of, such as each card of three, and keeps the moves with the best."""
        parts = [queries.move_features(move) if move else [] for move in self._moves]
        gains: dict[Hashable, list[float]] = defaultdict(list)
        has_hint = self.game.has_hint
        for _ in range(max(4, (self.effort.glances if has_hint else self._allowance()) // FINALISTS)):
            some = sorted({self.rng.pick(field) for _ in range(FINALISTS * (1 + 2 * has_hint))})
            row = self._glances_once(some) if has_hint else self._play_out(some)
            mean = sum(row.values()) / len(row) if row else 0
            for move, value in (row or {}).items():
                for part in parts[move]:
                    gains[part].append(value - mean)
        worth = {part: sum(found) / (len(found) + 1) for part, found in gains.items()}
        ranked = sorted(field, key=lambda move: -sum([worth.get(part, 0) for part in parts[move]]))
        idle = [move for move in field if not parts[move]]
        return sorted({*idle, *ranked[: MOST_CANDIDATES if has_hint else FINALISTS]})

    def _glances_once(self, field: Field) -> Row:
        outcomes = self._try(field, self._glance)
        return {move: lead(self.game.rules, self.seat, outcome.standings) for move, outcome in outcomes.items()}

    def _cares(self, field: Field) -> Row:
        """What each move is worth for making it less likely, or more, that everyone loses."""
        if not self.dilemma:
            return dict.fromkeys(field, 0)
        names = {number: move.action if (move := self._moves[number]) else "pass" for number in field}
        perils = {move: self.dilemma.perils.get(name, 0) for move, name in names.items()}
        scale = self._danger() / self.dilemma.danger if max(perils.values()) > GRAVE else 1
        stake = EVERYONE_LOSES * self.dilemma.spread
        return {move: -peril * scale * stake for move, peril in perils.items()}

    def _risk_playouts(self) -> int:
        return max(self.effort.playouts // 25, 1)

    def _danger(self) -> float:
        """The chance that everyone loses from here, in random play."""
        lost, count = 0, self._risk_playouts()
        for _ in range(count):
            self.spent += LONG_PLAYOUT
            s = self._sampler.draw(self.rng.seed())[0]
            with suppress(*FAULTS):
                play_on = s.playout(self.rng)
                for _ in range(game_profile.LONGEST_GAME // 50):
                    yield_to_screen.give_way()
                    if result := play_on(50).result:
                        lost += not result.winners
                        break
        return lost / count
