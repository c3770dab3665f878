"""The trading panel: the open offers, or the one being built."""

from __future__ import annotations

from collections import Counter

from rich.style import Style

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.narration import Narrator
from cardlang.presenter.sentences import fill, joined
from cardlang.presenter.targets import Mark, Target
from cardlang.presenter.trade_picker import Draft, TradePicker, offer_target
from cardlang.table.interface import Plain, awaits_answer
from cardlang.tui.drawing import cards, palette
from cardlang.tui.drawing.cards import CHIP
from cardlang.tui.drawing.picture import Picture, Row, Run, above, beside, flow, text, wrapped
from cardlang.tui.drawing.sentences import runs_of
from cardlang.tui.keys import Option


def _chips(faces: list[Plain], blank: str) -> Row:
    amounts = Counter(face["label"] for face in faces)
    by_label = {face["label"]: face for face in faces}
    chips = (cards.card(by_label[label], CHIP, 0, foot=f"×{n}" * (n > 1)).rows[0] for label, n in amounts.items())
    # A no-break space keeps a chip whole when the line is wrapped.
    runs = [run for chip in chips for run in [Run(" "), *(r._replace(text=r.text.replace(" ", "\xa0")) for r in chip)]]
    return runs[1:] or [Run(blank, palette.QUIET)]


def _with_chips(parts: list[Plain], style: Style) -> Row:
    return [run for part in parts for run in part.get("chips") or runs_of([part], style)]


def _side(faces: list[Plain], blank: str = "") -> list[Plain]:
    return [{"text": "cards", "chips": _chips(faces, blank)}] if faces or blank else []


def _terms(narrator: Narrator, offer: Plain) -> Row:
    partner = offer["to"][0] if len(offer["to"]) == 1 else None
    return _with_chips(narrator.terms(offer["from"], partner, _side(offer["give"]), _side(offer["want"])), palette.TEXT)


def offers(desk: TradePicker, narrator: Narrator, marks: dict[Target, Mark], width: int, most: int) -> Picture:
    """At most `most` lines: when there are more offers, those that concern this seat come first."""
    view = desk.view

    def concern(offer: Plain) -> tuple[bool, ...]:
        pointed = marks.get(offer_target(offer), Mark("")).cursor
        is_asked = awaits_answer(view, offer)
        can_accept = is_asked and not desk.why_not(offer)
        return not pointed, offer != desk.selected, offer["from"] != view["seat"], not can_accept, not is_asked

    listed = view["offers"]
    shown = sorted(listed, key=concern)[: most if len(listed) <= most else most - 1]
    rows = [
        _offer(desk, narrator, offer, marks.get(offer_target(offer))).cropped(width)
        for offer in listed
        if offer in shown
    ]
    more = len(listed) - len(shown)
    hidden = _("and {n} more: pick one by its number", n=more)
    return above([*rows, text("    " + hidden, palette.QUIET) if more else Picture()])


def _offer(desk: TradePicker, narrator: Narrator, offer: Plain, mark: Mark | None) -> Picture:
    is_selected = offer == desk.selected
    key = Run(
        f"{'▶' if mark and mark.cursor else ' '}{mark.key if mark and mark.key else ' '} ",
        palette.KEY if is_selected else palette.ACCENT,
    )
    note: Row = []
    if awaits_answer(desk.view, offer) and (reason := desk.why_not(offer)):
        note = [Run(f"  ✗ {reason}", palette.WARNING if is_selected else palette.QUIET)]
    elif offer["declined"]:
        who = joined([narrator.whom(seat) for seat in offer["declined"]], with_and=True)
        note = [Run("  "), *runs_of(fill(_("declined by {who}"), who=who), palette.QUIET)]
    elif lying := [card["zone"] for card in offer["lying"] if card and card["owner"] is None]:
        note = [Run("  " + _("from the {zone}", zone=narrator.zones[lying[0]]["label"].lower()), palette.QUIET)]
    row = [key, Run("» " if is_selected else "  ", palette.ACCENT), *_terms(narrator, offer), *note]
    return Picture([[run._replace(target=offer_target(offer)) for run in row]])


def draft(plan: Draft, narrator: Narrator, options: list[Option], marks: dict[Target, Mark], width: int) -> Picture:
    give = _side([card["face"] for card in plan.give], _("nothing (press a card's number)"))
    want, whom = _side(plan.want, _("nothing")), narrator.whom(plan.partner)
    parts = fill(_("You give {give}  for {want}  to {whom}"), give=give, want=want, whom=whom)
    summary = [Run("▶ ", palette.ACCENT), *_with_chips(parts, palette.ACCENT)]
    faces = [cards.card(o.face, CHIP, 0, o.target, marks[o.target]) for o in options if o.face]
    label = text(_("Ask for"), palette.QUIET)
    return above([wrapped(summary, width, 2), beside([label, flow(faces, width - label.width - 1)])])
