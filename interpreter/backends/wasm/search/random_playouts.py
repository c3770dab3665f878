"""Random playouts. Each stops when a deal is scored, since the next would add only noise."""

from __future__ import annotations

from typing import cast

from cardlang.dsl import limits
from cardlang.interpreter.backends.wasm.playouts.bot_rng import below, in_random_order
from cardlang.interpreter.backends.wasm.playouts.moves import anytime_groups, count_of, make_move, nth_move
from cardlang.interpreter.backends.wasm.search.checkpoints import at, drop, go_back, new_checkpoint
from cardlang.interpreter.backends.wasm.search.random_moves import make_random_moves
from cardlang.interpreter.backends.wasm.search.standings import is_scored_since, lead
from cardlang.interpreter.backends.wasm.search.work_limits import goes_on, has_steps_left
from cardlang.interpreter.backends.wasm.state.heap import KEPT
from cardlang.interpreter.backends.wasm.state.lists import append, empty_list, numbers_below, position
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.state.steps import renew_steps
from cardlang.interpreter.backends.wasm.state.tables import GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import List, set_length

# These are the numbers of the `anytime` actions that the players look out for.
URGENT = MEMORY.list(int, limits.WORDS)


def play_out_the_deal(sample: int, horizon: int, stream: int) -> None:
    """`sample` is a checkpoint in the deal that is to be played out."""
    last, shuffles = POSITION.revision + horizon, at(sample).counter
    while goes_on(last):
        if POSITION.counter != shuffles:
            if is_scored_since(sample):
                return
            shuffles = POSITION.counter
        if not (len(URGENT) and _make_urgent_move(stream)):
            make_random_moves(last, stream)


def _make_urgent_move(stream: int) -> bool:
    """Makes an `anytime` move that does its maker good at once, if one is found."""
    seats = len(KEPT)
    append(KEPT, in_random_order(stream, numbers_below(GAME.players)))
    is_made = False
    for turn in range(GAME.players):
        is_made = is_made or (has_steps_left() and _try_urgent_move(cast(List[int], KEPT[seats])[turn], stream))
    set_length(KEPT, seats)
    return is_made


def _try_urgent_move(seat: int, stream: int) -> bool:
    groups, urgent = anytime_groups(seat), empty_list(len(GAME.anytime))
    renew_steps()
    for group in groups:
        if position(URGENT, group.action.number):
            append(urgent, group)
    if not count_of(urgent):
        return False
    before = new_checkpoint()
    make_move(nth_move(urgent, seat, below(stream, count_of(urgent)), True))
    lead_after, after = lead(seat), new_checkpoint()
    go_back(before)
    pays = lead_after > lead(seat)
    if pays:
        go_back(after)
    drop(before)
    return pays
