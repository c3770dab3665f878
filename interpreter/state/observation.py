"""What everyone could observe of a move. A card in an observation stands only for its face."""

from __future__ import annotations

from typing import Any, NamedTuple

from cardlang.interpreter.state.pending import Offer
from cardlang.interpreter.state.program import CompiledAction, Values


class Scene(NamedTuple):
    """The few public facts against which a move is read."""

    shuffles: int
    hand_sizes: tuple[int, ...]
    leads: tuple[int | None, ...]  # For each watched pile, this is the face that was led, or that is on top.
    symbols: tuple[int | None, ...]  # These are the values of the watched tracks.


class Observation(NamedTuple):
    earlier: Any  # This is the observation before, or None.
    seat: int
    action: CompiledAction | None
    passed: CompiledAction | None  # For a pass, this is the first action that was on offer.
    choices: Values  # A choice that not everyone saw is None.
    scene: Scene
    is_anytime: bool = False
    refused: tuple[Offer, ...] = ()
    ends_trade: bool = False
