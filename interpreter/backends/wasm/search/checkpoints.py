"""Goes back to an earlier position, and compares the present one with it.

A checkpoint is an index into `KEPT`, so it stays good across collections. Checkpoints are dropped newest first.
"""

from __future__ import annotations

from typing import Any, cast

from cardlang.interpreter.backends.wasm.state.heap import KEPT, collect_if_due, restore, snapshot
from cardlang.interpreter.backends.wasm.state.lists import append, copy_of, picked
from cardlang.interpreter.backends.wasm.state.position import PILES, POSITION, TRACKS
from cardlang.interpreter.backends.wasm.state.steps import WORK
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import List, Record, inline, set_length


class Checkpoint(Record):
    position: List[List[Any]]
    active: int
    counter: int
    tracks: List[Any]
    draw_piles: List[List[int]]
    scores: List[int] | None  # These are the standings as whole numbers, once they have been needed.


def new_checkpoint() -> int:
    draw_piles = picked(PILES, GAME.draw_piles)
    append(KEPT, Checkpoint(snapshot(), POSITION.active, POSITION.counter, copy_of(TRACKS), draw_piles, None))
    return len(KEPT) - 1


@inline
def at(checkpoint: int) -> Checkpoint:
    return cast(Checkpoint, KEPT[checkpoint])


def go_back(checkpoint: int) -> None:
    WORK.spent += (len(PILES) + len(TRACKS) + GAME.cards) // 8
    restore(at(checkpoint).position)
    collect_if_due()


@inline
def drop(checkpoint: int) -> None:
    """Drops this checkpoint, and all newer ones."""
    set_length(KEPT, checkpoint)


def has_drawn_since(checkpoint: int) -> bool:
    """Whether a shared face-down pile has become smaller."""
    has_drawn = False
    for index, before in enumerate(at(checkpoint).draw_piles):
        has_drawn |= len(PILES[GAME.draw_piles[index]]) < len(before)
    return has_drawn
