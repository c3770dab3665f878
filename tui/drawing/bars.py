"""The line at the top of the screen, the prompt at the bottom, and the log's lines."""

from __future__ import annotations

from cardlang.table.narration import Narrator, joined, parts_of
from cardlang.table.protocol import awaits_answer
from cardlang.tui.drawing import cards, palette, trading, zones
from cardlang.tui.drawing.picture import Picture, Row, Run, above, crop, flow, gap, line, row_width, wrapped
from cardlang.tui.drawing.seats import spaced
from cardlang.tui.drawing.words import described, details, runs_of
from cardlang.tui.drawing.zones import Scene
from cardlang.tui.picker import Picker
from cardlang.tui.targets import Mark, Target, button, faces_at

HELP, QUIT = button("?"), button("q")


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
    room = width - 5 - row_width(keys)
    name = [Run(" + ".join([game["title"], *game["variants"]]), palette.STRONG)]
    beside_it = room - row_width(rest) - 3
    if beside_it < min(row_width(name), 12):
        name = crop(name, room)
        top = line(Run(" "), *name, Run(" " * (room - row_width(name) + 3)), *keys)
        return above([top, wrapped([Run(" "), *rest], width, 1)])
    name = crop(name, beside_it)
    used = row_width(name) + 3 + row_width(rest)
    return line(Run(" "), *name, Run("   "), *rest, Run(" " * (room - used + 3)), *keys)


def button_picture(label: str, target: Target, mark: Mark) -> Picture:
    style = palette.KEY if mark.cursor else palette.BUTTON + palette.QUIET if mark.state == "dim" else palette.BUTTON
    sign = mark.key if mark.state == "dim" else cards.badge(mark)
    left, right = ("▶", "◀") if mark.cursor else (" ", " ")
    key = (
        [Run(f"{sign} ", style if mark.cursor or mark.state == "dim" else style + palette.ACCENT, target)]
        if sign
        else []
    )
    return line(Run(left, style, target), *key, Run(label + right, style, target))


def prompt(
    picker: Picker, narrator: Narrator, drawn: set[Target], hovered: Target | None, width: int, most_offers: int
) -> Picture:
    """The phase's description; the offers, in a trade; what to do, with the buttons; and a line of explanation."""
    view, marks, room, draft = picker.view, picker.marks(), width - 2, picker.desk.draft
    heading = wrapped([Run(view["result"]["why"] if view["result"] else view["prompt"], palette.STRONG)], room)
    if draft and not picker.builder:
        panel = trading.draft(draft, narrator, picker.options, marks, room)
    else:
        panel = trading.offers(picker.desk, narrator, marks, room, most_offers)
    skipped = drawn | panel.targets().keys()
    buttons = [
        button_picture(option.label, option.target, marks[option.target]).cropped(room)
        for option in picker.options
        if option.label and option.target not in skipped
    ]
    lead = Picture([crop(runs, room)] if (runs := _lead(picker, narrator)) else [])
    space = 1 if sum(item.width + 2 for item in [lead, *buttons]) > room else 2
    controls = flow([lead, *buttons], room, space) or gap()
    note = wrapped(_note(picker, narrator), room)
    # Details go in the room that the note has, so that the table does not shift under the mouse.
    if faces := faces_at(view, hovered):
        name = Run(f"{faces[-1]['label']}: ", palette.ink_on_felt(faces[-1]["ink"]))
        note = above([line(*crop([name, *details(described(view, faces[-1]))], room)), gap(note.height - 1)])
    return Picture([Run(" "), *row] for row in above([heading, panel, controls, note]).rows)


def _lead(picker: Picker, narrator: Narrator) -> Row:
    if picker.instruction:
        return [Run(f"▶ {picker.instruction}", palette.ACCENT)]
    if picker.yours or picker.desk.draft or not picker.view["to_move"]:
        return []
    seats = [seat for seat in picker.view["to_move"] if seat != picker.view["seat"]]
    if not seats:
        return [Run("Passing for you…", palette.QUIET)]
    waiting = joined([narrator.whom(seat) for seat in seats], " and ") if len(seats) < 3 else "the others"
    return runs_of(parts_of("Waiting for ", waiting, "…"), palette.QUIET)


def _note(picker: Picker, narrator: Narrator) -> Row:
    if picker.notice:
        return [Run(f"✗ {picker.notice}", palette.WARNING)]
    if picker.builder and not picker.builder.choice:
        return [
            Run("This will happen: ", palette.ACCENT),
            *runs_of(narrator.foretell(picker.builder.foreseen), palette.TEXT),
        ]
    desk = picker.desk
    is_marked = desk.selected and not (desk.draft or picker.builder) and awaits_answer(picker.view, desk.selected)
    if is_marked and desk.selected and (reason := desk.why_not(desk.selected)):
        return [Run(f"» {reason}", palette.TEXT)]
    if picker.explanation and picker.explanation != picker.view["prompt"]:
        return [Run(picker.explanation, palette.TEXT)]
    if picker.desk.draft:
        return [Run("A number gives that card, a letter asks for one, and Enter sends", palette.QUIET)]
    return [Run("←→ and Enter, a lit key, or the mouse" if picker.cursor else "", palette.QUIET)]
