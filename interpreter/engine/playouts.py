"""What a bot may ask of the samples of its seat.

All of it runs in WebAssembly. That back end is slow to import and a table starts without it, so it is imported late.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby

from cardlang.interpreter.engine.practice import policy_of
from cardlang.interpreter.engine.queries import GameInfo
from cardlang.interpreter.engine.state import Move, State
from cardlang.interpreter.moves import find_move, make_move
from cardlang.interpreter.moves.make_move import LegalMove
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.playouts.outcomes import Outcomes, Proposal, Rating
from cardlang.interpreter.state.errors import IllegalMove

__all__ = ["CannotThink", "Outcomes", "Proposal", "Rating", "Samples"]


class CannotThink(Exception):
    """The game is beyond the limits of WebAssembly, or it meets a fault in the sample at hand."""


@contextmanager
def _thinking() -> Iterator[None]:
    from cardlang.interpreter.backends.wasm.calls import Trap

    try:
        yield
    except Trap as trap:
        raise CannotThink from trap


class Samples:
    """The positions that one seat cannot tell from a state, as that stood when this was made.

    A seed picks one of them, and the luck of its playouts. Everything here may raise `CannotThink`.
    """

    def __init__(self, state: State, seat: int) -> None:
        from cardlang.interpreter.backends.wasm.trials import Trials

        self._s, self._seat, self._waiting = state._position, seat, LegalMove(seat)
        if not (policy := policy_of(GameInfo(state))):
            raise CannotThink
        self.usual_advantage = policy.advantage
        with _thinking():
            self._trials = Trials(self._s, seat, policy)

    @property
    def is_overlong(self) -> bool:
        """Whether the game may be going round in circles. The policy then makes random moves now and then."""
        from cardlang.interpreter.backends.wasm.learning.policy import LONGEST_GAME

        return self._s.revision > LONGEST_GAME

    def candidates(self, moves: Sequence[Move], rng: BotRng) -> list[Move | None]:
        """Those of the seat's legal moves that the policy rates, as `learning/policy.py` picks them.

        None stands for waiting, out of turn.
        """
        from cardlang.interpreter.backends.wasm.learning import policy

        with _thinking():
            has_anytime = any(move._legal_move.anytime for move in moves)
            is_spent = has_anytime and self._trials.anytime_moves_made() >= policy.MOST_ANYTIME_MOVES
        found: list[Move | None] = [] if self._s.pending and self._seat in self._s.pending.seats else [None]
        for (_, is_anytime), group in groupby(moves, lambda move: (move.action, move._legal_move.anytime)):
            some = [] if is_anytime and is_spent else [*group]
            is_many = len(some) > policy.MOST_OF_AN_ACTION
            found += [rng.pick(some) for _ in range(policy.MOST_OF_AN_ACTION)] if is_many else some
        return found[: policy.MOST_RATED]

    def rating(self, moves: Sequence[Move | None], rng: BotRng) -> Rating:
        with _thinking():
            return self._trials.rating(self._legal(moves), rng)

    def try_moves(self, moves: Sequence[Move | None], seeds: range, horizon: int) -> Outcomes:
        """A value is the lead that the seat and its partners can expect over their rivals, in the score's units.

        In a trade it is the seat's own outlook if the deal is made. None then stands for making no deal.
        """
        with _thinking():
            return self._trials.of_moves(self._legal(moves), seeds, horizon)

    def bargain(self) -> Move:
        """What the policy alone does in the open trade."""
        with _thinking():
            return self._if_legal(self._trials.bargain()) or Move(self._s, self._waiting)

    def proposals(self) -> list[Proposal[Move]]:
        """The ways to accept an offer, and the best offers to make. If an offer must be withdrawn, that is all."""
        with _thinking():
            found = self._trials.proposals()
        return [Proposal(move, *one[1:]) for one in found if (move := self._if_legal(one.move))]

    def _if_legal(self, chosen: LegalMove) -> Move | None:
        """A rule on trading may look at hidden cards, so the real position has the last word."""
        values = [value if type(value) is tuple else [value] for value in chosen.choices]
        picks = {
            slot.name: [{one}.__contains__ for one in some] for slot, some in zip(chosen.slots, values, strict=True)
        }
        with suppress(IllegalMove), make_move.scratch(self._s) as s:
            return Move(self._s, find_move.find(s, self._seat, chosen.name, picks)) if chosen.action else None
        return None

    def seems_to_gain_from(self, offer_id: int) -> bool:
        """Whether the seat could use what an open offer gives. It goes by what everyone knows, so it may be told."""
        with _thinking():
            return self._trials.seems_to_gain_from(offer_id)

    def _legal(self, moves: Sequence[Move | None]) -> list[LegalMove]:
        return [move._legal_move if move else self._waiting for move in moves]
