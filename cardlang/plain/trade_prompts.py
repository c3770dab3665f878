"""The choices of a trade, and the making of an offer."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from cardlang.dsl.i18n.messages import _
from cardlang.interpreter.views.schema import Item, Offer, Options, Value
from cardlang.plain.console import Entry, say
from cardlang.plain.move_prompts import MovePrompts, not_now
from cardlang.presenter.offer_builder import OfferBuilder
from cardlang.presenter.sentences import text_of
from cardlang.presenter.trading import Trading


class TradePrompts:
    def __init__(self, move_prompts: MovePrompts, trading: Trading) -> None:
        self.move_prompts = move_prompts
        self.trading = trading

    def entries(self) -> list[Entry]:
        """Lists what can be done, and prints why the rest cannot. Passing is first, since only that ends a trade."""
        trading, offering, entries = self.trading, self.trading.offering, []
        may_offer = bool(offering and offering["allowed"])
        if trading.yours:
            label = _("Pass, declining what is offered") if trading.unanswered else _("Pass")
            entries.append(Entry(label, trading.pass_))
        for number, offer in enumerate(trading.view["offers"], 1):
            if offer in trading.own:
                entries.append(Entry(_("Withdraw offer {number}", number=number), partial(trading.withdraw, offer)))
            elif trading.can_answer(offer):
                entries += self._answers(number, offer, may_offer)
        if may_offer:
            entries.append(Entry(_("Make an offer, give a gift or ask for one"), self._offer))
        elif offering:
            say(not_now(offering["description"], offering["reason"]))
        label = _("Stay in") if trading.staying_out else _("Stay out of this trade, unless an offer comes to you")
        return [*entries, Entry(label, trading.toggle_staying_out)]

    def _answers(self, number: int, offer: Offer, may_offer: bool) -> list[Entry]:
        entries, label = [], _("Accept offer {number}", number=number)
        if reason := self.trading.why_not(offer):
            say(not_now(label, reason))
        else:
            entries.append(Entry(label, lambda: self.move_prompts.finish(self.trading.accept(offer))))
        if may_offer:
            entries.append(Entry(_("Counter offer {number}", number=number), partial(self._offer, offer)))
        if offer in self.trading.unanswered:
            entries.append(Entry(_("Decline offer {number}", number=number), partial(self.trading.decline, offer)))
        return entries

    def _offer(self, countered: Offer | None = None) -> None:
        draft, asker, seat = (
            OfferBuilder(self.trading.table, countered),
            self.move_prompts.asker,
            self.trading.view["seat"],
        )
        assert seat is not None
        if not countered and len(draft.partners) > 1:
            draft.partner = draft.partners[asker.one(_("To whom?"), [one["label"] for one in draft.partners])]["value"]
        self._ask_side(_("What do you give?"), draft.goods, draft.toggle_give)
        self._ask_side(_("What do you ask for?"), draft.faces, draft.add_want)
        draft.check()
        say(text_of(self.move_prompts.narrator.new_offer(seat, draft.args)))
        if asker.agrees(_("Send this offer?")):
            self.trading.send(draft)

    def _ask_side(self, question: str, choice: Options, add: Callable[[Value], None]) -> None:
        """A face may be asked for many times, but a card is given once."""
        picked: list[Item] = []
        while items := [item for item in choice["items"] if choice["type"] == "face" or item not in picked]:
            self.move_prompts.say_so_far(choice, picked)
            labels = [_("Done") if picked else _("Nothing"), *self.move_prompts.labels(choice, items)]
            numbers = self.move_prompts.asker.numbers(question, labels, several=True)
            for item in (items[number - 1] for number in numbers if number):
                if choice["type"] == "face" or item not in picked:
                    picked.append(item)
                    add(item["value"])
            if 0 in numbers or len(numbers) > 1:
                break
