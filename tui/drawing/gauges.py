"""Gauges and figures as pictures: bars, readings, and the band that says how near everyone is to losing."""

from __future__ import annotations

from rich.style import Style
from textual.color import Color

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Face, Figure
from cardlang.presenter.gauges import card_sets, lacking, reading
from cardlang.presenter.scene import Board, Gauge
from cardlang.tui.drawing import cards, palette
from cardlang.tui.drawing.picture import (
    Picture,
    Row,
    Run,
    above,
    beside,
    flow,
    line,
    row_width,
    text,
    width_of,
    wrapped,
)

SHORTEST_BAR, LONGEST_BAR = 2, 8
_ALARM_RED = Color.parse("#9c1710")
_LEGEND_WIDTH = 18


def bar(value: int, limit: int, most: int, style: Style) -> Row:
    """It has a cell for each step if there is room. It is full only at the limit, and empty only at zero."""
    cells = max(1, min(limit, most))
    filled = cells if value >= limit else 0 if value <= 0 else min(max(1, value * cells // limit), cells - 1)
    return [Run("▰" * filled, style), Run("▱" * (cells - filled), palette.QUIET)]


def meter(figure: Figure, width: int) -> Picture:
    """What a figure with a limit still needs, after a bar if there is room for one."""
    words = lacking(figure) or f"✓ {reading(figure)}"
    room = min(width - width_of(words) - 1, LONGEST_BAR)
    drawn = [*bar(figure["value"], figure["limit"], room, palette.ACCENT), Run(" ")] if room >= SHORTEST_BAR else []
    return line(*drawn, Run(words, palette.TEXT))


def figure_runs(figure: Figure) -> Row:
    return [Run(f"{figure['label']} ", palette.QUIET), Run(reading(figure), palette.ACCENT)]


def in_words(figure: Figure) -> Row:
    """A figure after its label. One with a limit says what it still needs."""
    words = lacking(figure)
    return [Run(f"{figure['label']} ", palette.QUIET), Run(words, palette.TEXT)] if words else figure_runs(figure)


def labelled(figure: Figure, width: int) -> Picture:
    """A figure after its label, or under it if `width` is too little for both."""
    label = text(figure["label"], palette.QUIET)
    if "limit" in figure:
        return flow([label, meter(figure, min(width, 13))], width)
    if sets := card_sets(figure):
        return beside([label, _sets(sets, width - label.width - 1)])
    return line(*figure_runs(figure))


def terse(figure: Figure) -> Picture:
    """A figure without its label, for a column that has `terse_heading` above it."""
    if "limit" in figure:
        return text(f"(+{max(figure['limit'] - figure['value'], 0)}▮)", palette.TEXT)
    return line(Run("→", palette.QUIET), Run(figure["text"], palette.ACCENT))


def terse_heading(figure: Figure) -> str:
    label = figure["label"].lower()
    return _("(+▮ to {label})", label=label) if "limit" in figure else f"→{label}"


def _index(face: Face) -> str:
    """The shortest text that stands for a card: its corner and its icon, or else its label."""
    look = cards.look_of(face)
    return look.corner + look.icon if look.corner and look.icon else look.label


def _sets(sets: list[list[Face]], width: int) -> Picture:
    """As many different sets as fit on a line, and the number of the rest."""
    different = list({tuple(sorted(face["label"] for face in faces)): faces for faces in sets if faces}.values())
    row: Row = []
    for number, faces in enumerate(different):
        chips = [Run(f" {_index(face)}", palette.card_styles(face["ink"], "")[1]) for face in faces]
        chips.append(chips[-1]._replace(text=" "))
        if row and row_width([*row, *chips]) + 3 * (number < len(different) - 1) > width:
            return line(*row, Run(f"+{len(different) - number}", palette.QUIET))
        row += [*chips, Run(" ")]
    return line(*row[:-1]).cropped(width)


def _reading(gauge: Gauge, most: int) -> Row:
    style = palette.WARNING if gauge.is_loss else palette.ACCENT
    drawn = [] if gauge.limit is None else [*bar(gauge.value, gauge.limit, most, style), Run(" ")]
    return [*drawn, Run(gauge.text, palette.STRONG)]


def inline(gauge: Gauge, with_bar: bool) -> Row:
    return [
        Run(f"{gauge.label} ", palette.QUIET),
        *(_reading(gauge, 5) if with_bar else [Run(gauge.text, palette.STRONG)]),
    ]


def _column(gauge: Gauge, most: int) -> Picture:
    name = Run(gauge.label, palette.ink_on_felt(gauge.ink) if gauge.ink else palette.TEXT)
    label = line(Run(f" ▲ {gauge.label} ", palette.KEY)) if gauge.is_critical else line(name)
    if gauge.counts_down and gauge.limit:
        # Its numbers are long, so its bar goes beside the label.
        cells = max(width_of(gauge.text) - label.width - 1, 4)
        style = palette.WARNING if gauge.is_loss else palette.ACCENT
        drawn = line(*bar(gauge.value, gauge.limit, cells, style))
        return above([beside([label, drawn]), text(gauge.text, palette.STRONG)])
    return above([label, line(*_reading(gauge, most))])


def band(board: Board, width: int) -> Picture:
    """All the gauges of a game that everyone can lose, with a legend before those that lead to the loss."""
    words = _("DANGER! One more and everyone loses") if board.is_alarmed else _("Everyone loses if a bar fills up")
    if any(gauge.is_loss and gauge.counts_down for gauge in board.gauges) and not board.is_alarmed:
        words = _("Everyone loses at any one limit")
    legend = wrapped([Run(words, palette.WARNING)], _LEGEND_WIDTH)
    rule = above([text("│", palette.FAINT)] * 2)
    losses = [_column(gauge, LONGEST_BAR) for gauge in board.gauges if gauge.is_loss]
    others = [_column(gauge, LONGEST_BAR) for gauge in board.gauges if not gauge.is_loss]
    columns = [legend, *losses, *([rule, *others] if others else [])]
    if sum(column.width + 1 for column in columns) - 1 > width:
        columns = [legend, *losses, *others]
    spare = width - sum(column.width for column in columns)
    return flow(columns, width, max(1, min(spare // len(columns), 5)))


def alarmed(picture: Picture, width: int) -> Picture:
    """Turns the whole width of a picture red, except what has a background of its own."""
    red = palette.style(Color(255, 255, 255), _ALARM_RED, bold=True)
    red += Style(reverse=palette.look == palette.COLOURLESS or None)
    rows = picture.padded(width).rows
    return Picture([run if run.style.bgcolor else run._replace(style=red) for run in row] for row in rows)
