"""Builds one offer: its partner, the cards that it gives and the faces that it asks for."""

from __future__ import annotations

from typing import Literal

from cardlang.interpreter.views.schema import Card, Face, Offer, Value
from cardlang.presenter.faces import face_key
from cardlang.table.interface import Table


class OfferBuilder:
    """`partners`, `goods` and `faces` are what can be picked. Making or refreshing one raises `Refused`."""

    def __init__(self, table: Table, countered: Offer | None = None) -> None:
        self.table = table
        self.countered = countered
        self.give: list[Card] = []
        self.want: list[Face] = []
        self.refresh()
        self.partner: int | None = countered["from"] if countered else self.partners[0]["value"]

    def refresh(self) -> None:
        """Asks the table what can be picked, and drops the cards that can no longer be given."""
        partners = self.table.options("offer", {}, [])["items"]
        self.partners = partners[1:] if len(partners) == 2 else partners  # With one partner, "anyone" is no choice.
        self.goods = self.table.options("offer", {"partner": None}, [])
        self.faces = self.table.options("offer", {"partner": None, "give": []}, [])
        self.give = [card for card in self.give if any(item["value"] == card for item in self.goods["items"])]
        self._order: list[Literal["give", "want"]] = ["give" for _card in self.give]  # the side of each pick
        self._order += ["want" for _face in self.want]

    @property
    def args(self) -> dict[str, Value]:
        return {"partner": self.partner, "give": self.give, "want": self.want}

    def check(self) -> None:
        """Raises `Refused` if the offer cannot be made as it stands."""
        self.table.options("offer", self.args, [])

    def mirror(self, offer: Offer) -> None:
        """Picks the same deal as `offer`, seen from this side, as far as this seat has the cards."""
        for face in offer["want"]:
            cards = (item["value"] for item in self.goods["items"])
            if card := next((card for card in cards if card["face"] == face and card not in self.give), None):
                self.toggle_give(card)
        for face in offer["give"]:
            self.add_want(face)

    def toggle_give(self, card: Card) -> None:
        if card in self.give:
            self.give.remove(card)
            self._order.remove("give")
        else:
            self.give.append(card)
            self._order.append("give")

    def add_want(self, face: Face) -> None:
        self.want.append(face)
        self._order.append("want")

    def remove_want(self, face: Face) -> None:
        """The game's list of faces says more of a face than an offer does, so the two are compared by their keys."""
        if wanted := next((one for one in self.want if face_key(one) == face_key(face)), None):
            self.want.remove(wanted)
            self._order.remove("want")

    def toggle_partner(self, seat: int) -> None:
        self.partner = None if self.partner == seat else seat

    def next_partner(self) -> None:
        seats = [item["value"] for item in self.partners]
        self.partner = seats[(seats.index(self.partner) + 1) % len(seats)]

    def back(self) -> bool:
        """Takes back the last card or face. Returns False if there is none."""
        if not self._order:
            return False
        (self.give if self._order.pop() == "give" else self.want).pop()
        return True
