"""The page that shows the result of a game."""

from __future__ import annotations

from rich.style import Style

from cardlang.presenter.result import Result
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.pages import paragraph
from cardlang.tui.drawing.picture import Picture, Run, above, beside, gap, text, wrapped


def result_sheet(result: Result, width: int) -> Picture:
    why, players = paragraph(result.why, width, palette.STRONG), result.players
    if not result.rows:
        return why
    names = ["★ " * player.has_won + player.name for player in players]
    each = min(max(6, *(text(name).width for name in names)), max(5, (width - 16) // len(players) - 1))
    margin = max(8, min(width - (each + 1) * len(players), max(text(row.label).width for row in result.rows)))

    def right(words: str, style: Style) -> Picture:
        cell = text(words, style).cropped(each)
        return beside([text(" " * (each - cell.width)), cell], 0)

    corner = gap().padded(margin)
    table = [beside([corner, *map(right, names, (palette.seat_style(player.seat) for player in players))])]
    if players[0].team:
        table.append(beside([corner, *(right(player.team, palette.QUIET) for player in players)]))
    for kind, label, amounts in result.rows:
        style = {"part": palette.TEXT, "score": palette.ACCENT, "tie-break": palette.QUIET}[kind]
        if kind == "score" and len(result.rows) > 1:
            table.append(text("─" * (margin + (each + 1) * len(players)), palette.FAINT))
        cells = (right(str(amounts[player.seat]), style) for player in players)
        table.append(beside([wrapped([Run(label, style)], margin, 1).padded(margin), *cells]))
    return above([why, above(table), paragraph(result.note, width, palette.QUIET)], 1)
