"""One game among bots, from its seed."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from cardlang.api import Game, Move, State
from cardlang.bots.roster import next_after, seat_bots
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.interpreter import flow, moves
from cardlang.interpreter.endless import endless
from cardlang.interpreter.faults import RuleError
from cardlang.interpreter.position import Position, Result
from cardlang.interpreter.referee import for_the_author
from cardlang.interpreter.tracing import LAST_MOVES, with_last_moves

MOST_DECISIONS = 100_000
_FIRST_DOUBT = 500  # decisions, after which a game that surely cannot end is given up


class Played(NamedTuple):
    """It has a result, or else a fault: a warning if it might yet have ended."""

    seed: int
    result: Result | None
    actions: Counter[str]
    fault: Diagnostic | None


def play(
    game: Game,
    seats: Sequence[str],
    seed: int,
    most_decisions: int = MOST_DECISIONS,
    watch: Callable[[State], None] | None = None,
) -> Played:
    """`watch` is shown the game before each move."""
    actions: Counter[str] = Counter()
    # Only bots that remember need the log. For a fault, the last moves are made again with one.
    logged = watch is not None or set(seats) != {"random"}
    recent: deque[Move] = deque(maxlen=LAST_MOVES)
    try:
        state = State(flow.start(game._program, seed, logged=logged))
        for made, move in enumerate(bots_moves(state, seats, seed)):
            if made in (_FIRST_DOUBT, most_decisions):
                fault = endless(state._position if logged else _again(recent), made)
                if fault.severity == "error" or made == most_decisions:
                    return Played(seed, None, actions, fault)
            if made == most_decisions // 2:
                state._position.loops_begun = 0
            if watch:
                watch(state)
            recent.append(move)
            state.apply(move)
            actions[move.action] += 1
    except RuleError as error:
        fault = for_the_author(error)
        if not logged and recent and error._position:
            fault = with_last_moves(fault, _again(recent), game._program.layout.referee)
        return Played(seed, None, actions, fault)
    return Played(seed, state.result, actions, None)


def _again(recent: deque[Move]) -> Position:
    """Where these moves lead, or break down, with a log of them."""
    s = recent[0]._position.copy()
    s.log = (None, 0, 0, "start", None)
    with suppress(RuleError):
        for move in recent:
            s = s.copy()
            moves.perform(s, move._intent)
    return s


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
