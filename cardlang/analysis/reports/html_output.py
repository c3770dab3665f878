"""A report as one HTML page, with no scripts and nothing to fetch."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from cardlang.analysis.intervals import Estimate
from cardlang.analysis.reports.blocks import Block, Bullets, Chart, Heading, Histogram, Title, Verdict
from cardlang.dsl.i18n import messages
from cardlang.dsl.source import printable

_STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 54rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; line-height: 1.25; }
h2 { font-size: 1.2rem; margin: 2.5rem 0 .5rem; }
ul { padding-left: 1.25rem; }
.verdict { font-size: 1.125rem; padding: .75rem 1rem; border-left: 4px solid #5b9bd5; background: #5b9bd522; }
h1, h2, p, li, th, figcaption { overflow-wrap: anywhere; }
table { width: 100%; border-collapse: collapse; margin: 1.75rem 0 1rem; font-variant-numeric: tabular-nums; }
thead { border-bottom: 1px solid #8888; }
th, td { padding: .2rem .5rem; text-align: right; }
td { white-space: nowrap; width: 5.5rem; }
.range { width: 10.5rem; }
th:first-child { text-align: left; padding-left: 0; }
tbody th { font-weight: normal; }
.plot { width: 30%; }
svg { display: block; width: 100%; overflow: visible; }
rect { fill: #5b9bd5; }
line { stroke: currentColor; stroke-width: 1.5; }
text { fill: currentColor; font-size: 13px; }
figure { margin: 1.75rem 0; }
figcaption { font-weight: bold; margin-bottom: .5rem; }
.aside { opacity: .75; font-size: .9rem; }
@media (max-width: 44rem) {
  body { margin-top: 1rem; }
  table, thead, tbody { display: block; font-size: 15px; }
  tr { display: grid; grid-template-columns: minmax(0, 1fr) 4.75rem 9.5rem; align-items: end; padding: .3rem 0; }
  tbody tr + tr { border-top: 1px solid #8883; }
  th, td, .range, .plot { width: auto; padding: 0; white-space: normal; overflow-wrap: anywhere; }
  .changes tr { grid-template-columns: 1fr 1fr 2fr; }
  .changes th:first-child, thead th:first-child, .plot { grid-column: 1 / -1; }
  table:not(.changes) thead th:nth-child(2) { grid-column: 2; }
  thead th + th { font-weight: normal; opacity: .75; }
}
"""
_MOST_TICKS = 6


def render(blocks: Sequence[Block]) -> str:
    title = next(block.text for block in blocks if isinstance(block, Title))
    head = (
        '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{_text(title)}</title>\n<style>{_STYLE}</style>"
    )
    body = "\n".join(map(_block, blocks))
    language = messages.current()
    return f'<!doctype html>\n<html lang="{language}">\n<head>\n{head}\n</head>\n<body>\n{body}\n</body>\n</html>\n'


def _text(text: str) -> str:
    return escape(printable(text))


def _block(block: Block) -> str:
    if isinstance(block, Title):
        return f"<h1>{_text(block.text)}</h1>"
    if isinstance(block, Heading):
        return f"<h2>{_text(block.text)}</h2>"
    if isinstance(block, Verdict):
        return f'<p class="verdict">{_text(block.text)}</p>'
    if isinstance(block, Bullets):
        return "<ul>" + "".join(f"<li>{_text(item)}</li>" for item in block.items) + "</ul>"
    if isinstance(block, Chart):
        return _chart(block)
    if isinstance(block, Histogram):
        return _histogram(block)
    return ('<p class="aside">' if block.is_aside else "<p>") + f"{_text(block.text)}</p>"


def _chart(chart: Chart) -> str:
    heads = "".join(f'<th scope="col">{_text(head)}</th>' for head in chart.heads)
    rows, extent = [], chart.extent
    for (label, *figures, likely), bar in chart.lines:
        cells = "".join(f"<td>{_text(figure)}</td>" for figure in figures)
        cells += f'<td class="range">{_text(likely)}</td>'
        plot = f'<td class="plot">{_bar(bar, *extent)}</td>' if bar else ""
        rows.append(f'<tr><th scope="row">{_text(label)}</th>{cells}{plot}</tr>\n')
    has_bars = any(line.bar for line in chart.lines)
    heads += '<td class="plot"></td>' * has_bars
    table = "<table>" if has_bars else '<table class="changes">'
    return f"{table}\n<thead><tr>{heads}</tr></thead>\n<tbody>\n{''.join(rows)}</tbody>\n</table>"


def _bar(figure: Estimate, least: float, most: float) -> str:
    def across(value: float) -> str:
        return f"{(value - least) / (most - least):.2%}"

    length = abs(figure.value) / (most - least)
    shapes = f'<rect x="{across(min(0, figure.value))}" width="{length:.2%}" y="1" height="16"/>'
    if figure.low is not None and figure.high is not None:
        low, high = across(figure.low), across(figure.high)
        shapes += f'<line x1="{low}" x2="{high}" y1="9" y2="9"/>'
        shapes += "".join(f'<line x1="{end}" x2="{end}" y1="5" y2="13"/>' for end in (low, high))
    return f'<svg height="18" aria-hidden="true">{shapes}</svg>'


def _histogram(histogram: Histogram) -> str:
    slot, shapes = 1 / max(len(histogram.counts), _MOST_TICKS), []
    for place, count in enumerate(histogram.counts):
        height, least = 110 * count / max(histogram.counts), histogram.least + place * histogram.step
        span = f"{least:,}" + (f"–{least + histogram.step - 1:,}" if histogram.step > 1 else "")
        shapes.append(
            f'<rect x="{place * slot:.2%}" width="{slot * 0.92:.2%}" y="{110 - height:.1f}" height="{height:.1f}">'
            f"<title>{span}: {count:,}</title></rect>"
        )
        if place % ((len(histogram.counts) - 1) // _MOST_TICKS + 1) == 0:
            shapes.append(f'<text x="{(place + 0.46) * slot:.2%}" y="128" text-anchor="middle">{least:,}</text>')
    title = _text(histogram.title)
    picture = f'<svg height="132" role="img" aria-label="{title}">{"".join(shapes)}</svg>'
    return f"<figure><figcaption>{title}</figcaption>{picture}</figure>"
