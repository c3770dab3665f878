"""The options of a trade, and the open offers as a scene shows them. One offer is selected, or one is being built."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Event, Face, Offer, Part
from cardlang.presenter import scene, targets
from cardlang.presenter.naming import Namer
from cardlang.presenter.narration.remarks import quoted
from cardlang.presenter.offer_builder import OfferBuilder
from cardlang.presenter.scene import Option, Side
from cardlang.presenter.sentences import fill, parts_of
from cardlang.presenter.targets import Target, card_target
from cardlang.presenter.trading import Trading
from cardlang.table.interface import Refused, Remarks, Table, Update

REACTION_TIME = 1  # seconds
# An option, and what picking it does.
Handled: TypeAlias = tuple[Option, Callable[[], object]]
# These stand in a sentence for the two sides of an offer. Being Latin words, they get spaces round them in Chinese.
_GIVE: Part = {"text": "give"}
_WANT: Part = {"text": "want"}


class TradePicker:
    trading: Trading

    def __init__(self, table: Table, accept: Callable[[Offer], None]) -> None:
        """`accept` begins the move that accepts an offer."""
        self.table = table
        self.draft: OfferBuilder | None = None
        self.selected: Offer | None = None
        self.offers: list[scene.Offer] = []
        self._accept = accept
        self._lost_at = -math.inf  # when another seat's move closed the selected offer

    def refresh(self, update: Update) -> None:
        self.trading = trading = Trading(self.table, update)
        if (old := self.selected) and any(_closes(event, old, update.view["seat"]) for event in update.events):
            self._lost_at = time.monotonic()
        # The selection stays put, so that an offer which arrives just before a pick is not the one accepted.
        kept = [offer for offer in trading.unanswered if old and offer["id"] == old["id"]]
        possible = [offer for offer in trading.unanswered if not trading.why_not(offer)]
        best = [offer for offer in kept if offer in possible] or possible or kept or trading.unanswered
        self.selected = next(iter(best or trading.own[::-1]), None)
        self._namer = Namer(update.view)
        self.offers = [self._shown(offer, update.remarks) for offer in update.view["offers"]]
        if self.draft:
            try:
                self.draft.refresh()
            except Refused:
                self.draft = None

    def check_in_time(self) -> None:
        """A pick that was meant for an offer that has just gone must not answer the next one."""
        if time.monotonic() < self._lost_at + REACTION_TIME:
            raise Refused(_("Too late: that offer is no longer open."))

    def draft_terms(self) -> list[Part | Side]:
        if not (draft := self.draft):
            return []
        whom = self._namer.whom(draft.partner)
        parts = fill(_("You give {give}  for {want}  to {whom}"), give=_GIVE, want=_WANT, whom=whom)
        return _with_sides(parts, [card["face"] for card in draft.give if card["face"]], list(draft.want))

    def options(self) -> list[Handled]:
        return self._draft_options(self.draft) if self.draft else self._answer_options()

    def back(self, all_the_way: bool) -> None:
        if all_the_way or not (self.draft and self.draft.back()):
            self.draft = None

    def _shown(self, offer: Offer, remarks: Remarks) -> scene.Offer:
        namer, trading, note = self._namer, self.trading, []
        if offer["declined"]:
            note = fill(_("declined by {who}"), who=namer.whom_all(offer["declined"]))
        elif zones := [card["zone"] for card in offer["lying"] if card and card["zone"] and card["owner"] is None]:
            note = parts_of(_("from the {zone}", zone=namer.zones[zones[0]]["label"].lower()))
        partner = offer["to"][0] if len(offer["to"]) == 1 else None
        parts = namer.terms(offer["from"], partner, [_GIVE] * bool(offer["give"]), [_WANT] * bool(offer["want"]))
        terms, is_asked = _with_sides(parts, offer["give"], offer["want"]), offer in trading.unanswered
        reason = trading.why_not(offer) if is_asked else None
        remark = quoted(remarks, offer["from"], offer["id"], namer)
        return scene.Offer(Target("offer", offer["id"]), terms, offer in trading.own, is_asked, reason, note, remark)

    def _answer_options(self) -> list[Handled]:
        trading, offer, offering = self.trading, self.selected, self.trading.offering
        found: list[Handled] = [
            (Option(Target("offer", other["id"]), "", is_picked=other == offer), partial(self._select, other))
            for other in trading.view["offers"]
        ]
        no_offer = offering["reason"] if offering else None
        if offer and trading.can_answer(offer):
            counter = Option(targets.COUNTER, _("Counter"), no_offer, _("Answer with an offer"))
            found += [
                (Option(targets.ACCEPT, _("Accept"), trading.why_not(offer)), partial(self._accept, offer)),
                (counter, partial(self._begin, offer)),
                (Option(targets.DECLINE, _("Decline")), partial(trading.decline, offer)),
            ]
        if trading.own:
            own = offer if offer and offer in trading.own else trading.own[-1]
            found.append((Option(targets.WITHDRAW, _("Withdraw")), partial(trading.withdraw, own)))
        if offering:
            how = _("Propose a swap, give a gift or ask for one")
            found.append((Option(targets.OFFER, _("Offer"), no_offer, how), self._begin))
        if trading.yours:
            how = _("Decline what is offered to you. Trading ends when all have passed")
            found.append((Option(targets.PASS, _("Pass"), None, how), trading.pass_))
        label, how = _("Stay out"), _("Pass for the rest of this trade, unless an offer comes to you")
        if trading.staying_out:
            label, how = _("Stay in"), _("You are staying out until an offer comes to you")
        return [*found, (Option(targets.STAY_OUT, label, None, how), trading.toggle_staying_out)]

    def _draft_options(self, draft: OfferBuilder) -> list[Handled]:
        found: list[Handled] = []
        for item in draft.goods["items"]:
            option = Option(card_target(item["value"]), item["label"], is_picked=item["value"] in draft.give)
            found.append((option, partial(draft.toggle_give, item["value"])))
        for index, face in enumerate(item["value"] for item in draft.faces["items"]):
            found.append((Option(Target("face", index), face["label"], face=face), partial(draft.add_want, face)))
        for item in draft.partners[1:]:
            option = Option(Target("seat", item["value"]), item["label"], is_picked=item["value"] == draft.partner)
            found.append((option, partial(draft.toggle_partner, item["value"])))
        try:
            draft.check()
            reason = None
        except Refused as refusal:
            reason = str(refusal)
        found.append((Option(targets.SEND, _("Send"), reason), partial(self._send, draft)))
        if len(draft.partners) > 1:
            found.append((Option(targets.NEXT_PARTNER, _("To whom")), draft.next_partner))
        found.append((Option(targets.ERASE, _("Rub out")), partial(self.back, False)))
        return [*found, (Option(targets.CANCEL, _("Cancel")), partial(self.back, True))]

    def _select(self, offer: Offer) -> None:
        self.selected, self._lost_at = offer, -math.inf

    def _begin(self, countered: Offer | None = None) -> None:
        self.draft = OfferBuilder(self.table, countered)
        if countered:
            self.draft.mirror(countered)

    def _send(self, draft: OfferBuilder) -> None:
        self.trading.send(draft)
        self.draft = self.selected = None


def _closes(event: Event, offer: Offer, viewer: int | None) -> bool:
    """Whether the event closes another seat's offer, by no move of the viewer's."""
    if event["kind"] == "deal" or event["kind"] == "withdraw" or event["kind"] == "lapse":
        return event["offer"]["id"] == offer["id"] and viewer not in (event["seat"], offer["from"])
    return False


def _with_sides(parts: list[Part], give: list[Face], want: list[Face]) -> list[Part | Side]:
    return [Side("give", give) if part is _GIVE else Side("want", want) if part is _WANT else part for part in parts]
