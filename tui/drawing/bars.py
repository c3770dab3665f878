"""The line at the top of the screen, the prompt at the bottom, and the log's lines."""

from __future__ import annotations

from rich.style import Style

from cardlang.table.narration import Line, Narrator, joined
from cardlang.table.protocol import Plain
from cardlang.tui.drawing import cards, palette, zones
from cardlang.tui.drawing.picture import Picture, Row, Run, above, crop, flow, gap, line, row_width, wrapped
from cardlang.tui.drawing.seats import spaced
from cardlang.tui.drawing.zones import Scene
from cardlang.tui.picker import Picker
from cardlang.tui.targets import Mark, Target, button

HELP, QUIT = button("?"), button("q")
_TONES = {"heading": palette.STRONG, "plain": palette.TEXT, "quiet": palette.QUIET, "loud": palette.ACCENT}


def runs_of(parts: list[Plain], style: Style) -> Row:
    def style_of(part: Plain) -> Style:
        if "face" in part:
            return palette.ink_on_felt(part["face"]["ink"])
        return palette.seat_style(part["seat"]) if "seat" in part and style is not palette.QUIET else style

    return [Run(part["text"], style_of(part)) for part in parts]


def log_line(entry: Line, width: int) -> Picture:
    runs = runs_of(entry.parts, _TONES[entry.tone])
    if entry.tone == "heading":
        return line(*crop([*runs, Run(" " + "─" * (width - row_width(runs) - 1), palette.FAINT)], width))
    return wrapped(runs, width, indent=2)


def title(scene: Scene, narrator: Narrator, has_turns: bool, width: int) -> Picture:
    view, game = scene.view, scene.game
    keys = [Run("?", palette.ACCENT, HELP), Run(" help  ", palette.QUIET, HELP)]
    keys += [Run("q", palette.ACCENT, QUIT), Run(" quit", palette.QUIET, QUIT)]
    seats = [view["active"]] if has_turns else view["to_move"][:1]
    turn = [narrator.whose(seat) for seat in seats if not view["result"]]
    status = [
        [Run(f"{part['text'][:1].upper()}{part['text'][1:]} turn", palette.seat_style(part["seat"]))] for part in turn
    ]
    status += filter(None, (zones.track_runs(label, track) for label, track in scene.tracks(None)))
    rest = spaced(status, "   ")
    room = width - 3 - row_width(keys)
    name = crop(
        [Run(" + ".join([game["title"], *game["variants"]]), palette.STRONG)], max(room - row_width(rest) - 3, 12)
    )
    used = row_width(name) + 3 + row_width(rest)
    if used > room:
        return above(
            [
                line(Run(" "), *name, Run(" " * (room - row_width(name) + 1)), *keys),
                wrapped([Run(" "), *rest], width, 1),
            ]
        )
    return line(Run(" "), *name, Run("   "), *rest, Run(" " * (room - used + 1)), *keys)


def button_picture(label: str, target: Target, mark: Mark) -> Picture:
    style = palette.KEY if mark.cursor else palette.BUTTON + palette.QUIET if mark.state == "dim" else palette.BUTTON
    sign = cards.badge(mark) if mark.state != "dim" else ""
    left, right = ("▶", "◀") if mark.cursor else (" ", " ")
    key = [Run(f"{sign} ", style if mark.cursor else style + palette.ACCENT, target)] if sign else []
    return line(Run(left, style, target), *key, Run(label + right, style, target))


def prompt(picker: Picker, narrator: Narrator, drawn: set[Target], width: int) -> Picture:
    """The phase's description; what to do, with the buttons; and why not, or what the action does."""
    view, marks, room = picker.view, picker.marks(), width - 2
    if picker.instruction:
        lead = [Run("▶ ", palette.ACCENT), Run(picker.instruction, palette.ACCENT)]
    elif view["to_move"]:
        waiting = joined([narrator.whom(seat) for seat in view["to_move"]], " and ")
        lead = runs_of([{"text": "Waiting for "}, *waiting, {"text": "…"}], palette.QUIET)
    else:
        lead = []
    buttons = [button_picture(o.label, o.target, marks[o.target]) for o in picker.options if o.target not in drawn]
    if picker.notice:
        note = [Run(f"✗ {picker.notice}", palette.WARNING)]
    elif picker.explanation and picker.explanation != view["prompt"]:
        note = [Run(picker.explanation, palette.TEXT)]
    else:
        note = [Run("←→ and Enter, a lit key, or the mouse" if picker.options else "", palette.QUIET)]
    heading = view["result"]["why"] if view["result"] else view["prompt"]
    rows = above(
        [
            wrapped([Run(heading, palette.STRONG)], room),
            flow([line(*crop(lead, room)) if lead else Picture(), *(b.cropped(room) for b in buttons)], room, 2)
            or gap(),
            wrapped(note, room),
        ]
    )
    return Picture([Run(" "), *row] for row in rows.rows)
