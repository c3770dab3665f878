"""One game among bots, from its seed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from cardlang.api import Game, Move, State
from cardlang.bots.roster import next_after, seat_bots
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.interpreter import flow
from cardlang.interpreter.faults import RuleError
from cardlang.interpreter.position import Result

MOST_DECISIONS = 100_000


class Played(NamedTuple):
    seed: int
    result: Result | None
    actions: Counter[str]
    fault: Diagnostic | None


def play(game: Game, seats: Sequence[str], seed: int, most_decisions: int = MOST_DECISIONS) -> Played:
    """A game that is still going after `most_decisions` has neither a result nor a fault."""
    actions: Counter[str] = Counter()
    try:
        # Only bots that remember need the log.
        state = State(flow.start(game._program, seed, logged=set(seats) != {"random"}))
        for move in islice(bots_moves(state, seats, seed), most_decisions):
            state.apply(move)
            actions[move.action] += 1
    except RuleError as error:
        return Played(seed, None, actions, error.diagnostic)
    return Played(seed, state.result, actions, None)


def bots_moves(state: State, seats: Sequence[str], seed: int) -> Iterator[Move]:
    """The next move, for as long as the caller applies them. The seats take turns at the chance to butt in."""
    bots, seat = seat_bots(seats, seed), -1
    for onlooker in cycle(bots):
        if state.is_over:
            return
        move = None if onlooker in state.to_move else bots[onlooker].interject(state, onlooker)
        if move is None:
            seat = next_after(seat, state.to_move)
            move = bots[seat].choose(state, seat)
        yield move
