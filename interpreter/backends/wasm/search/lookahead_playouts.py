"""Playouts in which the players think.

A long search against random players learns too well how to cheat them: it bets on anything, since they fold at random.
"""

from __future__ import annotations

from typing import cast

from cardlang.interpreter.backends.wasm.playouts.bot_rng import STREAMS, below, fraction, in_random_order, next_word
from cardlang.interpreter.backends.wasm.search.checkpoints import drop, go_back, new_checkpoint
from cardlang.interpreter.backends.wasm.search.random_moves import (
    count_answers,
    make_nth_answer,
    next_mover,
    play_randomly,
)
from cardlang.interpreter.backends.wasm.search.random_playouts import play_out_the_deal
from cardlang.interpreter.backends.wasm.search.standings import is_scored_since, lead
from cardlang.interpreter.backends.wasm.search.streams import LOOKING_AHEAD
from cardlang.interpreter.backends.wasm.search.work_limits import goes_on
from cardlang.interpreter.backends.wasm.state.heap import KEPT
from cardlang.interpreter.backends.wasm.state.lists import append, numbers_below
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, allocate

_DEPTH = 6  # After this many decisions the playout goes on at random.
# This share of the moves look ahead. A player who does so sees every card, so if all did, no bluff could work.
_LOOKAHEAD_SHARE = 0.5
_MOST_TRIED = 3


def play_with_lookahead(sample: int, horizon: int, stream: int) -> None:
    """`sample` is a checkpoint in the deal that is to be played out."""
    last = POSITION.revision + _DEPTH
    while goes_on(last) and POSITION.market is None and not is_scored_since(sample):
        if fraction(stream) < _LOOKAHEAD_SHARE and count_answers() > 1:
            make_nth_answer(_best_of_a_few(sample, horizon, stream))
        else:
            play_randomly(1, stream)
    play_out_the_deal(sample, horizon, stream)


def _best_of_a_few(sample: int, horizon: int, stream: int) -> int:
    """Tries a few of the next mover's moves with one random playout each, and gives the number of the best."""
    seat, before, seed, best, highest = next_mover(), new_checkpoint(), next_word(stream), NONE, 0.0
    tried = len(KEPT)
    append(KEPT, _a_few_below(count_answers(), stream))
    for index in range(len(cast(List[int], KEPT[tried]))):
        number, STREAMS[LOOKING_AHEAD] = cast(List[int], KEPT[tried])[index], seed
        make_nth_answer(number)
        play_out_the_deal(sample, horizon, LOOKING_AHEAD)
        value = lead(seat)
        if best == NONE or value > highest:
            best, highest = number, value
        go_back(before)
    drop(before)
    return best


def _a_few_below(count: int, stream: int) -> List[int]:
    if count <= _MOST_TRIED:
        return in_random_order(stream, numbers_below(count))  # They are shuffled, so that a tie favours none.
    numbers = allocate(_MOST_TRIED)
    for index in range(_MOST_TRIED):
        numbers[index] = below(stream, count)
    return numbers
