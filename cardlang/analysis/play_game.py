"""One game among bots, from its seed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from cardlang.api import Game, Move, State
from cardlang.bots.registry import seat_bots
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.interpreter.engine import Result, RuleError, authoring
from cardlang.interpreter.engine.simulation import next_after

MOST_DECISIONS = 100_000
ENDLESS_CHECK_AT = 500  # After this many decisions, a game that surely cannot end is given up.


class Played(NamedTuple):
    """A game's result, or else its fault. The fault is only a warning if the game might yet have ended."""

    seed: int
    result: Result | None
    actions: Counter[str]
    fault: Diagnostic | None


def play(
    game: Game,
    seats: Sequence[str],
    seed: int,
    most_decisions: int = MOST_DECISIONS,
    watch: Callable[[State, Move], None] | None = None,
) -> Played:
    """Plays with a `State`, and so can explain a fault. `watch` is shown each move, and the game before it."""
    actions: Counter[str] = Counter()
    try:
        state = game.start(seed)
        for made, move in enumerate(bots_moves(state, seats, seed)):
            if made in (ENDLESS_CHECK_AT, most_decisions):
                fault = authoring.diagnose_long_game(state, made)
                if fault.severity == "error" or made == most_decisions:
                    return Played(seed, None, actions, fault)
            if made == most_decisions // 2:
                authoring.start_watching_loops(state)
            if watch:
                watch(state, move)
            state.apply(move)
            actions[move.action] += 1
    except RuleError as error:
        return Played(seed, None, actions, authoring.for_the_author(error))
    return Played(seed, state.result, actions, None)


def bots_moves(state: State, seats: Sequence[str], seed: int) -> Iterator[Move]:
    """Yields each next move, which the caller must apply. The seats take turns at the chance of an `anytime` move."""
    bots, seat = seat_bots(seats, seed), -1
    for bystander in cycle(bots):
        if state.is_over:
            return
        move = None if bystander in state.to_move else bots[bystander].choose_anytime_move(state, bystander)
        if move is None:
            seat = next_after(seat, state.to_move)
            move = bots[seat].choose(state, seat)
        yield move
