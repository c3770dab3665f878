"""The choices of a trade, and the making of an offer."""

from __future__ import annotations

from functools import partial

from cardlang.dsl.i18n.messages import _
from cardlang.plain.console import Entry, say
from cardlang.plain.move_prompts import Back, Mover, not_now
from cardlang.presenter.move_builder import Step
from cardlang.presenter.offer_builder import send_offer
from cardlang.presenter.sentences import text_of
from cardlang.table.interface import Plain, Update, awaits_answer


class Trader:
    def __init__(self, mover: Mover, update: Update) -> None:
        self.mover = mover
        self.table = mover.table
        self.view = update.view
        self.update = update

    def entries(self) -> list[Entry]:
        """Says why not, of what cannot be done. Passing is first, since only that brings a trade to its end."""
        view, entries = self.view, []
        offering = next((action for action in view["actions"] if action["name"] == "offer"), None)
        may_offer = bool(offering and offering["allowed"])
        if self.update.yours:
            is_asked = any(awaits_answer(view, offer) for offer in view["offers"])
            entries.append(Entry(_("Pass, declining what is offered") if is_asked else _("Pass"), self._pass))
        for number, offer in enumerate(view["offers"], 1):
            if offer["from"] == view["seat"]:
                withdraw = partial(self._answer, "withdraw", offer)
                entries.append(Entry(_("Withdraw offer {number}", number=number), withdraw))
            elif self.update.yours and view["seat"] in offer["to"]:
                entries += self._answers(number, offer, may_offer)
        if may_offer:
            entries.append(Entry(_("Make an offer, give a gift or ask for one"), self._offer))
        elif offering:
            say(not_now(offering["description"], offering["reason"] or ""))
        label = _("Stay in") if self.update.staying_out else _("Stay out of this trade, unless an offer comes to you")
        return [*entries, Entry(label, self._toggle_staying_out)]

    def _answers(self, number: int, offer: Plain, may_offer: bool) -> list[Entry]:
        entries, label = [], _("Accept offer {number}", number=number)
        choice = self.table.options("accept", {}, [])
        for item in (item for item in choice["items"] if item["value"] == offer["id"]):
            if item["allowed"]:
                given = [Step(choice, [item], by_hand=False)]
                entries.append(Entry(label, partial(self.mover.make, {"name": "accept"}, given)))
            else:
                say(not_now(label, item["reason"] or ""))
        if may_offer:
            entries.append(Entry(_("Counter offer {number}", number=number), partial(self._offer, offer)))
        if awaits_answer(self.view, offer):
            entries.append(Entry(_("Decline offer {number}", number=number), partial(self._answer, "pass", offer)))
        return entries

    def _pass(self) -> None:
        self.table.submit("pass", {}, self.view["revision"])

    def _answer(self, action: str, offer: Plain) -> None:
        self.table.submit(action, {"offer": offer["id"]}, self.view["revision"])

    def _toggle_staying_out(self) -> None:
        # Said before the pass, which may end this trade and begin another.
        self.table.stay_out(not self.update.staying_out)
        is_asked = any(awaits_answer(self.view, offer) for offer in self.view["offers"])
        if self.update.yours and not self.update.staying_out and is_asked:
            self._pass()

    def _offer(self, countered: Plain | None = None) -> None:
        try:
            partner = countered["from"] if countered else self._partner()
            give = self._side(_("What do you give?"), {"partner": partner})
            want = self._side(_("What do you ask for?"), {"partner": partner, "give": give})
            args = {"partner": partner, "give": give, "want": want}
            self.table.options("offer", args, [])
            terms = self.mover.narrator.advice({"seat": self.view["seat"], "action": "offer", "args": args}, {}, {})
            say(text_of(terms))
            if not self.mover.asker.agrees(_("Send this offer?")):
                return
        except Back:
            return
        answered = countered["id"] if countered else None
        send_offer(self.table, self.view, args, answered, is_staying_out=self.update.staying_out)

    def _partner(self) -> int | None:
        items = self.table.options("offer", {}, [])["items"]
        item = items[1] if len(items) == 2 else items[self.mover.asker.one(_("To whom?"), [i["label"] for i in items])]
        partner: int | None = item["value"]
        return partner

    def _side(self, question: str, chosen: Plain) -> list[Plain]:
        """A face may be asked for many times, but a card is given once."""
        choice = self.table.options("offer", chosen, [])
        picked: list[Plain] = []
        while items := [item for item in choice["items"] if choice["type"] == "face" or item not in picked]:
            self.mover.say_so_far(choice, picked)
            labels = [_("Done") if picked else _("Nothing"), *self.mover.labels(choice, items)]
            numbers = self.mover.asker.numbers(question, labels, several=True)
            for item in (items[number - 1] for number in numbers if number):
                if choice["type"] == "face" or item not in picked:
                    picked.append(item)
            if 0 in numbers or len(numbers) > 1:
                break
        return [item["value"] for item in picked]
