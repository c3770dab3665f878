"""What cards are worth to a trader, found by handing them over in samples and playing on."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property

from cardlang.bots import playouts
from cardlang.bots.playouts import FAULTS, RandomPlayouts
from cardlang.bots.search_budgets import SearchBudget
from cardlang.dsl.ir.rules import Track
from cardlang.interpreter.playouts import quick_positions
from cardlang.interpreter.playouts.bot_rng import BotRng
from cardlang.interpreter.runtime import card_movement, trading
from cardlang.interpreter.sampling.sampler import Sampler
from cardlang.interpreter.state.layout import BOX
from cardlang.interpreter.state.position import Cards, Position
from cardlang.interpreter.state.program import CompiledTrade
from cardlang.interpreter.visibility.sight import seen_by

SAMPLES_WITH_NO_HINT = 2
HORIZON = 24  # decisions in a random playout
FAR = 0.5  # the weight of playouts, against that of glances
# A card whose loss the playouts do not feel will still matter later: this share of what getting one now is worth.
LATER = 0.5

Faces = tuple[int, ...]


class TradeValuer:
    """For one seat, from one deal of a trade to the next. It reads `s` only for what that seat sees."""

    def __init__(self, s: Position, seat: int, effort: SearchBudget, seed: int, known: dict[Hashable, float]) -> None:
        """`known` holds what glances have shown earlier."""
        self.s = s
        self.seat = seat
        self.effort = effort
        self.seed = seed
        self.face_of = s.program.layout.face_of
        self._known = known
        self._known_now: dict[Hashable, float] = {}
        self._near_samples = 1 if s.program.hint else SAMPLES_WITH_NO_HINT
        self._random = RandomPlayouts(HORIZON, frozenset())
        self._worlds: list[Position] = []
        self._baselines: dict[tuple[int, bool], list[float | None]] = {}
        self._sights: dict[int, Hashable] = {}
        self._open_goods: dict[int, Cards] = {}

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self.s, 1 << self.seat)

    def _world(self, number: int) -> Position:
        while len(self._worlds) <= number:
            self._worlds.append(
                quick_positions.twin_of(self._sampler.draw(self.seed + len(self._worlds), logged=False)[0])
            )
        return self._worlds[number]

    def open_goods(self, trader: int) -> Cards:
        """Those of a trader's goods that this seat can see."""
        if trader not in self._open_goods:
            s = self.s.copy() if trader == self.seat else self._world(0).copy()
            assert s.pending
            cards = trading.goods(s, s.pending, trader)
            self._open_goods[trader] = tuple(card for card in cards if seen_by(s, card) >> self.seat & 1)
        return self._open_goods[trader]

    def gain(self, trader: int, gives: Cards, gives_unseen: Faces, gets: Faces) -> float:
        """How much better the trader would stand for this deal."""
        unfelt = [self.face_of[card] for card in gives if not self._difference(trader, (card,), (), is_far=False)]
        later = sum(self._difference(trader, (), (face,), is_far=False) for face in (*gives_unseen, *unfelt))
        later *= 1 - FAR if self._far_samples(trader) and self.s.program.hint else 1
        return self._change(trader, gives, gets) - LATER * later

    def rough_gain(self, trader: int, gives: Cards, gives_unseen: Faces, gets: Faces) -> float:
        """The two sides of the deal judged apart, which lets many deals share the work."""
        return self.gain(trader, gives, gives_unseen, ()) + self.gain(trader, (), (), gets)

    def gift(self, trader: int, gets: Faces) -> float:
        """The gain from cards for nothing. Goods on the table may yet be traded away, so they need not spoil it."""
        s = self.s
        lying = tuple(card for card in self.open_goods(trader) if s.places[s.where[card]].owner != trader)
        gain = self._change(trader, (), gets)
        return max(gain, self._change(trader, lying, gets) - self._change(trader, lying, ())) if lying else gain

    def _change(self, trader: int, gives: Cards, gets: Faces) -> float:
        near = self._difference(trader, gives, gets, is_far=False)
        if not self._far_samples(trader):
            return near
        return (1 - FAR) * near + FAR * self._difference(trader, gives, gets, is_far=True)

    def _difference(self, trader: int, gives: Cards, gets: Faces, *, is_far: bool) -> float:
        if gives and not is_far and trader == self.seat:
            gives = tuple([card for card in gives if card not in self._idle])
        if not gives and not gets:
            return 0
        # A card's place in its pile matters only to playouts that go far enough to reach it.
        places = tuple(card if is_far else (self.s.where[card], self.face_of[card]) for card in gives)
        key = self.seat, trader, self._sight(trader), places, gets, is_far
        known = self._known_now if is_far else self._known
        if key not in known:
            if (trader, is_far) not in self._baselines:
                self._baselines[trader, is_far] = self._standings(trader, (), (), is_far=is_far)
            pairs = zip(
                self._standings(trader, gives, gets, is_far=is_far), self._baselines[trader, is_far], strict=True
            )
            changes = [after - before for after, before in pairs if after is not None and before is not None]
            known[key] = sum(changes) / len(changes) if changes else 0
        return known[key]

    @cached_property
    def _idle(self) -> frozenset[int]:
        """This seat's secret cards, if a glance misses none of them. Values then hold however its hand changes."""
        s, seat = self.s, self.seat
        secret = tuple(card for card in self.open_goods(seat) if seen_by(s, card) == 1 << seat)
        if not secret or not s.program.hint:
            return frozenset()
        self._baselines[seat, False] = self._standings(seat, (), (), is_far=False)
        return frozenset(
            secret if self._standings(seat, secret, (), is_far=False) == self._baselines[seat, False] else ()
        )

    def _far_samples(self, trader: int) -> int:
        """Only for this seat: too little is known of another's cards to play far ahead with them."""
        if trader != self.seat:
            return 0
        return self.effort.guided_appraisals if self.s.program.hint else self.effort.appraisals

    def _sight(self, trader: int) -> Hashable:
        """What this seat sees of a trader's cards. While that stays the same, so do their values."""
        if trader not in self._sights:
            s = self.s
            own = (cards for cards, place in zip(s.piles, s.places, strict=True) if place.owner == trader)
            piles = [*own, self.open_goods(trader)]
            idle = self._idle if trader == self.seat else ()
            seen = (
                [card for card in cards if card not in idle and seen_by(s, card) >> self.seat & 1] for cards in piles
            )
            tracks = zip(s.tracks, s.program.layout.tracks, strict=True)
            self._sights[trader] = (
                trader == s.active,
                tuple([value for value, (track, holder) in tracks if holder == trader and _is_a_tally(track)]),
                *[tuple(sorted([self.face_of[card] for card in cards])) for cards in seen],
            )
        return self._sights[trader]

    def _standings(self, trader: int, gives: Cards, gets: Faces, *, is_far: bool) -> list[float | None]:
        standings: list[float | None] = []
        for number in range(self._far_samples(trader) if is_far else self._near_samples):
            world, rng = self._world(number), BotRng(self.seed + number)
            try:
                s = playouts.after(world, None)
                _hand_over(s, trader, gives, gets)
                dealt = s.copy()  # or a card that had to come from the deck would look like a draw
                playouts.close_trading(s)
                if not is_far:
                    standings.append(playouts.own_glance(s, trader, dealt, rng))
                elif s.program.hint:
                    standings.append(playouts.guided(s, trader, rng).standings[trader])
                else:
                    standings.append(self._random(world, s, rng).standings[trader])
            except FAULTS:
                standings.append(None)
        return standings


def _is_a_tally(track: Track) -> bool:
    return not track.host_type and track.type.sort in ("number", "flag")


def _hand_over(s: Position, trader: int, gives: Cards, gets: Faces) -> None:
    pending = s.pending
    assert pending and isinstance(pending.source, CompiledTrade)
    basket = pending.source.basket.run(s, *pending.values, trader)
    own = {*trading.goods(s, pending, trader)}
    for face in gets:
        spare = [
            card
            for card in s.program.layout.cards_with_face[face]
            if card not in own and s.places[s.where[card]].owner != trader
        ]
        # From another player if one has it, so that the deck stays as it is. With none to be had, this raises.
        card = min(spare, key=lambda card: (s.places[s.where[card]].owner is None, s.where[card]))
        card_movement.transfer(s, (card,), basket, False, card_movement.BY_CHOICE)
        own.add(card)
    if gives:
        card_movement.transfer(s, gives, BOX, False, card_movement.BY_CHOICE)
