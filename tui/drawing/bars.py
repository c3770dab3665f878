"""The line at the top of the screen, the prompt at the bottom, and buttons."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from cardlang.dsl.i18n.messages import _
from cardlang.dsl.values import upper_first
from cardlang.presenter.reference import CardDetails
from cardlang.presenter.scene import Board, Message, Option, Prompt
from cardlang.presenter.sentences import text_of
from cardlang.presenter.targets import CONFIRM, Target
from cardlang.tui.cursor import Cursor, Mark
from cardlang.tui.drawing import cards, gauges, palette, trading, zones
from cardlang.tui.drawing.context import Context
from cardlang.tui.drawing.picture import (
    Picture,
    Row,
    Run,
    above,
    beside,
    crop,
    flow,
    gap,
    line,
    row_width,
    text,
    wrapped,
)
from cardlang.tui.drawing.seats import spaced
from cardlang.tui.drawing.sentences import PRIVATE, details, private_runs, runs_of

_FEW_LETTERS = 8  # A description that adds no more to its action's name, as "Call 20" does, is the button's label.


def shortcut(key: str) -> Target:
    """A target whose click counts as a press of this key."""
    return Target("key", key)


def button(name: Hashable) -> Target:
    """A button of a page or a list, which is no option of a move."""
    return Target("button", name)


def title(board: Board, shortcuts: dict[str, str], width: int) -> Picture:
    """The title bar. In a game that everyone can lose, the gauges have a band of their own under its first line."""
    has_band = any(gauge.is_loss for gauge in board.gauges)
    # A track that a gauge repeats is left out.
    tracks = [
        track
        for track in board.shared.tracks
        if not any(track.label.startswith(gauge.label) and track.text == str(gauge.value) for gauge in board.gauges)
    ]
    facts = [*map(zones.track_runs, tracks), *map(gauges.figure_runs, board.shared.figures)]
    # The bars give way before the title takes a second line.
    for with_bars in True, False:
        inline = [gauges.inline(gauge, with_bars) for gauge in board.gauges if not has_band]
        picture = _title_line(board, [runs_of(board.turn, palette.TEXT), *inline, *facts], shortcuts, width)
        if picture.height == 1:
            break
    picture = above([picture, with_margin(gauges.band(board, width - 2))]) if has_band else picture
    return gauges.alarmed(picture, width) if board.is_alarmed else picture


def _title_line(board: Board, status: list[Row], shortcuts: dict[str, str], width: int) -> Picture:
    """`shortcuts` has a word for each key. In a narrow window, all but the last two give way."""
    name, rest = (
        [Run(f"{board.looks.icon} {board.title}".strip(), palette.EMBLEM)],
        spaced(list(filter(None, status)), "   "),
    )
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
    if sign == label or target.kind == "step":
        sign, style = "", style if mark.cursor or mark.state == "dim" else style + palette.ACCENT
    left, right = ("▶", "◀") if mark.cursor else (" ", " ")
    key_style = style if mark.cursor or mark.state == "dim" else style + palette.ACCENT
    key = [Run(f"{sign} ", key_style, target)] if sign else []
    return line(Run(left, style, target), *key, Run(label + right, style, target))


def prompt_area(
    prompt: Prompt,
    cursor: Cursor,
    hovered: CardDetails | None,
    width: int,
    most_offers: int,
    context: Context,
    drawn: set[Target],
) -> Picture:
    """The heading; the offers; what to do, with a button for each option not `drawn`; and a line of explanation."""
    marks, room = cursor.marks, width - 2
    card = [Run(_("{what}: {which}", what=upper_first(prompt.card), which=""), palette.ACCENT)] * bool(prompt.card)
    heading = wrapped([*card, Run(prompt.heading, palette.STRONG)], room)
    panel = trading.draft(prompt, marks, room) if prompt.draft else _offers(context, prompt, marks, room, most_offers)
    skipped = drawn | panel.targets().keys()
    shown = [
        option._replace(label=_("{action} (free)", action=option.label))
        if option.target in prompt.free_actions
        else option
        for option in prompt.options
        if option.label and option.target not in skipped
    ]
    runs = (
        [Run(f"▶ {prompt.instruction}", palette.ACCENT)]
        if prompt.instruction
        else runs_of(prompt.waiting, palette.QUIET)
    )
    runs = [Run(f"{PRIVATE} {_('Secret')} ", palette.SECRET), *runs] if prompt.is_secret else runs
    lead = Picture([crop(runs, room)] if runs else [])
    tip = _tip(prompt.tip, room)
    # A heading that only lists the actions' descriptions gives up its rows, if they can stand by the buttons.
    descriptions = {prompt.description, *(option.explanation or option.label for option in prompt.options)}
    is_a_list = " / " in prompt.heading and set(prompt.heading.split(" / ")) <= descriptions
    most_rows = 0 if panel else most_offers - 1 - tip.height // 2 + heading.height * is_a_list
    controls, described = _controls(prompt, lead, shown, marks, room, most_rows, describes_refused=is_a_list)
    is_begun = " / " in prompt.heading and prompt.description in prompt.heading.split(" / ") and not is_a_list
    if is_begun or (described and is_a_list):
        heading = gap()
    words = _message(prompt.message) if prompt.message else _guidance(prompt, cursor.target, described, bool(tip))
    note = wrapped(words, room) if words or not tip else Picture()
    # Details take the place of other lines, so that the table does not shift under the mouse, but never of a message.
    if hovered:
        label = Run(
            _("{what}: {which}", what=hovered.face["label"], which=""), palette.ink_on_felt(hovered.face["ink"])
        )
        about = line(label, *details(hovered)).cropped(room)
        if prompt.message:
            heading = above([about, gap(heading.height - 1)])
        elif note:
            note = above([about, gap(note.height - 1)])
        else:
            heading = above([about, gap(heading.height - 1)])
    told = wrapped(private_runs([*prompt.told]), room, 3) if prompt.told else Picture()
    return with_margin(above([told, heading, panel, controls, note, tip]))


def _offers(context: Context, prompt: Prompt, marks: dict[Target, Mark], width: int, most: int) -> Picture:
    """They are not drawn again while the cursor moves among other things."""
    shown = prompt, {target: mark for target, mark in marks.items() if target.kind == "offer"}, width, most
    return context.cached("offers", shown, partial(trading.offers, *shown))


def _controls(
    prompt: Prompt,
    lead: Picture,
    options: list[Option],
    marks: dict[Target, Mark],
    room: int,
    most_rows: int,
    *,
    describes_refused: bool,
) -> tuple[Picture, list[str]]:
    """The buttons after `lead`. If they fit in `most_rows`, the actions have their descriptions, which are returned."""
    buttons = [button_picture(option.label, option.target, marks[option.target]).cropped(room) for option in options]
    described = {
        place: option.explanation
        for place, option in enumerate(options)
        if option.target.kind == "action" and not _says_no_more(option)
        if describes_refused or not option.reason
    }
    items = list(buttons)
    for place, words in described.items():
        option, mark = options[place], marks[options[place].target]
        if words.startswith(f"{option.label} ") and len(words) <= len(option.label) + _FEW_LETTERS:
            items[place] = buttons[place] = button_picture(words, option.target, mark).cropped(room)
        else:
            style = palette.QUIET if option.reason else palette.TEXT
            beside_it = wrapped([Run(words, style, option.target)], room - buttons[place].width - 1)
            items[place] = beside([buttons[place], beside_it])
    if prompt.number:
        place = next(place for place, option in enumerate(options) if option.target == Target("step", 1))
        field = text(f" {prompt.number.text:>{len(str(prompt.number.highest))}}▏", palette.KEY)
        buttons.insert(place, field)
        items.insert(place, field)
    if described and (controls := flow([lead, *items], room, 2)).height <= most_rows:
        return controls, list(described.values())
    space = 1 if sum(item.width + 2 for item in [lead, *buttons]) > room else 2
    return flow([lead, *buttons], room, space) or gap(), []


def _says_no_more(option: Option) -> bool:
    return (
        option.label in (option.explanation, _("{action} (free)", action=option.explanation)) or not option.explanation
    )


def _tip(words: str, room: int) -> Picture:
    if not words:
        return Picture()
    label = text(f" {_('Tip')} ", palette.KEY)
    return beside([label, wrapped([Run(words, palette.STRONG)], room - label.width - 1)])


def with_margin(picture: Picture) -> Picture:
    return Picture([Run(" "), *row] for row in picture.rows)


def _message(message: Message) -> Row:
    if message.kind == "preview":
        return [Run(_("This will happen: "), palette.ACCENT), *runs_of(message.parts, palette.TEXT)]
    if message.kind == "remark":
        return runs_of(message.parts, palette.ACCENT)
    sign, style = ("✗", palette.WARNING) if message.kind == "refusal" else ("»", palette.TEXT)
    return [Run(f"{sign} {text_of(message.parts)}", style)]


def _guidance(prompt: Prompt, cursor: Target | None, described: list[str], has_tip: bool) -> Row:
    if number := prompt.number:
        words = _(
            "Type {lowest} to {highest}, or step with the arrows. Enter confirms",
            lowest=number.lowest,
            highest=number.highest,
        )
        reason = next((option.reason for option in prompt.options if option.target == CONFIRM), None)
        return [Run(f"» {reason}", palette.TEXT) if reason else Run(words, palette.QUIET)]
    at_the_cursor = (o.explanation for o in prompt.options if o.target == cursor and o.explanation != o.label)
    explanation = next(at_the_cursor, "") or prompt.description
    if cursor in prompt.free_actions and explanation in ("", *described, *prompt.heading.split(" / ")):
        return [Run(_("A free action: you will be asked again afterwards"), palette.TEXT)]
    if explanation and explanation not in (prompt.heading, *described, prompt.description * has_tip):
        return [Run(explanation, palette.TEXT)]
    if has_tip:
        return []
    if prompt.draft:
        return [Run(_("A number gives that card, a letter asks for one, and Enter sends"), palette.QUIET)]
    return [Run(_("←→ and Enter, a lit key, or the mouse") if cursor else "", palette.QUIET)]
