"""Random players play a game on, in quick code."""

from __future__ import annotations

from collections import Counter

from cardlang.interpreter.moves import legal_moves
from cardlang.interpreter.playouts import quick_positions, random_play, random_trading
from cardlang.interpreter.playouts.bot_rng import BotRng, seat_seeds
from cardlang.interpreter.playouts.random_play import ANYTIME_CHANCE, Chosen
from cardlang.interpreter.runtime import control_flow
from cardlang.interpreter.runtime.decisions import is_sealed, reveal_choices
from cardlang.interpreter.state.pending import Pending
from cardlang.interpreter.state.position import FINISH, NOBODY, Position
from cardlang.interpreter.state.program import Program
from cardlang.interpreter.state.step_budget import QUICK_STEPS


class Playout:
    """A game among random players. If it faults, a method raises one of `CAUGHT`, and the playout is of no more use."""

    def __init__(self, s: Position, rng: list[BotRng], *, all_moves: bool) -> None:
        self._s = s
        self._rngs = rng
        self._makes_all_moves = all_moves
        self._trades_in_one_loop = all_moves and random_trading.is_plain(s.program)
        s.makes_anytime_moves, s.anytime_seat, s.last_asked = all_moves and bool(s.program.anytime), None, -1
        self._passes = len(s.program.actions)  # This is the index in `made` at which passes are counted.
        s.rng = [one.fraction for one in rng]
        s.made = [0] * (self._passes + 1)

    @classmethod
    def of_game(cls, program: Program, seed: int) -> Playout:
        """The same game that `random` bots play from this seed."""
        rng = [BotRng(one) for one in seat_seeds(seed, program.rules.players)]
        return cls(quick_positions.unstarted(program, seed), rng, all_moves=True)

    @classmethod
    def of_position(cls, s: Position, rng: BotRng, *, all_moves: bool = False) -> Playout:
        """Plays on from a copy of `s`. The players trade and make `anytime` moves only with `all_moves`."""
        return cls(quick_positions.quick_copy(s), [rng] * s.program.rules.players, all_moves=all_moves)

    def run(self, decisions: int) -> Position:
        """Plays until the game ends or so many more moves are made.

        The caller must not change the position returned.
        """
        s = self._s
        s.horizon = limit = s.revision + decisions
        choose = self._any_move if self._makes_all_moves else self._answer_or_pass
        control_flow.proceed(s)
        while (pending := s.pending) and s.revision < limit:
            s.steps = QUICK_STEPS
            if pending.market and self._trades_in_one_loop and (s.settled or not s.program.when_true):
                if chosen := random_trading.RandomTrading(s, pending, pending.market).run(self._rngs, limit):
                    self._make(s, chosen)
            elif not s.makes_anytime_moves and is_sealed(pending) and s.revision + len(pending.seats) <= limit:
                self._choose_together(s, pending)
            elif chosen := choose(s, pending):
                self._make(s, chosen)
            else:
                raise LookupError  # This happens in a sample in which a player who must move cannot.
            if s.pending is None:
                control_flow.proceed(s)
        s.horizon = 0
        return s

    def finish(self) -> None:
        """Cuts the game short, as `end game` would. `run` then plays `finish` and applies the goal."""
        if self._s.stage != FINISH:
            self._s.listed_for = NOBODY
            control_flow.finish(self._s, None)

    def actions(self) -> Counter[str]:
        """How often each action was chosen."""
        names = [*self._s.program.actions, "pass"]
        return Counter({name: count for name, count in zip(names, self._s.made, strict=True) if count})

    def _make(self, s: Position, chosen: Chosen) -> None:
        seat, action, params, choices, anytime = chosen
        s.made[action.number if action else self._passes] += 1
        quick_positions.make(
            s, seat, action, params, choices[0] if action and action.has_unwrapped_choice else choices, anytime
        )

    def _choose_together(self, s: Position, pending: Pending) -> None:
        """Moves for all who have yet to choose `at once`, in the order in which they would be asked one by one."""
        seats, plays = pending.seats, [*pending.sealed]
        if self._makes_all_moves:
            first = seats.index(random_play.next_after(s.last_asked, seats))
            seats = seats[first:] + seats[:first]
        for seat in seats:
            chosen = random_play.one_of(seat, legal_moves.groups(s, seat, False), self._rngs[seat])
            if chosen is None:
                raise LookupError
            _, action, params, choices, _ = chosen
            s.made[action.number if action else self._passes] += 1
            plays.append((seat, (action, params, choices) if action else None))
        s.revision += len(seats)
        s.last_asked, s.pending = seats[-1], None
        reveal_choices(s, pending, tuple(plays))

    def _answer_or_pass(self, s: Position, pending: Pending) -> Chosen | None:
        seat = pending.seats[0]
        groups = [legal_moves.PASS] if pending.market else legal_moves.groups(s, seat, False)
        return random_play.one_of(seat, groups, self._rngs[seat])

    def _any_move(self, s: Position, pending: Pending) -> Chosen | None:
        """The seats take turns at the chance of an `anytime` move. Quick code may have drawn for it already."""
        waiting, anytime_seat, s.anytime_seat = pending.seats, s.anytime_seat, None
        bystander = s.revision % len(self._rngs)
        if (
            anytime_seat is None
            and s.makes_anytime_moves
            and bystander not in waiting
            and s.rng[bystander]() < ANYTIME_CHANCE
        ):
            anytime_seat = bystander
        if anytime_seat is not None and (
            anytime_move := random_play.any_anytime_move(s, anytime_seat, self._rngs[anytime_seat])
        ):
            return anytime_move
        s.last_asked = seat = random_play.next_after(s.last_asked, waiting)
        if seat == anytime_seat:
            return random_play.any_answer(s, pending, seat, self._rngs[seat])
        return random_play.any_move(s, seat, self._rngs[seat])
