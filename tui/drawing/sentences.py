"""Sentences in which seats and cards have their colours."""

from __future__ import annotations

from rich.style import Style

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Part
from cardlang.presenter.narration import Line
from cardlang.presenter.reference import CardDetails
from cardlang.tui.drawing import cards, palette
from cardlang.tui.drawing.picture import Picture, Row, Run, crop, line, row_width, wrapped

PRIVATE = "🔒"


def runs_of(parts: list[Part], style: Style) -> Row:
    def style_of(part: Part) -> Style:
        if "face" in part:
            return palette.ink_on_felt(part["face"]["ink"])
        return palette.seat_style(part["seat"]) if "seat" in part and style is not palette.QUIET else style

    return [Run(part["text"], style_of(part)) for part in parts]


def private_runs(parts: list[Part]) -> Row:
    return [Run(f"{PRIVATE} ", palette.SECRET), *runs_of(parts, palette.SECRET)]


def log_line(entry: Line, width: int) -> Picture:
    tones = {"heading": palette.STRONG, "plain": palette.TEXT, "quiet": palette.QUIET, "loud": palette.ACCENT}
    runs = private_runs(entry.parts) if entry.is_private else runs_of(entry.parts, tones[entry.tone])
    if entry.tone == "heading":
        return line(*crop([*runs, Run(" " + "─" * (width - row_width(runs) - 1), palette.FAINT)], width))
    return wrapped(runs, width, indent=2)


def details(card: CardDetails) -> Row:
    runs = [Run(card.copies, palette.QUIET)]
    look = cards.look_of(card.face)
    # What is printed on the card comes first, since the end of the line may be cut off.
    if look.text:
        runs = [Run(look.text, palette.TEXT), Run(" · ", palette.QUIET), *runs]
    for label, value in card.columns:
        if value not in (look.text, look.icon):
            shown = value if isinstance(value, str) else _(", ").join(_step(*step) for step in value)
            runs += [Run(f" · {label} ", palette.QUIET), Run(shown, palette.TEXT)]
    return runs


def _step(needed: int, paid: int) -> str:
    return _("{paid} for {needed}", paid=paid, needed=needed)
