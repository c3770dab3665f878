"""What one trader can see and do. Cards and faces are numbers, which callers only compare and hand back."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable
from typing import NamedTuple

from cardlang.dsl.ir.components import Track
from cardlang.interpreter.engine.playouts import Samples
from cardlang.interpreter.engine.state import Move, State
from cardlang.interpreter.moves import find_move, make_move
from cardlang.interpreter.runtime import trading
from cardlang.interpreter.state.pending import Offer
from cardlang.interpreter.state.position import Position
from cardlang.interpreter.visibility.sight import seen_by
from cardlang.interpreter.visibility.viewpoint import Viewpoint

Cards = tuple[int, ...]
Faces = tuple[int, ...]
# After events of these kinds, every card lies where it did before.
_NEGOTIATION = ("offer", "pass", "decline", "withdraw", "lapse")


class OpenOffer(NamedTuple):
    """What everyone knows of an offer."""

    id: int
    maker: int
    give: Faces
    want: Faces
    to: tuple[int, ...]
    declined: tuple[int, ...]


class Acceptance(NamedTuple):
    offer: OpenOffer
    give: Cards
    move: Move


def open_offers(state: State) -> list[OpenOffer]:
    """Lists the open offers, oldest first."""
    s = state._position
    return [_public(s, offer) for offer in s.open_offers]


def _public(s: Position, offer: Offer) -> OpenOffer:
    return OpenOffer(offer.id, offer.maker, _faces(s, offer.give), _faces(s, offer.want), offer.to, offer.declined)


def _faces(s: Position, cards: Cards) -> Faces:
    return tuple(map(s.program.layout.face_of.__getitem__, cards))


class OfferHistory:
    """The offers that a seat has made and received, as far back as one round of trades. All of it was public."""

    def __init__(self, state: State, seat: int) -> None:
        s = state._position
        entry = s.log
        while entry and entry[3] in _NEGOTIATION:
            entry = entry[0]
        self.last_change: object = entry  # This stays the same object for as long as the traders only negotiate.
        self.made = self.received = 0  # These count only the current trade.
        self._untaken: set[tuple[int | None, Faces, Faces]] = set()
        closed: set[int] = set()
        entry, trades = s.log, 0
        while entry and trades <= len(s.names):
            _, _, _, kind, data = entry
            if kind == "trading" and data:
                trades += 1
            elif kind in ("deal", "lapse"):
                closed.add((data[1] if kind == "deal" else data).id)
            elif kind == "offer" and data.maker == seat:
                self.made += not trades
                if data.id not in closed:
                    self._untaken.add((data.partner, _faces(s, data.give), _faces(s, data.want)))
            elif kind == "offer" and data.partner == seat:
                self.received += not trades
            entry = entry[0]

    def has_tried(self, partner: int, give: Faces, want: Faces) -> bool:
        """Whether the seat has made this offer to the partner, or to anyone, and it was not taken."""
        return (partner, give, want) in self._untaken or (None, give, want) in self._untaken


class TraderView:
    """An open trade as one seat saw it when this was made. Ask only about cards that `visible_goods` has given."""

    def __init__(self, state: State, seat: int) -> None:
        self._s = s = state._position
        assert s.pending and s.pending.market
        market = s.pending.market
        self.seat = seat
        self.face_of = s.program.layout.face_of
        self.offers = open_offers(state)
        self.partners = market.partners(seat)
        self.is_centre = market.centre == seat
        self.offers_left = market.offers_left[seat]
        self.offered_cards = {card for offer in market.made_by(seat) for card in offer.give}

    def faces(self, cards: Cards) -> Faces:
        return _faces(self._s, cards)

    def pile_of(self, card: int) -> int:
        return self._s.where[card]

    def holder_of(self, card: int) -> int | None:
        return self._s.places[self._s.where[card]].owner

    def is_secret(self, card: int) -> bool:
        """Whether only this seat sees the card."""
        return seen_by(self._s, card) == 1 << self.seat

    def in_view_order(self, cards: Iterable[int]) -> list[int]:
        return sorted(cards, key=Viewpoint(self._s, 1 << self.seat).place_of)

    def faces_in_trade(self) -> list[int]:
        """The faces that an offer can ask for."""
        return [*trading.faces_in_trade(self._s)]

    def visible_goods(self, trader: int, samples: Samples) -> Cards:
        """The cards that a trader may give and this seat can see. Another trader's must be worked out in a sample."""
        with make_move.scratch(self._s) as s:
            s = s if trader == self.seat else samples._trials.base.copy()
            assert s.pending
            return tuple(card for card in trading.goods(s, s.pending, trader) if seen_by(s, card) >> self.seat & 1)

    def holdings_key(self, trader: int, goods: Cards, ignored: Container[int]) -> Hashable:
        """A key that is equal whenever this seat sees the same of a trader's turn, tracks, piles and `goods`."""
        s = self._s
        piles = [*(cards for cards, place in zip(s.piles, s.places, strict=True) if place.owner == trader), goods]
        seen = (
            [card for card in cards if card not in ignored and seen_by(s, card) >> self.seat & 1] for cards in piles
        )
        tracks = zip(s.tracks, s.program.layout.tracks, strict=True)
        return (
            trader == s.active,
            tuple([value for value, (track, holder) in tracks if holder == trader and _is_counter(track)]),
            *[tuple(sorted([self.face_of[card] for card in cards])) for cards in seen],
        )

    def acceptances(self) -> list[Acceptance]:
        """Every legal way for this seat to accept an offer."""
        s = self._s
        return [
            Acceptance(_public(s, legal_move.choices[0]), legal_move.choices[1], Move(s, legal_move))
            for legal_move in make_move.legal(s, self.seat)
            if legal_move.name == "accept"
        ]

    def offer_move(self, partner: int | None, give: Cards, want: Faces) -> Move:
        """Raises `IllegalMove` if a rule refuses the offer."""
        values = {"partner": [partner], "give": give, "want": [*map(self._s.program.layout.stand_in, want)]}
        picks = {name: [{item}.__contains__ for item in items] for name, items in values.items()}
        with make_move.scratch(self._s) as s:
            return Move(self._s, find_move.find(s, self.seat, "offer", picks))

    def pass_move(self) -> Move:
        return Move(self._s, make_move.LegalMove(self.seat))


def _is_counter(track: Track) -> bool:
    return not track.host_type and track.type.sort in ("number", "flag")
