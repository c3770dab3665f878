"""What a travelling card, a counting number and a banner look like at each instant."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from rich.style import Style
from textual.geometry import Offset, Region

from cardlang.interpreter.views.schema import Face, Part
from cardlang.presenter.motion import Count
from cardlang.presenter.sentences import text_of
from cardlang.tui.drawing import cards, palette
from cardlang.tui.drawing.picture import Picture, Run, line, text, wrapped
from cardlang.tui.widgets.canvas import Sprite

_TALL_WINDOW = 36  # rows
_COUNTING = 0.55  # the share of a count's time in which the number runs; its change then stays beside it
_UNFOLDING = 0.1  # the share of a banner's time in which it opens


class Effect(NamedTuple):
    start: float
    seconds: float
    draw: Callable[[float], Sprite]  # from the share of its time that has passed


def _eased(share: float) -> float:
    return 1 - (1 - min(share, 1)) ** 2


def card(face: Face | None, window_height: int) -> Picture:
    size = 3 if window_height >= _TALL_WINDOW else 1
    return cards.card(face, size, cards.width_for((face["label"] if face else "",), size))


def flight(picture: Picture, origin: Offset, destination: Offset, bounds: Region, share: float) -> Sprite:
    eased = share * share * (3 - 2 * share)
    x, y = (round(start + (end - start) * eased) for start, end in zip(origin, destination, strict=True))
    return Sprite(Region(x, y, picture.width, picture.height).translate_inside(bounds), picture.rows)


def counter(count: Count, at: Offset, room: int, share: float) -> Sprite:
    """`at` is where the final number begins, and `room` is how many cells after it are blank."""
    width, change = len(str(count.after)), count.after - count.before
    value = str(count.before + round(change * _eased(share / _COUNTING)))
    runs = [Run((value if len(value) <= width else str(count.after)).rjust(width), palette.FRESH)]
    sign = next((sign for sign in (f" {change:+}", f"{change:+}") if len(sign) < room), "")
    picture = line(*runs, Run(sign, palette.ACCENT))
    return Sprite(Region(*at, picture.width, 1), picture.rows)


def banner(parts: list[Part], frame: Region, share: float) -> Sprite:
    """It opens from its middle, at the top of `frame`, with a margin above and below if there is room."""
    style = palette.KEY
    body = wrapped([Run(text_of(parts), style)], frame.width - 4)
    if body.height > frame.height:
        body = text(text_of(parts), style).cropped(frame.width - 2)
    width = max(2, round(frame.width * _eased(share / _UNFOLDING)))
    rows = []
    for row, used in zip(body.rows, body.widths, strict=True):
        left = (width - used) // 2
        rows.append(
            [_blank(left, style), *row, _blank(width - used - left, style)] if left >= 0 else [_blank(width, style)]
        )
    if body.height + 2 <= frame.height:
        edge = Style(color=style.bgcolor)
        rows = [[Run("▄" * width, edge)], *rows, [Run("▀" * width, edge)]]
    return Sprite(Region(frame.x + (frame.width - width) // 2, frame.y, width, len(rows)), rows)


def _blank(width: int, style: Style) -> Run:
    return Run(" " * width, style)
