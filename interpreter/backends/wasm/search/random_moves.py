"""The plain random player of playouts. It makes no offer, accepts none, and makes no `anytime` move."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.playouts.bot_rng import below
from cardlang.interpreter.backends.wasm.playouts.moves import answers, can_pass, count_of, make_move, nth_move
from cardlang.interpreter.backends.wasm.search.streams import PLAYING
from cardlang.interpreter.backends.wasm.search.work_limits import goes_on
from cardlang.interpreter.backends.wasm.state.position import POSITION
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.backends.wasm.state.tables import EMPTY
from cardlang.interpreter.backends.wasm.subset.language import inline, lowest_bit


@inline
def next_mover() -> int:
    """Where several seats are to move, the first of them does."""
    return lowest_bit(POSITION.to_move)


@inline
def count_answers() -> int:
    """The number of the next mover's moves, with a pass, and without `anytime` moves."""
    return count_of(answers(next_mover())) + can_pass(next_mover())


def make_nth_answer(number: int) -> None:
    make_move(nth_move(answers(next_mover()), next_mover(), number, False))


@inline
def make_random_moves(last_revision: int, stream: int) -> None:
    """Makes a move. The game's own code may then make more, until that revision or the next shuffle."""
    seat = next_mover()
    groups = answers(seat) if POSITION.market is None else EMPTY
    count = count_of(groups) + can_pass(seat)
    assert count
    WORK.random_until, WORK.is_a_playout = last_revision if stream == PLAYING else 0, True
    make_move(nth_move(groups, seat, below(stream, count), False))
    WORK.random_until = 0


def play_randomly(decisions: int, stream: int) -> None:
    last = POSITION.revision + decisions
    while goes_on(last):
        make_random_moves(last, stream)
