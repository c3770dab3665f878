"""Lines of a game file, in colour."""

from __future__ import annotations

from cardlang.table.interface import Excerpt
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Picture, Row, Run, above, row_width, wrapped


def runs_of_code(code: str) -> Row:
    from cardlang.dsl.syntax.highlighting import highlight  # late, since the first frame needs no Pygments

    hues = {"name": 0, "value": 1, "keyword": 2, "text": 3}
    styles = {look: palette.seat_style(hue) for look, hue in hues.items()} | {"comment": palette.QUIET}
    return [Run(piece, styles.get(look, palette.TEXT)) for piece, look in highlight(code)]


def excerpt_sheet(excerpt: Excerpt, width: int) -> Picture:
    digits, rows = len(str(excerpt.first + len(excerpt.lines))), []
    for number, code in enumerate(excerpt.lines, excerpt.first):
        is_meant = number == excerpt.marked
        margin = Run(f"{'▶' if is_meant else ' '}{number:>{digits}} ", palette.KEY if is_meant else palette.FAINT)
        row = [margin, Run(" "), *runs_of_code(code)]
        rows.append(wrapped(row, width, digits + 5) if row_width(row) > width else Picture([row]))
    return above(rows)
