"""What is printed inside the frame of a card, at each size: indices, pips, a title, a text and a price strip."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal, NamedTuple

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.faces import FaceLook
from cardlang.tui.drawing.picture import Run, crop, width_of, wrapped

WIDEST = 24
NARROWEST_TEXT = 14
TEXT_FROM = 4  # From this size, cards are made wide enough for their texts.
Tone = Literal["strong", "plain", "coins"]

# How many pips there are in each of three rows.
_PIP_ROWS = {
    "1": (0, 1, 0),
    "2": (1, 0, 1),
    "3": (1, 1, 1),
    "4": (2, 0, 2),
    "5": (2, 1, 2),
    "6": (2, 2, 2),
    "7": (2, 3, 2),
    "8": (3, 2, 3),
    "9": (3, 3, 3),
    "10": (3, 4, 3),
}
_BIG_PIPS = {
    "♠": ("▄█▄", "▄█████▄", "▀▀▄█▄▀▀"),
    "♥": ("▄██▄██▄", "▀█████▀", "▀█▀"),
    "♦": ("▄█▄", "█████", "▀█▀"),
    "♣": ("███", "██▄█▄██", "▀▀▄█▄▀▀"),
}
_PIPS_WIDTH = 7
_PIP_CARDS_TO_A_JOKER = 10


class Printing(NamedTuple):
    rows: list[tuple[str, Tone]]  # There may be more of them than the card has room for.
    heading: str = ""  # for the top edge
    copies: str = ""  # for the bottom edge


@lru_cache(maxsize=4096)
def lines_of(words: str, width: int) -> tuple[str, ...]:
    rows = wrapped([Run(words)], width).rows if words else []
    return tuple("".join(run.text for run in row).strip() for row in rows)


def cut(words: str, width: int) -> str:
    return "".join(run.text for run in crop([Run(words)], width))


def centre(words: str, width: int, fill: str = " ") -> str:
    words = cut(words, width)
    spare = width - width_of(words)
    return fill * (spare // 2) + words + fill * (spare - spare // 2)


def _apart(left: str, right: str, width: int) -> str:
    return left + " " * (width - width_of(left + right)) + right


def _spaced(*words: str) -> str:
    return " ".join(filter(None, words))


def one_line(look: FaceLook) -> str:
    """The label, after the icon. A wide icon has room enough around it without a space."""
    if look.icon in look.label:
        return look.label
    return look.icon + " " * (width_of(look.icon) == 1) + look.label


def with_corner(look: FaceLook) -> str:
    """The card in one line, with its corner unless the label has that already."""
    return _spaced(one_line(look), "" if look.corner in look.label else look.corner)


def price_strip(steps: tuple[tuple[int, int], ...]) -> tuple[str, str]:
    """How many cards are needed, over what they pay."""
    widths = [max(len(str(number)) for number in step) for step in steps]
    needed, paid = (" ".join(str(s[row]).rjust(w) for s, w in zip(steps, widths, strict=True)) for row in (0, 1))
    return f"▮ {needed}", f"$ {paid}"


@lru_cache(maxsize=256)
def width_for(looks: tuple[FaceLook, ...], size: int) -> int:
    """The narrowest inside on which each of these faces fits, so that the cards of a type are all alike."""
    width, named = max(3, 2 * size - 3), [look for look in looks if not _is_a_pip_card(look)]
    # The name of a joker is not worth making all the other cards of its deck wider.
    is_a_deck = 0 < len(named) <= len(looks) // _PIP_CARDS_TO_A_JOKER
    for look in (look for look in looks if not (is_a_deck and look in named and look.corner and look.icon)):
        width = max(width, min(max(map(width_of, look.title.split()), default=0), 12))
        while width < WIDEST and not _fits(look if size >= TEXT_FROM else look._replace(text=""), size, width):
            width += 1
    has_pips = size >= 5 and any(map(_is_a_pip_card, looks))
    return width + (has_pips and width % 2 == 0 and width < WIDEST)  # Pips need a middle column.


@lru_cache(maxsize=256)
def width_with_texts(looks: tuple[FaceLook, ...], size: int, most: int) -> int:
    """The narrowest inside on which these faces fit with their texts, or else `most`."""
    widths = range(NARROWEST_TEXT, most)
    return next((width for width in widths if all(_fits(look, size, width) for look in looks)), most)


def _fits(look: FaceLook, size: int, inner: int) -> bool:
    rows, heading, _copies = _printing(look, size, inner)
    return len(rows) <= size and all(width_of(words) <= inner for words in [heading, *(words for words, _tone in rows)])


def shows_its_text(look: FaceLook, size: int, inner: int) -> bool:
    return not look.text or (_has_room_for_text(size, inner) and _fits(look, size, inner))


def _has_room_for_text(size: int, inner: int) -> bool:
    return size >= TEXT_FROM or (size == 3 and inner >= NARROWEST_TEXT)


@lru_cache(maxsize=4096)
def printing(look: FaceLook, size: int, inner: int) -> Printing:
    """Exactly `size` rows of `inner` cells. A text that has no room to be read is left out."""
    found = _printing(look if _has_room_for_text(size, inner) else look._replace(text=""), size, inner)
    rows = found.rows
    if len(rows) > size:
        # The price strip stays whole, and what is above it ends in an ellipsis.
        strip = rows[-2:] if rows[-1][1] == "coins" else []
        # So does a footer of one row, which may hold the card's cost, unless it fits after the text.
        is_crowded = width_of(_spaced(*(words for words, _tone in rows[size - 1 :]))) > inner
        if not strip and is_crowded and size >= 3 and rows[-1][0] in filter(None, (look.footer, look.short_footer)):
            strip = rows[-1:]
        last = size - len(strip) - 1
        rest = _spaced(*(words for words, _tone in rows[last : len(rows) - len(strip)]))
        rows = [*rows[:last], (rest, rows[last][1]), *strip]
    return found._replace(rows=[(centre(words, inner), tone) for words, tone in rows])


def _printing(look: FaceLook, size: int, inner: int) -> Printing:
    if size == 1:
        in_parts = _spaced(look.corner + look.icon, look.title)
        is_in_parts = look.corner and (look.icon or look.corner not in look.label)
        return Printing([(in_parts if is_in_parts else one_line(look), "strong")])
    is_too_small = width_of(look.title) > inner and " " not in look.title and inner < _PIPS_WIDTH
    if _is_a_pip_card(look._replace(title="") if is_too_small else look):
        return Printing([(words, "strong") for words in _pip_card(look.corner, look.icon, size, inner)])
    foot: list[tuple[str, Tone]] = []
    copies = ""
    if look.steps:
        needed, paid = price_strip(look.steps)
        foot, copies = [(needed, "plain"), (paid, "coins")], f"({look.copies})"
        if width_of(needed) > WIDEST:
            return _printing(look._replace(steps=()), size, inner)
        if size == 2:
            whole = _spaced(look.corner, look.icon, look.title)
            return Printing(foot, whole if width_of(whole) <= inner else _spaced(look.corner, look.title), copies)
        if size >= 5 and width_of(in_words := _("{n} in all", n=look.copies)) <= inner:
            foot, copies = [(in_words, "plain"), *foot], ""
    elif look.footer and size >= 3:
        foot = [(words, "plain") for words in _footer_rows(look, size, inner)]
    text: list[tuple[str, Tone]] = [(words, "plain") for words in lines_of(look.text, inner)]
    room = size - len(foot) - len(text)
    index, title, heading = _head(look, room, inner)
    spare = max(0, room - len(index) - len(title))
    # A card with room to spare has its index at the bottom too.
    last = [_apart("", look.corner, inner)] * bool(index and spare >= 2 and not foot)
    spare -= len(last)
    head = [*index, *[""] * (spare // 2), *title]
    tail = [*[""] * (spare - spare // 2), *last]
    return Printing([*_strong(head), *text, *_strong(tail), *foot], heading, copies)


def _footer_rows(look: FaceLook, size: int, inner: int) -> list[str]:
    """A footer that no card is wide enough for takes the rows that the text leaves free, or else its short form."""
    footers = [look.footer, look.short_footer or look.footer]
    for footer in footers:
        rows = list(lines_of(footer, inner)) if width_of(footer) > WIDEST else [footer]
        if width_of(footer) <= inner or 1 < len(rows) < size - len(lines_of(look.text, inner)):
            return rows
    return footers[1:]


def _is_a_pip_card(look: FaceLook) -> bool:
    return bool(look.corner and look.icon) and not (look.title or look.text or look.footer or look.steps)


def _strong(rows: list[str]) -> list[tuple[str, Tone]]:
    return [(words, "strong") for words in rows]


def _head(look: FaceLook, room: int, inner: int) -> tuple[list[str], list[str], str]:
    """The row with the index, the rows of the title, and what is left for the top edge, in `room` rows if possible."""
    title = list(lines_of(look.title, inner))
    if not look.corner:
        if look.icon and len(title) < room:
            return [], [look.icon, *title], ""
        return [], title, look.icon
    if look.icon and len(title) + 3 <= room:
        return [_apart(look.corner, "", inner)], [look.icon, *title], ""
    if len(title) < room:
        return [_apart(look.corner, look.icon, inner)], title, ""
    index = look.corner + look.icon
    if look.text and width_of(whole := _spaced(index, look.title)) <= inner:
        return [], [], whole
    return [], title, index


def _pip_card(rank: str, suit: str, size: int, inner: int) -> list[str]:
    top = _apart(rank + suit, "", inner)
    if size == 2:
        return [top, _apart("", suit, inner)]
    if size < 5 or inner < _PIPS_WIDTH:
        pips = [suit]
    elif rank in _PIP_ROWS and width_of(suit) == 1:
        pips = [("   " if count == 2 else " ").join([suit] * count) for count in _PIP_ROWS[rank]]
        pips = [pips[0], "", pips[1], "", pips[2]] if size >= 7 else pips
    else:
        pips = list(_BIG_PIPS.get(suit, [suit]))
    spare = size - 2 - len(pips)
    bottom = _apart("", rank if size < 5 else suit + rank, inner)
    return [top, *[""] * (spare // 2), *pips, *[""] * (spare - spare // 2), bottom]
