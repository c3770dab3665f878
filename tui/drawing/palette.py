"""The table's colours, and how a game's inks are made legible on them."""

from __future__ import annotations

from functools import cache

from rich.style import Style
from textual.color import Color

FELT = Color.parse("#14382d")
SHADE = Color.parse("#0b211b")
PAPER = Color.parse("#fbf7ec")
CHALK = Color.parse("#e9efe6")
GOLD = Color.parse("#ffd45e")
_BLACK, _WHITE = Color(16, 16, 20), Color(255, 255, 255)
# The CSS colours of these names are harsh, or not what people mean by the word.
_PRINTERS_INKS = {"red": "#d92b25", "green": "#1f9d45", "blue": "#1a6fe8", "brown": "#8a5a2b", "purple": "#9138c9"}
_SEAT_COLOURS = ("#8fd3ff", "#ffb38a", "#d3b3ff", "#8fe8c0", "#ffa8cf", "#e6dd8a", "#b6c4ff")


def style(colour: Color, on: Color | None = None, *, bold: bool = False, underline: bool = False) -> Style:
    return Style(color=colour.rich_color, bgcolor=on and on.rich_color, bold=bold or None, underline=underline or None)


TEXT = style(CHALK)
STRONG = style(_WHITE, bold=True)
QUIET = style(CHALK.blend(FELT, 0.36))
FAINT = style(CHALK.blend(FELT, 0.66))
ACCENT = style(GOLD, bold=True)
KEY = style(_BLACK, GOLD, bold=True)
WARNING = style(Color.parse("#ffb4a8"), bold=True)
BUTTON = style(CHALK, FELT.blend(CHALK, 0.14))
_BACK = Color.parse("#31508f")
BACK = style(_BACK.blend(_WHITE, 0.6), _BACK)
BACK_ON_FELT = style(_BACK.blend(_WHITE, 0.35))


@cache
def seat_style(seat: int) -> Style:
    return style(Color.parse(_SEAT_COLOURS[seat % len(_SEAT_COLOURS)]), bold=True)


def _luminance(colour: Color) -> float:
    red, green, blue = (float((channel / 255) ** 2.2) for channel in colour.rgb)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _legible(colour: Color, on: Color, towards: Color, contrast: float) -> Color:
    for step in range(21):
        shade = colour.blend(towards, step / 20)
        darker, lighter = sorted((_luminance(shade), _luminance(on)))
        if (lighter + 0.05) / (darker + 0.05) >= contrast:
            return shade
    return towards


def _ink(name: str | None) -> Color:
    return Color.parse(_PRINTERS_INKS.get(name, name)) if name else _BLACK


@cache
def card_styles(ink: str | None, state: str) -> tuple[Style, Style]:
    """The frame and the lettering of a card, on paper with a tint of its ink."""
    colour = _ink(ink)
    is_grey = max(colour.rgb) - min(colour.rgb) < 24
    paper = PAPER if is_grey else PAPER.blend(colour, 0.16 + 0.22 * _luminance(colour))
    frame, letters = _legible(colour, paper, _BLACK, 2.5), _legible(colour, paper, _BLACK, 5)
    if state == "dim":
        shaded = paper.blend(FELT, 0.42)
        return style(frame.blend(shaded, 0.6), shaded), style(_legible(letters, shaded, _BLACK, 3), shaded)
    return style(frame, paper), style(letters, paper, bold=True)


@cache
def ink_on_felt(ink: str | None) -> Style:
    colour = _ink(ink)
    is_dark_grey = max(colour.rgb) < 90 and max(colour.rgb) - min(colour.rgb) < 24
    return style(CHALK if is_dark_grey else _legible(colour, FELT, _WHITE, 5), bold=True)
