"""The trading desk: answers the open offers, and builds new ones."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from cardlang.dsl.i18n.messages import _
from cardlang.presenter.offer_builder import send_offer
from cardlang.presenter.targets import Target, button, card_of, seat_at
from cardlang.table.interface import Plain, Refused, Table, Update, awaits_answer
from cardlang.tui.keys import DIGITS, Option, initials

KEYS = "oacdws"
SEND = button("send offer")
_PARTNER_KEY = "t"
REACTION_TIME = 1  # seconds


def offer_target(offer: Plain) -> Target:
    return button(("offer", offer["id"]))


def _takes_away(event: Plain, offer: Plain, seat: int | None) -> bool:
    is_of_it = event["kind"] in ("deal", "withdraw", "lapse") and event["offer"]["id"] == offer["id"]
    return is_of_it and seat not in (event["seat"], offer["from"])


@dataclass
class Draft:
    partners: list[int | None]
    goods: list[Plain]
    faces: list[Plain]
    partner: int | None
    give: list[Plain] = field(default_factory=list)
    want: list[Plain] = field(default_factory=list)
    order: list[str] = field(default_factory=list)  # the side that each pick went to, for taking them back
    answers: int | None = None  # the offer that this one counters

    @property
    def args(self) -> Plain:
        return {"partner": self.partner, "give": self.give, "want": self.want}


class TradePicker:
    def __init__(self, table: Table, accept: Callable[[Plain], None]) -> None:
        """`accept` begins the move that accepts an offer, which may still need cards picked."""
        self.table = table
        self.accept = accept
        self.view: Plain = {}
        self.yours = self.staying_out = False
        self.draft: Draft | None = None
        self.selected: Plain | None = None
        self._why_not: dict[int, str | None] = {}
        self._snatched_at = -math.inf  # when the marked offer went, by somebody else's doing

    def refresh(self, update: Update) -> None:
        self.view, self.yours, self.staying_out = update.view, update.yours, update.staying_out
        self._why_not = {}
        offers = self.view["offers"]
        if self.selected and any(_takes_away(event, self.selected, self.view["seat"]) for event in update.events):
            self._snatched_at = time.monotonic()
        # The selection stays put, so that an offer which arrives just before a key press is not the one accepted.
        kept = [
            offer
            for offer in offers
            if self.selected and offer["id"] == self.selected["id"] and awaits_answer(self.view, offer)
        ]
        waiting = [offer for offer in offers if awaits_answer(self.view, offer)]
        possible = [offer for offer in waiting if not self.why_not(offer)]
        own = [offer for offer in offers if offer["from"] == self.view["seat"]]
        best = [offer for offer in kept if offer in possible] or possible or kept or waiting or own[::-1]
        self.selected = best[0] if best else None
        if self.draft:
            try:
                self._carry_over(self.draft)
            except Refused:
                self.draft = None

    def _carry_over(self, old: Draft) -> None:
        draft = self._new_draft()
        draft.partner, draft.want, draft.answers = old.partner, old.want, old.answers
        draft.give = [card for card in old.give if card in draft.goods]
        draft.order = ["give"] * len(draft.give) + ["want"] * len(draft.want)

    @property
    def is_open(self) -> bool:
        return bool(self.view.get("trade")) and self.view["seat"] in self.view["trade"]["traders"]

    def check_in_time(self) -> None:
        """A key that was meant for an offer that has just gone must not answer the next one."""
        if time.monotonic() < self._snatched_at + REACTION_TIME:
            raise Refused(_("Too late: that offer is no longer open."))

    def why_not(self, offer: Plain) -> str | None:
        """Why this seat cannot accept an offer that is addressed to it."""
        if offer["id"] not in self._why_not:
            try:
                items = self.table.options("accept", {}, [])["items"]
                reasons = [item["reason"] for item in items if item["value"] == offer["id"]]
                self._why_not[offer["id"]] = reasons[0] if reasons else _("That offer is not open to you.")
            except Refused:
                self._why_not[offer["id"]] = _("You have passed.")
        return self._why_not[offer["id"]]

    def options(self) -> list[Option]:
        return self._draft_options(self.draft) if self.draft else self._overview()

    def _overview(self) -> list[Option]:
        view, offer = self.view, self.selected
        rows = [
            Option(offer_target(other), "", None, partial(self._select, other), key, picked=other == offer)
            for other, key in zip(view["offers"], [*DIGITS, *[""] * len(view["offers"])], strict=False)
        ]
        actions = {action["name"]: action for action in view["actions"]}
        buttons = []
        if offer and self.yours and view["seat"] in offer["to"]:
            accept, counter = partial(self.accept, offer), partial(self._counter, offer)
            buttons += [
                Option(button("accept"), _("Accept"), self.why_not(offer), accept, "a"),
                Option(
                    button("counter"), _("Counter"), actions["offer"]["reason"], counter, "c", _("Answer with an offer")
                ),
                Option(button("decline"), _("Decline"), None, partial(self._submit, "pass", offer), "d"),
            ]
        if own := [other for other in view["offers"] if other["from"] == view["seat"]]:
            withdraw = partial(self._submit, "withdraw", offer if offer in own else own[-1])
            buttons.append(Option(button("withdraw"), _("Withdraw"), None, withdraw, "w"))
        if "offer" in actions:
            how = _("Propose a swap, give a gift or ask for one")
            buttons.append(Option(button("offer"), _("Offer"), actions["offer"]["reason"], self.begin, "o", how))
        if self.yours:
            how = _("Decline what is offered to you. Trading ends when all have passed")
            buttons.append(Option(button("pass"), _("Pass"), None, partial(self._submit, "pass", None), "p", how))
        label, how = _("Stay out"), _("Pass for the rest of this trade, unless an offer comes to you")
        if self.staying_out:
            label, how = _("Stay in"), _("You are staying out until an offer comes to you")
        return [*rows, *buttons, Option(button("stay"), label, None, self._toggle_staying_out, "s", how)]

    def _select(self, offer: Plain) -> None:
        self.selected, self._snatched_at = offer, -math.inf

    def _submit(self, action: str, offer: Plain | None) -> None:
        self.table.submit(action, {"offer": offer["id"]} if offer else {}, None if offer else self.view["revision"])

    def _toggle_staying_out(self) -> None:
        # Said before the pass, which may end this trade and begin another.
        self.table.stay_out(not self.staying_out)
        if self.yours and not self.staying_out and any(awaits_answer(self.view, o) for o in self.view["offers"]):
            self._submit("pass", None)

    def _new_draft(self) -> Draft:
        chosen: Plain = {}
        lists = []
        for name, blank in (("partner", None), ("give", list[Plain]()), ("want", list[Plain]())):
            lists.append([item["value"] for item in self.table.options("offer", chosen, [])["items"]])
            chosen[name] = blank
        partners, goods, faces = lists
        partners = partners[1:] if len(partners) == 2 else partners
        self.draft = Draft(partners, goods, faces, partners[0])
        return self.draft

    def begin(self) -> None:
        self._new_draft()

    def _counter(self, offer: Plain) -> None:
        """Starts from the same deal, seen from this side."""
        draft = self._new_draft()
        draft.partner, draft.answers = offer["from"], offer["id"]
        for face in offer["want"]:
            for card in [card for card in draft.goods if card["face"] == face and card not in draft.give][:1]:
                self._toggle_give(card)
        for face in offer["give"]:
            self.add_want(face)

    def _draft_options(self, draft: Draft) -> list[Option]:
        cards = [
            Option(
                card_of(card),
                card["face"]["label"],
                None,
                partial(self._toggle_give, card),
                key,
                picked=card in draft.give,
            )
            for card, key in zip(draft.goods, [*DIGITS, *[""] * len(draft.goods)], strict=False)
        ]
        # In any language, a face has the key that its name in the game file gives it.
        labels = [" ".join(map(str, face["values"].values())) for face in draft.faces]
        faces = [
            Option(button(("ask for", index)), face["label"], None, partial(self.add_want, face), key, face=face)
            for index, (face, key) in enumerate(zip(draft.faces, initials(labels, _PARTNER_KEY), strict=True))
        ]
        seats = [seat for seat in draft.partners if seat is not None] if len(draft.partners) > 1 else []
        names = self.view["names"]
        partners = [
            Option(seat_at(s), names[s], None, partial(self._address, s), picked=s == draft.partner) for s in seats
        ]
        try:
            self.table.options("offer", draft.args, [])
            reason = None
        except Refused as refusal:
            reason = str(refusal)
        buttons = [Option(SEND, _("Send"), reason, self._send, "⏎")]
        buttons += [Option(button("to whom"), _("To whom"), None, self._next_partner, _PARTNER_KEY)] if seats else []
        buttons += [
            Option(button("rub out"), _("Rub out"), None, self.undo, "⌫"),
            Option(button("cancel"), _("Cancel"), None, self.cancel, "Esc"),
        ]
        return cards + faces + partners + buttons

    def _toggle_give(self, card: Plain) -> None:
        assert self.draft
        if card in self.draft.give:
            self.draft.give.remove(card)
            self.draft.order.remove("give")
        else:
            self.draft.give.append(card)
            self.draft.order.append("give")

    def add_want(self, face: Plain) -> None:
        assert self.draft
        self.draft.want.append(face)
        self.draft.order.append("want")

    def _address(self, seat: int) -> None:
        assert self.draft
        self.draft.partner = None if self.draft.partner == seat else seat

    def _next_partner(self) -> None:
        draft = self.draft
        assert draft
        draft.partner = draft.partners[(draft.partners.index(draft.partner) + 1) % len(draft.partners)]

    def undo(self) -> None:
        if self.draft and self.draft.order:
            (self.draft.give if self.draft.order.pop() == "give" else self.draft.want).pop()
        else:
            self.cancel()

    def cancel(self) -> None:
        self.draft = None

    def _send(self) -> None:
        draft = self.draft
        assert draft
        send_offer(self.table, self.view, draft.args, draft.answers, is_staying_out=self.staying_out)
        self.draft = self.selected = None
