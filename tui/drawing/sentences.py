"""Sentences in which seats and cards have their colours."""

from __future__ import annotations

from rich.style import Style

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.narration import Line
from cardlang.presenter.sentences import label_of
from cardlang.table.interface import Plain
from cardlang.tui.drawing import palette
from cardlang.tui.drawing.picture import Picture, Row, Run, crop, line, row_width, wrapped


def runs_of(parts: list[Plain], style: Style) -> Row:
    def style_of(part: Plain) -> Style:
        if "face" in part:
            return palette.ink_on_felt(part["face"]["ink"])
        return palette.seat_style(part["seat"]) if "seat" in part and style is not palette.QUIET else style

    return [Run(part["text"], style_of(part)) for part in parts]


def log_line(entry: Line, width: int) -> Picture:
    tones = {"heading": palette.STRONG, "plain": palette.TEXT, "quiet": palette.QUIET, "loud": palette.ACCENT}
    runs = runs_of(entry.parts, tones[entry.tone])
    if entry.tone == "heading":
        return line(*crop([*runs, Run(" " + "─" * (width - row_width(runs) - 1), palette.FAINT)], width))
    return wrapped(runs, width, indent=2)


def details(view: Plain, face: Plain) -> Row:
    """For a face of the game's outline: how many there are, and the columns that its label does not show."""
    runs = [Run(_("{n} in the game", n=face["copies"]), palette.QUIET)]
    for name, value in face["columns"].items():
        shown = "  ".join(f"{key}→{result}" for key, result in value) if isinstance(value, list) else value
        if shown and shown not in face["label"]:
            runs += [Run(f" · {label_of(view, name)} ", palette.QUIET), Run(shown, palette.TEXT)]
    return runs


def described(view: Plain, face: Plain) -> Plain:
    """The outline's entry for a face."""
    found: Plain = next(entry for entry in view["game"]["faces"] if face.items() <= entry.items())
    return found
