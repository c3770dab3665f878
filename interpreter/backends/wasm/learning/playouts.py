"""Plays on by the policy, and goes back again.

A checkpoint is an index into `KEPT`, so it stays good across collections. Checkpoints are dropped newest first.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.evidence import EVIDENCE, observe_move
from cardlang.interpreter.backends.wasm.learning.policy import candidates, picked_by_policy, policy_move
from cardlang.interpreter.backends.wasm.playouts.bot_rng import below
from cardlang.interpreter.backends.wasm.playouts.moves import make_move
from cardlang.interpreter.backends.wasm.state.heap import KEPT, collect_if_due, restore, snapshot
from cardlang.interpreter.backends.wasm.state.lists import append, copy_of
from cardlang.interpreter.backends.wasm.state.position import PILES, POSITION, TRACKS, Move
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import NONE, copy_words, inline, lowest_bit, set_length

FEW_OF_AN_ACTION = 16  # In practice and in playouts, only so many moves of one action are rated.


def new_checkpoint() -> int:
    append(KEPT, snapshot())
    append(KEPT, copy_of(EVIDENCE))
    return len(KEPT) - 2


def go_back(checkpoint: int) -> None:
    WORK.spent += (len(PILES) + len(TRACKS) + GAME.cards + len(EVIDENCE)) // 8
    restore(KEPT[checkpoint])
    copy_words(EVIDENCE, KEPT[checkpoint + 1], len(EVIDENCE) + 1)
    collect_if_due()


@inline
def drop(checkpoint: int) -> None:
    """Drops this checkpoint, and all newer ones."""
    set_length(KEPT, checkpoint)


@inline
def make_observed_move(move: Move) -> None:
    WORK.spent += 20
    observe_move(move)
    make_move(move)


def make_policy_move(stream: int) -> bool:
    """Says whether there was a real choice. No trade may be open."""
    bystander = some_bystander(stream)
    if bystander != NONE:
        move = policy_move(bystander, FEW_OF_AN_ACTION, stream)
        if move.action is not None:
            make_observed_move(move)
            return True
    seat = lowest_bit(POSITION.to_move)
    moves = candidates(seat, FEW_OF_AN_ACTION, stream)
    has_a_choice = len(moves) > 1
    make_observed_move(picked_by_policy(seat, moves, stream))
    return has_a_choice


@inline
def some_bystander(stream: int) -> int:
    """Now and then, a seat that is to have the chance of an `anytime` move. To ask them all each time would be slow."""
    seat = below(stream, 4 * GAME.players) if len(GAME.anytime) else GAME.players
    return seat if seat < GAME.players and not POSITION.to_move >> seat & 1 else NONE


def make_forced_moves(last_revision: int) -> None:
    """The critic has seen only positions in which there is a choice."""
    while POSITION.pending is not None and POSITION.revision < last_revision and WORK.spent < WORK.playout_ends_at:
        moves = candidates(lowest_bit(POSITION.to_move), 2, 0)
        if len(moves) != 1:
            return
        make_observed_move(moves[0])
