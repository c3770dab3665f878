"""A report as lines of text."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from cardlang.analysis.reports.blocks import Block, Chart, Histogram
from cardlang.dsl.source import printable

_EIGHTHS_ACROSS = " ▏▎▍▌▋▊▉"
_EIGHTHS_UP = " ▁▂▃▄▅▆▇█"
_LONGEST_BAR = 20
_HISTOGRAM_ROWS = 3


def render(blocks: Sequence[Block], width: int) -> str:
    return "\n\n".join("\n".join(line.rstrip() for line in _lines(block, width)) for block in blocks)


def _lines(block: Block, width: int) -> Iterator[str]:
    if isinstance(block, Chart):
        return _chart(block, width)
    if isinstance(block, Histogram):
        return _histogram(block, width)
    return iter(_wrapped(block.text, width))


def _wrapped(text: str, width: int) -> list[str]:
    return [line.plain.rstrip() for line in Text(printable(text)).wrap(Console(width=width), width)]


def _chart(chart: Chart, width: int) -> Iterator[str]:
    rows = [chart.heads, *(("  " + line.cells[0], *line.cells[1:]) for line in chart.lines)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    room = width - sum(column + 2 for column in widths[1:])
    widths[0] = max(12, min(max(widths[0], 24), room))
    least, most = chart.extent
    bar_width = min(_LONGEST_BAR, room - widths[0] - 2) if least >= 0 else 0
    for cells, bar in zip(rows, [None, *(line.bar for line in chart.lines)], strict=True):
        *above, label = _wrapped(cells[0], widths[0])
        yield from above
        figures = [" " * (size - cell_len(cell)) + cell for cell, size in zip(cells[1:], widths[1:], strict=True)]
        whole, part = divmod(round(bar.value / most * bar_width * 8) if bar and bar_width > 0 else 0, 8)
        yield "  ".join([label + " " * (widths[0] - cell_len(label)), *figures, "█" * whole + _EIGHTHS_ACROSS[part]])


def _histogram(histogram: Histogram, width: int) -> Iterator[str]:
    yield from _wrapped(histogram.title, width)
    if len(histogram.counts) == 1:
        return
    least, most = f"{histogram.least:,}", f"{histogram.most:,}"
    bar_width = max(1, min(2, (width - len(least + most) - 4) // len(histogram.counts)))
    heights = [math.ceil(count / max(histogram.counts) * _HISTOGRAM_ROWS * 8) for count in histogram.counts]
    for row in reversed(range(_HISTOGRAM_ROWS)):
        bars = "".join(_EIGHTHS_UP[min(8, max(0, height - row * 8))] * bar_width for height in heights)
        yield f"  {' ' * len(least)} {bars}" if row else f"  {least} {bars} {most}"
