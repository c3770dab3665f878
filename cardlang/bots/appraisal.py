"""What cards are worth to a trader, found by handing them over in samples and playing on."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property

from cardlang.bots.playouts import FAULTS, play_out
from cardlang.interpreter import flow, trade, zones
from cardlang.interpreter.compiled import Bazaar
from cardlang.interpreter.dice import Dice
from cardlang.interpreter.layout import BOX
from cardlang.interpreter.position import Cards, Position
from cardlang.interpreter.sample import Sampler
from cardlang.interpreter.sight import seen_by

SAMPLES = 4
SAMPLES_WITH_A_HINT = 1
# A card whose loss the playouts do not feel will still matter later: this share of what getting one now is worth.
LATER = 0.5

Faces = tuple[int, ...]


class Appraiser:
    """For one seat, at one moment of a trade. It reads `s` only for what that seat sees."""

    def __init__(self, s: Position, seat: int, seed: int, known: dict[Hashable, float]) -> None:
        """`known` holds what was worked out earlier in this trade."""
        assert s.pending
        self.s = s
        self.pending = s.pending
        self.seat = seat
        self.seed = seed
        self.face_of = s.program.layout.face_of
        self._known = known
        self._baselines: dict[int, list[float | None]] = {}
        self._sights: dict[int, Hashable] = {}
        self._open_goods: dict[int, Cards] = {}

    @cached_property
    def _worlds(self) -> list[Position]:
        sampler = Sampler(self.s, 1 << self.seat)
        count = SAMPLES_WITH_A_HINT if self.s.program.hint else SAMPLES
        return [sampler.draw(self.seed + number, logged=False)[0] for number in range(count)]

    def open_goods(self, trader: int) -> Cards:
        """Those of a trader's goods that this seat can see."""
        if trader not in self._open_goods:
            s = self.s.copy() if trader == self.seat else self._worlds[0]
            assert s.pending
            cards = trade.goods(s, s.pending, trader)
            self._open_goods[trader] = tuple(card for card in cards if seen_by(s, card) >> self.seat & 1)
        return self._open_goods[trader]

    def gain(self, trader: int, gives: Cards, gives_unseen: Faces, gets: Faces) -> float:
        """How much better the trader would stand for this deal."""
        unfelt = [*gives_unseen, *(self.face_of[card] for card in gives if not self._change(trader, (card,), ()))]
        later = sum(self._change(trader, (), (face,)) for face in unfelt)
        return self._change(trader, gives, gets) - LATER * later

    def rough_gain(self, trader: int, gives: Cards, gives_unseen: Faces, gets: Faces) -> float:
        """The two sides of the deal judged apart, which lets many deals share the work."""
        return self.gain(trader, gives, gives_unseen, ()) + self.gain(trader, (), (), gets)

    def _change(self, trader: int, gives: Cards, gets: Faces) -> float:
        if not gives and not gets:
            return 0
        key = trader, self._sight(trader), tuple((self.s.where[card], self.face_of[card]) for card in gives), gets
        if key not in self._known:
            if trader not in self._baselines:
                self._baselines[trader] = self._standings(trader, (), ())
            pairs = zip(self._standings(trader, gives, gets), self._baselines[trader], strict=True)
            changes = [after - before for after, before in pairs if after is not None and before is not None]
            self._known[key] = sum(changes) / len(changes) if changes else 0
        return self._known[key]

    def _sight(self, trader: int) -> Hashable:
        """What this seat sees of a trader's cards. While that stays the same, so do their values."""
        if trader not in self._sights:
            s = self.s
            own = (cards for cards, place in zip(s.piles, s.places, strict=True) if place.owner == trader)
            piles = [*own, self.open_goods(trader)]
            self._sights[trader] = tuple(
                tuple(sorted(self.face_of[card] for card in cards if seen_by(s, card) >> self.seat & 1))
                for cards in piles
            )
        return self._sights[trader]

    def _standings(self, trader: int, gives: Cards, gets: Faces) -> list[float | None]:
        standings: list[float | None] = []
        for number, world in enumerate(self._worlds):
            s, outcome = world.copy(), None
            with suppress(*FAULTS):
                _hand_over(s, trader, gives, gets)
                outcome = play_out(s, _close_trading, trader, Dice(self.seed + number))
            standings.append(outcome.standings[trader] if outcome else None)
        return standings


def _hand_over(s: Position, trader: int, gives: Cards, gets: Faces) -> None:
    pending = s.pending
    assert pending and isinstance(pending.source, Bazaar)
    basket = pending.source.basket.run(s, *pending.values, trader)
    own = {*trade.goods(s, pending, trader)}
    for face in gets:
        spare = [
            card
            for card in s.program.layout.cards_with_face[face]
            if card not in own and s.places[s.where[card]].owner != trader
        ]
        # From another player if one has it, so that the deck stays as it is. With none to be had, this raises.
        card = min(spare, key=lambda card: (s.places[s.where[card]].owner is None, s.where[card]))
        zones.transfer(s, (card,), basket, False, zones.BY_CHOICE)
        own.add(card)
    if gives:
        zones.transfer(s, gives, BOX, False, zones.BY_CHOICE)


def _close_trading(s: Position) -> None:
    pending, s.pending = s.pending, None
    assert pending and pending.market
    trade.resume_market(s, pending._replace(seats=(), market=pending.market._replace(offers=())))
    flow.run(s)
