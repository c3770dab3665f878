"""Plays on by the policy, and goes back again.

A checkpoint is an index into `KEPT`, so it stays good across collections. Checkpoints are dropped newest first.
"""

from __future__ import annotations

from cardlang.interpreter.backends.wasm.features.evidence import EVIDENCE, observe_move
from cardlang.interpreter.backends.wasm.learning.policy import policy_move
from cardlang.interpreter.backends.wasm.playouts.bot_rng import below
from cardlang.interpreter.backends.wasm.playouts.moves import make_move
from cardlang.interpreter.backends.wasm.state.heap import KEPT, collect_if_due, restore, snapshot
from cardlang.interpreter.backends.wasm.state.lists import append, copy_of
from cardlang.interpreter.backends.wasm.state.position import PILES, POSITION, TRACKS, Move
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import copy_words, inline, lowest_bit, set_length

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


def make_policy_move(stream: int) -> None:
    """No trade may be open. The seats take turns at the chance of an `anytime` move."""
    bystander = POSITION.revision % GAME.players
    if not POSITION.to_move >> bystander & 1 and len(GAME.anytime) and below(stream, 4) == 0:
        move = policy_move(bystander, FEW_OF_AN_ACTION, stream)
        if move.action is not None:
            make_observed_move(move)
            return
    make_observed_move(policy_move(lowest_bit(POSITION.to_move), FEW_OF_AN_ACTION, stream))
