"""The scores over time, as lines in one chart or, where there is no room for that, as a row of bars for each side."""

from __future__ import annotations

from bisect import bisect_right

from cardlang.presenter.story import Series, Story
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Picture, Row, Run, above, beside, line, text

TALLEST = 14
LONGEST_NAME = 12
_MARKERS = "●■▲◆✚▼○□△◇"
_BARS = "▁▂▃▄▅▆▇█"


def chart(story: Story, width: int, height: int) -> Picture:
    """It is taller than `height` only if that leaves no row for each side."""
    if not story.series:
        return Picture()
    scores = [score for series in story.series for score in series.scores]
    low, high, rows = min(scores), max(scores), min(height - 1, TALLEST)
    if rows > max(4, len(story.series) * 3 // 2):
        # Over a small range, every point is worth the same whole number of rows.
        span = max(1, high - low)
        even = (rows - 1) // span * span + 1
        return _lines(story, low, high, width, even if even > max(4, len(story.series)) else rows)
    return _bars(story, low, high, width)


def _levels(story: Story, series: Series, low: int, high: int, columns: int, levels: int) -> list[int]:
    """The height of a series in each column, from 0 up. The first column is the first score, and the last the last."""
    first, last = story.times[0], story.times[-1]
    times = (first + (last - first) * column / (columns - 1) for column in range(columns))
    scores = (series.scores[bisect_right(story.times, time) - 1] for time in times)
    return [round((score - low) * (levels - 1) / max(1, high - low)) for score in scores]


def _name(series: Series) -> Picture:
    return text(series.name, palette.seat_style(series.seat)).cropped(LONGEST_NAME)


def _axis(story: Story, width: int) -> Picture:
    start, end = text(f" {story.heading} ", palette.QUIET), text(f" {story.end}", palette.QUIET)
    rule = text("─" * (width - 2 - start.width - end.width), palette.FAINT)
    return beside([text("└─", palette.FAINT), start, rule, end], 0).cropped(width)


def _bars(story: Story, low: int, high: int, width: int) -> Picture:
    names = above(map(_name, story.series))
    finals = above(text(str(series.scores[-1]), palette.STRONG) for series in story.series)
    columns = max(2, width - names.width - finals.width - 2)
    bars = [
        text(
            "".join(_BARS[level] for level in _levels(story, series, low, high, columns, len(_BARS) - 1)),
            palette.seat_style(series.seat),
        )
        for series in story.series
    ]
    return beside([names, above([*bars, _axis(story, columns)]), finals])


def _lines(story: Story, low: int, high: int, width: int, rows: int) -> Picture:
    """Each line carries its own marker, and ends near its name, so that colour is not needed to follow it."""
    markers = [Run(_MARKERS[n % len(_MARKERS)], palette.seat_style(one.seat)) for n, one in enumerate(story.series)]
    labels = [
        beside([line(marker), _name(series), text(str(series.scores[-1]), palette.STRONG)])
        for marker, series in zip(markers, story.series, strict=True)
    ]
    digits = max(len(str(low)), len(str(high)))
    columns = max(2, width - digits - 3 - max(label.width for label in labels))
    grid = [[Run(" ")] * columns for _row in range(rows)]  # from the bottom up
    levels = [_levels(story, series, low, high, columns, rows) for series in story.series]
    for marker, heights in reversed(list(zip(markers, levels, strict=True))):
        _plot(grid, heights, marker)
    spacing = max(8, 2 * len(levels))
    for n, (marker, heights) in enumerate(zip(markers, levels, strict=True)):
        for x in range(columns - 2 - n * spacing // len(levels), 0, -spacing):
            if heights[x] == heights[x - 1]:
                grid[heights[x]][x] = marker
    ends = [(heights[-1], series.scores[-1]) for heights, series in zip(levels, story.series, strict=True)]
    for level, n in _label_rows(ends, rows):
        grid[level] += [Run(" "), *labels[n].rows[0]]
    ticks = {0: str(low), rows - 1: str(high)}
    margin = [
        [
            Run(ticks.get(level, "").rjust(digits) + " ", palette.QUIET),
            Run("┤" if level in ticks else "│", palette.FAINT),
        ]
        for level in range(rows)
    ]
    plot = Picture([*margin[level], *grid[level]] for level in reversed(range(rows)))
    return above([plot, beside([text(" " * digits), _axis(story, columns + 1)])])


def _plot(grid: list[Row], heights: list[int], marker: Run) -> None:
    for x, (before, level) in enumerate(zip([heights[0], *heights], heights, strict=False)):
        cells = dict.fromkeys(range(min(before, level), max(before, level)), "│")
        cells[before], cells[level] = ("─", "─") if before == level else ("╯", "╭") if level > before else ("╮", "╰")
        for y, character in cells.items():
            grid[y][x] = Run(character, marker.style)


def _label_rows(ends: list[tuple[int, int]], rows: int) -> list[tuple[int, int]]:
    """From each line's last level and score: a row of its own for each label, near that level and in order of score."""
    placed: list[tuple[int, int]] = []
    for below, n in reversed(list(enumerate(sorted(range(len(ends)), key=lambda n: (ends[n], -n))))):
        placed.append((max(below, min(ends[n][0], placed[-1][0] - 1 if placed else rows - 1)), n))
    return placed
