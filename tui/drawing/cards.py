"""One card, back or empty place, at each size."""

from __future__ import annotations

from functools import lru_cache

from rich.style import Style

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Clue, Face
from cardlang.presenter.faces import FaceLook, Looks, clue_text, known_of
from cardlang.presenter.targets import Target
from cardlang.tui.cursor import Mark
from cardlang.tui.drawing import card_faces, palette
from cardlang.tui.drawing.card_faces import centre, cut, lines_of
from cardlang.tui.drawing.picture import Picture, Row, Run, beside, line, width_of

CHIP = 0  # the size of a card that is one line of text; any other size is the rows inside its frame
NEW = "✦"
_SHAPES = ("╭─╮│╰╯", "┏━┓┃┗┛", "┌─┐│└┘", "┏╍┓╏┗┛")  # one for each type of card
_CHIP_ENDS = " ┃│╏"
_POINTED, _DASHED = "╔═╗║╚╝", "╭╌╮╎╰╯"
_looks = Looks({}, {})


def use(looks: Looks) -> None:
    """Cards are drawn as those of this game from now on."""
    global _looks
    if looks is not _looks:
        _looks = looks
        palette.tint(looks.ink)


def look_of(face: Face) -> FaceLook:
    return _looks.of(face)


def width_for(labels: tuple[str, ...], size: int) -> int:
    """The width inside the frame of the cards that have these labels."""
    by_label = {look.label: look for look in _looks.faces.values()}
    return card_faces.width_for(tuple(by_label.get(label) or FaceLook(label, label) for label in labels), size)


def badge(mark: Mark | None) -> str:
    """What tells a marked target from the others without colour."""
    if mark is None or mark.state == "dim":
        return ""
    return "✓" if mark.state == "picked" else mark.key or "•"


def _box(
    body: list[Run],
    inner: int,
    styles: tuple[Style, Style],
    target: Target | None,
    mark: Mark | None,
    edges: str,
    foot: str = "",
    heading: str = "",
    copies: str = "",
) -> Picture:
    """Frames rows of `inner` cells. The heading and the badge go in the top edge, and the rest in the bottom one."""
    return _cached_box(tuple(body), inner, (*styles, palette.KEY), target, mark, edges, foot, heading, copies)


@lru_cache(maxsize=512)
def _cached_box(
    body: tuple[Run, ...],
    inner: int,
    styles: tuple[Style, Style, Style],
    target: Target | None,
    mark: Mark | None,
    edges: str,
    foot: str,
    heading: str,
    copies: str,
) -> Picture:
    """A pick changes one card of a hand, but all are drawn again. It must not read the palette, which may change."""
    frame, letters, key = styles
    if mark and mark.cursor:
        edges, frame = _POINTED, frame + key
    if frame.bgcolor != letters.bgcolor:
        letters = frame + palette.BOLD
    top_left, rule, top_right, side, bottom_left, bottom_right = tuple(edges)
    title, sign = Run(cut(heading, inner), letters), badge(mark)
    spare = inner - width_of(title.text)
    top: Row = [Run(top_left, frame), title]
    if sign and spare < 3:
        top += [Run(rule * spare, frame), Run(sign, key)]
    elif sign:
        before = spare - 3 if heading else (inner - 3) // 2
        after = rule * (spare - 3 - before) + top_right
        top += [Run(rule * before, frame), Run(f" {sign} ", key), Run(after, frame)]
    else:
        top.append(Run(rule * spare + top_right, frame))
    copies = copies if width_of(foot + copies) < inner else ""
    count = Run(cut(foot, inner), letters)
    spare = inner - width_of(count.text + copies)
    before = 0 if copies else spare // 2
    bottom = [
        Run(bottom_left + rule * before, frame),
        count,
        Run(rule * (spare - before) + copies + bottom_right, frame),
    ]
    rows = [top, *([Run(side, frame), run, Run(side, frame)] for run in body), bottom]
    return Picture(
        ([Run(run.text, run.style, target) for run in row if run.text] for row in rows), [inner + 2] * len(rows)
    )


def _styles(face: Face, mark: Mark | None) -> tuple[Style, Style]:
    """The second type of card has a solid border, which sets it apart from the first at a glance."""
    is_dim, is_second = mark and mark.state == "dim", look_of(face).shape % len(_SHAPES) == 1
    return palette.card_styles(face["ink"], "dim" if is_dim else "solid" if is_second else "")


def _back(size: int, inner: int) -> list[Run]:
    """A fine pattern, with the game's emblem in the middle."""
    rows = ["░" * inner] * size
    if (emblem := _looks.icon) and width_of(emblem) <= inner:
        emblem = f" {emblem} " if width_of(emblem) + 4 <= inner else emblem
        row, left = rows[(size - 1) // 2], (inner - width_of(emblem)) // 2
        rows[(size - 1) // 2] = row[:left] + emblem + row[left + width_of(emblem) :]
    return [Run(row, palette.BACK) for row in rows]


def card(
    face: Face | None, size: int, inner: int, target: Target | None = None, mark: Mark | None = None, foot: str = ""
) -> Picture:
    """`foot` is a short text, such as a count, that is written in the bottom edge."""
    if face is None:
        if size == CHIP:
            return chip(f"░░ {foot}".strip(), palette.BACK, target, mark)
        styles = palette.BACK, palette.ON_BACK
        return _box(_back(size, inner), inner, styles, target, mark, _SHAPES[0], foot)
    look, styles = look_of(face), _styles(face, mark)
    if size == CHIP:
        words = f"{card_faces.one_line(look)} {foot}".strip()
        return chip(words, styles[1], target, mark, _CHIP_ENDS[look.shape % len(_CHIP_ENDS)])
    rows, heading, copies = card_faces.printing(look, size, inner)
    plain = styles[1] + palette.NOT_BOLD
    tones = {"strong": styles[1], "plain": plain, "coins": plain if mark and mark.state == "dim" else palette.COINS}
    body = [Run(words, tones[tone]) for words, tone in rows]
    return _box(body, inner, styles, target, mark, _SHAPES[look.shape % len(_SHAPES)], foot, heading, copies)


def chip(words: str, style: Style, target: Target | None, mark: Mark | None, end: str = " ") -> Picture:
    sign = badge(mark)
    pointed = mark is not None and mark.cursor
    key = [Run(f"{'▶' if pointed else ''}{sign}", palette.KEY, target)] if sign or pointed else []
    return line(*key, Run(end + words + end, style + Style(underline=pointed or None), target))


def strip(words: str, style: Style, width: int, target: Target, mark: Mark | None) -> Picture:
    """A chip that is as wide with a mark as without."""
    sign, is_pointed = badge(mark), bool(mark and mark.cursor)
    key = Run(sign, palette.KEY, target) if sign else Run(" ", style, target)
    pointer = Run("▶", palette.KEY, target) if is_pointed else Run(" ", style, target)
    return line(pointer, Run(centre(words, max(width, 3)), style, target), key)


def clued(clue: Clue, size: int, inner: int, target: Target, mark: Mark | None) -> Picture:
    """The back of a card, with what the viewer knows of it, and under that what it may still be."""
    styles = palette.card_styles(clue["ink"], "") if clue["ink"] else (palette.BACK, palette.ON_BACK)
    if size == CHIP:
        return chip(f"░ {clue_text(clue)}", styles[1], target, mark)
    rows = [(words, styles[1]) for words in lines_of(known_of(clue), inner)]
    rows += [(words, styles[1] + palette.NOT_BOLD) for doubt in clue["doubts"] for words in lines_of(doubt, inner)]
    if len(rows) > size:
        rows[size - 1 :] = [(" ".join(words for words, _style in rows[size - 1 :]), rows[size - 1][1])]
    body, top = [Run("░" * inner, styles[0])] * size, (size - len(rows)) // 2
    body[top : top + len(rows)] = [Run(centre(words, inner), style) for words, style in rows]
    return _box(body, inner, styles, target, mark, _SHAPES[0], "?")


def marked_new(picture: Picture) -> Picture:
    """Puts a sign in the top left corner of a card that has just arrived. It takes no room, so nothing shifts."""
    first, *rest = picture.rows[0]
    if first.text[:1] not in "╭╔┏┌" + _CHIP_ENDS:
        return picture
    return Picture(
        [[Run(NEW, palette.FRESH, first.target), first._replace(text=first.text[1:]), *rest], *picture.rows[1:]]
    )


def vacancy(size: int, inner: int, target: Target | None = None, mark: Mark | None = None) -> Picture:
    style = palette.ACCENT if mark and mark.state != "dim" else palette.FAINT
    if size == CHIP:
        return chip(_("empty"), style, target, mark) if mark else line(Run("–", style, target))
    return _box([Run(" " * inner, style)] * size, inner, (style, style), target, mark, _DASHED)


def fanned(top: Picture, under: list[Face | None], target: Target | None = None) -> Picture:
    """A stack: its top card, and the left sides of the cards under it, with their indices if they differ."""
    size, are_alike = top.height - 2, len(under) > 1 and all(face == under[0] for face in under)
    sides = [
        overlapped(face, size, target) if face and look_of(face).corner and not are_alike else _edge(face, size, target)
        for face in under
    ]
    return beside([*sides, top], 0)


def overlapped(face: Face, size: int, target: Target | None = None) -> Picture:
    """The left side of a card that lies under the next one, with its corner over its icon."""
    look, (frame, letters) = look_of(face), _styles(face, None)
    corner = look.corner if look.corner or look.icon else cut(look.title, 4)
    words = [corner + look.icon] if size == 1 else [corner, look.icon, *[""] * (size - 2)]
    inner = max(2, *map(width_of, words))
    rule = Run(_SHAPES[look.shape % len(_SHAPES)][1] * inner, frame, target)
    body = [Run(part + " " * (inner - width_of(part)), letters, target) for part in words]
    return beside([_edge(face, size, target), Picture([run] for run in [rule, *body, rule])], 0)


def _edge(face: Face | None, size: int, target: Target | None) -> Picture:
    edges = _SHAPES[look_of(face).shape % len(_SHAPES) if face else 0]
    style = _styles(face, None)[0] if face else palette.BACK
    return Picture([Run(edge, style, target)] for edge in [edges[0], *edges[3] * size, edges[4]])
