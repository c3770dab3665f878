"""Random players play a game on, in quick code."""

from __future__ import annotations

from collections import Counter

from cardlang.interpreter import flow, listing, moves, quick, random_play
from cardlang.interpreter.budget import QUICK_STEPS
from cardlang.interpreter.compiled import Program
from cardlang.interpreter.dice import Dice, seat_seeds
from cardlang.interpreter.position import FINISH, NOBODY, Position
from cardlang.interpreter.random_play import ASIDE_CHANCE, Chosen


class Playout:
    """Its methods raise one of `faults.CAUGHT` if the game faults, and after that it is of no use."""

    def __init__(self, s: Position, dice: list[Dice], *, lively: bool) -> None:
        self._s = s
        self._dice = dice
        self._is_lively = lively
        s.last_asked = -1
        self._passes = len(s.program.verbs)  # their place in `made`
        s.dice = [one.fraction for one in dice]
        s.made = [0] * (self._passes + 1)

    @classmethod
    def of_game(cls, program: Program, seed: int) -> Playout:
        """The very game that `random` bots play from this seed."""
        dice = [Dice(one) for one in seat_seeds(seed, program.rules.players)]
        return cls(quick.unstarted(program, seed), dice, lively=True)

    @classmethod
    def of_position(cls, s: Position, dice: Dice, *, lively: bool = False) -> Playout:
        """From any position, which is left as it is. Only `lively` players trade or make `anytime` moves."""
        return cls(quick.twin_of(s), [dice] * s.program.rules.players, lively=lively)

    def run(self, decisions: int) -> Position:
        """Until the game ends or so many more moves are made. It gives the playout's own position, to be read."""
        s = self._s
        limit = s.revision + decisions
        # Quick code cannot answer by itself where others may butt in.
        s.horizon = 0 if self._is_lively and s.program.anytime else limit
        choose = self._lively_move if self._is_lively else self._plain_move
        flow.proceed(s)
        while s.pending and s.revision < limit:
            s.steps = QUICK_STEPS
            chosen = choose(s, s.pending.seats)
            if chosen is None:
                raise LookupError  # as in a sample in which a player who must move cannot
            s.made[chosen[1].number if chosen[1] else self._passes] += 1
            s.listed_for = NOBODY
            moves.submit(s, *chosen)
            flow.proceed(s)
        s.horizon = 0
        return s

    def finish(self) -> None:
        """Cuts the game short, as `end game` would. `run` then plays `finish` and applies the goal."""
        if self._s.stage != FINISH:
            self._s.listed_for = NOBODY
            flow.finish(self._s, None)

    def actions(self) -> Counter[str]:
        """How often each was chosen."""
        names = [*self._s.program.verbs, "pass"]
        return Counter({name: count for name, count in zip(names, self._s.made, strict=True) if count})

    def _plain_move(self, s: Position, waiting: tuple[int, ...]) -> Chosen | None:
        seat = waiting[0]
        groups = [listing.PASS] if s.pending and s.pending.market else listing.groups(s, seat, False)
        return random_play.one_of(seat, groups, self._dice[seat])

    def _lively_move(self, s: Position, waiting: tuple[int, ...]) -> Chosen | None:
        """The seats take turns at the chance to butt in."""
        onlooker = s.revision % len(self._dice)
        dice = self._dice[onlooker]
        has_chance = onlooker not in waiting and s.program.anytime and dice.fraction() < ASIDE_CHANCE
        if has_chance and (aside := random_play.any_aside(s, onlooker, dice)):
            return aside
        s.last_asked = seat = random_play.next_after(s.last_asked, waiting)
        return random_play.any_move(s, seat, self._dice[seat])
