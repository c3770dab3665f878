"""The line at the top of the screen, the prompt at the bottom, and the log's lines."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.move_picker import MovePicker
from cardlang.presenter.narration import Narrator
from cardlang.presenter.sentences import fill, joined, title_of
from cardlang.presenter.targets import Mark, Target, faces_at
from cardlang.table.interface import Plain, awaits_answer
from cardlang.tui.drawing import cards, palette, trading, zones
from cardlang.tui.drawing.picture import Picture, Row, Run, above, crop, flow, gap, line, row_width, wrapped
from cardlang.tui.drawing.seats import spaced
from cardlang.tui.drawing.sentences import described, details, runs_of
from cardlang.tui.drawing.zones import Scene


def shortcut(key: str) -> Target:
    """A click on it counts as that key."""
    return Target("key", key)


def title(scene: Scene, narrator: Narrator, has_turns: bool, shortcuts: dict[str, str], width: int) -> Picture:
    """`shortcuts` has a word for each key. In a narrow window, all but the last two give way."""
    view, game = scene.view, scene.game
    seats = [view["active"]] if has_turns else view["to_move"][:1]
    status = [runs_of(narrator.turn_of(seat), palette.TEXT) for seat in seats if not view["result"]]
    status += filter(None, (zones.track_runs(scene, label, track) for label, track in scene.tracks(None)))
    rest = spaced(status, "   ")
    name = [Run(title_of(game), palette.STRONG)]
    listed = [
        [Run(key, palette.ACCENT, shortcut(key)), Run(f" {word}", palette.QUIET, shortcut(key))]
        for key, word in shortcuts.items()
    ]
    while len(listed) > 2 and row_width([*name, *rest, *spaced(listed)]) + 8 > width:
        del listed[0]
    keys = spaced(listed)
    room = width - 5 - row_width(keys)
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
    if sign == label:
        sign, style = "", style if mark.cursor or mark.state == "dim" else style + palette.ACCENT
    left, right = ("▶", "◀") if mark.cursor else (" ", " ")
    key = (
        [Run(f"{sign} ", style if mark.cursor or mark.state == "dim" else style + palette.ACCENT, target)]
        if sign
        else []
    )
    return line(Run(left, style, target), *key, Run(label + right, style, target))


def prompt(
    picker: MovePicker, narrator: Narrator, drawn: set[Target], hovered: Target | None, width: int, most_offers: int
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
    message = _message(picker, narrator)
    note = wrapped(message or _guidance(picker), room)
    # Details take the place of other lines, so that the table does not shift under the mouse, but never of a message.
    if faces := faces_at(view, hovered):
        about = _details(view, faces[-1]).cropped(room)
        if message:
            heading = above([about, gap(heading.height - 1)])
        else:
            note = above([about, gap(note.height - 1)])
    return with_margin(above([heading, panel, controls, note]))


def with_margin(picture: Picture) -> Picture:
    return Picture([Run(" "), *row] for row in picture.rows)


def _details(view: Plain, face: Plain) -> Picture:
    return line(Run(f"{face['label']}: ", palette.ink_on_felt(face["ink"])), *details(view, described(view, face)))


def _lead(picker: MovePicker, narrator: Narrator) -> Row:
    if picker.instruction:
        return [Run(f"▶ {picker.instruction}", palette.ACCENT)]
    if picker.yours or picker.desk.draft or not picker.view["to_move"]:
        return []
    seats = [seat for seat in picker.view["to_move"] if seat != picker.view["seat"]]
    if not seats:
        return [Run(_("Passing for you…"), palette.QUIET)]
    waiting = joined([narrator.whom(seat) for seat in seats], with_and=True) if len(seats) < 3 else _("the others")
    return runs_of(fill(_("Waiting for {whom}…"), whom=waiting), palette.QUIET)


def _message(picker: MovePicker, narrator: Narrator) -> Row:
    """A refusal, a warning or a hint, if there is one."""
    if picker.notice:
        return [Run(f"✗ {picker.notice}", palette.WARNING)]
    if picker.builder and not picker.builder.choice and picker.builder.foreseen:
        return [
            Run(_("This will happen: "), palette.ACCENT),
            *runs_of(narrator.foretell(picker.builder.foreseen), palette.TEXT),
        ]
    if picker.remark:
        return runs_of(picker.remark, palette.ACCENT)
    desk = picker.desk
    is_marked = desk.selected and not (desk.draft or picker.builder) and awaits_answer(picker.view, desk.selected)
    if is_marked and desk.selected and (reason := desk.why_not(desk.selected)):
        return [Run(f"» {reason}", palette.TEXT)]
    return []


def _guidance(picker: MovePicker) -> Row:
    if picker.explanation and picker.explanation != picker.view["prompt"]:
        return [Run(picker.explanation, palette.TEXT)]
    if picker.desk.draft:
        return [Run(_("A number gives that card, a letter asks for one, and Enter sends"), palette.QUIET)]
    return [Run(_("←→ and Enter, a lit key, or the mouse") if picker.cursor else "", palette.QUIET)]
