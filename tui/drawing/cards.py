"""One card, back or empty place, at each size."""

from __future__ import annotations

from functools import cache

from rich.cells import cell_len
from rich.style import Style

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Clue, Face
from cardlang.presenter.targets import Target
from cardlang.tui.cursor import Mark
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Picture, Row, Run, crop, line, wrapped

CHIP = 0  # the size of a card that is one line of text; any other size is the rows inside its frame
WIDEST = 24
NEW = "✦"
_THIN, _HEAVY, _DASHED = "╭─╮│╰╯", "╔═╗║╚╝", "╭╌╮╎╰╯"


@cache
def label_lines(label: str, width: int) -> tuple[str, ...]:
    return tuple("".join(run.text for run in row).strip() for row in wrapped([Run(label)], width).rows)


@cache
def width_for(labels: tuple[str, ...], size: int) -> int:
    """The narrowest inside on which each of these labels fits, so that the cards of a type are all alike."""
    longest = max((cell_len(word) for label in labels for word in label.split()), default=1)
    least = max(3, min(longest, 12), 2 * size - 3)
    return next(
        (w for w in range(least, WIDEST) if all(len(label_lines(label, w)) <= size for label in labels)), WIDEST
    )


def _centre(words: str, width: int, fill: str = " ") -> str:
    words = "".join(run.text for run in crop([Run(words)], width))
    spare = width - cell_len(words)
    return fill * (spare // 2) + words + fill * (spare - spare // 2)


def badge(mark: Mark | None) -> str:
    """What tells a marked target from the others without colour."""
    if mark is None or mark.state == "dim":
        return ""
    return "✓" if mark.state == "picked" else mark.key or "•"


def _box(
    lines: list[str],
    inner: int,
    styles: tuple[Style, Style],
    target: Target | None,
    mark: Mark | None,
    edges: str,
    foot: str,
) -> Picture:
    frame, letters = styles
    if mark and mark.cursor:
        edges, frame = _HEAVY, frame + palette.KEY
    top_left, rule, top_right, side, bottom_left, bottom_right = tuple(edges)
    top: Row = [Run(top_left + rule * inner + top_right, frame)]
    if sign := badge(mark):
        before = (inner - 3) // 2
        after = rule * (inner - 3 - before) + top_right
        top = [Run(top_left + rule * before, frame), Run(f" {sign} ", palette.KEY), Run(after, frame)]
    body = [[Run(side, frame), Run(_centre(words, inner), letters), Run(side, frame)] for words in lines]
    bottom = [Run(bottom_left + _centre(foot, inner, rule) + bottom_right, frame)]
    return Picture([run._replace(target=target) for run in row] for row in [top, *body, bottom])


def _lettering(label: str, inner: int, size: int) -> tuple[str, ...]:
    """A word to a line where there is room, so that short labels break alike."""
    words = tuple(label.split())
    return (
        words
        if len(words) <= min(size, 2) and max(map(cell_len, words), default=0) <= inner
        else label_lines(label, inner)
    )


def _middle(lines: tuple[str, ...], size: int, fill: str = "") -> list[str]:
    kept = [*lines[: size - 1], " ".join(lines[size - 1 :])] if len(lines) > size else list(lines)
    spare = size - len(kept)
    return [fill] * (spare // 2) + kept + [fill] * (spare - spare // 2)


def card(
    face: Face | None, size: int, inner: int, target: Target | None = None, mark: Mark | None = None, foot: str = ""
) -> Picture:
    """`foot` is a short text, such as a count, that is written in the bottom edge."""
    styles = (
        palette.card_styles(face["ink"], "dim" if mark and mark.state == "dim" else "") if face else (palette.BACK,) * 2
    )
    if size == CHIP:
        return chip(" ".join(filter(None, [face["label"] if face else "░░", foot])), styles[1], target, mark)
    lines = _middle(_lettering(face["label"], inner, size), size) if face else ["░" * inner] * size
    return _box(lines, inner, styles, target, mark, _THIN, foot)


def chip(words: str, style: Style, target: Target | None, mark: Mark | None) -> Picture:
    sign = badge(mark)
    pointed = mark is not None and mark.cursor
    key = [Run(f"{'▶' if pointed else ''}{sign}", palette.KEY, target)] if sign or pointed else []
    return line(*key, Run(f" {words} ", style + Style(underline=pointed or None), target))


def strip(words: str, style: Style, width: int, target: Target, mark: Mark | None) -> Picture:
    """A chip that is as wide with a mark as without."""
    sign, is_pointed = badge(mark), bool(mark and mark.cursor)
    key = Run(sign, palette.KEY, target) if sign else Run(" ", style, target)
    pointer = Run("▶", palette.KEY, target) if is_pointed else Run(" ", style, target)
    return line(pointer, Run(_centre(words, max(width, 3)), style, target), key)


def clued(clue: Clue, size: int, inner: int, target: Target, mark: Mark | None) -> Picture:
    """The back of a card, with what the viewer has been told of it."""
    styles = palette.card_styles(clue["ink"], "") if clue["ink"] else (palette.BACK, palette.BACK + palette.STRONG)
    if size == CHIP:
        return chip(f"░ {clue['text']}", styles[1], target, mark)
    lines = tuple(row for words in [*clue["known"], *clue["doubts"]] for row in label_lines(words, inner))
    return _box(_middle(lines, size, "░" * inner), inner, styles, target, mark, _THIN, "?")


def marked_new(picture: Picture) -> Picture:
    """Puts a sign in the top left corner of a card that has just arrived. It takes no room, so nothing shifts."""
    first, *rest = picture.rows[0]
    if first.text[:1] not in " ╭╔":
        return picture
    return Picture(
        [[Run(NEW, palette.FRESH, first.target), first._replace(text=first.text[1:]), *rest], *picture.rows[1:]]
    )


def vacancy(size: int, inner: int, target: Target | None = None, mark: Mark | None = None) -> Picture:
    style = palette.ACCENT if mark and mark.state != "dim" else palette.FAINT
    if size == CHIP:
        return chip(_("empty"), style, target, mark) if mark else line(Run("–", style, target))
    return _box([""] * size, inner, (style, style), target, mark, _DASHED, "")


def fanned(top: Picture, under: list[Face | None], target: Target | None = None) -> Picture:
    """A stack: its top card, and the left edges of the cards under it."""
    styles = [palette.card_styles(face["ink"], "")[0] if face else palette.BACK for face in under]
    edges = ["╭", *"│" * (top.height - 2), "╰"]
    return Picture(
        [*(Run(edge, style, target) for style in styles), *row] for edge, row in zip(edges, top.rows, strict=True)
    )
