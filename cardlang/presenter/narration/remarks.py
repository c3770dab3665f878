"""Words what a bot says in a trade."""

from __future__ import annotations

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Part
from cardlang.presenter.naming import Namer
from cardlang.presenter.sentences import fill, joined
from cardlang.table.interface import Remarks


def quoted(remarks: Remarks, seat: int, offer: int, namer: Namer) -> list[Part]:
    """What the seat said as it made or declined the offer. It is empty for a kind that only a later host knows."""
    remark = remarks.get((seat, offer))
    # A refusal must be true whether or not the bot holds what is wanted.
    template = remark and {
        "wants": _("“I'm after {cards}.”"),
        "gives_away": _("“I'd like to be rid of {cards}.”"),
        "no_use": _("“I have no use for {cards}.”"),
        "not_enough": _("“Tempting, but I have no {cards} to spare for that.”"),
        "no_gift": _("“I have no {cards} to give away.”"),
        "not_now": _("“I can't fit {cards} in just now.”"),
    }.get(remark.kind)
    if not remark or not template:
        return []
    faces = {face["label"]: face for face in remark.faces}.values()
    return fill(template, cards=joined([namer.cards([face]) for face in faces], with_and=True))
