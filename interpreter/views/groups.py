"""Divides a pile into the groups of its `arrange` line. The cards keep their positions, which moves name."""

from __future__ import annotations

from typing import Any

from cardlang.dsl.types import Type
from cardlang.interpreter.state.errors import CAUGHT
from cardlang.interpreter.views.schema import Group
from cardlang.interpreter.visibility.veil import Veil
from cardlang.interpreter.visibility.viewpoint import Viewpoint

_MOST_EMPTY_GROUPS = 16


def groups(veil: Veil, pile: int) -> list[Group] | None:
    """Returns None unless the viewer sees the whole pile, and all else that the line reads."""
    viewpoint, place = veil.viewpoint, veil.viewpoint.s.places[pile]
    if place.host is not None or place.sight & viewpoint.viewer != viewpoint.viewer:
        return None
    arrangement, function = viewpoint.s.program.arrangements[place.zone]
    # The line gets the cards in the order of the view, so its groups cannot betray the order in which they came.
    cards = viewpoint.listed(pile)
    try:
        if arrangement.manner == "by":
            return _by_key(viewpoint, [veil.run(function, card)[0] for card in cards], arrangement.value.type)
        (lists,) = veil.run(function, tuple(cards))
    except CAUGHT:
        return None
    left = {card: position for position, card in enumerate(cards)}
    found = [[left.pop(card) for card in one if card in left] for one in lists[: len(cards)]]
    return [{"label": "", "positions": positions} for positions in [*found, [*left.values()]] if positions]


def _by_key(viewpoint: Viewpoint, keys: list[Any], of: Type) -> list[Group]:
    every = [symbol.index for symbol in viewpoint.rules.symbols if symbol.type == of and of.sort == "kind"]
    positions: dict[Any, list[int]] = {key: [] for key in every if len(every) <= _MOST_EMPTY_GROUPS}
    for position, key in enumerate(keys):
        positions.setdefault(key, []).append(position)
    has_labels = of.sort not in ("number", "flag")
    return [
        {"label": viewpoint.words(key, of) if has_labels else "", "positions": positions[key]}
        for key in sorted(positions, key=lambda key: (key is None, key))
    ]
