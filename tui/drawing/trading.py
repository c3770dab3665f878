"""The trading panel: the open offers, or the one being built."""

from __future__ import annotations

from collections import Counter

from rich.style import Style

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Part
from cardlang.presenter.scene import Offer, Prompt, Side
from cardlang.presenter.targets import Target
from cardlang.tui.cursor import Mark
from cardlang.tui.drawing import cards, palette
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.picture import Picture, Row, Run, above, beside, flow, gap, line, text, wrapped
from cardlang.tui.drawing.sentences import runs_of


def _chips(side: Side) -> Row:
    amounts = Counter(face["label"] for face in side.faces)
    by_label = {face["label"]: face for face in side.faces}
    chips = (cards.card(by_label[label], CHIP, 0, foot=f"×{n}" * (n > 1)).rows[0] for label, n in amounts.items())
    # A no-break space keeps a chip whole when the line is wrapped.
    runs = [run for chip in chips for run in [Run(" "), *(r._replace(text=r.text.replace(" ", "\xa0")) for r in chip)]]
    return runs[1:] or [
        Run(_("nothing (press a card's number)") if side.name == "give" else _("nothing"), palette.QUIET)
    ]


def _terms(parts: list[Part | Side], style: Style) -> Row:
    return [run for part in parts for run in (_chips(part) if isinstance(part, Side) else runs_of([part], style))]


def offers(prompt: Prompt, marks: dict[Target, Mark], width: int, most: int) -> Picture:
    """At most `most` lines: a list, or else a dense form, or else the part of the list that the cursor is in."""
    listed = [_offer(offer, offer.target == prompt.selected, marks.get(offer.target), width) for offer in prompt.offers]
    if len(listed) < 2 or sum(picture.height for picture in listed) <= most:
        return above(listed)
    dense = _by_reason(prompt, marks, width)
    return dense if dense.height <= most else _scrolled(prompt, listed, marks, most)


def _by_reason(prompt: Prompt, marks: dict[Target, Mark], width: int) -> Picture:
    """Offers stand side by side, and those that have the same reason against them share it."""
    groups: dict[str | None, list[Picture]] = {None: []}
    for offer in prompt.offers:
        picture = _offer(offer, offer.target == prompt.selected, marks.get(offer.target), width, with_reason=False)
        groups.setdefault(offer.reason, []).append(picture)
    for reason, pictures in groups.items():
        if reason:
            pictures.append(beside([text("   "), wrapped([Run(f"✗ {reason}", palette.QUIET)], width - 4, 2)]))
    return above(flow(pictures, width) for pictures in groups.values())


def _scrolled(prompt: Prompt, listed: list[Picture], marks: dict[Target, Mark], most: int) -> Picture:
    """The lines that count the rest stand for the nearest offer out of view, so the cursor and a click reach it."""
    targets = [offer.target for offer in prompt.offers]
    pointed = next((target for target in targets if target in marks and marks[target].cursor), prompt.selected)
    start = targets.index(pointed) if pointed in targets else 0
    end = start + 1

    def height(start: int, end: int) -> int:
        return sum(picture.height for picture in listed[start:end]) + (start > 0) + (end < len(listed))

    for _step in listed:
        end += end < len(listed) and height(start, end + 1) <= most
        start -= start > 0 and height(start - 1, end) <= most
    rows = listed[start:end]
    if start:
        rows.insert(0, line(Run("  ▲ " + _("{n} more above", n=start), palette.ACCENT, targets[start - 1])))
    if rest := len(listed) - end:
        rows.append(line(Run("  ▼ " + _("{n} more below", n=rest), palette.ACCENT, targets[end])))
    # The height stays the same, so that the table does not shift as the list scrolls.
    return above([*rows, gap(max(0, most - height(start, end)))])


def _offer(offer: Offer, is_selected: bool, mark: Mark | None, width: int, with_reason: bool = True) -> Picture:
    """A reason that does not fit after the terms has a line of its own."""
    sign = f"{'▶' if mark and mark.cursor else ' '}{mark.key if mark and mark.key else ' '} "
    state = "»" if is_selected else "✗" if offer.reason and not with_reason else " "
    lead = line(Run(sign, palette.KEY if is_selected else palette.ACCENT), Run(state, palette.ACCENT))
    room = width - lead.width - 1
    terms, remark = wrapped(_terms(offer.terms, palette.TEXT), room, 2), Picture()
    if offer.reason and with_reason:
        remark = wrapped([Run(f"✗ {offer.reason}", palette.WARNING if is_selected else palette.QUIET)], room, 2)
    elif offer.note and not offer.reason:
        remark = line(*runs_of(offer.note, palette.QUIET)).cropped(room)
    said = wrapped(runs_of(offer.remark, palette.TEXT), room, 2) if offer.remark and with_reason else Picture()
    # What a bot says is worth a row of its own only for the offer that is to be answered.
    with_it, without = (flow([terms, *some, remark], room) for some in ([said], []))
    has_room = with_it.height == without.height or (is_selected and not offer.reason)
    picture = beside([lead, with_it if has_room else without])
    return Picture([run._replace(target=offer.target) for run in row] for row in picture.rows)


def draft(prompt: Prompt, marks: dict[Target, Mark], width: int) -> Picture:
    summary = [Run("▶ ", palette.ACCENT), *_terms(prompt.draft, palette.ACCENT)]
    faces = [cards.card(o.face, CHIP, 0, o.target, marks[o.target]) for o in prompt.options if o.face]
    label = text(_("Ask for"), palette.QUIET)
    return above([wrapped(summary, width, 2), beside([label, flow(faces, width - label.width - 1)])])
