"""Changes tracks. The translation writes out the setting of a track that holds no list."""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.backends.wasm.runtime.builtins import join
from cardlang.interpreter.backends.wasm.state.position import PILES, POSITION, TRACKS
from cardlang.interpreter.backends.wasm.state.steps import spend
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.state.values import compare, width
from cardlang.interpreter.backends.wasm.subset.language import List, export
from cardlang.interpreter.state.step_budget import CHARACTERS_IN_A_STEP


@export
def set_list_track(slot: int, value: List[Any], each: int) -> None:
    """`each` is the width of an item."""
    spend((width(TRACKS[slot], each) + width(value, each)) // (2 * CHARACTERS_IN_A_STEP))
    if compare(value, TRACKS[slot]):
        TRACKS[slot], POSITION.is_settled = value, False


@export
def add_to_list_track(slot: int, items: List[Any], each: int) -> None:
    value = join(TRACKS[slot], items)
    spend(len(value) + 1)
    set_list_track(slot, value, each)


@export
def reset_track(first: int, count: int, initial: Any, each: int, is_per_card: bool) -> None:
    spend(1 + count + (GAME.cards + len(PILES)) // 4 * is_per_card)
    for slot in range(first, first + count):
        if compare(TRACKS[slot], initial):
            spend(4 + (width(TRACKS[slot], each) + width(initial, each)) // (2 * CHARACTERS_IN_A_STEP))
            TRACKS[slot], POSITION.is_settled = initial, False
