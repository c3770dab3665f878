"""A link as a QR code, two modules to a cell."""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby, zip_longest

from rich.style import Style

from cardlang.tui.drawing.picture import Picture, Run

_WHITE, _BLACK = "#ffffff", "#000000"
# By whether the upper and the lower module are dark. A cell of one colour has it as its background too, since many
# terminals leave gaps between lines. Blocks stand for light, so that without colour it is right on a dark terminal.
_CELLS = {
    (0, 0): ("█", Style(color=_WHITE, bgcolor=_WHITE)),
    (0, 1): ("▀", Style(color=_WHITE, bgcolor=_BLACK)),
    (1, 0): ("▄", Style(color=_WHITE, bgcolor=_BLACK)),
    (1, 1): (" ", Style(color=_BLACK, bgcolor=_BLACK)),
}
_BORDERS = (4, 3, 2)  # in modules. The standard asks for four, and cameras make do with two.


@lru_cache(maxsize=32)
def qr_code(link: str, width: int, height: int) -> Picture:
    """It is empty if it does not fit."""
    import segno  # Only a host needs it, and it is slow to import.

    try:
        code = segno.make_qr(link, error="L")
    except segno.DataOverflowError:
        return Picture()
    for border in _BORDERS:
        modules = [list(row) for row in code.matrix_iter(border=border)]
        if len(modules) <= min(width, 2 * height):
            pairs = zip_longest(modules[::2], modules[1::2], fillvalue=[0] * len(modules))
            runs = (groupby(_CELLS[cell] for cell in zip(upper, lower, strict=True)) for upper, lower in pairs)
            return Picture([Run(sign * len([*cells]), style) for (sign, style), cells in row] for row in runs)
    return Picture()
