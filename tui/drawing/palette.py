"""The table's colours, and how a game's inks are made legible on them."""

from __future__ import annotations

from colorsys import rgb_to_hsv
from functools import cache

from rich.style import Style
from textual.color import Color

DARK, LIGHT, COLOURLESS = "dark", "light", "colourless"
PAPER = Color.parse("#fbf7ec")
GOLD = Color.parse("#ffd45e")
_BLACK, _WHITE = Color(16, 16, 20), Color(255, 255, 255)
_BACK = Color.parse("#31508f")
# The CSS colours of these names are harsh, or not what people mean by the word.
_PRINTERS_INKS = {"red": "#d92b25", "green": "#1f9d45", "blue": "#1a6fe8", "brown": "#8a5a2b", "purple": "#9138c9"}
# A terminal's 16 colours: the greys from black to white, and the hues round the colour wheel, dark and then bright.
_GREYS = ("#000000", "#555555", "#aaaaaa", "#ffffff")
_HUES = (
    ("#aa0000", "#aa5500", "#00aa00", "#00aaaa", "#0000aa", "#aa00aa"),
    ("#ff5555", "#ffff55", "#55ff55", "#55ffff", "#5555ff", "#ff55ff"),
)
_SEAT_COLOURS = {
    DARK: ("#8fd3ff", "#ffb38a", "#d3b3ff", "#8fe8c0", "#ffa8cf", "#e6dd8a", "#b6c4ff"),
    LIGHT: ("#00589c", "#a03c00", "#6a2fb5", "#00664a", "#a81c62", "#625800", "#35419e"),
}

# These change with `use`, so they are read from here each time, and never copied.
look: str
FELT: Color
SHADE: Color
CHALK: Color
TEXT: Style
STRONG: Style
QUIET: Style
FAINT: Style
ACCENT: Style
KEY: Style
FRESH: Style
WARNING: Style
OUT: Style  # a seat that is out
SECRET: Style
BUTTON: Style
BACK: Style
ON_BACK: Style
BACK_ON_FELT: Style
EMBLEM: Style  # the game's own ink
COINS: Style
BOLD, NOT_BOLD = Style(bold=True), Style(bold=False)
_table_ink: str | None = None
_has_16_colours = False


def style(colour: Color, on: Color | None = None, *, bold: bool = False, underline: bool = False) -> Style:
    if _has_16_colours:
        is_on_dark = (on or FELT).brightness < 0.5
        colour, on = _one_of_16(colour, is_on_dark), on and _one_of_16(on, not is_on_dark)
        bold = bold and is_on_dark  # Many terminals draw bold letters in the bright colour.
    return Style(color=colour.rich_color, bgcolor=on and on.rich_color, bold=bold or None, underline=underline or None)


def _one_of_16(colour: Color, is_bright: bool) -> Color:
    """Keeps the hue. The nearest colour would often be a grey, or the same for letters as for their ground."""
    if max(colour.rgb) - min(colour.rgb) < 40:
        return Color.parse(_GREYS[round(colour.brightness * 3)])
    hue = rgb_to_hsv(*colour.normalized)[0]
    return Color.parse(_HUES[is_bright][int(hue * 6 + 0.6) % 6])


def _in_place_of_colour(attribute: str) -> Style:
    """Without colour, the terminal is sent only such attributes."""
    return Style.parse(attribute) if look == COLOURLESS else Style()


def limit_colours(to_16: bool) -> None:
    """Takes effect at the next `use`."""
    global _has_16_colours
    _has_16_colours = to_16


def use(new_look: str) -> None:
    global look, FELT, SHADE, CHALK, TEXT, STRONG, QUIET, ACCENT, KEY, FRESH, WARNING, OUT, SECRET, COINS
    look, is_light = new_look, new_look == LIGHT
    colours = ("#d5e6d3", "#f1f6ec", "#16261f") if is_light else ("#14382d", "#0b211b", "#e9efe6")
    FELT, SHADE, CHALK = map(Color.parse, colours)
    if _has_16_colours:
        FELT = SHADE = _WHITE if is_light else _BLACK
    TEXT = style(CHALK)
    STRONG = style(_BLACK if is_light else _WHITE, bold=True)
    QUIET = style(CHALK.blend(FELT, 0.3 if is_light else 0.36))
    ACCENT = style(Color.parse("#7d4e00") if is_light else GOLD, bold=True)
    KEY = style(_BLACK, GOLD, bold=True) + _in_place_of_colour("reverse")
    FRESH = style(_BLACK, Color.parse("#7fe7ff"), bold=True) + _in_place_of_colour("reverse")
    WARNING = style(Color.parse("#b3160c" if is_light else "#ffb4a8"), bold=True)
    OUT = style(CHALK.blend(FELT, 0.45 if is_light else 0.52)) + _in_place_of_colour("dim")
    SECRET = style(Color.parse("#5b2a9d" if is_light else "#e2ccff")) + Style(italic=True)
    COINS = style(_BLACK, GOLD.blend(PAPER, 0.3), bold=True)
    for cached in (seat_style, card_styles, ink_on_felt):
        cached.cache_clear()
    tint(_table_ink)


def tint(ink: str | None) -> None:
    """Gives a game's own ink to the backs of its cards, and a little of it to the table's frames and buttons."""
    global _table_ink, FAINT, BUTTON, BACK, ON_BACK, BACK_ON_FELT, EMBLEM
    _table_ink = ink
    back = _legible(_ink(ink), _WHITE, _BLACK, 6.5) if ink else _BACK
    on_felt = _legible(back, FELT, _BLACK if look == LIGHT else _WHITE, 3.5)
    chalk = CHALK.blend(_ink(ink), 0.35) if ink and not _has_16_colours else CHALK
    FAINT = style(chalk.blend(FELT, 0.58 if ink else 0.66)) + _in_place_of_colour("dim")
    BUTTON = style(CHALK, FELT.blend(chalk, 0.3 if _has_16_colours else 0.18 if ink else 0.14)) + _in_place_of_colour(
        "underline"
    )
    BACK = style(back.blend(_WHITE, 0.6), back)
    ON_BACK = style(_WHITE, back, bold=True)
    BACK_ON_FELT = style(on_felt)
    EMBLEM = ink_on_felt(ink) if ink else STRONG


@cache
def seat_style(seat: int) -> Style:
    colours = _SEAT_COLOURS.get(look, _SEAT_COLOURS[DARK])
    return style(Color.parse(colours[seat % len(colours)]), bold=True)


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
    paper = PAPER if is_grey or _has_16_colours else PAPER.blend(colour, 0.16 + 0.22 * _luminance(colour))
    frame, letters = _legible(colour, paper, _BLACK, 2.5), _legible(colour, paper, _BLACK, 5)
    if _has_16_colours:
        frame = letters = _BLACK if is_grey else colour
    if state == "dim":
        shaded = paper.blend(FELT.blend(CHALK, 0.3) if look == LIGHT else FELT, 0.42)
        faded = _in_place_of_colour("dim")
        frame, letters = frame.blend(shaded, 0.4 if _has_16_colours else 0.6), _legible(letters, shaded, _BLACK, 3)
        return style(frame, shaded) + faded, style(letters, shaded) + faded
    border = style(PAPER, _legible(colour, PAPER, _BLACK, 4.5)) if state == "solid" else style(frame, paper)
    return border, style(letters, paper, bold=True)


@cache
def ink_on_felt(ink: str | None) -> Style:
    colour = _ink(ink)
    is_dark_grey = max(colour.rgb) < 90 and max(colour.rgb) - min(colour.rgb) < 24
    return style(CHALK if is_dark_grey else _legible(colour, FELT, _BLACK if look == LIGHT else _WHITE, 5), bold=True)


use(DARK)
