"""Plays whole games among `random` and `quick` bots: the same that they play on a `State` from the same seeds."""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.evidence import EVIDENCE, clear_evidence, observe_move
from cardlang.interpreter.backends.wasm.learning.bargaining import bargain
from cardlang.interpreter.backends.wasm.learning.network import forget_since
from cardlang.interpreter.backends.wasm.learning.policy import MOST_OF_AN_ACTION, policy_move
from cardlang.interpreter.backends.wasm.playouts.bot_rng import STREAMS
from cardlang.interpreter.backends.wasm.playouts.moves import make_move
from cardlang.interpreter.backends.wasm.playouts.random_play import any_move, next_after, occasional_anytime_move
from cardlang.interpreter.backends.wasm.playouts.usage import clear_counts, watch
from cardlang.interpreter.backends.wasm.runtime.control_flow import start
from cardlang.interpreter.backends.wasm.state.game_rng import numbers
from cardlang.interpreter.backends.wasm.state.lists import copy_of
from cardlang.interpreter.backends.wasm.state.position import POSITION, Move
from cardlang.interpreter.backends.wasm.state.steps import STEPS_IN_A_CALL, WORK, renew_steps
from cardlang.interpreter.backends.wasm.state.tables import COUNTS, GAME, MEMORY
from cardlang.interpreter.backends.wasm.subset.language import NONE, Record, copy_words, export, inline

# Python puts a seed in each row, and the game's results are written after it. `RowLayout` describes a row.
RESULTS = MEMORY.list(int, 1 << 17)


class Series(Record):
    at: int  # The row of the current game starts here.
    is_under_way: bool
    most_decisions: int
    is_watched: bool
    quick_seats: int  # The other seats move at random.


SERIES = MEMORY.record(Series)


@export
def play_games() -> bool:
    """Plays on, and says whether all the games are done."""
    while SERIES.at < len(RESULTS):
        if not SERIES.is_under_way:
            start_game(RESULTS[SERIES.at])
        if not play_on(SERIES.most_decisions):
            return False
        _write_row()
    return True


@export
def start_game(seed: int) -> None:
    for seat, number in enumerate(numbers(seed, 0, GAME.players)):
        STREAMS[seat] = number
    SERIES.is_under_way, WORK.last_asked = True, NONE
    clear_counts()
    if SERIES.quick_seats:
        clear_evidence()
        forget_since(0)
    start(seed)
    renew_steps()


@export
def play_on(last_revision: int) -> bool:
    """It returns False if it must be called again. The seats take turns at the chance of an `anytime` move."""
    passes = len(COUNTS.moves) - 1
    while WORK.spent < STEPS_IN_A_CALL:
        if not POSITION.to_move or POSITION.revision >= last_revision:
            return True
        bystander = POSITION.revision % GAME.players if len(GAME.anytime) else 0
        move = None if POSITION.to_move >> bystander & 1 else _move_out_of_turn(bystander)
        if move is None:
            seat = next_after(WORK.last_asked, POSITION.to_move)
            WORK.last_asked = seat
            move = _quick_move(seat) if SERIES.quick_seats >> seat & 1 else any_move(seat, seat)
        if SERIES.quick_seats:
            observe_move(move)
        if SERIES.is_watched:
            watch(move)
        COUNTS.moves[passes if move.action is None else move.action.number] += 1
        WORK.random_until = 0 if SERIES.is_watched or SERIES.quick_seats else last_revision
        make_move(move)
        WORK.random_until = 0
    WORK.spent = 0
    return False


def _quick_move(seat: int) -> Move:
    """Thinking brings the evidence up to date. That is undone, since on a `State` only observed moves change it."""
    evidence, is_trading = copy_of(EVIDENCE), POSITION.market is not None and POSITION.to_move >> seat & 1 == 1
    move = bargain(seat) if is_trading else policy_move(seat, MOST_OF_AN_ACTION, seat)
    copy_words(EVIDENCE, evidence, len(evidence) + 1)
    return move


@inline
def _move_out_of_turn(seat: int) -> Move | None:
    if not SERIES.quick_seats >> seat & 1:
        return occasional_anytime_move(seat, seat)
    move = _quick_move(seat)
    return None if move.action is None else move


def _write_row() -> None:
    at, scores, ending = SERIES.at, POSITION.scores, POSITION.ending
    RESULTS[at + 1], RESULTS[at + 2] = scores is not None, POSITION.opener
    RESULTS[at + 3], at = NONE if ending is None else ending.number, at + 4
    for seat in range(GAME.players):
        RESULTS[at + seat] = 0 if scores is None else scores[seat]
        RESULTS[at + GAME.players + seat] = POSITION.winners >> seat & 1
    at += 2 * GAME.players
    for action, count in enumerate(COUNTS.moves):
        RESULTS[at + action] = count
    SERIES.at, SERIES.is_under_way = at + len(COUNTS.moves), False
