"""The page that shows the result of a game."""

from __future__ import annotations

from rich.style import Style

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.result import Result
from cardlang.presenter.story import Story
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Picture, Run, above, beside, gap, text, wrapped
from cardlang.tui.drawing.sentences import runs_of
from cardlang.tui.drawing.sheets.chart import chart

_AROUND_THE_PAGE = 5  # the rows of a sheet's frame and buttons


def result_sheet(result: Result, width: int, window_height: int = 24) -> Picture:
    """The chart takes the rows that the rest leaves, and the gaps go before the page has to scroll."""
    why = wrapped([Run(result.why, palette.STRONG), Run(f" {result.note}", palette.QUIET)], width)
    standings, story = _standings(result, width), result.story
    if not story:
        return above([why, standings], 1)
    points = _turning_points(story, width)
    room = window_height - _AROUND_THE_PAGE - why.height - standings.height - points.height
    graph = chart(story, width, room - 3)
    if (spare := room - graph.height) >= 3:
        return above([why, standings, graph, points], 1)
    return above([above([above([why, standings]), graph], int(spare > 0)), points], int(spare > 1))


def _turning_points(story: Story, width: int) -> Picture:
    whens = [text(point.when, palette.QUIET) for point in story.turning_points]
    margin = max((when.width for when in whens), default=0)
    return above(
        beside([when.padded(margin), wrapped(runs_of(point.parts, palette.TEXT), width - margin - 2)], 2)
        for when, point in zip(whens, story.turning_points, strict=True)
    )


def _standings(result: Result, width: int) -> Picture:
    if not result.rows:
        return Picture()
    players = result.players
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
    if any(player.is_out for player in players):
        table.append(beside([corner, *(right(_("(out)") * player.is_out, palette.QUIET) for player in players)]))
    for kind, label, amounts in result.rows:
        style = {"part": palette.TEXT, "score": palette.ACCENT, "tie-break": palette.QUIET}[kind]
        if kind == "score" and len(result.rows) > 1:
            table.append(text("─" * (margin + (each + 1) * len(players)), palette.FAINT))
        cells = (right(str(amounts[player.seat]), style) for player in players)
        table.append(beside([wrapped([Run(label, style)], margin, 1).padded(margin), *cells]))
    return above(table)
