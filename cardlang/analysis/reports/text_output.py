"""A report as lines of text."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from cardlang.analysis.reports.blocks import Block, Bullets, Chart, Heading, Histogram, Title
from cardlang.dsl.rule_sheet.printing import wrapped
from cardlang.dsl.source import printable

_EIGHTHS_ACROSS = " ▏▎▍▌▋▊▉"
_EIGHTHS_UP = " ▁▂▃▄▅▆▇█"
_SHORTEST_BAR, _LONGEST_BAR = 5, 20
_NARROWEST_LABELS = 24
_HISTOGRAM_ROWS = 3


def render(blocks: Sequence[Block], width: int) -> str:
    return "\n\n".join("\n".join(line.rstrip() for line in _lines(block, width)) for block in blocks)


def _lines(block: Block, width: int) -> Iterator[str]:
    if isinstance(block, Chart):
        return _chart(block, width)
    if isinstance(block, Histogram):
        return _histogram(block, width)
    if isinstance(block, Bullets):
        return (line for item in block.items for line in _indented(item, "• ", width))
    lines = _wrapped(block.text, width)
    if isinstance(block, Title | Heading):
        lines.append(("═" if isinstance(block, Title) else "─") * max(map(cell_len, lines)))
    return iter(lines)


def _wrapped(text: str, width: int) -> list[str]:
    return wrapped(printable(text), width)


def _indented(text: str, mark: str, width: int) -> list[str]:
    margin = " " * len(mark)
    return [(margin if place else mark) + line for place, line in enumerate(_wrapped(text, width - len(mark)))]


def _chart(chart: Chart, width: int) -> Iterator[str]:
    rows = [chart.heads, *(line.cells for line in chart.lines)]
    labels = [_indented(cells[0], "  " if place else "", width) for place, cells in enumerate(rows)]
    widths = [max(map(cell_len, column)) for column in list(zip(*rows, strict=True))[1:]]
    room = width - sum(column + 2 for column in widths)
    label_width = max(0, min(max(_NARROWEST_LABELS, *(cell_len(label[-1]) for label in labels)), room))
    least, most = chart.extent
    has_bars = least >= 0 and len(chart.lines) > 1
    bar_width = min(_LONGEST_BAR, room - label_width - 2) if has_bars else 0
    for (*above, label), cells, bar in zip(labels, rows, [None, *(line.bar for line in chart.lines)], strict=True):
        yield from above
        if cell_len(label) > label_width:
            yield label
            label = ""
        figures = [" " * (size - cell_len(cell)) + cell for cell, size in zip(cells[1:], widths, strict=True)]
        whole, part = divmod(round(bar.value / most * bar_width * 8) if bar and bar_width >= _SHORTEST_BAR else 0, 8)
        yield "  ".join([label + " " * (label_width - cell_len(label)), *figures, "█" * whole + _EIGHTHS_ACROSS[part]])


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
