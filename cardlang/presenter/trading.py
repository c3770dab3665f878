"""What a seat can do in a trade: answer an offer, withdraw one, send one, pass or stay out."""

from __future__ import annotations

from contextlib import suppress

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Action, Offer
from cardlang.presenter.move_builder import MoveBuilder, Step
from cardlang.presenter.offer_builder import OfferBuilder
from cardlang.table.interface import Refused, Table, Update, awaits_answer


class Trading:
    """It holds for one update. Each method that makes a move raises `Refused`."""

    def __init__(self, table: Table, update: Update) -> None:
        self.table = table
        self.view = view = update.view
        self.yours, self.staying_out = update.yours, update.staying_out
        self.is_open = view["trade"] is not None and view["seat"] in view["trade"]["traders"]
        self.offering = next((action for action in view["actions"] if action["name"] == "offer"), None)
        self.own = [offer for offer in view["offers"] if offer["from"] == view["seat"]]
        self.unanswered = [offer for offer in view["offers"] if awaits_answer(view, offer)]
        self._reasons: dict[int, str | None] = {}

    def can_answer(self, offer: Offer) -> bool:
        return self.yours and self.view["seat"] in offer["to"]

    def why_not(self, offer: Offer) -> str | None:
        """Why this seat cannot accept an offer that is addressed to it."""
        if not self._reasons:
            with suppress(Refused):
                self._reasons = {
                    item["value"]: item["reason"] for item in self.table.options("accept", {}, [])["items"]
                }
        return self._reasons.get(
            offer["id"], _("That offer is not open to you.") if self._reasons else _("You have passed.")
        )

    def accept(self, offer: Offer) -> MoveBuilder:
        """Begins the move that accepts an offer, which may still need cards picked."""
        self.table.options("accept", {"offer": offer["id"]}, [])  # This says why, if another seat has been quicker.
        choice, how = self.table.options("accept", {}, []), _("Pick which of your cards go")
        action: Action = {"name": "accept", "description": how, "anytime": False, "allowed": True, "reason": None}
        step = Step(choice, [{"value": offer["id"], "label": "", "allowed": True, "reason": None}], by_hand=False)
        return MoveBuilder(self.table, self.view, action, [step])

    def decline(self, offer: Offer) -> None:
        self.table.submit("pass", {"offer": offer["id"]}, self.view["revision"])

    def withdraw(self, offer: Offer) -> None:
        self.table.submit("withdraw", {"offer": offer["id"]}, self.view["revision"])

    def pass_(self) -> None:
        self.table.submit("pass", {}, self.view["revision"])

    def toggle_staying_out(self) -> None:
        # The table is told before the pass, which may end this trade and begin another.
        self.table.stay_out(not self.staying_out)
        if self.yours and not self.staying_out and self.unanswered:
            self.pass_()

    def send(self, draft: OfferBuilder) -> None:
        """A counter-offer also declines the offer that it answers, which an `offer` move alone does not."""
        draft.check()  # Nothing is declined for an offer that cannot be made.
        if self.staying_out:
            self.table.stay_out(False)
        if draft.countered and any(offer["id"] == draft.countered["id"] for offer in self.unanswered):
            # This comes first, since at a shared keyboard the new offer hides the hand. The old one may have just gone.
            with suppress(Refused):
                self.decline(draft.countered)
        self.table.submit("offer", draft.args, self.view["revision"])
