"""Where the arrow keys lead, among things that lie at a row and a column."""

from __future__ import annotations

from collections.abc import Mapping

from cardlang.presenter.targets import Target

ARROWS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1, "up": -1, "down": 1}


def moved(cursor: Target | None, key: str, places: Mapping[Target, tuple[int, int]]) -> Target | None:
    """Sideways in reading order; up or down, to the nearest thing in the next row that has any."""
    targets, by = sorted(places, key=places.__getitem__), ARROWS[key]
    if cursor is None or cursor not in places:
        return targets[0] if targets else cursor
    if key not in ("up", "down"):
        return targets[(targets.index(cursor) + by) % len(targets)]
    y, x = places[cursor]
    further = [target for target in targets if (places[target][0] - y) * by > 0]
    return min(further, key=lambda target: (abs(places[target][0] - y), abs(places[target][1] - x)), default=cursor)
