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
from cardlang.tui.drawing.picture import Picture, Row, Run, above, beside, flow, line, text, wrapped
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
    """At most `most` lines: when there are more offers, those that concern this seat come first."""

    def concern(offer: Offer) -> tuple[bool, ...]:
        pointed, can_accept = marks.get(offer.target, Mark("")).cursor, offer.awaits_answer and not offer.reason
        return not pointed, offer.target != prompt.selected, not offer.is_own, not can_accept, not offer.awaits_answer

    listed = prompt.offers
    pictures = {o.target: _offer(o, o.target == prompt.selected, marks.get(o.target), width) for o in listed}
    shown = sorted(listed, key=concern)
    while len(shown) > 1 and sum(pictures[o.target].height for o in shown) + (len(shown) < len(listed)) > most:
        shown.pop()
    rows = [pictures[offer.target] for offer in listed if offer in shown]
    if more := len(listed) - len(shown):
        rows.append(text("    " + _("and {n} more: pick one by its number", n=more), palette.QUIET))
    return above(rows)


def _offer(offer: Offer, is_selected: bool, mark: Mark | None, width: int) -> Picture:
    """A reason that does not fit after the terms has a line of its own."""
    sign = f"{'▶' if mark and mark.cursor else ' '}{mark.key if mark and mark.key else ' '} "
    lead = line(
        Run(sign, palette.KEY if is_selected else palette.ACCENT), Run("»" if is_selected else " ", palette.ACCENT)
    )
    room = width - lead.width - 1
    terms = wrapped(_terms(offer.terms, palette.TEXT), room, 2)
    if offer.reason:
        remark = wrapped([Run(f"✗ {offer.reason}", palette.WARNING if is_selected else palette.QUIET)], room, 2)
    else:
        remark = line(*runs_of(offer.note, palette.QUIET)).cropped(room) if offer.note else Picture()
    picture = beside([lead, flow([terms, remark], room)])
    return Picture([run._replace(target=offer.target) for run in row] for row in picture.rows)


def draft(prompt: Prompt, marks: dict[Target, Mark], width: int) -> Picture:
    summary = [Run("▶ ", palette.ACCENT), *_terms(prompt.draft, palette.ACCENT)]
    faces = [cards.card(o.face, CHIP, 0, o.target, marks[o.target]) for o in prompt.options if o.face]
    label = text(_("Ask for"), palette.QUIET)
    return above([wrapped(summary, width, 2), beside([label, flow(faces, width - label.width - 1)])])
