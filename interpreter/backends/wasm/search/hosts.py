"""Hands the zones and tracks of a card to the card that stands for it in a sample, as `sampling/relabel.py` does."""

from __future__ import annotations

from typing import Any

from cardlang.interpreter.backends.wasm.search.sample_plan import Hosted, Plan
from cardlang.interpreter.backends.wasm.state.lists import copy_of, filled, numbers_below
from cardlang.interpreter.backends.wasm.state.position import PILES, PLACES, ROWS, TRACKS, WHERE
from cardlang.interpreter.backends.wasm.state.tables import GAME
from cardlang.interpreter.backends.wasm.subset.language import NONE, List, allocate


def heirs(plan: Plan, named: List[int]) -> List[int]:
    """For each card, the card that gets its zones and tracks."""
    heir, is_free = numbers_below(GAME.cards), filled(GAME.cards, False)
    for group in plan.host_groups:
        for card in group:
            is_free[card] = True
        for card in group:
            heir[card] = named[card] if is_free[named[card]] else NONE
            is_free[named[card]] = False
        spare = 0
        for card in group:
            if heir[card] == NONE:
                while not is_free[group[spare]]:
                    spare += 1
                heir[card], is_free[group[spare]] = group[spare], False
    return heir


def new_slots(all_hosted: List[Hosted], heir: List[int], count: int) -> List[int]:
    """For each of so many piles, rows or track slots, the one that gets what it holds."""
    made, slot_of = numbers_below(count), allocate(GAME.cards)
    for hosted in all_hosted:
        for index, host in enumerate(hosted.hosts):
            slot_of[host] = hosted.slots[index]
        for index, host in enumerate(hosted.hosts):
            made[hosted.slots[index]] = slot_of[heir[host]]
    return made


def hand_over(plan: Plan, heir: List[int], new_pile: List[int]) -> None:
    permute(TRACKS, new_slots(plan.hosted_tracks, heir, len(TRACKS)))
    permute(PILES, new_pile)
    for card, pile in enumerate(WHERE):
        WHERE[card] = new_pile[pile]
    permute(ROWS, new_slots(plan.hosted_rows, heir, len(ROWS)))
    for row, piles in enumerate(ROWS):
        for pile in piles:
            PLACES[pile] = GAME.row_places[row]


def permute(items: List[Any], new_index: List[int]) -> None:
    for index, item in enumerate(copy_of(items)):
        items[new_index[index]] = item
