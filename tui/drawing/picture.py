"""Rectangles of styled text that know what each cell stands for. Text is never read as markup."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.style import Style

from cardlang.dsl.source import printable
from cardlang.presenter.targets import Target

NO_STYLE = Style()
_WIDE_OR_WORD = re.compile("[\u2e80-\ua4cf\uf900-\ufaff\uff00-\uff60]|[^\u2e80-\ua4cf\uf900-\ufaff\uff00-\uff60]+")
_NEVER_FIRST, _NEVER_LAST = ",.:;)!?'，。：；、）」！？", "(（「"
_LONGEST_UNBROKEN = 8
# Terminals disagree on the width of an emoji that is made of several characters, but agree on that of the first.
_EMOJI_MODIFIERS = re.compile(
    "\u200d[\u2190-\u2bff\U0001f000-\U0001faff]"  # a joiner, and the emoji that it joins on
    "|[\ufe00-\ufe0f\U000e0100-\U000e01ef]"  # variation selectors
    "|[\U0001f3fb-\U0001f3ff\u20e3\U000e0020-\U000e007f]"  # skin tones, the keycap, and the tags of a region's flag
    "|[\xad\u200b-\u200d\u2060\ufeff]"  # invisible characters
)
_FLAG_LETTERS = {0x1F1E6 + letter: ord("A") + letter for letter in range(26)}
_cells = lru_cache(maxsize=8192)(cell_len)


class _Run(NamedTuple):
    text: str
    style: Style
    target: Target | None


class Run(_Run):
    """Text in one style. All text enters a picture as a run, so this is where it is made safe to draw."""

    __slots__ = ()

    def __new__(cls, text: str, style: Style = NO_STYLE, target: Target | None = None) -> Self:
        return tuple.__new__(cls, (text if text.isascii() and text.isprintable() else _safe(text), style, target))


@lru_cache(maxsize=8192)
def _safe(text: str) -> str:
    """One line without control characters, that has the same width in every terminal. A flag becomes its letters."""
    text = unicodedata.normalize("NFC", _EMOJI_MODIFIERS.sub("", text).translate(_FLAG_LETTERS))
    return text if text.isprintable() else printable(re.sub("[\t\n]", " ", text))


def width_of(text: str) -> int:
    """How many cells a text takes in a picture."""
    return _cells(_safe(text))


Row = list[Run]


def row_width(row: Iterable[Run]) -> int:
    return sum([_cells(run.text) for run in row])


class Picture:
    def __init__(self, rows: Iterable[Row] = (), widths: list[int] | None = None) -> None:
        """`widths` saves measuring the rows, which is most of the work of drawing."""
        self.rows = list(rows)
        self.widths = [row_width(row) for row in self.rows] if widths is None else widths
        self._targets: dict[Target, tuple[int, int]] | None = None
        self.width = max(self.widths, default=0)
        self.height = len(self.rows)

    def __bool__(self) -> bool:
        return bool(self.rows)

    def targets(self) -> dict[Target, tuple[int, int]]:
        """The row and column at which each target begins."""
        if self._targets is None:
            self._targets = {}
            for y, row in enumerate(self.rows):
                x = 0
                for run in row:
                    if run.target:
                        self._targets.setdefault(run.target, (y, x))
                    x += _cells(run.text)
        return self._targets

    def target_at(self, x: int, y: int) -> Target | None:
        for run in self.rows[y] if 0 <= y < self.height else []:
            x -= cell_len(run.text)
            if x < 0:
                return run.target
        return None

    def cropped(self, width: int) -> Picture:
        return self if self.width <= width else Picture(crop(row, width) for row in self.rows)

    def padded(self, width: int) -> Picture:
        rows = ([*row, Run(" " * (width - used))] for row, used in zip(self.rows, self.widths, strict=True))
        return Picture(rows, [max(used, width) for used in self.widths])

    def centred(self, width: int) -> Picture:
        margin = Run(" " * ((width - self.width) // 2))
        return Picture(([margin, *row] for row in self.rows), [len(margin.text) + used for used in self.widths])


def line(*runs: Run) -> Picture:
    return Picture([list(runs)])


def text(words: str, style: Style = NO_STYLE, target: Target | None = None) -> Picture:
    return line(Run(words, style, target))


def gap(rows: int = 1) -> Picture:
    return Picture([] for _ in range(rows))


def crop(row: Row, width: int) -> Row:
    if row_width(row) <= width:
        return row
    kept: Row = []
    room = max(width - 1, 0)
    for run in row:
        if cell_len(run.text) > room:
            return [*kept, run._replace(text=set_cell_size(run.text, room) + "…")]
        kept.append(run)
        room -= cell_len(run.text)
    return kept


def above(pictures: Iterable[Picture], space: int = 0) -> Picture:
    shown = list(filter(None, pictures))
    if len(shown) == 1:
        return shown[0]
    rows: list[Row] = []
    widths: list[int] = []
    for picture in shown:
        widths += [0] * (space if rows else 0) + picture.widths
        rows += [[] for _ in range(space if rows else 0)] + picture.rows
    return Picture(rows, widths)


def beside(pictures: Iterable[Picture], space: int = 1) -> Picture:
    shown = list(filter(None, pictures))
    if len(shown) < 2:
        return above(shown)
    rows: list[Row] = [[] for _ in range(max(picture.height for picture in shown))]
    for picture in shown[:-1]:
        for y, row in enumerate(rows):
            own, used = (picture.rows[y], picture.widths[y]) if y < picture.height else ([], 0)
            row += [*own, Run(" " * (picture.width + space - used))]
    last, left = shown[-1], sum(picture.width + space for picture in shown[:-1])
    for row, own in zip(rows, last.rows, strict=False):
        row += own
    return Picture(rows, [left + used for used in last.widths] + [left] * (len(rows) - last.height))


def shelves(pictures: Iterable[Picture], width: int, space: int = 1) -> list[Picture]:
    """Puts pictures side by side, in as many rows as it takes to fit the width."""
    found: list[list[Picture]] = []
    used = width
    for picture in filter(None, pictures):
        if not found or used + space + picture.width > width:
            found.append([])
            used = -space
        found[-1].append(picture)
        used += space + picture.width
    return [beside(shelf, space) for shelf in found]


def flow(pictures: Iterable[Picture], width: int, space: int = 1) -> Picture:
    return above(shelves(pictures, width, space))


def wrapped(runs: Sequence[Run], width: int, indent: int = 0) -> Picture:
    """Wraps text between words, or inside a word that is wider than a line."""
    width = max(width, indent + 2)
    if row_width(runs) <= width:
        return Picture([[run for run in runs if run.text]])
    rows: list[Row] = [[]]
    used = 0
    for word in _words(runs):
        is_too_long = row_width(word) > width - indent
        pieces = (
            [[r._replace(text=p)] for r in word for p in chop_cells(r.text, width - indent)] if is_too_long else [word]
        )
        for piece in pieces:
            size = row_width(piece)
            if used + size > width and piece[0].text[0] != " ":
                while rows[-1] and not rows[-1][-1].text.strip(" "):
                    rows[-1].pop()
                rows.append([Run(" " * indent)])
                used = indent
            if used + size <= width:
                rows[-1] += piece
            used += size
    return Picture(rows)


def _words(runs: Sequence[Run]) -> list[Row]:
    """What stays together on a line, and the spaces between. Chinese has none, so a long stretch may break anywhere."""
    found: list[Row] = []
    for run in runs:
        for stretch in re.findall(r"[^ ]+| +", run.text):
            is_a_name = cell_len(stretch) <= _LONGEST_UNBROKEN or "\xa0" in stretch
            for piece in [stretch] if is_a_name else _WIDE_OR_WORD.findall(stretch):
                last = found[-1][-1].text[-1] if found else " "
                if " " not in (last, piece[0]) and (piece[0] in _NEVER_FIRST or last in _NEVER_LAST):
                    found[-1].append(run._replace(text=piece))
                else:
                    found.append([run._replace(text=piece)])
    return found


def framed(content: Picture, heading: Row, corner: Row, width: int, style: Style) -> Picture:
    """A rounded box of this width, with words let into its top edge at the left and at the right."""
    inner = width - 4
    left = [Run(" "), *heading, Run(" ")] if heading else []
    right = [Run(" "), *corner, Run(" ")] if corner else []
    left = crop(left, max(inner - row_width(right), 4))
    right = crop(right, inner - row_width(left)) if right else []
    rule = "─" * (inner - row_width(left) - row_width(right))
    body = ([Run("│ ", style), *row, Run(" │", style)] for row in content.cropped(inner).padded(inner).rows)
    top = [Run("╭─", style), *left, Run(rule, style), *right, Run("─╮", style)]
    rows = [top, *body, [Run(f"╰{'─' * (width - 2)}╯", style)]]
    return Picture(rows, [row_width(top), *[width] * (len(rows) - 1)])
