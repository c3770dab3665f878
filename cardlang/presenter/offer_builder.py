"""What it means to send an offer, on every screen."""

from __future__ import annotations

from contextlib import suppress

from cardlang.table.interface import Plain, Refused, Table, awaits_answer


def send_offer(table: Table, view: Plain, terms: Plain, countered: int | None, *, is_staying_out: bool) -> None:
    """A counter-offer declines the offer that it answers, which an `offer` move alone does not. Raises `Refused`."""
    table.options("offer", terms, [])  # Nothing is declined for an offer that cannot be made.
    if is_staying_out:
        table.stay_out(False)
    if any(offer["id"] == countered and awaits_answer(view, offer) for offer in view["offers"]):
        # It comes first, since at a shared keyboard the new offer draws the curtain. The old one may have just gone.
        with suppress(Refused):
            table.submit("pass", {"offer": countered}, view["revision"])
    table.submit("offer", terms, view["revision"])
