"""Tells a click from the second half of a double click, which would press whatever the first has put there."""

from __future__ import annotations

import math

from textual import events
from textual.geometry import Offset

from cardlang.presenter import targets
from cardlang.presenter.targets import Target

DOUBLE_CLICK_TIME = 0.5  # seconds


class Clicks:
    """All the screens share one of these, since the first click may open or close one."""

    def __init__(self) -> None:
        self._time = -math.inf
        self._place = Offset()
        self._target: Target | None = None

    def counts(self, click: events.Click, target: Target) -> bool:
        # Textual's chain is timed as the clicks arrive, which holds after a slow move, but it ends if the mouse slips.
        is_near = click.screen_offset.get_distance_to(self._place) < 2
        is_double = click.chain == 2 or (is_near and click.time - self._time < DOUBLE_CLICK_TIME)
        if is_double and not (target == self._target and _is_repeatable(target)):
            return False
        self._time, self._place, self._target = click.time, click.screen_offset, target
        return True


def _is_repeatable(target: Target) -> bool:
    """Whether it only steps through something, or changes an offer that is yet to be sent."""
    is_a_step = target.kind == "turn" or (target.kind == "key" and target.key in ("left", "right", "down", "v"))
    return is_a_step or target.kind in ("face", "step") or target in (targets.ERASE, targets.NEXT_PARTNER)
