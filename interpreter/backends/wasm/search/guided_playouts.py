"""Playouts in which one seat always takes what looks best by its standing, and the others move at random."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.search.checkpoints import at, drop, go_back, has_drawn_since, new_checkpoint
from cardlang.interpreter.backends.wasm.search.random_moves import (
    count_answers,
    make_nth_answer,
    next_mover,
    play_randomly,
)
from cardlang.interpreter.backends.wasm.search.standings import standing
from cardlang.interpreter.backends.wasm.search.trades import close_trading
from cardlang.interpreter.backends.wasm.search.work_limits import goes_on, has_steps_left
from cardlang.interpreter.backends.wasm.state.position import POSITION

_SHALLOW_HORIZON = 10  # A shallow playout makes at most this many decisions.
_GUIDED_TURNS = 2  # A guided playout lasts for this many of the seat's own turns.
_GUIDED_HORIZON = 80  # It makes at most this many decisions in all.
_OWN_DECISIONS = 12  # At most this many of them are the seat's own, since each of those tries many moves.
_MOST_TRIED = 20  # At one such decision, at most this many moves are tried.


def play_out_the_turn(sample: int, seat: int, stream: int) -> None:
    """A shallow playout, which lasts until the turn of the checkpoint `sample` ends.

    It stops at a draw too, since a few samples would make too much of the cards that they happened to turn up.
    """
    last = POSITION.revision + _SHALLOW_HORIZON
    while goes_on(last) and POSITION.market is None:
        if POSITION.active != at(sample).active or has_drawn_since(sample):
            return
        _make_guided_move(seat, stream)


def play_next_turns(seat: int, stream: int) -> None:
    """A guided playout."""
    turns, own, last = 0, 0, POSITION.revision + _GUIDED_HORIZON
    while goes_on(last) and own < _OWN_DECISIONS:
        was_active = POSITION.active == seat
        if POSITION.market is not None:
            close_trading()
        else:
            own += next_mover() == seat
            _make_guided_move(seat, stream)
        turns += POSITION.active == seat and not was_active
        if turns >= _GUIDED_TURNS and POSITION.active != seat:
            return


def _make_guided_move(seat: int, stream: int) -> None:
    if next_mover() != seat:
        play_randomly(1, stream)
        return
    count, best, highest = min(count_answers(), _MOST_TRIED), 0, 0.0
    assert count
    if count > 1:
        before = new_checkpoint()
        for number in range(count):
            if has_steps_left():
                make_nth_answer(number)
                value = standing(seat)
                if number == 0 or value > highest:
                    best, highest = number, value
                go_back(before)
        drop(before)
    make_nth_answer(best)
